"""What is in the library's folder, found without opening the files that have not changed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from app import __version__
from app.models.base import Frozen, Refusal
from app.models.battle import Battle
from app.models.gang import Gang
from app.rules.fighter import totals
from app.storage import backups, disk, documents, layout
from app.storage.documents import Document

_FILE = ".index.json"


class GangListing(NamedTuple):
    id: str
    name: str
    list_name: str
    game: str
    game_name: str
    rating: int
    dissolved: bool


@dataclass
class DocumentSlot:
    """One document's file, and the document once it has been loaded."""

    path: Path
    listing: GangListing | None
    document: Document | None = None
    settled: bool = False
    """A battle that no gang or wizard has yet to settle, as far as is known without loading it."""


@dataclass
class LibraryContents:
    slots: dict[tuple[str, str], DocumentSlot] = field(default_factory=dict)
    """By section and id, oldest file first."""
    digests: dict[Path, str] = field(default_factory=dict)
    troubles: dict[Path, Refusal] = field(default_factory=dict)


class _CacheRow(Frozen):
    size: int
    modified: int
    digest: str
    id: str
    listing: GangListing | None
    settled: bool


class _Cache(Frozen):
    version: str
    rows: dict[str, _CacheRow]


def listing(document: Document) -> GangListing | None:
    if not isinstance(document, Gang):
        return None
    game, rating = document.game, totals.rating(document)
    dissolved = document.stage == "dissolved"
    return GangListing(
        document.id, document.name, document.list_name, game.id, game.name, rating, dissolved
    )


def load(path: Path, waits: Iterable[float], checked: str | None = None) -> tuple[Document, str]:
    """A file of the library, and its digest. `checked` is its digest when it last read well."""
    try:
        content = disk.read(path, documents.MAX_MEGABYTES, waits)
        digest = disk.digest(content)
        decode = documents.decode_again if digest == checked else documents.decode
        return decode(content, path, layout.KINDS[path.parent.name]), digest
    except disk.FileOutOfReach:
        raise
    except Refusal as refusal:
        if backup := backups.newest_good(path.parent.parent, path):
            raise Refusal(f"{refusal} Its newest good backup is “{backup}”.") from refusal
        raise


def scan(folder: Path, waits: Iterable[float]) -> LibraryContents:
    contents, cached = LibraryContents(), _cached(folder)
    found: list[tuple[Path, _CacheRow, Document | None]] = []
    for path in _paths(folder, contents.troubles):
        try:
            found.append((path, *_row(path, cached.get(_key(path)), waits)))
        except Refusal as refusal:
            contents.troubles[path] = refusal
        except OSError as error:
            contents.troubles[path] = disk.unopened(path, error)
    for path, row, document in sorted(found, key=lambda each: each[1].modified):
        contents.digests[path] = row.digest
        _place(contents, row.id, DocumentSlot(path, row.listing, document, row.settled))
    rows = {_key(path): row for path, row, _ in found}
    if rows != cached:
        with suppress(OSError, ValueError):
            cache = _Cache(version=__version__, rows=rows)
            disk.replace(folder / _FILE, cache.model_dump_json().encode())
    return contents


def same_id(unused: Path, used: Path) -> Refusal:
    return Refusal(
        f"“{unused}” is not in use, because it has the same id as “{used.name}”. "
        "Move one of them out of the library."
    )


def files_in(section: Path) -> list[Path]:
    return [path for path in disk.files(section) if path.suffix.lower() == ".json"]


def _place(contents: LibraryContents, document_id: str, slot: DocumentSlot) -> None:
    """Of two files with one id, the one that the library named is used, or else the newer."""
    key = slot.path.parent.name, document_id
    if other := contents.slots.get(key):
        other, slot = sorted((other, slot), key=lambda it: layout.is_named_for(it.path, key[1]))
        contents.troubles[other.path] = same_id(other.path, slot.path)
    contents.slots[key] = slot


def _paths(folder: Path, troubles: dict[Path, Refusal]) -> list[Path]:
    paths: list[Path] = []
    disk.sweep(folder)
    for section in (folder / name for name in layout.KINDS):
        disk.sweep(section)
        try:
            paths += files_in(section)
        except OSError as error:
            troubles[section] = disk.unopened(section, error)
    return paths


def _row(
    path: Path, cached: _CacheRow | None, waits: Iterable[float]
) -> tuple[_CacheRow, Document | None]:
    status = path.stat()
    if cached and (cached.size, cached.modified) == (status.st_size, status.st_mtime_ns):
        return cached, None
    document, digest = load(path, waits)
    row = _CacheRow(
        size=status.st_size,
        modified=status.st_mtime_ns,
        digest=digest,
        id=document.id,
        listing=listing(document),
        settled=isinstance(document, Battle)
        and not document.run
        and all(it.settled or not it.gang for it in document.sides),
    )
    return row, document


def _cached(folder: Path) -> dict[str, _CacheRow]:
    try:
        cache = _Cache.model_validate_json(disk.read(folder / _FILE, documents.MAX_MEGABYTES))
    except (Refusal, ValueError):
        return {}
    return cache.rows if cache.version == __version__ else {}


def _key(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
