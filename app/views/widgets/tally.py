"""A small count that goes up with one click."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QPushButton

from app.views.widgets import builders as w


class Tally(QPushButton):
    counted = Signal(int)

    def __init__(self, name: str, most: int = 99) -> None:
        super().__init__()
        self.value, self.most = 0, most
        self._blank = "+"
        w.styled(self, "tally").setAccessibleName(name)
        w.tip(self, f"{name}\nClick to add one, right-click to take one off, or type a digit.")
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(27)
        self.clicked.connect(lambda: self.counted.emit(self.value + 1 if self.value < most else 0))

    def count_itself(self, why: str) -> None:
        """Make it a count that is only shown."""
        w.tip(self, why).setEnabled(False)
        self._blank = "·"

    def show_value(self, value: int) -> None:
        self.value = value
        self.setText(str(value) if value else self._blank)
        w.styled(self, "tallied" if value else "tally")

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
