"""Packs going to another player, and coming from one."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from app.models.base import Refusal
from app.models.gang import Gang
from app.rules.packs import editing
from app.storage import backups, disk, overwriting
from app.storage.overlay import Files
from app.storage.packs import pack_store
from app.storage.packs.pack_files import PackSource
from app.storage.packs.repository import PackRepository, unchecked


def bundle(shelf: PackRepository, gang: Gang) -> dict[str, str]:
    """The text of each pack that the gang plays by and that is not built in, by id."""
    own = (each for each in shelf.used_by(gang.pack, *gang.packs) if not each.built_in)
    return {each.id: pack_store.one_text(each) for each in own}


def unbundle(shelf: PackRepository, texts: Mapping[str, str]) -> Files:
    """As `install`, for what `bundle` gave."""
    return install(shelf, (PackSource(Path(f"{key}.toml"), text) for key, text in texts.items()))


def as_one_file(shelf: PackRepository, pack_id: str) -> str:
    """With whatever it takes from the player's other packs, so that it needs only the app."""
    *below, source = layers = shelf.layers(pack_id)
    own = source.raw
    if not source.built_in and not all(each.built_in for each in below):
        built_in = [each for each in below if each.built_in]
        covered = {parent for each in built_in for parent in each.extends}
        wanted = unchecked(layers) | {"extends": [it.id for it in built_in if it.id not in covered]}
        heading = {key: own[key] for key in ("id", "name")}
        own = editing.restated(unchecked(built_in), heading, wanted)
    return pack_store.one_text(source, own)


def share(shelf: PackRepository, pack_id: str, path: Path) -> None:
    """Write the pack as one file, over nothing but another version of itself."""
    overwriting.check_report(path, ".toml")
    text = as_one_file(shelf, pack_id)
    if path.is_file() and path.stat().st_size:
        _back_up_shared(shelf, pack_id, PackSource(path))
    disk.save(path, text.encode())


def _back_up_shared(shelf: PackRepository, pack_id: str, present: PackSource) -> None:
    if present.id != pack_id:
        raise Refusal(
            f"“{present.path}” cannot be written: it holds another pack, {present.name}. "
            "Choose another name."
        )
    try:
        backups.keep_pack(shelf.folder.parent, pack_id, present.text(present.path))
    except OSError as error:
        raise Refusal(f"“{present.path}” cannot be backed up: {disk.cause(error)}.") from error


def install(shelf: PackRepository, sources: Iterable[PackSource]) -> Files:
    """Each takes the place of the player's pack with its id, which is put away, not lost.
    One that is here already changes nothing."""
    files: Files = {}
    for source in sources:
        known = next((each for each in shelf.sources() if each.id == source.id), None)
        if known and known.built_in:
            raise Refusal(
                f"“{source.path.name}” has the id “{source.id}”, which belongs to the built-in "
                f"pack {known.name}. Give it an id of its own."
            )
        if known and _says_the_same(known, source):
            continue
        text = pack_store.one_text(source)
        if known:
            files |= pack_store.put_away(shelf, known)
        fresh = pack_store.free_path(shelf, f"{source.name} ({source.id})", ".toml")
        same_name = shelf.folder / source.path.name
        if same_name.name.endswith(pack_store.OWN) and not shelf.overlay.is_file(same_name):
            fresh = same_name
        files[known.path if known and shelf.overlay.is_file(known.path) else fresh] = text.encode()
    return files


def _says_the_same(known: PackSource, other: PackSource) -> bool:
    try:
        return editing.same(known.raw, other.raw)
    except Refusal:
        return False
