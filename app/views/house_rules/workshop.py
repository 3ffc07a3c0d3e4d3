"""The open pack, and the one way that its forms change it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.models.base import Refusal
from app.models.gang import Gang
from app.models.pack import Pack
from app.rules import founding, history
from app.rules.packs import editing, schema
from app.rules.packs.merging import Place, Raw
from app.rules.text import listed
from app.storage import backups, disk, pack_store
from app.storage.pack_files import Faults, Source
from app.storage.packs import unchecked
from app.views.desk import Desk, now
from app.views.house_rules import labels


def gangs(desk: Desk) -> list[Gang]:
    return list(filter(None, (desk.find_gang(each.id) for each in desk.library.gangs())))


def uses(desk: Desk, gang: Gang, pack_id: str) -> bool:
    return any(each.id == pack_id for each in desk.shelf.used_by(gang.pack, *gang.packs))


def faults(desk: Desk, pack_id: str) -> Faults | None:
    try:
        desk.shelf.load(pack_id)
    except Refusal as refusal:
        return refusal if isinstance(refusal, Faults) else Faults([str(refusal)])
    return None


def switched(desk: Desk, gang: Gang, source: Source, on: bool) -> Gang:
    """Raises a Refusal if the packs do not load together."""
    packs = tuple(each for each in gang.packs if each != source.id) + (source.id,) * on
    after = founding.with_packs(gang, packs, desk.shelf.load(gang.pack, *packs))
    return history.record(gang, after, f"Switch {'on' if on else 'off'} {source.name}", now())


class Workshop(QObject):
    typing = Signal(object, str)
    """A field's place, and what is in it so far."""
    unfolded = Signal()
    added = Signal(object)
    """The place of a field or an entry that the player has asked for, and will type in next."""

    def __init__(self, desk: Desk, pack_id: str) -> None:
        super().__init__()
        self.desk, self.pack_id = desk, pack_id
        self.opened: set[Place] = set()
        """Empty fields that the player has asked for, and steps that are unfolded."""
        self.quiet = False
        """The change that is going out was typed into a field, which shows it already."""
        self._backed_up = False
        self.reload()

    def reload(self) -> None:
        """A built-in pack is shown with the player's own changes. Raises a Refusal if the pack
        cannot be read at all."""
        shelf = self.desk.shelf
        source = shelf.source(self.pack_id)
        self.source = (source.built_in and pack_store.own_version(shelf, source.id)) or source
        self.raw = unchecked(shelf.layers(self.source.id))
        self.base = self.raw if self.source.built_in else pack_store.base_of(shelf, self.source)
        self._older = pack_store.base_of(shelf, source)
        self.faults = faults(self.desk, self.source.id)

    @property
    def pack(self) -> Pack | None:
        """None if it has mistakes, or has broken since it was last read."""
        with suppress(Refusal):
            return None if self.faults else self.desk.shelf.load(self.source.id)
        return None

    def get(self, place: Place, otherwise: Any = None) -> Any:
        return editing.get(schema.spelt_out(self.raw, place), place, otherwise)

    def say(self, text: str) -> str:
        return labels.in_game(self.raw, text)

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
        return self.get((*entry, "name"), "") or labels.spoken(str(entry[-1]))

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
            self.desk.told.emit(str(refusal))
        finally:
            self.quiet = False

    def save(self, label: str, wanted: Raw, edited: Iterable[Gang] = ()) -> None:
        """For dialogs, which show a Refusal themselves. `edited` gangs change in the same step,
        and play by the pack from then on."""
        if editing.same(wanted, self.raw):
            return
        desk, was = self.desk, self.source
        self._refuse_if_edited_elsewhere()
        self._back_up()
        target, joining = pack_store.writable(desk.shelf, was.id), {}
        if was.built_in:
            joining = {each.id: each for each in gangs(desk) if uses(desk, each, was.id)}
            wanted = {key: it for key, it in wanted.items() if not self._is_heading(key, it)}
            wanted.setdefault("name", target.name)
        joining |= {each.id: each for each in edited}
        changed = [self._joined(each, target, label) for each in joining.values()]
        desk.commit(label, changed, packs=pack_store.changed(desk.shelf, target, wanted))
        self.reload()
        if was.built_in:
            names = [each.name for each in changed]
            who = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"])
            gangs_too = f" It is now switched on for {who}." if names else ""
            desk.told.emit(f"Your changes are kept in “{self.source.name}”.{gangs_too}")

    def _back_up(self) -> None:
        """Before the first change since the pack was opened. A failure does not stop the change."""
        source, first, self._backed_up = self.source, not self._backed_up, True
        if first and not source.built_in:
            try:
                backups.keep_pack(self.desk.library.folder, source.id, pack_store.one_text(source))
            except OSError as error:
                self.desk.told.emit(f"{source.name} cannot be backed up: {disk.cause(error)}.")

    def _is_heading(self, key: str, value: object) -> bool:
        return key in ("name", "text") and value == self.raw.get(key)

    def _joined(self, gang: Gang, target: Source, label: str) -> Gang:
        if not uses(self.desk, gang, target.id):
            gang, label = gang.but(packs=(*gang.packs, target.id)), f"Switch on {target.name}"
        return history.record(self.desk.library.gang(gang.id), gang, label, now())

    def _refuse_if_edited_elsewhere(self) -> None:
        if self.source.is_stale():
            self.quiet = False
            self.desk.shelf.reread()
            self.desk.changed.emit()
            raise Refusal(
                f"{self.source.name} was changed outside Readymark, and has been read again. "
                "Make your change once more."
            )
