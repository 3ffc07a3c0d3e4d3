"""A bar chart of chances, with a line about whichever bar is under the pointer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.views.widgets import theme

_AXIS_WIDTH = 46
_HEAD_HEIGHT = 44
_FOOT_HEIGHT = 24
_WIDEST_BAR = 72
_GRID_STEPS = [base * 10.0**power for power in range(-6, 0) for base in (1, 2.5, 5)]
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class ChanceBar:
    label: str
    chance: float


class BarChart(QWidget):
    """Draws a bar for each chance. One bar can be marked, and the pointer lights another."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setMinimumHeight(150)
        self.plot([], str)

    def plot(
        self,
        bars: Sequence[ChanceBar],
        describe: Callable[[int], str],
        rule: tuple[float, str] | None = None,
    ) -> None:
        """Show these bars. `describe` gives the caption for a bar's position. `rule` is an upright
        line and its name, at a position counted in bars."""
        self.bars = bars
        self._describe = describe
        self._rule = rule
        self.marked: int | None = None
        self._hovered: int | None = None
        tallest = max((bar.chance for bar in bars), default=1)
        self._grid_step = next(step for step in _GRID_STEPS if step * 4 >= tallest)
        self._grid_lines = max(1, ceil(tallest / self._grid_step - 1e-9))
        self.update()

    def mark(self, position: int | None) -> None:
        """Pick out the bar at a position, or none."""
        self.marked = position
        self.update()

    @property
    def caption(self) -> str:
        """The line about the bar under the pointer, or else about the marked one."""
        if self._hovered is not None:
            return self._describe(self._hovered)
        if self.marked is not None:
            return self._describe(self.marked)
        return ""

    def slot(self, position: float) -> QRectF:
        """Return the whole column that a bar stands in."""
        area = self._area()
        width = area.width() / len(self.bars)
        return QRectF(area.left() + position * width, area.top(), width, area.height())

    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_AXIS_WIDTH, _HEAD_HEIGHT, -4, -_FOOT_HEIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area = self._area()
        across = (event.position().x() - area.left()) / area.width()
        self._hovered = None
        if self.bars and 0 <= across < 1:
            self._hovered = int(across * len(self.bars))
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
        area = self._area()
        colours = theme.colours()
        for line in range(self._grid_lines + 1):
            y = area.bottom() - area.height() * line / self._grid_lines
            painter.setPen(QColor(colours.line if line else colours.border))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            painter.setPen(QColor(colours.muted))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            percentage = f"{line * self._grid_step * 100:g}%"
            painter.drawText(QRectF(0, y - 8, _AXIS_WIDTH - 8, 16), right, percentage)

    def _shape(self, position: int) -> QRectF:
        slot = self.slot(position)
        if slot.width() > 4:
            width = min(_WIDEST_BAR, slot.width() * 0.76)
        else:
            width = max(1.5, slot.width() + 0.5)
        height = slot.height() * self.bars[position].chance / (self._grid_step * self._grid_lines)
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
        if not self._rule:
            return
        position, name = self._rule
        area = self._area()
        x = self.slot(position).center().x()
        painter.setPen(QPen(QColor(theme.colours().text), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, area.top() - 18, x, area.bottom()))
        width = painter.fontMetrics().horizontalAdvance(name) + 16
        left = x
        if left + width >= area.right():
            left -= width
        painter.setPen(QColor(theme.colours().muted))
        painter.drawText(QRectF(left, area.top() - 20, width, 16), _CENTRE, name)

    def _paint_labels(self, painter: QPainter) -> None:
        """Paint as many labels as have room, evenly spaced."""
        colours = theme.colours()
        longest = max((bar.label for bar in self.bars), key=len)
        room = painter.fontMetrics().horizontalAdvance(longest) + 6
        stride = ceil(room / self.slot(0).width())
        if stride > 2:
            stride = ceil(stride * 1.5)
        for position in range(0, len(self.bars), stride):
            slot = self.slot(position)
            place = QRectF(slot.center().x() - room / 2, slot.bottom() + 4, room, _FOOT_HEIGHT - 4)
            ink = colours.accent_text if position == self.marked else colours.muted
            painter.setPen(QColor(ink))
            if place.right() <= self.width():
                painter.drawText(place, _CENTRE, self.bars[position].label)

    def _paint_caption(self, painter: QPainter) -> None:
        caption = self.caption
        if caption:
            painter.setFont(theme.font(14, QFont.Weight.DemiBold))
            painter.setPen(QColor(theme.colours().text))
        else:
            caption = "Point at a bar for its chance."
            painter.setFont(theme.font(12))
            painter.setPen(QColor(theme.colours().muted))
        text = painter.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, self.width())
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        painter.drawText(QRectF(0, 0, self.width(), 20), flags, text)
