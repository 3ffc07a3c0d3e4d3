"""A battle that is over: each side's summary, and who has yet to settle up."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.battle import Battle, Side
from app.models.game import Words
from app.rules.battle import rounds, summaries
from app.rules.battle.log import headline
from app.views.widgets import builders as w
from app.views.widgets.page import Page
from app.views.widgets.summary_panel import summary_panel
from app.workspace.battle_editor import discard
from app.workspace.workspace import Workspace


class AftermathPage(Page):
    def __init__(self, workspace: Workspace, battle_id: str) -> None:
        super().__init__(workspace, battle_id)
        self.heading, self.about = w.Elided(kind="title"), w.Elided(kind="muted")
        self.resume = w.button(
            "Back to the table", partial(workspace.track, battle_id, rounds.resume)
        )
        self.discard = w.button("Discard the battle", self._discard)
        self.go_on = w.button("Go on ›", lambda: workspace.go(self.battle.run), "primary")
        self.sides, self.log = QGridLayout(), w.label(kind="muted", wrap=True)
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
        self.about.setText(battle.date + (f" · {battle.scenario.name}" if battle.scenario else ""))
        self.resume.setVisible(untouched and battle.round > 0)
        self.discard.setVisible(untouched and not battle.run)
        self.go_on.setVisible(bool(battle.run))
        self.log.setText("\n".join(f"R{event.round}  {event.text}" for event in battle.log))
        w.clear(self.sides)
        rules = self.workspace.battle_pack(battle).battle
        for side in () if battle.run else battle.players:
            panel = summary_panel(
                side.name, summaries.summary(battle, side, rules), *self._state(side)
            )
            line, column = divmod(self.sides.count(), 2)
            self.sides.addWidget(panel, line, column)
            self.sides.setColumnStretch(column, 1)

    def _state(self, side: Side) -> list[QWidget]:
        if not side.gang:
            return [w.badge("Guest")]
        if not self.workspace.find_gang(side.gang):
            return [w.badge("Settled", "good") if side.settled else w.badge("Not in this library")]
        back = w.button("Roster", partial(self.workspace.go, side.gang), "small")
        back.setAccessibleName(f"Roster of {side.name}")
        if side.settled:
            return [w.badge("Settled", "good"), back]
        start = partial(self.workspace.start, "post-battle", side.gang, battle=self.id)
        settle = w.button("Settle up", start, "primary")
        settle.setAccessibleName(f"Settle up {side.name}")
        return [w.badge("Unfinished", "warning"), settle, back]

    def _discard(self) -> None:
        discard(self.workspace, self.battle)
