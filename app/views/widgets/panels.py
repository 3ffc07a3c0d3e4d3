"""Titled panels of short lines."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.views.widgets import builders as w


def line(name: str, about: str, *ends: QWidget) -> QWidget:
    said = w.tip(w.Elided(about, "small"), about)
    parts = w.row(w.Elided(name), said, *ends, margins=(0, 3), grow=said)
    return w.frame(w.column(w.frame(kind="rule"), parts, gap=0))


def panel(heading: str, tool: QWidget | None, lines: Sequence[QWidget], empty: str = "") -> QWidget:
    title = w.Elided(heading.upper(), "caption")
    top = w.row(title, *filter(None, [tool]), margins=(0, 0, 0, 6), grow=title)
    body = lines or [w.label(empty, "muted", wrap=True)]
    return w.frame(w.column(top, *body, gap=0, margins=(14, 10)), "panel")


def named(widget: w.W, name: str) -> w.W:
    """For one of several buttons with the same text, so that a screen reader tells them apart."""
    widget.setAccessibleName(name)
    return widget
