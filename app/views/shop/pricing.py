"""Settling on a price that the dice have a say in."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.dice import parse
from app.views.shop.shop_target import ShopTarget, purse
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.dice_pad import DicePad


class PriceForm(forms.Form):
    """For a purchase: the dice add to the price."""

    sign, does = "Plus", "add"

    def __init__(
        self, parent: QWidget, target: ShopTarget, title: str, verb: str, dice: str
    ) -> None:
        super().__init__(parent, title, verb, purse(target, labelled=True))
        self.dice = parse(dice)
        self.roll = None if self.dice.sides else self.dice.total([])
        self._quote: Callable[[int], int] = lambda _: 0
        self._typed = False
        self.field, self.sum = w.spin(0, "Price"), w.label(kind="small")
        self.field.lineEdit().textEdited.connect(self._type)
        self.field.valueChanged.connect(self._type)

    def ask_price(self, quote: Callable[[int], int]) -> None:
        """`quote` gives the price for what the dice show."""
        self._quote = quote
        if self.dice.sides:
            pad = self.add(f"{self.sign} {self.dice}", DicePad(self.dice))
            pad.total.setVisible(len(self.dice.sides) > 1 and self.dice.only_the_sum_matters)
            pad.rolled.connect(self._rolled)
            pad.setFocus()
        self.add_layout("For", w.row(self.field, self.sum, None))
        self.show_quote()

    def _type(self) -> None:
        self._typed = True

    def _rolled(self, faces: list[int]) -> None:
        self.roll = self.dice.total(faces)
        self.refusal.clear()
        self.show_quote()

    def show_quote(self) -> None:
        self.field.setValue(self._quote(self.roll or 0))
        self._typed = False
        if self.roll is None:
            self.sum.setText("before the roll")
        elif self.roll:
            self.sum.setText(f"{self._quote(0):,}, and the dice {self.does} {self.roll:,}")

    @property
    def price(self) -> int:
        price = w.number(self.field)
        if self.roll is None and not self._typed:
            raise Refusal(f"Roll the {self.dice} first, or type the price.")
        return price


class SaleForm(PriceForm):
    sign, does = "Less", "take off"

    def __init__(self, parent: QWidget, target: ShopTarget, title: str = "Sell") -> None:
        super().__init__(parent, target, title, "Sell", target.pack.selling.less)
