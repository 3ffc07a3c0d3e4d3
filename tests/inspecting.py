"""What can be checked by machine on any screen: `assert faults(window.front) == []`."""

import re
from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QWidget,
)

from app.views.widgets.builders import Elided
from app.views.widgets.fitting import room_for
from tests.finding import caption, shown

ROOM = (1093, 580)
"""A screen of 1366 by 768 at 125%, less a task bar."""


def faults(front, foreign=()):
    """Of the window or a dialog. `foreign` has words that belong to another game."""
    QApplication.processEvents()
    return [*_too_large(front), *_unnamed(front), *_clipped(front), *_foreign(front, foreign)]


def _says(widget):
    if isinstance(widget, QAbstractButton):
        return caption(widget)
    return widget.text() if isinstance(widget, QLabel) else ""


def _is_a_stop(widget):
    return widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()


def _too_large(front):
    least, size, room = front.minimumSizeHint(), front.size(), room_for(front)
    if least.width() > ROOM[0] or (least.height() > ROOM[1] and not front.isModal()):
        yield f"“{front.windowTitle()}” needs {least.width()} by {least.height()}"
    if size.width() > room.width() or size.height() > room.height():
        yield f"“{front.windowTitle()}” is {size.width()} by {size.height()}, over the window"


def _unnamed(front):
    """A sign such as × is no name."""
    for widget in shown(front, QWidget):
        if _is_a_stop(widget) and not re.search(r"\w", widget.accessibleName() or _says(widget)):
            yield f"{type(widget).__name__} “{_says(widget)}” has no accessible name"


def _clipped(front):
    for widget in shown(front, QLabel, QAbstractButton):
        if isinstance(widget, Elided) or not _says(widget):
            continue
        if isinstance(widget, QLabel) and widget.wordWrap():
            short = widget.heightForWidth(widget.width()) > widget.height()
        elif isinstance(widget, QPushButton):
            short = widget.fontMetrics().horizontalAdvance(_says(widget)) > widget.width() - 2
        else:
            short = widget.sizeHint().width() > widget.width()
        if short:
            yield f"“{_says(widget)}” is cut short"
    for area in shown(front, QScrollArea):
        inside = area.widget()
        for widget in shown(inside, QLabel, QAbstractButton):
            if widget.mapTo(inside, widget.rect().topRight()).x() > area.viewport().width():
                yield f"“{_says(widget)}” runs off the side"


def _foreign(front, words):
    """The library's list is for every game."""
    within = getattr(front, "page", front)
    for widget in shown(within, QWidget) if words else ():
        hint = widget.property("placeholderText") or ""
        for text in (_says(widget), widget.toolTip(), widget.accessibleName(), hint):
            if re.search(rf"\b({'|'.join(words)})s?\b", text, re.IGNORECASE):
                yield f"“{text}” has another game’s word"


def never_tabbed_to(window):
    """The names of the controls that Tab misses on two rounds of what is in front."""
    reached, rounds = Counter(), 0
    while rounds < 2 and reached.total() < 500:
        before = QApplication.focusWidget()
        window.press("Tab")
        reached[now := QApplication.focusWidget()] += 1
        rounds += now is not before and now is next(iter(reached))
    missed = (it for it in shown(window.front, QWidget) if _is_a_stop(it) and it not in reached)
    # The arrows move within a group of radio buttons.
    missed = (it for it in missed if it.isEnabled() and not isinstance(it, QRadioButton))
    return [it.accessibleName() or _says(it) for it in missed]
