"""The top of the tracker: the round, its phases, and what this phase offers."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from app.models.battle import Battle
from app.rules.battle import offers, ready_markers, rounds
from app.rules.text import counted
from app.views.battle import quick_run
from app.views.widgets import builders as w
from app.workspace.battle_editor import BattleEditor, discard


class RoundBar(QWidget):
    def __init__(self, table: BattleEditor, show_keys: w.Handler) -> None:
        super().__init__()
        self.table, workspace, battle = table, table.workspace, table.battle
        self.round, self.scenario = w.label(kind="title"), w.Elided(kind="muted")
        self.phases, self.offers = w.row(gap=6), w.row(gap=6)
        self.offered: list[QPushButton] = []
        self._shown: object = None
        self.reminder = w.Elided(kind="muted")
        self.reminder.setMinimumHeight(32)
        self.undo = w.button("Undo", workspace.undo)
        self.next = w.button("", partial(table.play, rounds.next_phase), "primary", "N")
        self.end = w.tip(w.menu_button("End battle", self._fill_end), "E")
        home = partial(
            workspace.go, battle.run or next((it.gang for it in battle.sides if it.gang), "")
        )
        leave = w.button("‹ Back" if battle.run else "‹ Library", home, hint="The battle is kept")
        keys = w.button("?", show_keys, hint="Keys")
        keys.setAccessibleName("Keys")
        left, right = (leave, 6, self.round, 14), (30, keys, self.undo, self.end, self.next)
        top = w.row(*left, self.scenario, self.phases, *right, grow=self.scenario)
        self.setLayout(w.column(top, w.row(self.offers, self.reminder, grow=self.reminder), gap=4))

    def refresh(self, battle: Battle) -> None:
        table, done = self.table, self.table.workspace.undo_stack.done
        self.round.setText(f"Round {battle.round}" if battle.round else "Deployment")
        self.scenario.setText(battle.scenario.name if battle.scenario else "")
        w.tip(self.reminder, text := self._reminder(battle)).setText(text)
        self.next.setText(w.literal(f"{rounds.next_up(battle, table.rules)} ›"))
        self.undo.setEnabled(bool(done))
        w.tip(self.undo, f"Undo “{done[-1].label}”" if done else "")
        offered = offers.for_battle(battle, table.pack)
        if (battle.phase, offered) == self._shown:
            return
        self._shown = (battle.phase, offered)
        w.clear(self.phases)
        for key, name in table.rules.phases.items():
            now = key == battle.phase
            self.phases.addWidget(w.badge(f"• {name}", "warning") if now else w.badge(name))
        w.clear(self.offers)
        self.offered = [
            w.button(f"{name}…", partial(quick_run.start, self, table, key), "small", "R")
            for key, name in offered.items()
        ]
        w.fill(self.offers, *self.offered)

    def _reminder(self, battle: Battle) -> str:
        rules = self.table.rules
        if battle.run:
            return "It ends when one of them is out."
        if not ready_markers.placing(battle, rules):
            return rules.reminders.get(battle.phase, "")
        if battle.round == 1:
            return "Each side’s one marker is drawn. If you drew real cards, click to move it."
        markers = counted(battle.round, "marker")
        return f"Click to place up to {markers} each. Whoever wins Priority places first."

    def pick_offer(self) -> None:
        """From the keyboard."""
        if len(self.offered) == 1:
            self.offered[0].click()
        elif self.offered:
            menu = w.popup(self)
            for button in self.offered:
                menu.addAction(button.text(), button.click)
            menu.popup(self.offered[0].mapToGlobal(self.offered[0].rect().bottomLeft()))

    def _fill_end(self, menu: QMenu) -> None:
        table, battle = self.table, self.table.battle
        for side in battle.players if len(battle.players) > 1 else battle.sides:
            w.entry(menu, f"{side.name} win", partial(table.do, rounds.end, side.id))
        w.entry(menu, "A draw", partial(table.do, rounds.end, ""))
        menu.addSeparator()
        w.entry(menu, "Discard the battle", partial(discard, table.workspace, battle))
