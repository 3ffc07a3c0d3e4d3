"""The files of the player's packs: starting one, changing one, putting one away.

Each function gives the files as they should become. The library writes them.
"""

from collections.abc import Iterable
from pathlib import Path

from app.models.base import Refusal, new_id
from app.rules.packs import editing
from app.rules.packs.merging import Raw
from app.rules.text import numbered
from app.storage import disk, documents
from app.storage.overlay import Files
from app.storage.packs import toml_writing
from app.storage.packs.pack_files import MAX_MEGABYTES, PackSource
from app.storage.packs.repository import PackRepository, unchecked

OWN = " (my changes).toml"
PUT_AWAY = ".removed"
"""Packs that were removed or replaced. The dot keeps them off the shelf."""


def free_path(shelf: PackRepository, name: str, ending: str, inside: str = "") -> Path:
    folder, stem = shelf.folder / inside, documents.file_name(name)
    taken = {each.name.casefold() for each in shelf.overlay.files(folder)}
    names = (each + ending for each in numbered(stem, "{} ({})"))
    return folder / next(each for each in names if each.casefold() not in taken)


def blank(path: Path, pack_id: str, name: str, extends: str) -> PackSource:
    return PackSource(path, rewritten([""], {"id": pack_id, "name": name, "extends": extends})[0])


def started(shelf: PackRepository, name: str, extends: str) -> PackSource:
    """A pack that changes nothing yet. It is not on disk."""
    pack_id = editing.free_id(name, [each.id for each in shelf.sources()])
    return blank(free_path(shelf, pack_id, ".toml"), pack_id, name, extends)


def own_version(shelf: PackRepository, pack_id: str) -> PackSource | None:
    """The player's pack that holds their changes to a built-in one, if they have made any."""
    return next((it for it in shelf.sources() if it.path == _own_path(shelf, pack_id)), None)


def own_changes(shelf: PackRepository, pack_id: str) -> list[str]:
    """The ids of the player's changes to this pack and to those that it extends."""
    return [own.id for each in shelf.used_by(pack_id) if (own := own_version(shelf, each.id))]


def _own_path(shelf: PackRepository, pack_id: str) -> Path:
    return shelf.folder / f"{pack_id}{OWN}"


def writable(shelf: PackRepository, pack_id: str) -> PackSource:
    """Where a change to this pack goes. For a built-in one, it may not be on disk yet."""
    source = shelf.source(pack_id)
    if not source.built_in:
        return source
    path = _own_path(shelf, pack_id)
    if own := own_version(shelf, pack_id):
        return own
    if shelf.overlay.is_file(path):
        name = PackSource(path, overlay=shelf.overlay).name
        shelf.reread()
        raise Refusal(f"{name} was made outside this window. Open it, and make your change there.")
    # The id is unlike any other player's, so that theirs can be installed beside it.
    return blank(path, f"my-{pack_id}-{new_id()[:4]}", f"My {source.name}", pack_id)


def base_of(shelf: PackRepository, source: PackSource) -> Raw:
    return unchecked(shelf.layers(*source.extends))


def changed(shelf: PackRepository, source: PackSource, wanted: Raw) -> Files:
    """`wanted` is the whole merged pack. Its id, and what it extends, are the source's to keep."""
    kept = {key: source.raw[key] for key in ("id", "extends") if key in source.raw}
    wanted = {key: it for key, it in wanted.items() if key != "extends"} | kept
    own = editing.restated(base_of(shelf, source), source.raw, wanted)
    texts = rewritten([source.text(each) for each in source.files], own)
    files: Files = {
        file: text.encode()
        for file, text in zip(source.files, texts, strict=True)
        if text != source.text(file) or not shelf.overlay.is_file(file)
    }
    if any(len(each or b"") > MAX_MEGABYTES * disk.MEGABYTE for each in files.values()):
        raise Refusal(f"{source.name} would be larger than {MAX_MEGABYTES} MB.")
    return files


def put_away(shelf: PackRepository, source: PackSource) -> Files:
    if source.path.is_symlink():
        raise Refusal(
            f"“{source.path}” is a link to files that others may use, so Readymark leaves it in "
            "place. Delete the link yourself."
        )
    ending = "" if shelf.overlay.is_folder(source.path) else ".toml"
    kept = free_path(shelf, source.path.stem, ending, PUT_AWAY)
    copies: Files = {
        kept / file.relative_to(source.path): shelf.overlay.read(file, MAX_MEGABYTES)
        for file in source.files
    }
    return copies | dict.fromkeys(source.files)


def replaced(shelf: PackRepository, file: Path, content: bytes) -> Files:
    """Give one file of a pack another content. What it held is put away."""
    files: Files = {file: content}
    if shelf.overlay.is_file(file):
        kept = free_path(shelf, file.stem, ".toml", PUT_AWAY)
        files[kept] = shelf.overlay.read(file, MAX_MEGABYTES)
    return files


def unsaved(shelf: PackRepository) -> dict[str, bytes]:
    """Each pack that is not on disk as it should be, by a name for its file. One that cannot be
    read as a whole is given in its parts."""
    found = {}
    waiting = {path: it for path, it in shelf.overlay.unsaved().items() if it is not None}
    for path, content in waiting.items():
        top, *inside = path.relative_to(shelf.folder).parts
        if not inside:
            found[top] = content
        elif top != PUT_AWAY:
            try:
                whole = one_text(PackSource(shelf.folder / top, overlay=shelf.overlay))
                found[f"{top}.toml"] = whole.encode()
            except Refusal:
                found[", ".join((top, *inside))] = content
    return found


def one_text(source: PackSource, wanted: Raw | None = None) -> str:
    """All its files as one, saying what they do now or else what is `wanted`."""

    wanted = source.raw if wanted is None else wanted
    return rewritten([toml_writing.gather(list(map(source.text, source.files)))], wanted)[0]


def rewritten(texts: Iterable[str], wanted: Raw) -> list[str]:

    return toml_writing.rewrite(list(texts), wanted)
