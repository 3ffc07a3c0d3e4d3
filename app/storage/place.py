"""Where the library is, and moving it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_documents_path

from app.models.base import Refusal
from app.storage import disk, layout

VARIABLE = "READYMARK_HOME"


def _signpost() -> Path:
    return user_config_path("Readymark", appauthor=False) / "library.txt"


def home() -> Path:
    if given := os.environ.get(VARIABLE):
        return Path(given).expanduser().absolute()
    with suppress(OSError, ValueError):
        if moved := _signpost().read_text("utf-8").strip():
            return Path(moved)
    return user_documents_path() / "Readymark"


def _is_library(folder: Path) -> bool:
    return (folder / layout.GANGS).is_dir()


def move(folder: Path, chosen: Path) -> Path:
    """The next start uses a copy inside the chosen folder, or the library that is there already.
    The old one is left as it is."""
    if os.environ.get(VARIABLE):
        raise Refusal(f"The variable {VARIABLE} says where the library is. Change that instead.")
    target = (chosen if _is_library(chosen) else chosen / "Readymark").resolve()
    if target.is_relative_to(folder.resolve()):
        raise Refusal(f"“{chosen}” is where the library is now. Choose another folder.")
    try:
        if not _is_library(target):
            # Under another name until it is whole, so that half a copy is never taken for one.
            partial = target.with_name("Readymark (being copied)")
            shutil.copytree(folder, partial, dirs_exist_ok=True)
            partial.rename(target)
        disk.put(_signpost(), str(target).encode())
    except OSError as error:
        raise Refusal(f"The library cannot be moved to “{target}”: {disk.cause(error)}.") from error
    return target
