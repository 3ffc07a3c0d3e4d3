"""Tab goes through a window in the order that it is laid out, and keeps its place there, however
late or often a part is built."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from app.views.widgets import fitting, focus_ring
from app.views.widgets.builders import TABBED_TO, Handler, held, name_of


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
    """An area with no control in it is one too, if there is more of it to scroll to."""
    if isinstance(widget, QScrollArea) and (inside := widget.widget()):
        return widget.verticalScrollBar().maximum() > 0 and not stops(inside)
    takes_tab = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    return takes_tab and widget.isEnabled() and not widget.focusProxy()


def stops(widget: QWidget) -> list[QWidget]:
    return list(filter(_is_a_stop, in_reading_order(widget)))


def _ancestors(widget: QWidget) -> Iterator[QWidget]:
    while not widget.isWindow() and (parent := widget.parentWidget()):
        yield (widget := parent)


def go_to(stop: QWidget, reason: Qt.FocusReason = Qt.FocusReason.TabFocusReason) -> None:
    """Give it the keyboard, where that can be seen."""
    stop.setFocus(reason)
    focus_ring.put_on(stop)
    for area in _ancestors(stop):
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(stop, 0, 30)


def step(window: QWidget, *, forward: bool) -> bool:
    """Move the keyboard on. Qt's own chain loops back at a focus proxy that was built late."""
    if keep_place(window):
        return False
    widgets = list(in_reading_order(window))[:: 1 if forward else -1]
    here = window.focusWidget()
    after = widgets.index(here) + 1 if here in widgets else 0
    stop = next(filter(_is_a_stop, widgets[after:] + widgets[:after]), None)
    if stop:
        window.setProperty(TABBED_TO, name_of(stop))
        go_to(stop, Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return stop is not None


def once_laid_out(widget: QWidget, then: Handler) -> None:
    """`QTimer.singleShot(0)` would come before Qt has shown what was just built."""

    def run() -> None:
        # Each pass takes a new size one level up.
        for _ in _ancestors(widget):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        timer.deleteLater()
        then()

    timer = QTimer(widget, singleShot=True)
    timer.timeout.connect(run)
    timer.start(0)


def keep_place(window: QWidget) -> bool:
    """True if what had the keyboard has just gone, or been greyed out. The keyboard then waits
    with what is left around that place, until what replaces it is laid out."""
    gone = window.focusWidget()
    if not gone or (gone.isVisible() and gone.isEnabled()) or not window.isVisible():
        return False
    around = next(each for each in _ancestors(gone) if each.isVisible() and each.isEnabled())
    around.setFocus()
    point = gone.mapTo(around, gone.rect().center())
    once_laid_out(around, partial(_take_up_place, around, name_of(gone), point))
    return True


def _take_up_place(around: QWidget, name: str, point: QPoint) -> None:
    """The nearest control in view of that name or, for a player who uses Tab, of any."""

    def distance(stop: QWidget) -> int:
        return (stop.mapTo(around, stop.rect().center()) - point).manhattanLength()

    if around.window().focusWidget() is not around:
        return
    near = [it for it in stops(around) if not it.visibleRegion().isEmpty()]
    tabbed = around.window().property(TABBED_TO) is not None
    if suitable := [it for it in near if name_of(it) == name] or near * tabbed:
        (stop := min(suitable, key=distance)).setFocus()
        if isinstance(stop, QLineEdit):
            stop.end(False)
        if tabbed:
            focus_ring.put_on(stop)


class Dialog(QDialog):
    """Opens no larger than the main window, and scrolls if it has more than fits."""

    def open(self) -> None:
        """Left to itself, Qt would squeeze a wide form into two thirds of the screen."""
        if least := self.minimumWidth():
            self.ensurePolished()
            self.setMinimumWidth(max(least, self.minimumSizeHint().width()))
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.adjustSize()
        fitting.scroll_if_too_tall(self)
        self.resize(self.size().boundedTo(fitting.room_for(self)))
        super().open()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            fitting.scroll_if_too_tall(self)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible() and event.size().height() > event.oldSize().height():
            fitting.keep_on_screen(self)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step(self, forward=forward)
