"""One gang's page."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QTabBar

from app.models.battle import Battle, Side
from app.printing.options import remembered
from app.rules.gang import roster
from app.views.battle.record import open_record
from app.views.gang.header import GangFigures
from app.views.gang.notices import GangNotices
from app.views.gang.roster_tab import RosterTab
from app.views.gang.tabs import KINDS
from app.views.printing.dialog import PrintDialog
from app.views.shop.buy import open_buy
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.page import Page
from app.views.widgets.saved_label import SavedLabel
from app.workspace.gang_editor import GangEditor
from app.workspace.workspace import Workspace

if TYPE_CHECKING:
    from app.views.gang.tabs import Tab

TABS = ("Roster", "Cards", "Stash", "Campaign", "History")


class GangPage(Page):
    def __init__(self, workspace: Workspace, gang_id: str) -> None:
        super().__init__(workspace, gang_id)
        self.editor = editor = GangEditor(workspace, gang_id)
        remembered = workspace.settings
        self.name, self.about = w.Elided(kind="title"), w.Elided(kind="muted")
        self.figures, self.notices = GangFigures(editor), GangNotices(editor)
        self.saved = SavedLabel(workspace)
        self.tabs, self.stack = QTabBar(), QStackedWidget()
        self.tabs.setExpanding(False)
        self.tabs.setAccessibleName("Tabs")
        for name in TABS:
            self.tabs.addTab(name)
        self.roster = RosterTab(editor)
        self._built: dict[str, Tab] = {"Roster": self.roster}
        self.stack.addWidget(self.roster)
        self.record = w.button("Record a battle", self.record_battle)
        self.start = w.button("Start a battle", self.start_battle, "primary")
        title = w.column(self.name, self.about, gap=0)
        top = w.row(
            title,
            self.figures,
            14,
            w.button("Print…", self.print),
            self.record,
            self.start,
            grow=title,
        )
        tabs = w.column(w.row(self.tabs, None, self.saved), w.frame(kind="rule"), gap=0)
        self.setLayout(
            w.column(
                top,
                tabs,
                self.notices,
                self.stack,
                gap=10,
                margins=(20, 12, 20, 16),
                grow=self.stack,
            )
        )
        self.roster.refresh()
        self.roster.table.select(remembered.fighter)
        self.tabs.setCurrentIndex(TABS.index(remembered.tab) if remembered.tab in TABS else 0)
        self.tabs.currentChanged.connect(self._turn)

    def take_focus(self) -> None:
        (self.roster.table if self.tab is self.roster else self.tab).setFocus()

    def _turn(self) -> None:
        self.refresh()
        if not self.tabs.hasFocus():
            self.take_focus()

    @property
    def title(self) -> str:
        return self.editor.gang.name

    @property
    def tab(self) -> "Tab":
        """Built when it is first shown."""
        name = TABS[self.tabs.currentIndex()]
        if name not in self._built:
            self._built[name] = KINDS[name](self.editor)
            self.stack.addWidget(self._built[name])
        return self._built[name]

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentIndex(TABS.index(name))

    def next_tab(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def refresh(self) -> None:
        gang = self.editor.gang
        w.tip(self.name, gang.name).setText(gang.name)
        self.about.setText(roster.description(gang))
        self.figures.refresh()
        self.notices.refresh()
        lots = len(roster.stash(gang))
        stash = gang.game.words.stash + (f" ({lots})" if lots else "")
        self.tabs.setTabText(TABS.index("Stash"), w.literal(stash))
        for button, sequence, hint in (
            (self.start, "pre-battle", "Set it up, then track it at the table"),
            (self.record, "post-battle", "Played without the tracker"),
        ):
            why_not = self._why_not(sequence)
            w.tip(button, why_not or hint).setEnabled(not why_not)
        self.stack.setCurrentWidget(self.tab)
        self.tab.refresh()
        self.workspace.remember(tab=TABS[self.tabs.currentIndex()])

    def _why_not(self, sequence: str) -> str:
        words = self.editor.gang.game.words
        if sequence not in self.editor.pack.sequences:
            return f"This {words.gang} has no rules for battles."
        if self.editor.gang.stage == "dissolved":
            return f"This {words.gang} is dissolved, and fights no more battles."
        return "" if self.editor.gang.roster else f"It has no {words.fighters} to fight with."

    def start_battle(self) -> None:
        if why_not := self._why_not("pre-battle"):
            self.workspace.told.emit(why_not)
        else:
            self.editor.start("pre-battle")

    def record_battle(self) -> None:
        if why_not := self._why_not("post-battle"):
            self.workspace.told.emit(why_not)
        else:
            open_record(self, self.workspace, self.editor.gang)

    def between_battles(self) -> None:
        if sequences := self.editor.sequences:
            self.editor.start(next(iter(sequences)))
        elif (stage := self.editor.gang.stage) in ("founding", "entering"):
            self.workspace.told.emit(f"Finish {stage} first.")
        else:
            self.workspace.told.emit("These rules have nothing to play between battles.")

    def _latest_side(self) -> Side | None:
        """In a battle that it has yet to settle, or else in the last that it did."""
        library, gang = self.workspace.library, self.editor.gang
        last = next((entry.battle for entry in gang.history[::-1] if entry.battle), "")
        battles = (
            it for it in (*library.recent_battles(), library.find(last)) if isinstance(it, Battle)
        )
        sides = (side for battle in battles for side in battle.sides if side.gang == gang.id)
        return min(sides, key=lambda side: side.settled, default=None)

    def buy_for_stash(self) -> None:

        open_buy(self, self.editor)

    def print(self) -> None:

        workspace, gang = self.workspace, self.editor.gang
        options = remembered(workspace.settings.printing)
        latest = self._latest_side()
        crew = (
            [(it.fighter, it.card) for it in latest.members if gang.find(it.fighter)]
            if latest
            else []
        )
        dialog = PrintDialog(gang, self.editor.pack, options, crew, self.window())

        def finished() -> None:
            lasting = dialog.options.model_dump(mode="json", exclude={"cards", "chosen", "blanks"})
            workspace.remember(printing=lasting)
            if dialog.printed:
                now = self.editor.gang
                workspace.commit("Print", [now.but(printed={**now.printed, **dialog.printed})])
            if dialog.saved:
                workspace.told.emit(f"Saved {dialog.saved.name} in {dialog.saved.parent}")

        dialog.finished.connect(finished)
        forms.show(dialog)
