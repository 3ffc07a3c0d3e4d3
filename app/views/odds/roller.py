"""Where the dice are entered, roll after roll."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from app.models.dice import Dice
from app.rules.text import counted
from app.views.widgets import builders as w
from app.views.widgets.dice_pad import DicePad

_MOST_SLOTS = 4


class Roller(QFrame):
    rolled = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.body = w.column(gap=4, margins=(14, 10, 14, 12))
        w.styled(self, "asking").setLayout(self.body)

    def offer(self, title: str, dice: Dice) -> None:
        self._title, self._dice = title, dice
        w.clear(self.body)
        self.setVisible(bool(dice.sides))
        if not dice.sides:
            return
        fits = len(dice.sides) == 1 or (len(dice.sides) <= _MOST_SLOTS and max(dice.sides) <= 6)
        pad = DicePad(dice) if fits else _FacesField(dice)
        pad.rolled.connect(self._take)
        hint = w.label("Type the dice you rolled, or let the app roll.", "small")
        w.fill(self.body, w.row(w.Elided(title, "strong"), 4, hint, None), 2, pad)
        pad.show()
        self.setFocusProxy(pad)

    def _take(self, faces: list[int]) -> None:
        self.rolled.emit(faces)
        self.offer(self._title, self._dice)
        self.setFocus()


class _FacesField(QWidget):
    """For more dice, or bigger ones, than a pad has room for."""

    rolled = Signal(list)

    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.dice = dice
        self.wanted = f"{counted(len(dice.sides), 'face')}, with spaces between"
        self.wanted += ", or their total" if dice.only_the_sum_matters else ""
        self.field = w.line_edit(name="Faces of the dice", placeholder=self.wanted)
        self.field.returnPressed.connect(self._enter)
        self.trouble = w.label(tone="bad")
        roll = w.button("Roll for me", lambda: self.rolled.emit(dice.roll(Random())), "filled")
        self.setLayout(w.row(self.field, self.trouble, roll, margins=(0, 5), grow=self.field))
        self.setFocusProxy(self.field)

    def _enter(self) -> None:
        words = self.field.text().replace(",", " ").split()
        faces = [int(it) if it.isdecimal() and len(it) < 6 else 0 for it in words]
        if len(faces) == 1 and self.dice.only_the_sum_matters:
            faces = self.dice.faces_adding_to(faces[0]) or []
        if self.dice.fits(faces):
            self.rolled.emit(faces)
        else:
            self.trouble.setText("These dice cannot show that.")
