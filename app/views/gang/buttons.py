"""The small signs at the end of a line."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from app.views.widgets import builders as w
from app.views.widgets.panels import named


def remove_button(name: str, remove: w.Handler) -> QWidget:
    return named(w.button("×", remove, "sign", f"Remove {name}"), f"Remove {name}")


def more_button(name: str, hint: str, fill: Callable[[QMenu], object], owner: QWidget) -> QWidget:
    """Its menu belongs to `owner`, since what is chosen may take the button's own line away."""

    def open_menu() -> None:
        fill(menu := w.popup(owner))
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    button = named(w.button("…", open_menu, "sign", hint), f"{name}: more")
    return button
