"""Sizes of paper, in points."""

from app.printing.drawing import Drawing
from app.printing.inks import COLOUR, LOW_INK, Inks
from app.printing.options import PrintOptions

MM = 72 / 25.4

_SIDES = {"a4": (595, 842), "letter": (612, 792)}


def empty_page(options: PrintOptions, *, landscape: bool = False) -> Drawing:
    short, long = _SIDES[options.paper]
    if landscape:
        return Drawing(long, short)
    return Drawing(short, long)


def inks(options: PrintOptions) -> Inks:
    return LOW_INK if options.low_ink else COLOUR
