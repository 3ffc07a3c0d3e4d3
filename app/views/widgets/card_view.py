"""A fighter's card on screen, drawn by the routine that prints it, and edited in place."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolTip, QWidget

from app.printing.card import band_height, screen_card, screen_style
from app.printing.drawing import ClickSpot, Drawing
from app.rules.fighter.card_content import CardContent
from app.views.widgets import builders as w
from app.views.widgets import theme

_TYPED = ("name", "cost", "xp", "stat")
_HOW = {
    "name": "Click to rename.",
    "cost": "Click to type your own figure.",
    "stat": "Click to type your own figure; empty it to go back to the rules.",
    "xp": "Click to change the XP.",
    "term": "Click to type a reminder.",
    "portrait": "Click to change the portrait.",
    "provisional": "Click to edit the provisional values.",
}


def _body(face: CardContent, card: Drawing) -> object:
    """All that shows below the band, which is left as it is when only the XP or the cost change."""
    shape = band_height(card), card.width, card.height
    return face.name, face.subtitle, face.stats, face.columns, face.weapons, face.lines, shape


class CardView(QWidget):
    typed = Signal(str, str, str)
    """The kind of spot, its key, and the player's text."""
    pressed = Signal(str, str)
    """The kind and key of a spot that is not typed in."""

    def __init__(self, *, editable: bool = False) -> None:
        super().__init__()
        self.editable = editable
        self.face: CardContent | None = None
        self.drawing = Drawing(0)
        self._editing: ClickSpot | None = None
        self.editor = QLineEdit(self)
        self.editor.setStyleSheet("padding: 0 2px; font-size: 16px; font-weight: 600;")
        self.editor.hide()
        self.editor.installEventFilter(self)
        self.editor.editingFinished.connect(self.finish_editing)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(450, round(self.drawing.height))

    def show_face(self, face: CardContent | None) -> None:
        if face != self.face:
            if face is None or self.face is None or face.key != self.face.key:
                self._stop_editing()
            old, self.face, before = self.face, face, self.drawing
            self.setAccessibleName(f"Card of {face.name}" if face else "")
            self._lay_out()
            alike = old and face and _body(old, before) == _body(face, self.drawing)
            self.update(0, 0, self.width(), int(band_height(before)) if alike else self.height())

    def _lay_out(self, least_height: int = 0) -> None:
        self.drawing = screen_card(self.face, max(360, self.width())) if self.face else Drawing(0)
        self.setFixedHeight(max(least_height, int(self.drawing.height) + 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.face and max(360, self.width()) != self.drawing.width:
            # Narrower is never shorter, or a scroll bar could come and go for ever.
            self._lay_out(self.height() if self.width() < event.oldSize().width() else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.drawing.down_to(event.rect().bottom() + 1).paint(painter)
            if self.face:
                # The paper is as pale as the light theme's window.
                edge = QRectF(0.5, 0.5, self.drawing.width - 1, self.drawing.height - 1)
                radius = screen_style(self.drawing.width).radius
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.colours().border))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(edge, radius, radius)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """It looks the same with the keyboard or without, and Qt would repaint all of it."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """As `focusInEvent`."""

    def spot_at(self, point: QPointF) -> ClickSpot | None:
        return next((spot for spot in self.drawing.spots[::-1] if spot.rect.contains(point)), None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            spot = self.spot_at(QPointF(event.pos()))
            lines = (spot.tip, _HOW[spot.kind] if self.editable else "") if spot else ()
            QToolTip.showText(event.globalPos(), w.plain_tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        live = self.editable and self.spot_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.finish_editing()
        spot = self.spot_at(event.position())
        if not self.editable or spot is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif spot.kind in _TYPED:
            self.edit(spot)
        else:
            self.pressed.emit(spot.kind, spot.key)

    def _text_of(self, spot: ClickSpot) -> str:
        if self.face is None:
            return ""
        texts = {"name": self.face.name, "cost": self.face.cost, "xp": self.face.xp.split(" /")[0]}
        stats = {stat.name: stat.text for stat in self.face.stats}
        return stats.get(spot.key, "") if spot.kind == "stat" else texts[spot.kind]

    def edit(self, spot: ClickSpot) -> None:
        self._editing = spot
        box = spot.rect.toRect()
        width = {"name": 260, "stat": 42}.get(spot.kind, 70)
        left = box.left() if spot.kind == "name" else box.center().x() - width // 2
        top = box.bottom() - 27 if spot.kind == "stat" else box.center().y() - 14
        left, top = min(left, self.width() - width), min(top, self.height() - 28)
        self.editor.setGeometry(max(0, left), max(0, top), width, 28)
        centred = (
            Qt.AlignmentFlag.AlignLeft if spot.kind == "name" else Qt.AlignmentFlag.AlignCenter
        )
        self.editor.setAlignment(centred)
        self.editor.setAccessibleName(spot.key or spot.kind)
        self.editor.setText(self._text_of(spot))
        self.editor.selectAll()
        self.editor.show()
        self.editor.setFocus()

    def _stop_editing(self) -> ClickSpot | None:
        spot, self._editing = self._editing, None
        if self.editor.hasFocus():
            # Or the keyboard would go on to the nearest button.
            self.setFocus()
        self.editor.hide()
        return spot

    def finish_editing(self) -> None:
        touched = self.editor.isModified()
        if (spot := self._stop_editing()) and touched:
            self.typed.emit(spot.kind, spot.key, self.editor.text().strip())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Escape drops the edit. Tab goes on to the next value, as a paper card is copied in."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._stop_editing()
            return True
        if event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) or self._editing is None:
            return False
        here = (self._editing.kind, self._editing.key)
        self.finish_editing()
        spots = {(it.kind, it.key): it for it in self.drawing.spots if it.kind in _TYPED}
        order = sorted(spots, key=lambda key: _TYPED.index(key[0]))
        if here in order:
            step = 1 if event.key() == Qt.Key.Key_Tab else -1
            self.edit(spots[order[(order.index(here) + step) % len(order)]])
        return True
