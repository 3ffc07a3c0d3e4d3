"""Fields that the wheel leaves alone. Scrolling must not change what passes under the pointer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSpinBox


class SteadySpinBox(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SteadyComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and self.property("kind") == "cell":
            # In a wizard's grid, a digit is the die that the next question waits for.
            event.ignore()
            return
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.isVisible():
            # A choice may move the keyboard on, but an arrow is only a step towards one.
            self.setFocus()
