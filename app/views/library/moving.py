"""Moving the library to another folder, such as one that is synced."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.models.base import Refusal
from app.storage import location
from app.views.widgets import forms
from app.workspace.workspace import Workspace


def move_library(window: QWidget, workspace: Workspace) -> None:
    """Ask for a folder, copy the library there, and close the window."""
    chosen = QFileDialog.getExistingDirectory(window, "Move the library to", str(Path.home()))
    if not chosen:
        return
    library = workspace.library
    hint = (
        f"It is copied to “{chosen}”; if a library is there already, that one is used instead. "
        f"“{library.folder}” stays as it is. Readymark then closes: start it again to go on."
    )

    def move() -> None:
        library.flush()
        if library.saving:
            raise Refusal("Some changes are not saved yet. The banner says why.")
        location.move(library.folder, Path(chosen))

    form = forms.Form(window, "Move the library", "Move and close", hint)
    form.accepted.connect(window.close)
    form.run(move)
