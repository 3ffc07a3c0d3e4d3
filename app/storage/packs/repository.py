"""Finding packs, and loading them with all that they extend."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from app.models.base import Refusal, slug
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.games.registry import PROCEDURES
from app.rules.mistakes import Mistake
from app.rules.packs import checking, merging
from app.rules.packs.merging import Raw
from app.rules.text import suggestion
from app.storage import disk, problems
from app.storage.overlay import Files, Overlay
from app.storage.packs.pack_files import BUILT_IN, PackFaults, PackSource, blame

MAX_ANCESTORS = 50


class PackListing(NamedTuple):
    id: str
    name: str


class PackRepository:
    """The built-in packs, and those in the given folders."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders
        self.overlay = Overlay()
        self._sources: dict[str, PackSource] = {}
        self._added: dict[str, PackSource] = {}
        self._loaded: dict[tuple[str, ...], Pack | Refusal] = {}
        self._unreadable: dict[Path, str] = {}
        self._shadowed: dict[Path, str] = {}
        self._scan(BUILT_IN, *folders)

    @property
    def folder(self) -> Path:
        """Where the player's own packs are kept."""
        return self._folders[0]

    def follow(self, unsaved: Callable[[], Files]) -> None:
        """From now on, files that are yet to be saved count as they will be."""
        self.overlay.unsaved = unsaved
        if unsaved():
            self.reread()

    def reread(self) -> None:
        """After a change to the player's packs. The built-in ones stay loaded."""
        self._sources = {key: it for key, it in self._sources.items() if it.built_in}
        self._loaded = {
            ids: it for ids, it in self._loaded.items() if self._sources.keys() >= set(ids)
        }
        self._unreadable, self._shadowed = {}, {}
        self._scan(*self._folders)
        self._sources |= self._added

    def sources(self) -> list[PackSource]:
        return list(self._sources.values())

    def layers(self, *ids: str) -> list[PackSource]:
        """The packs and all that they extend, from the bottom up."""
        return _layers(map(self.source, ids), self._sources)

    def used_by(self, pack_id: str, *more: str) -> list[PackSource]:
        """As `layers`, but leaving out whatever cannot be found or read."""
        found: list[PackSource] = []
        for each in (pack_id, *more):
            with suppress(Refusal):
                found.append(self.source(each))
                found[-1:] = self.layers(each)
        return list(dict.fromkeys(found))

    def games(self) -> list[PackListing]:
        """The packs that a gang can be founded from, by name."""
        found = []
        for source in self._sources.values():
            with suppress(Refusal):
                if source.has_gang_lists:
                    found.append(PackListing(source.id, source.name))
        return sorted(found, key=lambda each: slug(each.name))

    def rulebooks(self) -> list[PackListing]:
        """The games and the house rules, by name: not what several games merely share."""
        found = set(self.games())
        for source in self._sources.values():
            with suppress(Refusal):
                if source.extends:
                    found.add(PackListing(source.id, source.name))
        return sorted(found, key=lambda each: (slug(each.name), each.id))

    def add_ons(self, pack_id: str) -> list[PackListing]:
        """The house rules that a gang of this pack can switch on: those with no gang lists of
        their own that build on what it is built on."""
        own = self.layers(pack_id)
        game, found = self.load(pack_id).game.id, []
        for each in self.rulebooks():
            with suppress(Refusal):
                source = self._sources[each.id]
                layers = _layers([source], self._sources)
                fresh = [layer for layer in layers if layer not in own]
                related = (
                    fresh
                    and len(fresh) < len(layers)
                    and not any(it.has_gang_lists for it in fresh)
                )
                if related and self.load(each.id).game.id == game:
                    found.append(each)
        return found

    def for_table(self, gangs: Sequence[Gang]) -> Pack:
        """The rules of all the gangs together, so that the tracker knows each one's own."""
        with suppress(Refusal):
            return self.load(*dict.fromkeys(each for it in gangs for each in (it.pack, *it.packs)))
        return self.for_gang(gangs[0])

    def troubles(self) -> list[str]:
        """Why something in the folders is not on the shelf."""
        return [*self._unreadable.values(), *self._shadowed.values()]

    def add(self, path: Path) -> str:
        """A pack from anywhere. It takes the place of any other with its id."""
        source = PackSource(path)
        shelved = source.id not in self._added and self._sources.get(source.id)
        if shelved and shelved.path.resolve() == path.resolve():
            return source.id
        self._sources[source.id] = self._added[source.id] = source
        self._loaded.clear()
        return source.id

    def load(self, *ids: str) -> Pack:
        """Each is laid over those before it. The id and name are those of the one on top."""
        if ids not in self._loaded:
            try:
                layers = self.layers(*ids)
                # Each built-in pack has been checked by the tests, as it stands by itself.
                trusted = len(ids) == 1 and all(each.built_in for each in layers)
                self._loaded[ids] = _build(layers, trusted=trusted)
            except Refusal as refusal:
                self._loaded[ids] = refusal
        loaded = self._loaded[ids]
        if isinstance(loaded, Refusal):
            raise loaded.with_traceback(None)
        return loaded

    def for_gang(self, gang: Gang) -> Pack:
        """As much of the gang's rules as can be had. A gang needs none to show and print."""
        return self._best_for(gang)[0]

    def trouble_with(self, gang: Gang) -> str:
        return self._best_for(gang)[1]

    def mistakes(self, path: Path) -> list[str]:
        source = PackSource(path)
        if shadowed := self._shadowed.get(Path(os.path.realpath(path))):
            return [shadowed]
        try:
            _build(_layers([source], self._sources | {source.id: source}))
        except Refusal as refusal:
            return refusal.sentences if isinstance(refusal, PackFaults) else [str(refusal)]
        return []

    def _scan(self, *folders: Path) -> None:
        for folder in folders:
            try:
                for path in self.overlay.files(folder):
                    if self._holds_a_pack(path):
                        self._shelve(PackSource(path, overlay=self.overlay))
            except OSError as error:
                self._unreadable[folder] = f"“{folder}” cannot be opened: {disk.cause(error)}."

    def _holds_a_pack(self, path: Path) -> bool:
        inside = self.overlay.within(path) if self.overlay.is_folder(path) else [path]
        return any(each.suffix.lower() == ".toml" for each in inside)

    def _shelve(self, source: PackSource) -> None:
        try:
            first = self._sources.setdefault(source.id, source)
        except Refusal as refusal:
            self._unreadable[source.path] = str(refusal)
            return
        if first.path.resolve() != source.path.resolve():
            self._shadowed[source.path.resolve()] = (
                f"“{source.path}”, id: “{first.path.name}” already has the id “{source.id}”. "
                "Give this pack an id of its own."
            )

    def source(self, pack_id: str) -> PackSource:
        if pack_id in self._sources:
            return self._sources[pack_id]
        for path, trouble in self._unreadable.items():
            if slug(path.stem) == slug(pack_id):
                raise Refusal(trouble)
        raise Refusal(f"There is no pack “{pack_id}”.{suggestion(pack_id, self._sources)}")

    def _best_for(self, gang: Gang) -> tuple[Pack, str]:
        with suppress(Refusal):
            pack = self.load(gang.pack, *gang.packs)
            if gang.list_id in pack.lists:
                return pack, ""
            hint = suggestion(gang.list_id, pack.lists)
            return pack, f"{pack.name} has no list “{gang.list_id}”, so nobody can be hired.{hint}"
        try:
            pack = self.load(gang.pack)
        except Refusal as refusal:
            empty = Pack(id=gang.pack, name=gang.game.name, game=gang.game)
            # A roster imported from a game that has no pack never had any rules to lose.
            trouble = f"The rules for {gang.name} cannot be loaded. {refusal}"
            return empty, trouble if gang.pack else ""
        ids, troubles = [gang.pack], []
        for extra in gang.packs:
            try:
                pack = self.load(*ids, extra)
                ids.append(extra)
            except Refusal as refusal:
                troubles.append(f"The house rules “{extra}” are left out. {refusal}")
        return pack, " ".join(troubles)


