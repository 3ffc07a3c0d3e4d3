"""Lines that each have a badge, a sentence, and buttons for what to do about it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from app.models.game import Tone
from app.views.widgets import builders as w
from app.views.widgets.button_list import ButtonOffer, OfferList
from app.views.widgets.row_list import RowList, keyed


class BadgedNotice(NamedTuple):
    badge: str
    tone: Tone
    text: str
    buttons: Sequence[ButtonOffer] = ()


class BadgedNoticeRow(QFrame):
    def __init__(self, badge: str, tone: Tone, padding: int) -> None:
        super().__init__()
        w.styled(self, "panel")
        self._text = w.label(wrap=True)
        self._buttons = OfferList(w.row())
        parts = (w.badge(badge, tone), self._text, self._buttons.box)
        self.setLayout(w.row(*parts, margins=(12, padding), grow=self._text))

    def show_value(self, notice: BadgedNotice) -> None:
        self._text.setText(notice.text)
        self._buttons.show_offers(notice.buttons)


class BadgedNoticeList:
    """Keeps a row in `box` for each notice. `padding` is the room above and below its text."""

    def __init__(self, padding: int = 6) -> None:
        self.box = w.column(gap=6)
        self._rows: RowList[tuple[tuple[str, Tone], int], BadgedNotice] = RowList(
            self.box, lambda key: BadgedNoticeRow(*key[0], padding)
        )

    def show_notices(self, notices: Iterable[BadgedNotice]) -> None:
        self._rows.show_values(keyed(notices, lambda notice: (notice.badge, notice.tone)))
