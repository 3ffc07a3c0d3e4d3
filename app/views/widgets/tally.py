"""A small count that goes up with one click."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton

from app.views.widgets import builders as w


class Tally(QPushButton):
    counted = Signal(int)
    """The value that the player asks for. It shows once it is passed to `show_value`."""

    def __init__(self, name: str, most: int = 99) -> None:
        super().__init__()
        self.value = 0
        self.most = most
        self._blank = "+"
        w.styled(self, "tally").setAccessibleName(name)
        w.tip(self, f"{name}\nClick to add one, right-click to take one off, or type a digit.")
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(27)
        self.clicked.connect(self._count_up)

    def _count_up(self) -> None:
        """Add one, or go round to 0 from the most."""
        self.counted.emit(self.value + 1 if self.value < self.most else 0)

    def count_itself(self, why: str) -> None:
        """Make it a count that is only shown."""
        w.tip(self, why).setEnabled(False)
        self._blank = "·"

    def show_value(self, value: int) -> None:
        self.value = value
        if value:
            w.styled(self, "tallied").setText(str(value))
        else:
            w.styled(self, "tally").setText(self._blank)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.counted.emit(max(0, self.value - 1))
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.counted.emit(min(self.most, int(event.text())))
        else:
            super().keyPressEvent(event)
