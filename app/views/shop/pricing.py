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
    """Asks for the price of a purchase, which the dice add to."""

    dice_heading = "Plus"
    dice_verb = "add"

    def __init__(
        self, parent: QWidget, target: ShopTarget, title: str, verb: str, dice: str
    ) -> None:
        super().__init__(parent, title, verb, purse(target, labelled=True))
        self.dice = parse(dice)
        self.roll: int | None = None
        if not self.dice.sides:
            self.roll = self.dice.total([])
        self._quote: Callable[[int], int] = lambda _: 0
        self._typed = False
        self.field = w.spin(0, "Price")
        self.working = w.label(kind="small")
        self.field.lineEdit().textEdited.connect(self._mark_typed)
        self.field.valueChanged.connect(self._mark_typed)

    def ask_price(self, quote: Callable[[int], int]) -> None:
        """Add the dice and the price to the form. `quote` gives the price for a roll."""
        self._quote = quote
        if self.dice.sides:
            pad = self.add(f"{self.dice_heading} {self.dice}", DicePad(self.dice))
            pad.total.setVisible(len(self.dice.sides) > 1 and self.dice.only_the_sum_matters)
            pad.rolled.connect(self._rolled)
            pad.setFocus()
        self.add_layout("For", w.row(self.field, self.working, None))
        self.show_quote()

    def _mark_typed(self) -> None:
        self._typed = True

    def _rolled(self, faces: list[int]) -> None:
        self.roll = self.dice.total(faces)
        self.refusal.clear()
        self.show_quote()

    def show_quote(self) -> None:
        """Show the price for the dice so far, in place of any that was typed."""
        self.field.setValue(self._quote(self.roll or 0))
        self._typed = False
        if self.roll is None:
            self.working.setText("before the roll")
        elif self.roll:
            self.working.setText(f"{self._quote(0):,}, and the dice {self.dice_verb} {self.roll:,}")

    @property
    def price(self) -> int:
        """The price to pay. It is refused until the dice are rolled or a price is typed."""
        price = w.number(self.field)
        if self.roll is None and not self._typed:
            raise Refusal(f"Roll the {self.dice} first, or type the price.")
        return price


class SaleForm(PriceForm):
    """Asks for the price of a sale, which the dice take from."""

    dice_heading = "Less"
    dice_verb = "take off"

    def __init__(self, parent: QWidget, target: ShopTarget, title: str = "Sell") -> None:
        super().__init__(parent, target, title, "Sell", target.pack.selling.less)
