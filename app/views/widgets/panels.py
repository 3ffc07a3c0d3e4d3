"""Titled panels of short lines."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.views.widgets import builders as w


def line(name: str, about: str, *ends: QWidget) -> QWidget:
    """Make a line under a rule: a name, a few words about it, and controls at its end."""
    said = w.tip(w.Elided(about, "small"), about)
    parts = w.row(w.Elided(name), said, *ends, margins=(0, 3), grow=said)
    return w.frame(w.column(w.frame(kind="rule"), parts, gap=0))


def panel(heading: str, tool: QWidget | None, lines: Sequence[QWidget], empty: str = "") -> QWidget:
    """Make a panel with a `tool` beside its heading. With no lines, it says `empty`."""
    title = w.Elided(heading.upper(), "caption")
    top = w.row(title, margins=(0, 0, 0, 6), grow=title)
    if tool:
        top.addWidget(tool)
    body = lines or [w.label(empty, "muted", wrap=True)]
    return w.frame(w.column(top, *body, gap=0, margins=(14, 10)), "panel")


def named(widget: w.W, name: str) -> w.W:
    """Name one of several buttons with the same text, so that a screen reader tells them apart."""
    widget.setAccessibleName(name)
    return widget
