"""A battle that is over: each side's summary, and who has yet to settle up."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.battle import Battle
from app.models.game import Words
from app.rules.battle import rounds, summaries
from app.rules.battle.log import headline
from app.views.widgets import builders as w
from app.views.widgets.page import Page
from app.views.widgets.summary_panel import summary_panel
from app.workspace.battle_editor import discard
from app.workspace.workspace import Workspace


class SideReport(NamedTuple):
    """What a side's panel shows."""

    name: str
    summary: str
    gang: str
    in_library: bool
    settled: bool


class AftermathPage(Page):
    """The page of a battle that is over.

    A duel shows no summaries, and leads back to the run that it was fought for.
    """

    def __init__(self, workspace: Workspace, battle_id: str) -> None:
        super().__init__(workspace, battle_id)
        self._panels: dict[tuple[int, SideReport], QWidget] = {}
        self.heading = w.Elided(kind="title")
        self.about = w.Elided(kind="muted")
        self.resume = w.button(
            "Back to the table", partial(workspace.track, battle_id, rounds.resume)
        )
        self.discard = w.button("Discard the battle", self._discard)
        self.go_on = w.button("Go on ›", lambda: workspace.go(self.battle.run), "primary")
        self.sides = QGridLayout()
        self.log = w.label(kind="muted", wrap=True)
        title = w.column(self.heading, self.about, gap=0)
        body = w.scrolled(w.column(self.sides, self.log, None, gap=16))
        top = w.row(title, self.discard, self.resume, self.go_on, grow=title)
        self.setLayout(w.column(top, body, gap=16, margins=(20, 12, 20, 16)))

    @property
    def battle(self) -> Battle:
        return self.workspace.library.battle(self.id)

    @property
    def words(self) -> Words:
        return self.workspace.battle_pack(self.battle).game.words

    @property
    def title(self) -> str:
        return self.battle.name

    def refresh(self) -> None:
        battle = self.battle
        untouched = bool(battle.run) or not any(side.settled for side in battle.sides)
        self.heading.setText(headline(battle))
        about = battle.date
        if battle.scenario:
            about += f" · {battle.scenario.name}"
        self.about.setText(about)
        self.resume.setVisible(untouched and battle.round > 0)
        self.discard.setVisible(untouched and not battle.run)
        self.go_on.setVisible(bool(battle.run))
        self.log.setText("\n".join(f"R{event.round}  {event.text}" for event in battle.log))
        self._show_reports(self._reports(battle))

    def _reports(self, battle: Battle) -> list[SideReport]:
        if battle.run:
            return []
        rules = self.workspace.battle_pack(battle).battle
        reports = []
        for side in battle.players:
            summary = summaries.summary(battle, side, rules)
            in_library = bool(side.gang and self.workspace.find_gang(side.gang))
            reports.append(SideReport(side.name, summary, side.gang, in_library, side.settled))
        return reports

    def _show_reports(self, reports: list[SideReport]) -> None:
        """Show a panel for each side, two abreast. One whose report is the same is left alone."""
        old_panels = self._panels
        self._panels = {}
        for position, report in enumerate(reports):
            panel = old_panels.pop((position, report), None)
            if panel is None:
                panel = summary_panel(report.name, report.summary, *self._state(report))
                row, column = divmod(position, 2)
                self.sides.addWidget(panel, row, column)
                self.sides.setColumnStretch(column, 1)
            self._panels[position, report] = panel
        for panel in old_panels.values():
            panel.hide()
            panel.deleteLater()

    def _state(self, report: SideReport) -> list[QWidget]:
        """Build the badge that says whether a side has settled up, and the buttons beside it."""
        if not report.gang:
            return [w.badge("Guest")]
        if not report.in_library:
            badge = w.badge("Settled", "good") if report.settled else w.badge("Not in this library")
            return [badge]
        roster = w.button("Roster", partial(self.workspace.go, report.gang), "small")
        roster.setAccessibleName(f"Roster of {report.name}")
        if report.settled:
            return [w.badge("Settled", "good"), roster]
        start = partial(self.workspace.start, "post-battle", report.gang, battle=self.id)
        settle = w.button("Settle up", start, "primary")
        settle.setAccessibleName(f"Settle up {report.name}")
        return [w.badge("Unfinished", "warning"), settle, roster]

    def _discard(self) -> None:
        discard(self.workspace, self.battle)
