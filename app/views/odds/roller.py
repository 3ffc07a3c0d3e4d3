"""Where the dice are entered, roll after roll."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from app.models.dice import Dice
from app.rules.text import counted
from app.views.widgets import builders as w
from app.views.widgets.dice_pad import DicePad

_MOST_SLOTS = 4


class DiceRoller(QFrame):
    """Takes one roll after another of the dice on offer."""

    rolled = Signal(list)
    """The face of each die."""

    def __init__(self) -> None:
        super().__init__()
        self._title = w.Elided(kind="strong")
        self._pad: DicePad | _FacesField | None = None
        self._holder = w.column()
        hint = w.label("Type the dice you rolled, or let the app roll.", "small")
        heading = w.row(self._title, 4, hint, None)
        body = w.column(heading, 2, self._holder, gap=4, margins=(14, 10, 14, 12))
        w.styled(self, "asking").setLayout(body)

    def offer(self, title: str, dice: Dice) -> None:
        """Ask for a roll of these dice. With no dice to roll, the roller hides."""
        self._title.setText(title)
        self.setVisible(bool(dice.sides))
        if not dice.sides:
            return
        # A pad's slots and keys are those of its dice, so other dice get another pad.
        self._pad = DicePad(dice) if _fits_a_pad(dice) else _FacesField(dice)
        self._pad.rolled.connect(self._take)
        w.arrange(self._holder, [self._pad])
        self.setFocusProxy(self._pad)

    def _take(self, faces: list[int]) -> None:
        self.rolled.emit(faces)
        if self._pad:
            self._pad.clear()
        self.setFocus()


def _fits_a_pad(dice: Dice) -> bool:
    if len(dice.sides) == 1:
        return True
    return len(dice.sides) <= _MOST_SLOTS and max(dice.sides) <= 6


class _FacesField(QWidget):
    """Takes the faces as text, for more dice, or bigger ones, than a pad has room for."""

    rolled = Signal(list)

    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.dice = dice
        wanted = f"{counted(len(dice.sides), 'face')}, with spaces between"
        if dice.only_the_sum_matters:
            wanted += ", or their total"
        self.field = w.line_edit(name="Faces of the dice", placeholder=wanted)
        self.field.returnPressed.connect(self._enter)
        self.trouble = w.label(tone="bad")
        roll = w.button("Roll for me", lambda: self.rolled.emit(dice.roll(Random())), "filled")
        self.setLayout(w.row(self.field, self.trouble, roll, margins=(0, 5), grow=self.field))
        self.setFocusProxy(self.field)

    def clear(self) -> None:
        self.field.clear()
        self.trouble.clear()

    def _enter(self) -> None:
        words = self.field.text().replace(",", " ").split()
        faces = [int(word) if word.isdecimal() and len(word) < 6 else 0 for word in words]
        if len(faces) == 1 and self.dice.only_the_sum_matters:
            faces = self.dice.faces_adding_to(faces[0]) or []
        if self.dice.fits(faces):
            self.rolled.emit(faces)
        else:
            self.trouble.setText("These dice cannot show that.")
