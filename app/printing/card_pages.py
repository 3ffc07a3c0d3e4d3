"""Cards set out on pages, ready to be cut."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from app.printing.card import lay_out
from app.printing.drawing import Drawing
from app.printing.inks import LOW_INK
from app.printing.options import PrintOptions
from app.printing.paper import MM, empty_page, inks
from app.printing.style import PrintStyle
from app.rules.fighter.card_content import CardContent


class _Format(NamedTuple):
    width: float
    height: float
    unit: float
    across: int
    down: int
    landscape: bool


# Each grid leaves at least 9 mm all round, on A4 and on Letter.
_FORMATS = {
    "large": _Format(126 * MM, 88 * MM, 0.76, across=2, down=2, landscape=True),
    "sleeve": _Format(88 * MM, 63 * MM, 0.555, across=2, down=4, landscape=False),
}
_GAP = 3 * MM


def card_pages(faces: Iterable[CardContent], options: PrintOptions) -> list[Drawing]:
    form = _FORMATS[options.size]
    style = PrintStyle(form.width, form.unit, inks(options), form.height, options.boxes)
    # A name could not be written on a dark band.
    blank = style._replace(inks=LOW_INK)
    cards = [card for face in faces for card in lay_out(face, style if face.key else blank)]
    each = form.across * form.down
    return [_page(cards[at : at + each], form, options) for at in range(0, len(cards), each)]


def _page(cards: Sequence[Drawing], form: _Format, options: PrintOptions) -> Drawing:
    page = empty_page(options, landscape=form.landscape)
    left = (page.width - form.across * (form.width + _GAP) + _GAP) / 2
    top = (page.height - form.down * (form.height + _GAP) + _GAP) / 2
    places = []
    for number, card in enumerate(cards):
        down, across = divmod(number, form.across)
        x, y = left + across * (form.width + _GAP), top + down * (form.height + _GAP)
        page.place(card, x, y)
        places.append(QRectF(x, y, form.width, form.height))
    if options.cut_marks:
        _cut_marks(page, places)
    return page


def _cut_marks(page: Drawing, cards: Sequence[QRectF]) -> None:
    """Short lines outside the cards, in line with each edge."""
    xs = sorted({x for card in cards for x in (card.left(), card.right())})
    ys = sorted({y for card in cards for y in (card.top(), card.bottom())})
    clear, length, weight = 1 * MM, 3.5 * MM, 0.4
    for x in xs:
        for y in (ys[0] - clear - length, ys[-1] + clear):
            page.box(QRectF(x - weight / 2, y, weight, length), "#000000")
    for y in ys:
        for x in (xs[0] - clear - length, xs[-1] + clear):
            page.rule(x, x + length, y, "#000000", weight)
