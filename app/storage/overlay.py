"""The disk as it will be once some files are saved, so that a full disk loses no house rule."""

from collections.abc import Callable, Iterable
from pathlib import Path

from app.models.base import Refusal
from app.storage import disk

Files = dict[Path, bytes | None]
"""None is a file that is not there."""


class Overlay:
    def __init__(self, unsaved: Callable[[], Files] = dict) -> None:
        self.unsaved = unsaved

    def read(self, path: Path, megabytes: int) -> bytes:
        content = self.unsaved().get(path)
        return disk.read(path, megabytes) if content is None else content

    def contents(self, paths: Iterable[Path]) -> Files:
        unsaved = self.unsaved()
        return {path: unsaved[path] if path in unsaved else _content(path) for path in paths}

    def is_file(self, path: Path) -> bool:
        unsaved = self.unsaved()
        return unsaved[path] is not None if path in unsaved else path.is_file()

    def is_folder(self, path: Path) -> bool:
        return path.is_dir() or any(path in each.parents for each in self.unsaved())

    def within(self, folder: Path) -> list[Path]:
        """Its files at any depth, without the hidden ones."""
        unsaved = [each for each in self.unsaved() if folder in each.parents]
        return [
            path
            for path in {*folder.rglob("*"), *unsaved}
            if not any(part.startswith(".") for part in path.relative_to(folder).parts)
            and (path not in unsaved or self.is_file(path))
        ]

    def files(self, folder: Path) -> list[Path]:
        """As `disk.files`."""
        inside = (each.relative_to(folder) for each in self.unsaved() if folder in each.parents)
        touched = {folder / it.parts[0] for it in inside if not it.parts[0].startswith(".")}
        left = {it for it in touched if self.is_file(it) or any(map(self.is_file, self.within(it)))}
        return sorted(set(disk.files(folder)) - touched | left)


def _content(path: Path) -> bytes | None:
    try:
        return disk.content(path)
    except OSError as error:
        raise Refusal(f"“{path}” cannot be opened: {disk.cause(error)}.") from error
