"""The pages of a print, one below another."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from app.printing.drawing import Drawing
from app.views.widgets import theme

_GAP = 16
_LARGEST_SCALE = 1.25


class PrintPreview(QAbstractScrollArea):
    """Shows pages scaled to its width, and paints only those in view."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Drawing] = ()
        self._empty_text = ""
        self._scale = 1.0
        self._places: list[QRectF] = []
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the scale, and with it the need for a bar.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_pages(self, pages: Sequence[Drawing], empty: str = "") -> None:
        """Show these pages or, if there are none, the text `empty`."""
        self.pages = pages
        self._empty_text = empty
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        scrolled = self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().raised))
            if not self.pages:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), flags, self._empty_text)
            for page, place in zip(self.pages, self._places, strict=True):
                place = place.translated(0, -scrolled)
                if place.intersects(QRectF(event.rect())):
                    painter.fillRect(place, Qt.GlobalColor.white)
                    painter.translate(place.topLeft())
                    painter.scale(self._scale, self._scale)
                    page.paint(painter)
                    painter.resetTransform()

    def _arrange(self) -> None:
        view = self.viewport()
        widest = max((page.width for page in self.pages), default=1)
        self._scale = min(_LARGEST_SCALE, max(1, view.width() - 2 * _GAP) / widest)
        self._places = []
        top = _GAP
        for page in self.pages:
            width = round(page.width * self._scale)
            height = round(page.height * self._scale)
            self._places.append(QRectF((view.width() - width) // 2, top, width, height))
            top += height + _GAP
        self.verticalScrollBar().setRange(0, max(0, top - view.height()))
        self.verticalScrollBar().setPageStep(view.height())
        view.update()