def _layers(tops: Iterable[PackSource], known: dict[str, PackSource]) -> list[PackSource]:
    """From the bottom up, each once."""
    layers: list[PackSource] = []

    def lay(source: PackSource, above: list[str]) -> None:
        if source in layers:
            return
        chain = [*above, source.id]
        for parent in source.extends:
            if parent in chain:
                circle = " extends ".join(
                    f"“{it}”" for it in [*chain[chain.index(parent) :], parent]
                )
                cause = f"the packs go round in a circle: {circle}."
            elif parent not in known:
                cause = f"there is no pack “{parent}”.{suggestion(parent, known.keys() - chain)}"
            elif len(chain) > MAX_ANCESTORS:
                cause = f"more than {MAX_ANCESTORS} packs extend one another."
            else:
                lay(known[parent], chain)
                continue
            raise Refusal(source.sentence(Mistake(("extends",), cause)))
        layers.append(source)

    for top in tops:
        lay(top, [])
    return layers


def unchecked(layers: Iterable[PackSource]) -> Raw:
    """Merged as they are, so that a pack with mistakes can still be shown and mended."""
    return _merged(tuple(layers))


@lru_cache(maxsize=32)
def _merged(layers: tuple[PackSource, ...]) -> Raw:
    """Kept, so that an edit to the pack on top does not merge those below it again."""
    if not layers:
        return {}
    top = layers[-1]
    merged = merging.merge(_merged(layers[:-1]), top.raw | {"name": top.name})
    return merged | {"extends": top.extends}


def _broken_references(pack: Pack) -> list[Mistake]:

    return checking.mistakes(pack, PROCEDURES)


def _build(layers: list[PackSource], *, trusted: bool = False) -> Pack:
    faults: list[str] = []
    for position, source in enumerate(layers):
        faults += map(source.sentence, merging.mistakes(unchecked(layers[:position]), source.raw))
    merged = unchecked(layers)
    try:
        pack = Pack.model_validate(merged)
    except ValidationError as error:
        found = problems.mistakes(error, Pack, merged)
        if "game" not in merged:
            cause = 'a pack needs extends = "..." to name the pack that it changes, or a [game].'
            found = [Mistake((), cause) if it.place == ("game",) else it for it in found]
    else:
        found = [] if trusted else _broken_references(pack)
        if not faults and not found:
            return pack
    placed = {blame(layers, each, merged): each for each in found}
    raise PackFaults([*faults, *placed], placed)
