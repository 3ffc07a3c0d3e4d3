"""Choosing entries to copy from another list, in this pack or in another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from app.models.base import Refusal
from app.rules.packs.merging import Raw
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.item_models import Role


@dataclass(frozen=True)
class CopyOrigin:
    """A list to copy from."""

    pack: Raw
    entries: dict[str, tuple[str, Any]]
    """The name and the value of each, by id."""


def ask_copy(
    parent: QWidget, origins: dict[str, CopyOrigin], then: Callable[[CopyOrigin, list[str]], None]
) -> None:
    """Ask for one of the origins and some of its entries, and call `then` with it and their ids."""
    hint = "Click each one that you want. What it needs from another pack comes with it."
    form = forms.Form(parent, "Copy from another list", "Copy", hint)
    picker = form.add("From", w.combo(((name, name) for name in origins), "From"))
    listing = QListWidget()
    listing.setAccessibleName("To copy")
    listing.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
    listing.setMinimumHeight(300)
    form.fields.addRow(listing)
    form.buttons.insertWidget(0, w.button("Select all", listing.selectAll))

    def show_origin() -> None:
        listing.clear()
        if origin := origins.get(picker.currentData()):
            for key, (name, _) in origin.entries.items():
                QListWidgetItem(name, listing).setData(Role.UserRole, key)

    def copy() -> None:
        keys = [line.data(Role.UserRole) for line in listing.selectedItems()]
        if not keys:
            raise Refusal("Click each one that you want.")
        then(origins[picker.currentData()], keys)

    picker.activated.connect(show_origin)
    show_origin()
    form.run(copy)
