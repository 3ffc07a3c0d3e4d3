"""The battlefield tracker."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QPushButton

from app.models.battle import Battle
from app.models.game import Words
from app.rules.battle import offers
from app.views.battle import quick_run
from app.views.battle.controls import ModelControls
from app.views.battle.log_panel import LogPanel
from app.views.battle.round_bar import RoundBar
from app.views.battle.side_column import SideColumn
from app.views.widgets import builders as w
from app.views.widgets import fitting, forms
from app.views.widgets.page import Page
from app.workspace.battle_editor import BattleEditor
from app.workspace.workspace import Workspace

_MOVES = {
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
}


def _press(button: QPushButton) -> None:
    """Click a button from the keyboard, or open its menu at the first entry."""
    menu = button.menu()
    if menu and button.isEnabled():
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        menu.setActiveAction(next(iter(menu.actions()), None) or menu.menuAction())
    else:
        button.click()


class TrackerPage(Page):
    """The page of a battle that is being fought. It can be played from the keyboard alone."""

    fills_window = True

    def __init__(self, workspace: Workspace, battle_id: str) -> None:
        super().__init__(workspace, battle_id)
        self.table = BattleEditor(workspace, battle_id)
        self.selected = ""
        self._seen = self.table.battle
        self._reselect = QTimer(self, singleShot=True, interval=0)
        self._reselect.timeout.connect(self.refresh)
        self.bar = RoundBar(self.table, self.show_keys)
        self.controls = ModelControls(self.table)
        self.log = LogPanel(self.table)
        self.columns: dict[str, SideColumn] = {}
        self.sides = w.row(gap=14)
        card_and_log = w.column(self.controls.card_panel, self.log, gap=10, grow=self.log)
        self.area = w.scrolled(card_and_log)
        self.right = w.frame(w.column(self.area, self.controls, gap=10, grow=self.area))
        fitting.side_panel(self.right, 380, 440)
        body = fitting.sharing_row(self.sides, self.right, main=self.sides, wants=780, gap=16)
        self.setLayout(w.column(self.bar, body, gap=4, margins=(20, 8, 20, 12), grow=body))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        # As shortcuts, or a button that Tab has reached would take the arrows for itself.
        for key, move in _MOVES.items():
            arrow = QShortcut(key, self, partial(self._move, *move))
            arrow.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        QTimer.singleShot(0, self, self._resume)

    @property
    def words(self) -> Words:
        return self.table.pack.game.words

    @property
    def title(self) -> str:
        return self.table.battle.name

    def refresh(self) -> None:
        self._reselect.stop()
        battle = self.table.battle
        if not battle.find(self.selected):
            self.selected = next((member.id for member in battle.members), "")
        if list(self.columns) != [side.id for side in battle.sides]:
            self._lay_out(battle)
        self.bar.refresh(battle)
        for column in self.columns.values():
            column.refresh(battle, self.selected)
        with w.rearranging(self.area):
            self.controls.show_member(self.selected)
            self.log.refresh(battle)
        self._react_to(battle)

    def _react_to(self, battle: Battle) -> None:
        """Say what the last change calls for, and open the guide if play has moved on."""
        seen = self._seen
        self._seen = battle
        if nudge := offers.nudge(seen, battle, self.table.rules):
            self.workspace.told.emit(nudge)
        if len(battle.log) > len(seen.log) and self._moment(battle) != self._moment(seen):
            QTimer.singleShot(0, self, self._guide)

    def _moment(self, battle: Battle) -> tuple[int, str, str]:
        turn = battle.turn if self.table.rules.player_turns else ""
        return battle.round, battle.phase, turn

    def _lay_out(self, battle: Battle) -> None:
        """Build a column for each side. A side that joins or leaves changes the shape of all."""
        self.columns = {
            side.id: SideColumn(self.table, side, position, self.select)
            for position, side in enumerate(battle.sides)
        }
        w.arrange(self.sides, list(self.columns.values()))
        for column in self.columns.values():
            self.sides.setStretchFactor(column, 1)
        self.right.setMaximumWidth(440 if len(battle.sides) < 4 else 390)

    def _resume(self) -> None:
        if not quick_run.resume(self, self.table):
            self._guide()

    def _guide(self) -> None:
        """Open the rolls of a guided phase, if this is one."""
        if sequence := offers.guide(self.table.battle, self.table.pack):
            quick_run.start(self, self.table, sequence, if_needed=True)

    def select(self, member: str) -> None:
        self.selected = member
        self.setFocus()
        # A click on a marker or a Wound changes the battle too, and so one refresh does for both.
        self._reselect.start()

    def next_phase(self) -> None:
        self.bar.next.click()

    def show_keys(self) -> None:
        """Open the list of the tracker's keys."""
        form = forms.Form(self, "Keys", "Close")
        form.fields.setVerticalSpacing(4)
        for key, does in self._key_help().items():
            form.add(key, w.label(does))
        form.cancel.hide()
        forms.show(form)

    def _key_help(self) -> dict[str, str]:
        rules = self.table.rules
        words = rules.words
        on_card = {
            " ": "Spend its marker, or give it one",
            "W": words.wound,
            "H": words.heal,
            "O": f"{rules.out}, then a digit for who did it",
            "S": "Set its status",
            "C": "Give or end a condition",
            "T": "Test a characteristic",
            "X": "Count a deed that earns XP",
            "M": "Correct it, or have it flee",
        }
        keys = {"Arrows": f"Choose a {words.model}"}
        keys |= {key.strip() or "Space": on_card[key] for key in self.controls.keys}
        keys |= {
            "1 to 9": "Its own rolls and actions: the top buttons, in order",
            "P": f"{words.priority} for its side",
            "+ −": "Victory points for its side",
            "B": "Its side’s menu, and conceding",
            "R": "The rolls of this phase, at the top left",
            "N": "Next phase",
            "L": "A note for the log",
            "E": "End the battle",
            "Ctrl+Z": "Undo",
            "F11": "Full screen",
        }
        if not words.points:
            del keys["+ −"]
        return keys

    @property
    def _column(self) -> SideColumn:
        """The column of the selected model, or else the first."""
        columns = list(self.columns.values())
        return next((column for column in columns if self.selected in column.rows), columns[0])

    def _move(self, across: int, down: int) -> None:
        """Select the model in that direction. The selection wraps round at the edges."""
        if not self.selected:
            return
        columns = [column for column in self.columns.values() if column.rows]
        line = list(self._column.rows).index(self.selected)
        column = columns[(columns.index(self._column) + across) % len(columns)]
        members = list(column.rows)
        if down:
            self.select(members[(line + down) % len(members)])
        else:
            self.select(members[min(line, len(members) - 1)])
        column.area.ensureWidgetVisible(column.rows[self.selected])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._reselect.isActive():
            self.refresh()
        key = event.text().upper()
        side = self._column
        commands: dict[str, w.Handler] = {
            "N": self.next_phase,
            "R": self.bar.pick_offer,
            "E": partial(_press, self.bar.end),
            "B": partial(_press, side.menu),
            "P": side.go_first,
            "+": partial(side.score, 1),
            "-": partial(side.score, -1),
            "L": self.log.add_note,
            "?": self.show_keys,
        }
        if key in commands:
            commands[key]()
        elif button := self.controls.button_for(key):
            _press(button)
        elif event.key() == Qt.Key.Key_Escape:
            self.setFocus()
        else:
            super().keyPressEvent(event)
