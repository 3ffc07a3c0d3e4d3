"""The top and the foot of a card."""

from base64 import b64decode
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from app.printing.banner import banner
from app.printing.drawing import Drawing, DrawnPicture
from app.printing.flow import FlowColumn
from app.printing.inks import LOW_INK
from app.printing.lettering import SpotKind, TextRun
from app.printing.style import SMALLEST, PrintStyle
from app.rules.fighter.card_content import CardContent, CardLine

PROVISIONAL = "No source confirms some of these values. Check them against your book."


def header(face: CardContent, style: PrintStyle) -> tuple[Drawing, list[CardLine]]:
    """The band, and the lines that the body must carry because they are too long for it."""
    content = Drawing(style.width)
    left = style.margin + (_portrait(content, face, style) if face.portrait else 0)
    right = style.width - style.margin
    if face.currency:
        right -= _figure(content, style, right, face.cost, face.currency, "cost", face.cost_why)
    if face.xp and not style.boxes:
        right -= _figure(content, style, right, face.xp, "XP", "xp")
    if face.provisional:
        right -= _provisional(content, style, right)
    return banner(face.name, face.subtitle, style, FlowColumn(left, right - left), content)


def footer(face: CardContent, style: PrintStyle) -> Drawing:
    """Boxes to tick for wounds and XP, or a line to write on where there would be too many."""
    unit, inks = style.unit, style.inks
    foot = Drawing(style.width, 25 * unit)
    foot.rule(0, style.width, 0, inks.rule, unit)
    pen, step, side = style.pen(13), 11.5 * unit, 9 * unit

    def tally(label: str, boxes: int, room: float) -> Drawing:
        part = Drawing(0)
        x = part.write([TextRun(label, pen)], QRectF(0, 0, 0, foot.height)).right() + 6 * unit
        if 0 < boxes <= (room - x) / step:
            for number in range(boxes):
                box = QRectF(x + number * step, (foot.height - side) / 2, side, side)
                part.box(box, outline=inks.quiet, weight=0.9 * unit)
            part.width = x + (boxes - 1) * step + side
        else:
            part.width = x + 44 * unit
            part.rule(x, part.width, 18 * unit, inks.quiet, 0.7 * unit)
        return part

    wounds = tally(face.wounds_name, face.wounds, style.inner * (0.45 if face.gains_xp else 0.95))
    for heading, count in face.boxes:
        more = tally(heading, count, style.inner * 0.36)
        if wounds.width + more.width <= style.inner * 0.66:
            wounds.place(more, wounds.width + 12 * unit)
            wounds.width += 12 * unit + more.width
    foot.place(wounds, style.margin)
    if face.xp or (face.gains_xp and not face.key):
        xp = tally(f"XP {face.xp}", face.xp_to_go, style.inner - wounds.width - style.margin)
        foot.place(xp, style.width - style.margin - xp.width)
    return foot


def _figure(
    drawing: Drawing,
    style: PrintStyle,
    right: float,
    value: str,
    label: str,
    kind: SpotKind,
    tip: str = "",
) -> float:
    """A number over its word. Gives the width that it takes."""
    unit, inks = style.unit, style.inks
    size = SMALLEST if len(value) > 9 else 21 if kind == "cost" else 16
    number = TextRun(value, style.pen(size, inks.on_band, bold=True))
    word = TextRun(label, style.pen(SMALLEST, inks.quiet_on_band))
    width = max(number.width, word.width)
    top = (9 if kind == "cost" else 10.7) * unit
    drawing.write([number], QRectF(right - width, top, width, 23 * unit), "right")
    drawing.write([word], QRectF(right - width, 32 * unit, width, 12 * unit), "right")
    drawing.spot(
        QRectF(right - width - 4 * unit, 8 * unit, width + 8 * unit, 38 * unit), kind, "", tip
    )
    return width + 16 * unit


def _provisional(drawing: Drawing, style: PrintStyle, right: float) -> float:
    unit, colour = style.unit, style.inks.quiet_on_band
    ring = QRectF(right - 14 * unit, 15 * unit, 14 * unit, 14 * unit)
    drawing.box(ring, outline=colour, weight=0.8 * unit, radius=7 * unit)
    drawing.write([TextRun("?", style.pen(SMALLEST, colour))], ring, "centre")
    drawing.spot(ring, "provisional", tip=PROVISIONAL)
    return 20 * unit


def _portrait(drawing: Drawing, face: CardContent, style: PrintStyle) -> float:
    image = _square(face.portrait)
    if image.isNull():
        return 0
    if style.inks is LOW_INK:
        image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rect = QRectF(style.margin, 6 * style.unit, 43 * style.unit, 43 * style.unit)
    drawing.parts.append(DrawnPicture(rect, image))
    drawing.spot(rect, "portrait")
    return rect.width() + 9 * style.unit


@lru_cache(maxsize=64)
def _square(portrait: str) -> QImage:
    """The middle of the picture, or a null image if it cannot be read."""
    try:
        image = QImage.fromData(b64decode(portrait))
    except ValueError:
        return QImage()
    side = min(image.width(), image.height())
    return image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
