"""A side's summary, to read and to copy."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from app.views.widgets import builders as w


def summary_panel(heading: str, text: str, *more: QWidget) -> QWidget:
    """Make a panel of text with a button that copies it. `more` are buttons above the text."""

    def copy() -> None:
        QApplication.clipboard().setText(text)
        button.setText("Copied")

    button = w.button("Copy as text", copy, "small")
    button.setAccessibleName(f"Copy the summary of {heading}")
    words = w.label(text, wrap=True)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    name = w.Elided(heading, "heading")
    top = w.row(name, button, grow=name)
    column = w.column(top, margins=(14, 12))
    if more:
        column.addLayout(w.row(*more, None))
    return w.frame(w.fill(column, words, None), "panel")
