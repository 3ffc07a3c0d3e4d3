"""Tab goes through a window in the order that it is laid out, however late a part was built."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QGridLayout, QLayout, QWidget

from app.views.widgets import held


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    parts = held(layout)
    positions = list(parts)
    if isinstance(layout, QGridLayout | QFormLayout):
        positions.sort(key=lambda at: _row(layout.getItemPosition(at)))
    for part in (parts[at] for at in positions):
        if isinstance(part, QWidget):
            yield part
        else:
            yield from _laid_out(part)


def _row(position: object) -> int:
    assert isinstance(position, tuple)
    return int(position[0])


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    placed = _laid_out(layout) if (layout := widget.layout()) else ()
    children = (each for each in widget.children() if isinstance(each, QWidget))
    for child in dict.fromkeys((*placed, *children)):
        if child.isVisible() and not child.isWindow():
            yield from in_reading_order(child)


def _is_a_stop(widget: QWidget) -> bool:
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return takes_tab and widget.isEnabled() and not widget.focusProxy()


def step(window: QWidget, *, forward: bool) -> bool:
    """Move the keyboard on. Qt's own chain loops back at a focus proxy that was built late."""
    widgets = list(in_reading_order(window))[:: 1 if forward else -1]
    here = window.focusWidget()
    after = widgets.index(here) + 1 if here in widgets else 0
    stop = next(filter(_is_a_stop, widgets[after:] + widgets[:after]), None)
    if stop:
        # Without this, the style draws no focus mark.
        window.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        stop.setFocus(
            Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        )
    return stop is not None


class Dialog(QDialog):
    def open(self) -> None:
        """Left to itself, Qt would squeeze a wide form into two thirds of the screen."""
        if least := self.minimumWidth():
            self.ensurePolished()
            self.setMinimumWidth(max(least, self.minimumSizeHint().width()))
        super().open()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step(self, forward=forward)
