"""The pills that name a state, for screens that paint their own rows."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from app.models.game import Tone
from app.views.widgets import theme

HEIGHT = 18
_PADDING = 8
_GAP = 5
_COUNT_WIDTH = 34
"""Room for the "+2" that stands for those left out."""


class Badge(NamedTuple):
    text: str
    tone: Tone = "plain"
    why: str = ""


def paint(painter: QPainter, area: QRectF, badges: Iterable[Badge]) -> float:
    """Paint a row of badges, with a count of any that find no room. Return the x after it."""
    badges = list(badges)
    font = theme.font(12)
    metrics = QFontMetricsF(font)
    x = area.left()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font)
    for position, badge in enumerate(badges):
        width = metrics.horizontalAdvance(badge.text) + 2 * _PADDING
        remaining = len(badges) - position
        needed = width + _COUNT_WIDTH if remaining > 1 else width
        crowded = position > 0 and x + needed > area.right()
        if crowded:
            badge = Badge(f"+{remaining}")
            width = metrics.horizontalAdvance(badge.text) + 2 * _PADDING
        pill = QRectF(x, area.center().y() - HEIGHT / 2, min(width, area.width()), HEIGHT)
        ink, ground = theme.colours().tones[badge.tone]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ground))
        painter.drawRoundedRect(pill, HEIGHT / 2, HEIGHT / 2)
        painter.setPen(QColor(ink))
        text = metrics.elidedText(badge.text, Qt.TextElideMode.ElideRight, pill.width() - _PADDING)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
        x += pill.width() + _GAP
        if crowded:
            break
    painter.restore()
    return x


def write(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignVCenter,
) -> float:
    """Paint one line in the painter's font, cut short if need be. Return the x after it."""
    metrics = QFontMetricsF(painter.font())
    text = metrics.elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, area.width())
    painter.setPen(QColor(colour))
    painter.drawText(area, align | Qt.TextFlag.TextSingleLine, text)
    return area.left() + metrics.horizontalAdvance(text)
