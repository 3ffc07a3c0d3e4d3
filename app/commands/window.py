"""`readymark [FILE...]`: the window."""

import gc
from pathlib import Path

from app.commands import qt_needs


def main(paths: list[Path], packs: list[str]) -> int:
    # Starting makes no garbage worth a search. The window collects its own, once it is open.
    gc.disable()
    try:
        return _open(paths, packs)
    finally:
        gc.enable()


def _open(paths: list[Path], packs: list[str]) -> int:
    shelf = None
    if packs:
        from app.commands.rulebooks import Rulebooks

        shelf = Rulebooks(packs).shelf
    qt_needs.check_window()
    from app.views.start import open_window

    return open_window(paths, shelf)
