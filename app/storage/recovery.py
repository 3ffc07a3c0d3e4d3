"""What has gone wrong with the library's files, and the ways to put it right."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from app.models.base import Refusal, new_id
from app.rules.text import numbered
from app.storage import backups, disk, documents, layout, migrations
from app.storage.documents import Document

SET_ASIDE = "set aside"

_FORMAT = re.compile(rb'"format": *([0-9]{1,9})')


class Trouble(NamedTuple):
    kind: Literal["unsaved", "conflict", "out of reach", "unusable", "pack", "other"]
    text: str
    file: Path | None = None


def conflicts(library: Path) -> list[Trouble]:
    """Read from the folder, so that one found while quitting is still told at the next start."""
    return [
        Trouble(
            "conflict",
            f"“{_subject(path)}” was changed by something else while Readymark had "
            f"it open. Your version is in use, and the other is kept as “{path}”.",
            path,
        )
        for path in backups.conflicts(library)
    ]


def _subject(conflict: Path) -> object:
    return backups.pack_file_in(conflict) or conflict.name.rpartition(" (")[0]


def lost_journal(path: Path) -> Trouble:
    cause = "so the last change before Readymark stopped may be incomplete"
    return Trouble("unusable", f"“{path}” is damaged, {cause}.", path)


def unread_journal(path: Path, error: OSError) -> Trouble:
    remedy = "Start Readymark again, to finish the last change from before it stopped."
    return Trouble("other", f"{disk.unopened(path, error)} {remedy}")


def unopened(path: Path, refusal: Refusal) -> Trouble:
    if isinstance(refusal, disk.FileOutOfReach):
        return Trouble("out of reach", f"{refusal} Readymark keeps trying.", path)
    return Trouble("unusable", str(refusal), path)


def backup_for(library: Path, file: Path) -> Path | None:
    """The newest good backup of a damaged file. One from a newer Readymark is not damaged."""
    try:
        stated = _FORMAT.search(disk.read(file, documents.MAX_MEGABYTES)[:100])
        if stated and int(stated[1]) > migrations.FORMAT:
            return None
        documents.read(file)
    except disk.FileOutOfReach:
        return None
    except Refusal:
        if file.parent.name in layout.SECTIONS.values():
            return backups.newest_good(library, file)
    return None


def set_aside(library: Path, file: Path) -> Path:
    """Out of the way, and never deleted."""
    folder = library / SET_ASIDE
    try:
        folder.mkdir(exist_ok=True)
        stem, ending = (file.name, "") if file.is_dir() else (file.stem, ".json")
        target = folder / f"{documents.file_name(stem)} ({new_id()[:4]}){ending}"
        return disk.patiently(lambda: file.rename(target))
    except OSError as error:
        raise Refusal(f"“{file}” cannot be moved: {disk.cause(error)}.") from error


def save_elsewhere(work: Iterable[Document], packs: Mapping[str, bytes], place: Path) -> Path:
    """Into a new folder inside the place, which is returned. Each file opens by itself.
    `packs` goes by the name of each file."""
    names = numbered(f"Readymark {datetime.now():%Y-%m-%d %H.%M}", "{} ({})")
    try:
        folder = next(place / name for name in names if not (place / name).exists())
        folder.mkdir()
    except OSError as error:
        raise Refusal(f"Cannot write in “{place}”: {disk.cause(error)}.") from error
    refused = []
    for document in work:
        try:
            documents.write(layout.new_path(folder, document, set(folder.iterdir())), document)
        except Refusal as refusal:
            refused.append(str(refusal))
    for name, content in packs.items():
        disk.save(folder / name, content)
    if refused:
        raise Refusal(" ".join(refused))
    return folder
