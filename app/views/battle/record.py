"""Recording a battle that was played without the tracker."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QRadioButton, QWidget

from app.models.base import new_id
from app.models.battle import Side
from app.models.gang import Gang
from app.rules.battle import lineup
from app.rules.campaign import scheduling
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.open_choice import chosen_in, refill_open, unanswered
from app.workspace.clock import today
from app.workspace.workspace import Workspace


def open_record(parent: QWidget, workspace: Workspace, gang: Gang) -> None:
    forms.show(RecordForm(parent, workspace, gang))


class RecordForm(forms.Form):
    """Each opponent that is chosen brings up the line for one more."""

    def __init__(self, parent: QWidget, workspace: Workspace, gang: Gang) -> None:
        super().__init__(parent, "Record a battle", "Settle up")
        self.workspace, self.gang, self.submit = workspace, gang, self._record
        rivals = [
            (each.id, f"{each.name}, {each.list_name}")
            for each in workspace.library.gangs()
            if each.id != gang.id and not lineup.mismatch(gang, each.game)
            if not each.dissolved
        ]
        self.lines: list[tuple[QComboBox, QLineEdit]] = []
        for number in range(1, lineup.MOST_SIDES):
            self._add_line(number, rivals)
        self.won, self.drew, self.lost = map(QRadioButton, ("Won", "Drew", "Lost"))
        self.lost.toggled.connect(self._show_lines)
        self.add_layout("Result", w.row(self.won, self.drew, self.lost, None, gap=20))
        self.winner = self.add("Winner", w.combo((), "Winner"))
        self._show_lines()

    def _add_line(self, number: int, rivals: list[tuple[str, str]]) -> None:
        name, guest = ("Opponent", "The guest")
        options = [*rivals, (lineup.GUEST, "A guest")]
        if number > 1:
            name, guest = f"Opponent {number}", f"Guest {number}"
            options.insert(0, ("", "Nobody else"))
        opponent = self.add(name, w.combo(options, name))
        if number == 1 and rivals:
            refill_open(opponent, options)
        opponent.setMinimumWidth(380)
        opponent.currentIndexChanged.connect(self._show_lines)
        whose = f"{guest}’s {self.gang.game.words.gang}"
        unnamed = guest.removeprefix("The ").capitalize()
        called = self.add(whose, w.line_edit(name=whose, placeholder=unnamed))
        called.textChanged.connect(self._show_lines)
        self.lines.append((opponent, called))

    def _opponents(self) -> list[Side]:
        """By id and name only. A guest's side has no gang."""
        found = []
        for number, (opponent, called) in enumerate(self.lines, start=1):
            if (chosen := opponent.currentData()) == lineup.GUEST:
                guest = lineup.guest(called.text().strip() or called.placeholderText())
                found.append(guest.but(id=f"{guest.id}-{number}") if number > 1 else guest)
            elif chosen:
                name = next(it.name for it in self.workspace.library.gangs() if it.id == chosen)
                found.append(Side(id=chosen, name=name, gang=chosen))
            else:
                break
        return found

    def _show_lines(self) -> None:
        sides = self._opponents()
        for position, (opponent, called) in enumerate(self.lines):
            self.fields.setRowVisible(opponent, position <= len(sides))
            self.fields.setRowVisible(called, position < len(sides) and not sides[position].gang)
        winners = [(side.id, side.name) for side in sides]
        was_offered = self.winner.count() > 1
        refill_open(self.winner, winners, self.winner.currentData() if was_offered else None)
        self.fields.setRowVisible(self.winner, self.lost.isChecked() and len(sides) > 1)

    def _record(self) -> None:
        workspace, gang, sides = self.workspace, self.gang, self._opponents()
        chosen_in(self.lines[0][0], "Choose the opponent.")
        if not any(result.isChecked() for result in (self.won, self.drew, self.lost)):
            raise unanswered(self.won, "Say how the battle ended.")
        beaten_by = chosen_in(self.winner, "Choose the winner.") if self.lost.isChecked() else ""
        gangs = [gang, *(workspace.library.gang(it.gang) for it in sides if it.gang)]
        battle = lineup.new_battle(new_id(), today(), gangs, *(it for it in sides if not it.gang))
        battle = scheduling.enrol(
            battle, scheduling.running(workspace.library.campaigns(), gang.id)
        )
        winner = gang.id if self.won.isChecked() else beaten_by
        workspace.commit(f"Record {battle.name}", [battle.but(over=True, winner=winner)])
        workspace.start("post-battle", gang.id, battle=battle.id)
