"""A finished layout: shapes and text at fixed places, which any painter can draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from app.printing.lettering import EM, SpotKind, TextRun, font

Align = Literal["left", "centre", "right"]

_SPARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}
_BASELINE = 0.85
"""How far down its box a line of text stands, so that capitals look centred."""


class ClickSpot(NamedTuple):
    """A place that can be clicked, or that explains itself."""

    rect: QRectF
    kind: SpotKind
    key: str = ""
    tip: str = ""


class DrawnText(NamedTuple):
    rect: QRectF
    run: TextRun

    def paint(self, painter: QPainter) -> None:
        pen = self.run.pen
        painter.save()
        painter.translate(self.rect.left(), self.rect.top() + pen.size * _BASELINE)
        painter.scale(pen.size / EM, pen.size / EM)
        painter.setFont(font(pen.bold))
        painter.setPen(QColor(pen.colour))
        painter.drawText(QPointF(), self.run.text)
        painter.restore()


class DrawnShape(NamedTuple):
    path: QPainterPath
    fill: str = ""
    outline: str = ""
    weight: float = 0

    def paint(self, painter: QPainter) -> None:
        if self.fill:
            painter.fillPath(self.path, QColor(self.fill))
        if self.outline:
            pen = QPen(QBrush(QColor(self.outline)), self.weight)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            painter.strokePath(self.path, pen)


class DrawnPicture(NamedTuple):
    rect: QRectF
    image: QImage

    def paint(self, painter: QPainter) -> None:
        painter.drawImage(self.rect, self.image)


class PlacedDrawing(NamedTuple):
    at: QPointF
    drawing: "Drawing"

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.at)
        for part in self.drawing.parts:
            part.paint(painter)
        painter.restore()


@dataclass(eq=False)
class Drawing:
    """Text, shapes and other drawings, in pixels for a screen or points for paper."""

    width: float
    height: float = 0
    parts: list[DrawnText | DrawnShape | DrawnPicture | PlacedDrawing] = field(default_factory=list)
    _spots: list[ClickSpot | PlacedDrawing] = field(default_factory=list)

    @property
    def spots(self) -> tuple[ClickSpot, ...]:
        """Its own spots and those of all that is placed on it. Paper never asks for them."""
        return tuple(self._spots_at(QPointF()))

    def _spots_at(self, at: QPointF) -> Iterator[ClickSpot]:
        for spot in self._spots:
            if isinstance(spot, PlacedDrawing):
                yield from spot.drawing._spots_at(at + spot.at)
            else:
                yield ClickSpot(spot.rect.translated(at), spot.kind, spot.key, spot.tip)

    def down_to(self, y: float) -> "Drawing":
        """Return a copy without what is placed wholly below `y`."""
        parts = [
            part for part in self.parts if not isinstance(part, PlacedDrawing) or part.at.y() < y
        ]
        return Drawing(self.width, self.height, parts)

    def paint(self, painter: QPainter) -> None:
        hints = QPainter.RenderHint
        painter.save()
        painter.setRenderHints(
            hints.Antialiasing | hints.TextAntialiasing | hints.SmoothPixmapTransform
        )
        for part in self.parts:
            part.paint(painter)
        painter.restore()

    def place(self, other: "Drawing", x: float = 0, y: float = 0) -> None:
        """Put another drawing on this one, which keeps its size."""
        placed = PlacedDrawing(QPointF(x, y), other)
        self.parts.append(placed)
        self._spots.append(placed)

    def append(self, other: "Drawing") -> None:
        """Put another drawing at the foot of this one, which grows to hold it."""
        self.place(other, 0, self.height)
        self.height += other.height

    def write(self, runs: Sequence[TextRun], box: QRectF, align: Align = "left") -> QRectF:
        """Put one line in the middle of the box's height, and return the part that it fills."""
        widths = [run.width for run in runs]
        width = sum(widths)
        middle = box.top() + box.height() / 2
        x = left = box.left() + (box.width() - width) * _SPARE_BEFORE[align]
        for run, run_width in zip(runs, widths, strict=True):
            size = run.pen.size
            self.parts.append(DrawnText(QRectF(x, middle - size / 2, run_width, size), run))
            if run.kind:
                self.spot(QRectF(x, box.top(), run_width, box.height()), run.kind, run.key, run.tip)
            x += run_width
        return QRectF(left, box.top(), width, box.height())

    def spot(self, rect: QRectF, kind: SpotKind, key: str = "", tip: str = "") -> None:
        """Mark a place that can be clicked, or that explains itself."""
        self._spots.append(ClickSpot(rect, kind, key, tip))

    def box(
        self, rect: QRectF, fill: str = "", outline: str = "", weight: float = 0, radius: float = 0
    ) -> None:
        """Draw a rectangle, filled or outlined in these colours."""
        path = QPainterPath()
        path.addRoundedRect(rect, radius, radius)
        self.parts.append(DrawnShape(path, fill, outline, weight))

    def rule(self, left: float, right: float, y: float, colour: str, weight: float) -> None:
        """Draw a level line."""
        self.box(QRectF(left, y - weight / 2, right - left, weight), colour)

    def triangle(self, rect: QRectF, colour: str, *, up: bool) -> None:
        """Draw a triangle that fills the rectangle, and points up or down."""
        if up:
            tip, base = rect.top(), rect.bottom()
        else:
            tip, base = rect.bottom(), rect.top()
        corners = ((rect.left(), base), (rect.center().x(), tip), (rect.right(), base))
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
        self.parts.append(DrawnShape(path, colour))
