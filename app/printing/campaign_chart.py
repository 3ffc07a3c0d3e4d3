"""The chart of each gang's Rating over time, for the screen and for paper."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, cycle, pairwise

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
    size: float
    """Of its text."""
    quiet: str
    rule: str
    lines: Sequence[str]


def plot_area(width: float, height: float, look: ChartStyle) -> QRectF:
    """Room is left for the scale, the Cycles, and each line's name at its end."""
    size = look.size
    return QRectF(0, 0, width, height).adjusted(3.4 * size, size, -9 * size, -1.9 * size)


def across(area: QRectF, ratings: RatingHistory, position: float) -> float:
    """The changes stand evenly apart, so that a month with no games takes no room."""
    return area.left() + area.width() * position / max(1, len(ratings.times) - 1)


def rating_chart(
    board: CampaignState, ratings: RatingHistory, width: float, height: float, look: ChartStyle
) -> Drawing:
    chart, area = Drawing(width, height), plot_area(width, height, look)
    values = [each for line in ratings.lines.values() for each in line if each is not None]
    if not values:
        return chart
    steps = (base * 10**power for power in count() for base in (1, 2, 5))
    step: int = next(each for each in steps if each * _GRID_LINES >= max(values) - min(values))
    low, high = min(values) // step * step, (max(values) // step + 1) * step

    def up(rating: int) -> float:
        return area.bottom() - area.height() * (rating - low) / (high - low)

    for rating in range(low, high + 1, step):
        chart.rule(area.left(), area.right(), up(rating), look.rule, look.size / 12)
        box = QRectF(0, up(rating) - look.size, area.left() - look.size / 2, 2 * look.size)
        chart.write([TextRun(f"{rating:,}", Pen(look.size, look.quiet))], box, "right")
    _foot(chart, board, ratings, area, look)
    ends = []
    for (player, line), ink in zip(ratings.lines.items(), cycle((*look.lines, *_MORE_INKS))):
        points = [
            QPointF(across(area, ratings, at), up(it))
            for at, it in enumerate(line)
            if it is not None
        ]
        if points:
            _line(chart, points, ink, look.size / 6)
            ends.append((points[-1].y(), board.name(player), ink))
    _names(chart, sorted(ends), area, look)
    return chart


def _line(chart: Drawing, points: list[QPointF], ink: str, weight: float) -> None:
    path, dot = QPainterPath(points[0]), QPainterPath()
    for point in points[1:]:
        path.lineTo(point)
    dot.addEllipse(points[-1], 1.6 * weight, 1.6 * weight)
    chart.parts += [DrawnShape(path, outline=ink, weight=weight), DrawnShape(dot, ink)]


def _names(
    chart: Drawing, ends: list[tuple[float, str, str]], area: QRectF, look: ChartStyle
) -> None:
    """Beside the ends of their lines, and pushed apart where those are close."""
    leading, left = 1.2 * look.size, area.right() + 0.7 * look.size
    y = -leading / 2
    for below, (wanted, name, ink) in zip(range(len(ends), 0, -1), ends, strict=True):
        y = max(y + leading, min(wanted, chart.height - below * leading))
        room = chart.width - left
        first = wrap([TextRun(name, Pen(look.size, ink, bold=True))], room)[0]
        chart.write(first, QRectF(left, y - leading / 2, room, leading))


def _foot(
    chart: Drawing, board: CampaignState, ratings: RatingHistory, area: QRectF, look: ChartStyle
) -> None:
    """Each Cycle's stretch or, with no Cycles, the first date and the last."""
    pen, times = Pen(look.size, look.quiet), ratings.times
    foot = QRectF(area.left(), area.bottom(), area.width(), 1.9 * look.size)
    if not board.campaign.cycle:
        chart.write([TextRun(times[0][:10], pen)], foot)
        chart.write([TextRun(times[-1][:10], pen)], foot, "right")
        return
    ends = (max(0, bisect_right(times, each) - 1) for each in board.campaign.ends)
    edges = [area.left(), *(across(area, ratings, each) for each in ends), area.right()]
    for number, (left, right) in enumerate(pairwise(edges), 1):
        if number > 1:
            chart.box(QRectF(left, area.top(), look.size / 12, area.height()), look.rule)
        names = (f"Cycle {number}", str(number)) if number <= board.campaign.cycles else ()
        if name := next((each for each in names if pen.width(each) < right - left), ""):
            chart.write(
                [TextRun(name, pen)],
                QRectF(left, foot.top(), right - left, foot.height()),
                "centre",
            )
