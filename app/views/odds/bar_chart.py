"""A bar chart of chances, with a line about whichever bar is under the pointer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.views.widgets import theme

_AXIS, _HEAD, _FOOT = 46, 44, 24
_WIDEST = 72
_STEPS = [base * 10.0**power for power in range(-6, 0) for base in (1, 2.5, 5)]
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Bar:
    label: str
    chance: float


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setMinimumHeight(150)
        self.plot([], str)

    def plot(
        self,
        bars: Sequence[Bar],
        describe: Callable[[int], str],
        rule: tuple[float, str] | None = None,
    ) -> None:
        """`rule` is an upright line and its name, at a position counted in bars."""
        self.bars, self._describe, self._rule = bars, describe, rule
        self.marked: int | None = None
        self._hovered: int | None = None
        tallest = max((bar.chance for bar in bars), default=1)
        self._step = next(step for step in _STEPS if step * 4 >= tallest)
        self._lines = max(1, ceil(tallest / self._step - 1e-9))
        self.update()

    def mark(self, position: int | None) -> None:
        self.marked = position
        self.update()

    @property
    def caption(self) -> str:
        position = self.marked if self._hovered is None else self._hovered
        return "" if position is None else self._describe(position)

    def slot(self, position: float) -> QRectF:
        """The whole column that a bar stands in."""
        area = self._area()
        width = area.width() / len(self.bars)
        return QRectF(area.left() + position * width, area.top(), width, area.height())

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_AXIS, _HEAD, -4, -_FOOT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area = self._area()
        across = (event.position().x() - area.left()) / area.width()
        self._hovered = int(across * len(self.bars)) if self.bars and 0 <= across < 1 else None
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        with QPainter(self) as painter:
            painter.setFont(theme.font(12))
            self._paint_grid(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_bars(painter)
            self._paint_rule(painter)
            self._paint_labels(painter)
            self._paint_caption(painter)

    def _paint_grid(self, painter: QPainter) -> None:
        area, colours = self._area(), theme.colours()
        for line in range(self._lines + 1):
            y = area.bottom() - area.height() * line / self._lines
            painter.setPen(QColor(colours.line if line else colours.border))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            painter.setPen(QColor(colours.muted))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(
                QRectF(0, y - 8, _AXIS - 8, 16), right, f"{line * self._step * 100:g}%"
            )

    def _shape(self, position: int) -> QRectF:
        slot = self.slot(position)
        width = (
            min(_WIDEST, slot.width() * 0.76) if slot.width() > 4 else max(1.5, slot.width() + 0.5)
        )
        height = slot.height() * self.bars[position].chance / (self._step * self._lines)
        return QRectF(slot.center().x() - width / 2, slot.bottom() - height, width, height)

    def _paint_bars(self, painter: QPainter) -> None:
        colours = theme.colours()
        usual = QColor(colours.sides[0])
        inks = dict.fromkeys(range(len(self.bars)), usual)
        for position, ink in (
            (self._hovered, usual.lighter(125)),
            (self.marked, QColor(colours.accent)),
        ):
            if position is not None:
                # Painted last, so that it shows among bars that overlap.
                del inks[position]
                inks[position] = ink
        painter.setPen(Qt.PenStyle.NoPen)
        for position, ink in inks.items():
            shape = self._shape(position)
            corner = min(3, shape.width() // 4)
            painter.setBrush(ink)
            painter.drawRoundedRect(shape, corner, corner)
        if self.marked is not None:
            top = self._shape(self.marked)
            painter.drawEllipse(QRectF(top.center().x() - 3.5, top.top() - 11, 7, 7))

    def _paint_rule(self, painter: QPainter) -> None:
        if self._rule:
            position, name = self._rule
            area, x = self._area(), self.slot(position).center().x()
            painter.setPen(QPen(QColor(theme.colours().text), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, area.top() - 18, x, area.bottom()))
            width = painter.fontMetrics().horizontalAdvance(name) + 16
            left = x if x + width < area.right() else x - width
            painter.setPen(QColor(theme.colours().muted))
            painter.drawText(QRectF(left, area.top() - 20, width, 16), _CENTRE, name)

    def _paint_labels(self, painter: QPainter) -> None:
        """As many as have room, evenly spaced."""
        metrics = painter.fontMetrics()
        room = metrics.horizontalAdvance(max((bar.label for bar in self.bars), key=len)) + 6
        every = ceil(room / self.slot(0).width())
        every = every if every <= 2 else ceil(every * 1.5)
        for position in range(0, len(self.bars), every):
            slot, colours = self.slot(position), theme.colours()
            place = QRectF(slot.center().x() - room / 2, slot.bottom() + 4, room, _FOOT - 4)
            painter.setPen(
                QColor(colours.accent_text if position == self.marked else colours.muted)
            )
            if place.right() <= self.width():
                painter.drawText(place, _CENTRE, self.bars[position].label)

    def _paint_caption(self, painter: QPainter) -> None:
        colours, caption = theme.colours(), self.caption
        painter.setFont(theme.font(14, QFont.Weight.DemiBold) if caption else theme.font(12))
        painter.setPen(QColor(colours.text if caption else colours.muted))
        text = painter.fontMetrics().elidedText(
            caption or "Point at a bar for its chance.", Qt.TextElideMode.ElideRight, self.width()
        )
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        painter.drawText(QRectF(0, 0, self.width(), 20), flags, text)
