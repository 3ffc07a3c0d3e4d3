"""Buttons whose text and purpose follow what is on screen, and that are updated in place."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtWidgets import QBoxLayout, QMenu

from app.views.widgets import builders as w
from app.views.widgets.row_list import RowList, keyed


class ButtonOffer(NamedTuple):
    """What a button says and does. It has either `on_click` or `fill_menu`."""

    text: str
    on_click: w.Handler | None = None
    kind: str = "small"
    name: str = ""
    """For a screen reader, where several buttons have the same text."""
    hint: str = ""
    fill_menu: Callable[[QMenu], object] | None = None


class OfferButton(w.PlainButton):
    """A button that does whatever it was last shown."""

    def __init__(self) -> None:
        super().__init__()
        self._offer = ButtonOffer("")
        self.clicked.connect(self._run)

    def show_value(self, offer: ButtonOffer) -> None:
        self._offer = offer
        self.setText(w.literal(offer.text))
        self.setAccessibleName(offer.name)
        w.styled(self, offer.kind)
        w.tip(self, offer.hint)
        if offer.fill_menu and not self.menu():
            w.attach_menu(self, self._fill_menu)

    def _run(self) -> None:
        if self._offer.on_click:
            self._offer.on_click()

    def _fill_menu(self, menu: QMenu) -> None:
        if self._offer.fill_menu:
            self._offer.fill_menu(menu)


class OfferList(RowList[object, ButtonOffer]):
    """Keeps a button in a box for each offer. One whose text stays is the same button."""

    def __init__(self, box: QBoxLayout) -> None:
        super().__init__(box, lambda _key: OfferButton())

    def show_offers(self, offers: Iterable[ButtonOffer]) -> None:
        by_text = keyed(offers, lambda offer: (offer.text, offer.fill_menu is None))
        self.show_values(by_text)
