"""Making a Territory up."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.models.base import new_id
from app.models.gang import Territory
from app.views.widgets import builders as w
from app.views.widgets import forms


def ask_territory(parent: QWidget, then: Callable[[Territory], object]) -> None:
    """Ask for a Territory of the player's own, and pass it to `then`."""
    form = forms.Form(parent, "Another Territory", "Add")
    name = form.add("Name", w.line_edit(name="Name"))
    income = form.add("Income", w.spin(0, "Income"))
    text = form.add("Boon", w.line_edit(name="Boon"))

    def add() -> None:
        called = forms.required(name.text(), "a name")
        then(Territory(id=new_id(), name=called, income=w.number(income), text=text.text()))

    form.run(add)
