"""Where a shop dialog sends its operations: straight to a gang, or into a wizard's answer."""

from typing import Protocol

from PySide6.QtWidgets import QFrame

from app.models.gang import Gang
from app.models.operations import Operation
from app.models.pack import Pack
from app.rules import faces, legality
from app.rules.play import shops
from app.rules.play.questions import Trade
from app.views import widgets as w


class Till(Protocol):
    @property
    def gang(self) -> Gang: ...

    @property
    def pack(self) -> Pack: ...

    @property
    def page(self) -> Trade | None:
        """The wizard's page, whose limits apply. The gang's own page has none."""

    def do(self, operation: Operation) -> None:
        """May raise a Refusal."""


def offers(till: Till, what: str) -> bool:
    return till.page is not None and what in till.page.offers


def purse(till: Till, *, labelled: bool = False) -> str:
    """`labelled` is for where the money could be taken for a price."""
    gang = till.gang
    if gang.stage == "entering":
        return "Nothing is charged"
    money = "In hand: " * labelled + faces.money(gang.game, gang.money)
    if till.page and offers(till, "take"):
        return " · ".join(("Free", *shops.terms(till.page, gang)))
    if till.page:
        return " · ".join((money, *shops.terms(till.page, gang)))
    return f"{money} left of {gang.budget:,}" if gang.stage == "founding" else money


def too_dear(till: Till, price: int) -> str:
    """In words, since a dimmed line alone does not say why."""
    gang = till.gang
    if price <= gang.money or gang.stage == "entering" or offers(till, "take"):
        return ""
    return f"The {gang.game.words.gang} is {faces.money(gang.game, price - gang.money)} short."


class Status(QFrame):
    """The money left and any broken rule, which stay in view while the player shops."""

    def __init__(self, till: Till) -> None:
        super().__init__()
        self.till = till
        self.money = w.label(kind="heading")
        self.said = w.label(tone="good")
        self.refused = w.label(tone="bad", wrap=True)
        self.broken = w.label(tone="warning", wrap=True)
        top = w.row(self.money, 8, self.said, None)
        self.setLayout(w.column(top, self.refused, self.broken, None, gap=2))
        # Room for a broken rule, or the buttons above would move from under the pointer.
        self.setMinimumHeight(62)
        self.refresh()

    def refresh(self, said: str = "", refused: str = "") -> None:
        problems = [each.text for each in legality.problems(self.till.gang, self.till.pack)]
        more = [f"And {len(problems) - 2} more."] if len(problems) > 2 else []
        self.money.setText(purse(self.till))
        self.said.setText(said[:70])
        self.refused.setText(refused)
        self.refused.setVisible(bool(refused))
        self.broken.setText("\n".join([*problems[:2], *more]))
        self.broken.setVisible(bool(problems))
