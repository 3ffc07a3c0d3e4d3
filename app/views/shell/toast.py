"""A message that floats near the foot of the window for a moment."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from app.views.widgets import builders as w

_WIDEST = 680
_LEAST_MS = 2500
_MS_PER_LETTER = 60


class ToastLabel(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        w.styled(self, "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def tell(self, text: str) -> None:
        """Show the text for long enough to read it."""
        self.setText(text)
        self.ensurePolished()
        self.setFixedWidth(min(_WIDEST, self.fontMetrics().horizontalAdvance(text) + 48))
        self.setFixedHeight(self.heightForWidth(self.width()))
        window = self.window()
        self.move((window.width() - self.width()) // 2, window.height() - self.height() - 72)
        self.show()
        self.raise_()
        self._timer.start(_LEAST_MS + _MS_PER_LETTER * len(text))
