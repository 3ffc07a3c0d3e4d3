"""Layouts that give way on a small screen. Every page is usable at 1093 by 580."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLayout, QSizePolicy, QWidget

from app.views.widgets import builders as w

_SCROLL_BAR = 14


def side_panel(panel: w.W, least: int, most: int) -> w.W:
    """Let a panel be as narrow as `least`, and as wide as `most`, in a `sharing_row`."""
    panel.setMinimumWidth(least)
    panel.setMaximumWidth(most)
    return panel


def sharing_row(
    *parts: QWidget | QLayout, main: QWidget | QLayout, wants: int, gap: int
) -> QHBoxLayout:
    """Make a row whose side panels narrow once its main part has less than it `wants`."""
    row = w.row(*parts, gap=gap)
    for part in parts:
        if isinstance(part, QWidget):
            row.setStretchFactor(part, part.maximumWidth())
    row.setStretchFactor(main, wants)
    return row


class WrappingRow(QWidget):
    """Controls side by side, which go on to another line when there is no room.

    The `last` control keeps to the right, or fills a line that it has to itself.
    """

    GAP = 8

    def __init__(self, last: QWidget, last_width: int) -> None:
        super().__init__()
        self._controls: list[QWidget] = []
        self._last = last
        self._last_width = last_width
        last.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def replace(self, controls: list[QWidget]) -> None:
        """Put these before the last control, in place of any that were there."""
        for old in self._controls:
            old.hide()
            old.deleteLater()
        self._controls = controls
        for control in controls:
            control.setParent(self)
            control.show()
        # Tab goes through the children in their order.
        self._last.raise_()
        self._place()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        controls = [*self._controls, self._last]
        height = max(control.sizeHint().height() for control in controls)
        left = top = 0
        for control in controls:
            width = control.minimumWidth() or control.sizeHint().width()
            if left and left + width > self.width():
                left = 0
                top += height + self.GAP
            if control is self._last:
                width = min(self._last_width, self.width() - left) if left else self.width()
                left = self.width() - width
            control.setGeometry(left, top, width, height)
            left += width + self.GAP
        self.setFixedHeight(top + height)


def room_for(dialog: QWidget) -> QSize:
    """Return the size of the main window, which is never larger than its screen."""
    window = dialog
    while parent := window.parentWidget():
        window = parent
    return window.size()


def scroll_if_too_tall(dialog: QDialog) -> None:
    """Put all but the last line, which has the buttons, in a scrolling area if it cannot fit."""
    layout = dialog.layout()
    room = room_for(dialog)
    if layout is None:
        return
    least = layout.totalMinimumSize()
    width = max(dialog.width(), dialog.minimumWidth(), least.width())
    if max(least.height(), layout.totalMinimumHeightForWidth(width)) <= room.height():
        return
    focused = dialog.focusWidget()
    buttons = w.held(layout).get(layout.count() - 1)
    foot = w.row(margins=(22, 10, 22, 14))
    if isinstance(buttons, QLayout):
        layout.removeItem(buttons)
        buttons.setParent(None)
        foot.addLayout(buttons)
    area = w.scrolled(layout)
    dialog.setLayout(w.column(area, foot, gap=0, grow=area))
    area.show()
    dialog.setMinimumHeight(0)
    dialog.resize(min(width + _SCROLL_BAR, room.width()), room.height())
    if focused:
        focused.setFocus()


def keep_on_screen(dialog: QDialog) -> None:
    """Move a dialog up if its buttons have gone below the screen."""
    below = dialog.frameGeometry().bottom() - dialog.screen().availableGeometry().bottom()
    if below > 0:
        dialog.move(dialog.x(), dialog.y() - below)
