"""`readymark [FILE]`: the window."""

import gc
from pathlib import Path

from app.commands import qt_needs


def main(path: Path | None, packs: list[str]) -> int:
    # Starting makes no garbage worth a search. The window collects its own, once it is open.
    gc.disable()
    try:
        return _open(path, packs)
    finally:
        gc.enable()


def _open(path: Path | None, packs: list[str]) -> int:
    from app.storage import documents
    from app.storage.tables import importing

    # A roster or a pack goes to the window, which says what is wrong with it.
    if path and not (
        path.is_file() and (path.suffix.lower() == ".toml" or importing.is_roster(path))
    ):
        documents.read(path)
    shelf = None
    if packs:
        from app.commands.rulebooks import Rulebooks

        shelf = Rulebooks(packs).shelf
    qt_needs.check_window()
    from app.views.start import open_window

    return open_window(path, shelf)
