"""The open pack, and the one way that its forms change it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from app.models.base import Refusal
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.gang import founding, history
from app.rules.mistakes import Place
from app.rules.packs import editing, schema
from app.rules.packs.merging import Raw
from app.rules.text import listed
from app.storage import backups, disk
from app.storage.packs import pack_store
from app.storage.packs.pack_files import PackFaults, PackSource
from app.storage.packs.repository import unchecked
from app.workspace import pack_labels
from app.workspace.clock import now
from app.workspace.events import Event
from app.workspace.workspace import Workspace


def gangs(workspace: Workspace) -> list[Gang]:
    return list(filter(None, (workspace.find_gang(each.id) for each in workspace.library.gangs())))


def uses(workspace: Workspace, gang: Gang, pack_id: str) -> bool:
    return any(each.id == pack_id for each in workspace.shelf.used_by(gang.pack, *gang.packs))


def faults(workspace: Workspace, pack_id: str) -> PackFaults | None:
    try:
        workspace.shelf.load(pack_id)
    except Refusal as refusal:
        return refusal if isinstance(refusal, PackFaults) else PackFaults([str(refusal)])
    return None


def switched(workspace: Workspace, gang: Gang, source: PackSource, on: bool) -> Gang:
    """Raises a Refusal if the packs do not load together."""
    packs = tuple(each for each in gang.packs if each != source.id) + (source.id,) * on
    after = founding.with_packs(gang, packs, workspace.shelf.load(gang.pack, *packs))
    return history.record(gang, after, f"Switch {'on' if on else 'off'} {source.name}", now())


class PackEditor:
    def __init__(self, workspace: Workspace, pack_id: str) -> None:
        self.typing = Event[[Place, str]]()
        """A field's place, and what is in it so far."""
        self.unfolded = Event[[]]()
        self.added = Event[[Place]]()
        """The place of a field or an entry that the player has asked for, and will type in next."""
        self.workspace, self.pack_id = workspace, pack_id
        self.opened: set[Place] = set()
        """Empty fields that the player has asked for, and steps that are unfolded."""
        self.quiet = False
        """The change that is going out was typed into a field, which shows it already."""
        self._backed_up = False
        self.reload()

    def reload(self) -> None:
        """A built-in pack is shown with the player's own changes. Raises a Refusal if the pack
        cannot be read at all."""
        shelf = self.workspace.shelf
        source = shelf.source(self.pack_id)
        self.source = (source.built_in and pack_store.own_version(shelf, source.id)) or source
        self.raw = unchecked(shelf.layers(self.source.id))
        self.base = self.raw if self.source.built_in else pack_store.base_of(shelf, self.source)
        self._older = pack_store.base_of(shelf, source)
        self.faults = faults(self.workspace, self.source.id)

    @property
    def pack(self) -> Pack | None:
        """None if it has mistakes, or has broken since it was last read."""
        with suppress(Refusal):
            return None if self.faults else self.workspace.shelf.load(self.source.id)
        return None

    def get(self, place: Place, otherwise: Any = None) -> Any:
        return editing.get(schema.spelt_out(self.raw, place), place, otherwise)

    def say(self, text: str) -> str:
        return pack_labels.in_game(self.raw, text)

    def open(self, place: Place) -> None:
        self.opened.add(place)
        self.unfolded.emit()

    def toggle(self, place: Place) -> None:
        self.opened ^= {place}
        self.unfolded.emit()

    def is_inherited(self, place: Place) -> bool:
        """Lists put what is not at the top."""
        return editing.get(self._older, place) is not None

    def is_changed(self, place: Place) -> bool:
        """By this pack, from those that it extends."""
        return not editing.same(*(editing.get(it, place) for it in (self.raw, self.base)))

    def name(self, place: Place) -> str:
        """That of the entry that a place is in."""
        if place[2:3] == ("prices",) and len(place) > 3:
            return self.name(("items", place[3]))
        depth = 4 if place[:1] == ("lists",) else 2
        entry = place[:depth] if len(place) >= depth else place[:2]
        return self.get((*entry, "name"), "") or pack_labels.spoken(str(entry[-1]))

    def placed(self, raw: Raw, place: Place, value: Any) -> Raw:
        """None empties a key. If it is inherited, that takes its default, spelt out."""
        if value is None and editing.get(self.base, place) is not None:
            shape = schema.at(raw, place)
            positional = any(isinstance(each, int) for each in place)
            value = None if positional or shape.form in ("group", "map") else shape.default
        raw = editing.put(schema.spelt_out(raw, place[:-1]), place, value)
        if place[2:3] == ("prices",) and list(editing.get(raw, place[:4], {})) == ["price"]:
            raw = editing.put(raw, place[:4], editing.get(raw, (*place[:4], "price")))
        return raw

    def put(self, place: Place, value: Any, label: str = "", *, quiet: bool = False) -> None:
        label = label or f"Edit {self.name(place) if len(place) > 1 else self.source.name}"
        self.change(label, lambda raw: self.placed(raw, place, value), quiet=quiet)

    def change(self, label: str, edit: Callable[[Raw], Raw], *, quiet: bool = False) -> None:
        self.quiet = quiet
        try:
            self.save(label, edit(self.raw))
        except Refusal as refusal:
            self.workspace.told.emit(str(refusal))
        finally:
            self.quiet = False

    def save(self, label: str, wanted: Raw, edited: Iterable[Gang] = ()) -> None:
        """For dialogs, which show a Refusal themselves. `edited` gangs change in the same step,
        and play by the pack from then on."""
        if editing.same(wanted, self.raw):
            return
        workspace, was = self.workspace, self.source
        self._refuse_if_edited_elsewhere()
        self._back_up()
        target, joining = pack_store.writable(workspace.shelf, was.id), {}
        if was.built_in:
            joining = {each.id: each for each in gangs(workspace) if uses(workspace, each, was.id)}
            wanted = {key: it for key, it in wanted.items() if not self._is_heading(key, it)}
            wanted.setdefault("name", target.name)
        joining |= {each.id: each for each in edited}
        changed = [self._joined(each, target, label) for each in joining.values()]
        workspace.commit(label, changed, packs=pack_store.changed(workspace.shelf, target, wanted))
        self.reload()
        if was.built_in:
            names = [each.name for each in changed]
            who = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"])
            gangs_too = f" It is now switched on for {who}." if names else ""
            workspace.told.emit(f"Your changes are kept in “{self.source.name}”.{gangs_too}")

    def _back_up(self) -> None:
        """Before the first change since the pack was opened. A failure does not stop the change."""
        source, first, self._backed_up = self.source, not self._backed_up, True
        if first and not source.built_in:
            try:
                backups.keep_pack(
                    self.workspace.library.folder, source.id, pack_store.one_text(source)
                )
            except OSError as error:
                self.workspace.told.emit(f"{source.name} cannot be backed up: {disk.cause(error)}.")

    def _is_heading(self, key: str, value: object) -> bool:
        return key in ("name", "text") and value == self.raw.get(key)

    def _joined(self, gang: Gang, target: PackSource, label: str) -> Gang:
        if not uses(self.workspace, gang, target.id):
            gang, label = gang.but(packs=(*gang.packs, target.id)), f"Switch on {target.name}"
        return history.record(self.workspace.library.gang(gang.id), gang, label, now())

    def _refuse_if_edited_elsewhere(self) -> None:
        if self.source.is_stale():
            self.quiet = False
            self.workspace.shelf.reread()
            self.workspace.changed.emit()
            raise Refusal(
                f"{self.source.name} was changed outside Readymark, and has been read again. "
                "Make your change once more."
            )
