"""Telling apart the buttons on a panel's lines."""

from app.views.widgets import builders as w


def named(widget: w.W, name: str) -> w.W:
    """Name one of several buttons with the same text, so that a screen reader tells them apart."""
    widget.setAccessibleName(name)
    return widget
