"""Drop-down lists for what only the table knows. They start with nothing chosen."""

from collections.abc import Iterable

from PySide6.QtWidgets import QComboBox, QWidget

from app.models.base import Refusal
from app.views.widgets import builders as w


def refill_open(
    box: QComboBox, options: Iterable[tuple[str, str]], chosen: str | None = None
) -> None:
    """Fill the list, and select nothing but what was chosen already, or an only option."""
    w.refill(box, options)
    box.setPlaceholderText("Choose…")
    if box.count() > 1:
        box.blockSignals(True)
        box.setCurrentIndex(-1 if chosen is None else box.findData(chosen))
        box.blockSignals(False)


def chosen_in(box: QComboBox, request: str) -> str:
    """Return the id that is chosen. With none, give the list the keyboard and refuse."""
    if box.currentIndex() < 0:
        raise unanswered(box, request)
    return str(box.currentData())


def unanswered(field: QWidget, request: str) -> Refusal:
    """Give a field the keyboard, and return the refusal that asks for it."""
    field.setFocus()
    return Refusal(request)
