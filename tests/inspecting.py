"""What can be checked by machine on any screen: `assert faults(window.front) == []`."""

import re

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

from app.views.widgets import Elided
from tests.finding import caption, shown

ROOM = (1350, 688)
"""A screen of 1366 by 768, less a task bar, a title bar and borders."""


def faults(front, foreign=()):
    """Of the window or a dialog. `foreign` has words that belong to another game."""
    QApplication.processEvents()
    return [*_too_large(front), *_unnamed(front), *_clipped(front), *_foreign(front, foreign)]


def _says(widget):
    if isinstance(widget, QAbstractButton):
        return caption(widget)
    return widget.text() if isinstance(widget, QLabel) else ""


def _too_large(front):
    size = front.size() if front.isModal() else front.minimumSizeHint()
    if size.width() > ROOM[0] or size.height() > ROOM[1]:
        yield f"“{front.windowTitle()}” takes {size.width()} by {size.height()}"


def _unnamed(front):
    """A sign such as × is no name."""
    for widget in shown(front, QWidget):
        reached = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if reached and not re.search(r"\w", widget.accessibleName() or _says(widget)):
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
    stops = [
        it
        for it in shown(window.front, QWidget)
        if it.isEnabled() and it.focusPolicy() & Qt.FocusPolicy.TabFocus and not it.focusProxy()
    ]
    reached = set()
    for _ in range(2 * len(stops)):
        window.press("Tab")
        reached.add(QApplication.focusWidget())
    # The arrows move within a group of radio buttons.
    missed = (it for it in stops if it not in reached and not isinstance(it, QRadioButton))
    return [it.accessibleName() or caption(it) for it in missed]
