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
    """Ask who the gang fought and who won, and then start its post-battle sequence."""
    forms.show(RecordForm(parent, workspace, gang))


class RecordForm(forms.Form):
    """Asks for the opponents and the result. Each opponent brings up the line for one more."""

    def __init__(self, parent: QWidget, workspace: Workspace, gang: Gang) -> None:
        super().__init__(parent, "Record a battle", "Settle up")
        self.workspace = workspace
        self.gang = gang
        self.submit = self._record
        rivals = []
        for other in workspace.library.gangs():
            if other.id == gang.id or other.dissolved:
                continue
            if not lineup.mismatch(gang, other.game):
                rivals.append((other.id, f"{other.name}, {other.list_name}"))
        self.lines: list[tuple[QComboBox, QLineEdit]] = []
        for number in range(1, lineup.MOST_SIDES):
            self._add_line(number, rivals)
        self.won, self.drew, self.lost = map(QRadioButton, ("Won", "Drew", "Lost"))
        self.lost.toggled.connect(self._show_lines)
        self.add_layout("Result", w.row(self.won, self.drew, self.lost, None, gap=20))
        self.winner = self.add("Winner", w.combo((), "Winner"))
        self._show_lines()

    def _add_line(self, number: int, rivals: list[tuple[str, str]]) -> None:
        name, guest = "Opponent", "The guest"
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
        guest_name = self.add(whose, w.line_edit(name=whose, placeholder=unnamed))
        guest_name.textChanged.connect(self._show_lines)
        self.lines.append((opponent, guest_name))

    def _opponents(self) -> list[Side]:
        """Return the chosen sides, by id and name only. A guest's side has no gang."""
        sides = []
        for number, (opponent, guest_name) in enumerate(self.lines, start=1):
            chosen = opponent.currentData()
            if not chosen:
                break
            if chosen == lineup.GUEST:
                guest = lineup.guest(guest_name.text().strip() or guest_name.placeholderText())
                if number > 1:
                    guest = guest.but(id=f"{guest.id}-{number}")
                sides.append(guest)
            else:
                gangs = self.workspace.library.gangs()
                name = next(gang.name for gang in gangs if gang.id == chosen)
                sides.append(Side(id=chosen, name=name, gang=chosen))
        return sides

    def _show_lines(self) -> None:
        sides = self._opponents()
        for position, (opponent, guest_name) in enumerate(self.lines):
            self.fields.setRowVisible(opponent, position <= len(sides))
            is_guest = position < len(sides) and not sides[position].gang
            self.fields.setRowVisible(guest_name, is_guest)
        winners = [(side.id, side.name) for side in sides]
        was_offered = self.winner.count() > 1
        if was_offered:
            refill_open(self.winner, winners, self.winner.currentData())
        else:
            refill_open(self.winner, winners, None)
        self.fields.setRowVisible(self.winner, self.lost.isChecked() and len(sides) > 1)

    def _winner(self) -> str:
        """Return the id of the side that won, or "" for a draw. Refuse if that is not said."""
        if self.won.isChecked():
            return self.gang.id
        if self.drew.isChecked():
            return ""
        if self.lost.isChecked():
            return chosen_in(self.winner, "Choose the winner.")
        raise unanswered(self.won, "Say how the battle ended.")

    def _record(self) -> None:
        library = self.workspace.library
        first_opponent, _ = self.lines[0]
        chosen_in(first_opponent, "Choose the opponent.")
        winner = self._winner()
        sides = self._opponents()
        rivals = [library.gang(side.gang) for side in sides if side.gang]
        guests = [side for side in sides if not side.gang]
        battle = lineup.new_battle(new_id(), today(), [self.gang, *rivals], *guests)
        battle = scheduling.enrol(battle, scheduling.running(library.campaigns(), self.gang.id))
        self.workspace.commit(f"Record {battle.name}", [battle.but(over=True, winner=winner)])
        self.workspace.start("post-battle", self.gang.id, battle=battle.id)
