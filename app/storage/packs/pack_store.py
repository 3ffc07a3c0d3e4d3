"""The files of the player's packs: starting one, changing one, putting one away.

Each function gives the files as they should become. The library writes them.
"""

from pathlib import Path

from app.models.base import Refusal, new_id
from app.rules.packs import editing, merging
from app.rules.packs.merging import Raw
from app.rules.text import numbered
from app.storage import disk, documents
from app.storage.migrations.packs import in_todays_words
from app.storage.overlay import Files
from app.storage.packs import toml_writing
from app.storage.packs.pack_files import MAX_MEGABYTES, PackSource
from app.storage.packs.repository import PackRepository, merged_unchecked

OWN = " (my changes).toml"
PUT_AWAY = ".removed"
"""Packs that were removed or replaced. The dot keeps them from being found as packs."""


def free_path(repository: PackRepository, name: str, ending: str, inside: str = "") -> Path:
    """Return a path among the player's packs that has this name, numbered if it is taken."""
    folder = repository.folder / inside
    taken = {file.name.casefold() for file in repository.overlay.files(folder)}
    names = (stem + ending for stem in numbered(documents.file_name(name), "{} ({})"))
    return folder / next(name for name in names if name.casefold() not in taken)


def blank(path: Path, pack_id: str, name: str, extends: str) -> PackSource:
    """Return a pack for this path that has only an id, a name and what it extends."""
    [text] = toml_writing.rewrite([""], {"id": pack_id, "name": name, "extends": extends})
    return PackSource(path, text)


def started(repository: PackRepository, name: str, extends: str) -> PackSource:
    """Return a new pack that changes nothing yet. It is not on disk."""
    pack_id = editing.free_id(name, [source.id for source in repository.sources()])
    return blank(free_path(repository, pack_id, ".toml"), pack_id, name, extends)


def own_version(repository: PackRepository, pack_id: str) -> PackSource | None:
    """Return the pack that holds the player's changes to a built-in one, if there are any."""
    path = _own_path(repository, pack_id)
    return next((source for source in repository.sources() if source.path == path), None)


def own_changes(repository: PackRepository, pack_id: str) -> list[str]:
    """Return the ids of the player's changes to this pack and to those that it extends."""
    versions = [own_version(repository, source.id) for source in repository.used_by(pack_id)]
    return [version.id for version in versions if version]


def _own_path(repository: PackRepository, pack_id: str) -> Path:
    return repository.folder / f"{pack_id}{OWN}"


def writable(repository: PackRepository, pack_id: str) -> PackSource:
    """Return the pack that a change to this one goes into.

    For a built-in pack, that is the player's own version, which may not be on disk yet.
    """
    source = repository.source(pack_id)
    if not source.built_in:
        return source
    own = own_version(repository, pack_id)
    if own:
        return own
    path = _own_path(repository, pack_id)
    if repository.overlay.is_file(path):
        name = PackSource(path, overlay=repository.overlay).name
        repository.reread()
        raise Refusal(f"{name} was made outside this window. Open it, and make your change there.")
    # The id is unlike any other player's, so that theirs can be installed beside it.
    return blank(path, f"my-{pack_id}-{new_id()[:4]}", f"My {source.name}", pack_id)


def base_of(repository: PackRepository, source: PackSource) -> Raw:
    """Return all that a pack extends, merged."""
    return merged_unchecked(repository.layers(*source.extends))


def changed(repository: PackRepository, source: PackSource, wanted: Raw) -> Files:
    """Return the files that must change for the whole merged pack to be as `wanted`.

    The source keeps its id, and what it extends. Any retired word in it is rewritten.
    """
    kept = {key: source.raw[key] for key in ("id", "extends") if key in source.raw}
    wanted = {key: value for key, value in wanted.items() if key != "extends"} | kept
    base = base_of(repository, source)
    own = editing.minimal_overlay(base, in_todays_words(source.raw, base), wanted)
    # An old word is known by its shape, so a new one must not be left looking like it.
    read = merging.merge(base, in_todays_words(own, base))
    own = editing.unmistakable(own, merging.merge(base, own), read)
    texts = toml_writing.rewrite([source.text(file) for file in source.files], own)
    files: Files = {}
    for file, text in zip(source.files, texts, strict=True):
        if text == source.text(file) and repository.overlay.is_file(file):
            continue
        content = text.encode()
        if len(content) > MAX_MEGABYTES * disk.MEGABYTE:
            raise Refusal(f"{source.name} would be larger than {MAX_MEGABYTES} MB.")
        files[file] = content
    return files


def put_away(repository: PackRepository, source: PackSource) -> Files:
    """Return the files that move a pack to the folder of removed ones."""
    if source.path.is_symlink():
        raise Refusal(
            f"“{source.path}” is a link to files that others may use, so Readymark leaves it in "
            "place. Delete the link yourself."
        )
    ending = "" if repository.overlay.is_folder(source.path) else ".toml"
    kept = free_path(repository, source.path.stem, ending, PUT_AWAY)
    copies: Files = {
        kept / file.relative_to(source.path): repository.overlay.read(file, MAX_MEGABYTES)
        for file in source.files
    }
    return copies | dict.fromkeys(source.files)


def replaced(repository: PackRepository, file: Path, content: bytes) -> Files:
    """Return the files that give one file of a pack another content. What it held is put away."""
    files: Files = {file: content}
    if repository.overlay.is_file(file):
        kept = free_path(repository, file.stem, ".toml", PUT_AWAY)
        files[kept] = repository.overlay.read(file, MAX_MEGABYTES)
    return files


def unsaved(repository: PackRepository) -> dict[str, bytes]:
    """Return each pack that is not on disk as it should be, by a name for its file.

    One that cannot be read as a whole is given in its parts.
    """
    packs = {}
    for path, content in repository.overlay.unsaved().items():
        if content is None:
            continue
        top, *inside = path.relative_to(repository.folder).parts
        if not inside:
            packs[top] = content
        elif top != PUT_AWAY:
            try:
                whole = one_text(PackSource(repository.folder / top, overlay=repository.overlay))
                packs[f"{top}.toml"] = whole.encode()
            except Refusal:
                packs[", ".join((top, *inside))] = content
    return packs


def one_text(source: PackSource, wanted: Raw | None = None) -> str:
    """Return all of a pack's files as one, saying what they do now or else what is `wanted`."""
    if wanted is None:
        wanted = source.raw
    whole = toml_writing.gather([source.text(file) for file in source.files])
    return toml_writing.rewrite([whole], wanted)[0]
