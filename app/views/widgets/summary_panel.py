"""A side's summary, to read and to copy."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from app.views.widgets import builders as w


def summary_panel(heading: str, text: str, *more: QWidget) -> QWidget:
    def copy() -> None:
        QApplication.clipboard().setText(text)
        button.setText("Copied")

    button = w.button("Copy as text", copy, "small")
    button.setAccessibleName(f"Copy the summary of {heading}")
    words = w.label(text, wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    name = w.Elided(heading, "heading")
    top = w.row(name, button, grow=name)
    tools = [w.row(*more, None)] if more else []
    return w.frame(w.column(top, *tools, words, None, margins=(14, 12)), "panel")
