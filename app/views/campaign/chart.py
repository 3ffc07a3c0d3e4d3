"""Each gang's Rating over time, with the figures for whichever moment is under the pointer."""

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.printing.campaign_chart import ChartStyle, plot_area, rating_chart, x_of_change
from app.rules.campaign import standings
from app.rules.campaign.campaign_state import CampaignState
from app.views.widgets import badges, theme

_CAPTION = 18


class RatingChart(QWidget):
    def __init__(self, state: CampaignState) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.show_state(state)

    def show_state(self, state: CampaignState) -> None:
        self.state = state
        self.ratings = standings.ratings(state)
        colours = theme.colours()
        self._look = ChartStyle(13, colours.muted, colours.line, colours.sides)
        self._hovered: int | None = None
        self.setAccessibleName(f"{state.campaign.game.words.rating} over time")
        self.setMinimumHeight(max(190, 60 + 16 * len(self.ratings.lines)))
        self.update()

    @property
    def caption(self) -> str:
        """Return the day and the figures of the moment that is under the pointer, if any."""
        if self._hovered is None:
            return ""
        parts = [self.ratings.times[self._hovered][:10]]
        for player, line in self.ratings.lines.items():
            rating = line[self._hovered]
            if rating is not None:
                parts.append(f"{self.state.name(player)} {rating:,}")
        return " · ".join(parts)

    def _area(self) -> QRectF:
        return plot_area(self.width(), self.height() - _CAPTION, self._look)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area = self._area()
        last = len(self.ratings.times) - 1
        moment = round(last * (event.position().x() - area.left()) / max(1, area.width()))
        self._hovered = min(last, max(0, moment)) if last >= 0 else None
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        area = self._area()
        height = self.height() - _CAPTION
        with QPainter(self) as painter:
            rating_chart(self.state, self.ratings, self.width(), height, self._look).paint(painter)
            if self._hovered is not None:
                x = x_of_change(area, self.ratings, self._hovered)
                painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
            painter.setFont(theme.font(12))
            text = self.caption or "Point at the chart for the figures of that day."
            ink = colours.text if self.caption else colours.muted
            badges.write(painter, QRectF(0, height, self.width(), _CAPTION), text, ink)
