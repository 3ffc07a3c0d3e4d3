"""Where the library is, whether it is still there, and moving it."""

import os
import shutil
from pathlib import Path

from platformdirs import user_config_path, user_documents_path

from app.models.base import Refusal
from app.storage import disk, layout

VARIABLE = "READYMARK_HOME"

_NAME = "Readymark"
_SYSTEM_LITTER = ("desktop.ini", "thumbs.db")


def _signpost() -> Path:
    """Return the file that says where a moved library is."""
    return user_config_path(_NAME, appauthor=False) / "library.txt"


def _moved_to() -> Path | None:
    if os.environ.get(VARIABLE) or not os.path.lexists(_signpost()):
        return None
    moved = disk.read(_signpost(), 1).decode(errors="replace").strip()
    return Path(moved) if moved else None


def home() -> Path:
    """Return the library's folder: the variable's, or where it was moved to, or in Documents."""
    given = os.environ.get(VARIABLE)
    if given:
        return Path(given).expanduser().absolute()
    return _moved_to() or user_documents_path() / _NAME


def check_present(folder: Path) -> None:
    """Refuse a library whose drive has gone, so that an empty one is never made in its place."""
    present = disk.is_folder(Path(folder.anchor))
    if folder == _moved_to():
        present = any(disk.is_folder(folder / name) for name in (*layout.KINDS, layout.PACKS))
    if not present:
        raise Refusal(f"The library “{folder}” is not there. Is its drive connected?")


def is_library(folder: Path) -> bool:
    return disk.is_folder(folder / layout.GANGS)


def move(folder: Path, chosen: Path) -> Path:
    """Copy the library into the chosen folder for the next start, and return the copy.

    A library that is there already is used as it is. The old one is left as it is.
    """
    destination = _place_in(chosen)
    if destination.is_relative_to(folder.resolve()):
        raise Refusal(f"“{chosen}” is where the library is now. Choose another folder.")
    try:
        if not is_library(destination):
            _copy(folder, destination)
    except OSError as error:
        raise Refusal(
            f"The library cannot be moved to “{destination}”: {disk.cause(error)}."
        ) from error
    return take_up(destination)


def take_up(chosen: Path) -> Path:
    """Use the library in the chosen folder from now on, or a new one if it has none."""
    destination = _place_in(chosen)
    try:
        (destination / layout.GANGS).mkdir(parents=True, exist_ok=True)
        disk.put(_signpost(), str(destination).encode())
    except OSError as error:
        raise Refusal(
            f"The library cannot be kept in “{destination}”: {disk.cause(error)}."
        ) from error
    return destination


def _place_in(chosen: Path) -> Path:
    if os.environ.get(VARIABLE):
        raise Refusal(f"The variable {VARIABLE} says where the library is. Change that instead.")
    if is_library(chosen) or (chosen.name == _NAME and not is_library(chosen / _NAME)):
        return chosen.resolve()
    return (chosen / _NAME).resolve()


def _copy(folder: Path, destination: Path) -> None:
    """Copy under another name and move the gangs in last, so half a copy is never a library."""
    if any(path.name.casefold() not in _SYSTEM_LITTER for path in disk.files(destination)):
        raise Refusal(f"“{destination}” has other files in it. Choose another folder.")
    partial = destination.with_name(f"{_NAME} (being copied)")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        (partial / layout.GANGS).mkdir(parents=True)
        if folder.exists():
            shutil.copytree(folder, partial, dirs_exist_ok=True)
        destination.mkdir(exist_ok=True)
        for path in sorted(partial.iterdir(), key=lambda path: path.name == layout.GANGS):
            disk.rename(path, destination / path.name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
