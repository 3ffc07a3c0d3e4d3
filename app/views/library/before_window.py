"""What has to be told or asked when there is no window yet."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from app.models.base import Refusal
from app.storage import location
from app.storage.library import Library
from app.storage.settings import Settings
from app.views.widgets import builders as w
from app.views.widgets import forms, theme


def tell_failure(text: str) -> None:
    """Say why Readymark cannot start, for a program that has no terminal."""
    app = QApplication.instance() or QApplication([sys.argv[0], "-style", "Fusion"])
    assert isinstance(app, QApplication)
    _apply_default_theme(app)
    owner = QWidget()
    form = forms.Form(owner, "Readymark cannot start", "Close", text)
    form.cancel.hide()
    form.exec()


def ask_for_library(app: QApplication, why: Refusal) -> Library | None:
    """Wait until a missing library is back, or another is chosen, and return it. Return None if the
    player quits."""
    _apply_default_theme(app)
    owner = QWidget()
    hint = f"{why} Connect it and try again, or choose the folder that the library is in now."
    hint += " A folder that has no library gets a new, empty one."
    form = forms.Form(owner, "The library is missing", "Try again", hint)
    form.cancel.setText("Quit")
    opened: list[Library] = []

    def choose_folder() -> None:
        chosen = QFileDialog.getExistingDirectory(form, "The library is in", str(Path.home()))
        if not chosen:
            return
        try:
            location.take_up(Path(chosen))
        except Refusal as refusal:
            form.refusal.setText(str(refusal))
        else:
            form.ok.click()

    form.buttons.insertWidget(2, w.button("Choose a folder…", choose_folder))
    form.submit = lambda: opened.append(Library())
    if form.exec() != QDialog.DialogCode.Accepted:
        return None
    return opened[0]


def _apply_default_theme(app: QApplication) -> None:
    theme.choose(app, Settings().theme)
    theme.dress(app)
