"""The chart of each gang's Rating over time, for the screen and for paper."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, cycle, pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from app.printing.drawing import Drawing, DrawnShape
from app.printing.lettering import Pen, TextRun, wrap
from app.rules.campaign.campaign_state import CampaignState
from app.rules.campaign.standings import RatingHistory

_MORE_INKS = ("#d08a1d", "#2aa3a3", "#d0609f", "#8a8f3a")
_GRID_LINES = 4


@dataclass(frozen=True)
class ChartStyle:
    """The size of a chart's text, and the colours of its labels, grid and lines."""

    size: float
    quiet: str
    rule: str
    lines: Sequence[str]


def plot_area(width: float, height: float, style: ChartStyle) -> QRectF:
    """Return where the lines go, with room left for the scale, the Cycles and the lines' names."""
    size = style.size
    return QRectF(0, 0, width, height).adjusted(3.4 * size, size, -9 * size, -1.9 * size)


def x_of_change(area: QRectF, ratings: RatingHistory, position: float) -> float:
    """Return how far across the chart a change stands.

    The changes stand evenly apart, so that a month with no games takes no room.
    """
    return area.left() + area.width() * position / max(1, len(ratings.times) - 1)


def rating_chart(
    state: CampaignState, ratings: RatingHistory, width: float, height: float, style: ChartStyle
) -> Drawing:
    """Draw a line for each gang, with its name at the end."""
    chart = Drawing(width, height)
    area = plot_area(width, height, style)
    values = [rating for rating in chain(*ratings.lines.values()) if rating is not None]
    if not values:
        return chart
    scale = _scale(min(values), max(values))
    low, high = scale[0], scale[-1]

    def y_of(rating: int) -> float:
        return area.bottom() - area.height() * (rating - low) / (high - low)

    for rating in scale:
        chart.rule(area.left(), area.right(), y_of(rating), style.rule, style.size / 12)
        box = QRectF(0, y_of(rating) - style.size, area.left() - style.size / 2, 2 * style.size)
        chart.write([TextRun(f"{rating:,}", Pen(style.size, style.quiet))], box, "right")
    _foot(chart, state, ratings, area, style)
    ends = []
    for (player, line), ink in zip(ratings.lines.items(), cycle((*style.lines, *_MORE_INKS))):
        points = [
            QPointF(x_of_change(area, ratings, position), y_of(rating))
            for position, rating in enumerate(line)
            if rating is not None
        ]
        if points:
            _line(chart, points, ink, style.size / 6)
            ends.append((points[-1].y(), state.name(player), ink))
    _names(chart, sorted(ends), area, style)
    return chart


def _scale(lowest: int, highest: int) -> range:
    """Return the round numbers at which the grid's lines stand."""
    round_steps = (base * 10**power for power in count() for base in (1, 2, 5))
    step = next(size for size in round_steps if size * _GRID_LINES >= highest - lowest)
    bottom = lowest // step * step
    top = (highest // step + 1) * step
    return range(bottom, top + 1, step)


def _line(chart: Drawing, points: list[QPointF], ink: str, weight: float) -> None:
    path = QPainterPath(points[0])
    for point in points[1:]:
        path.lineTo(point)
    dot = QPainterPath()
    dot.addEllipse(points[-1], 1.6 * weight, 1.6 * weight)
    chart.parts += [DrawnShape(path, outline=ink, weight=weight), DrawnShape(dot, ink)]


def _names(
    chart: Drawing, ends: list[tuple[float, str, str]], area: QRectF, style: ChartStyle
) -> None:
    """Write the names beside the ends of their lines, pushed apart where those are close."""
    leading = 1.2 * style.size
    left = area.right() + 0.7 * style.size
    y = -leading / 2
    for below, (wanted, name, ink) in zip(range(len(ends), 0, -1), ends, strict=True):
        y = max(y + leading, min(wanted, chart.height - below * leading))
        room = chart.width - left
        first = wrap([TextRun(name, Pen(style.size, ink, bold=True))], room)[0]
        chart.write(first, QRectF(left, y - leading / 2, room, leading))


def _foot(
    chart: Drawing, state: CampaignState, ratings: RatingHistory, area: QRectF, style: ChartStyle
) -> None:
    """Mark each Cycle's stretch or, with no Cycles, the first date and the last."""
    pen = Pen(style.size, style.quiet)
    foot = QRectF(area.left(), area.bottom(), area.width(), 1.9 * style.size)
    if not state.campaign.cycle:
        chart.write([TextRun(ratings.times[0][:10], pen)], foot)
        chart.write([TextRun(ratings.times[-1][:10], pen)], foot, "right")
        return
    edges = [area.left()]
    for end in state.campaign.ends:
        last_change = max(0, bisect_right(ratings.times, end) - 1)
        edges.append(x_of_change(area, ratings, last_change))
    edges.append(area.right())
    for number, (left, right) in enumerate(pairwise(edges), 1):
        if number > 1:
            chart.box(QRectF(left, area.top(), style.size / 12, area.height()), style.rule)
        if number > state.campaign.cycles:
            continue
        box = QRectF(left, foot.top(), right - left, foot.height())
        for name in (f"Cycle {number}", str(number)):
            if pen.width(name) < box.width():
                chart.write([TextRun(name, pen)], box, "centre")
                break
