"""The player's folder of gangs, battles, campaigns and packs, and all that writes to it."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from app.models.base import Refusal, slug
from app.models.battle import Battle
from app.models.campaign import Campaign
from app.models.gang import Gang
from app.models.run import Run
from app.storage import backups, disk, index, layout, location, recovery
from app.storage.documents import NOUNS, Document, decode
from app.storage.index import DocumentSlot, GangListing
from app.storage.journal import Journal
from app.storage.layout import BATTLES, BINS, CAMPAIGNS, DELETED, DELETED_CAMPAIGNS, GANGS, RUNS
from app.storage.location import home
from app.storage.overlay import Files
from app.storage.recovery import Trouble
from app.storage.writer import Contents, Writer

_Kind = TypeVar("_Kind", Gang, Battle, Campaign, Run)
_LIVE = (RUNS, BATTLES, CAMPAIGNS, GANGS)


class Library:
    """For use from one thread. Only `on_written` is called from the writer's."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or home()).absolute()
        location.check_present(self.folder)
        self.packs_folder = self.folder / layout.PACKS
        self.on_written: Callable[[], None] = lambda: None
        self._journal = Journal(self.folder)
        self._writer = Writer(self._journal, lambda: self.on_written())
        # Shared by all its files, so that many that are held cannot hold up the start.
        self._waits = iter(disk.WAITS)
        contents = index.scan(self.folder, self._waits)
        self._slots = contents.slots
        self._unusable = contents.troubles
        self._journal.seen.update(contents.digests)
        self._backed_up: set[str] = set()
        self._changed: set[tuple[str, str]] = set()
        self._show_unfinished()

    def gangs(self) -> list[GangListing]:
        return self._listings(GANGS)

    def deleted(self) -> list[GangListing]:
        return [each for each in self._listings(DELETED) if (GANGS, each.id) not in self._slots]

    def deleted_campaigns(self) -> list[Campaign]:
        found = self._all(DELETED_CAMPAIGNS, Campaign)
        return [each for each in found if (CAMPAIGNS, each.id) not in self._slots]

    def gang(self, gang_id: str) -> Gang:
        return self._typed(GANGS, gang_id, Gang)

    def deleted_gang(self, gang_id: str) -> Gang:
        return self._typed(DELETED, gang_id, Gang)

    def battle(self, battle_id: str) -> Battle:
        return self._typed(BATTLES, battle_id, Battle)

    def campaign(self, campaign_id: str) -> Campaign:
        return self._typed(CAMPAIGNS, campaign_id, Campaign)

    def run(self, run_id: str) -> Run:
        return self._typed(RUNS, run_id, Run)

    def find(self, document_id: str) -> Document | None:
        return next(filter(None, (self._peek(each, document_id) for each in _LIVE)), None)

    def battles(self) -> list[Battle]:
        """Newest first."""
        return sorted(self._all(BATTLES, Battle), key=lambda each: each.date)[::-1]

    def recent_battles(self) -> list[Battle]:
        """As `battles`, without loading those that were already settled at the start."""
        found = self._all(BATTLES, Battle, lambda slot: not slot.settled)
        return sorted(found, key=lambda each: each.date)[::-1]

    def campaigns(self) -> list[Campaign]:
        """By name, and those that are over last."""
        found = self._all(CAMPAIGNS, Campaign)
        return sorted(found, key=lambda each: (bool(each.finished), slug(each.name), each.id))

    def runs(self) -> list[Run]:
        """Newest first."""
        return sorted(self._all(RUNS, Run), key=lambda each: each.date)[::-1]

    def backups(self, gang_id: str) -> list[Path]:
        """Newest first."""
        return backups.listed(self.folder, gang_id)

    def commit(
        self,
        label: str,
        documents: Iterable[Document],
        removed: Iterable[str] = (),
        *,
        backup: bool = False,
        packs: Files | None = None,
        packs_were: Files | None = None,
    ) -> None:
        """One change: readable at once, and soon on disk, wholly or not at all. A pack's file
        that is not as `packs_were` says was changed by something else, which is a conflict."""
        self._expect(packs or {}, packs_were or {})
        kept = {(layout.SECTIONS[each.kind], each.id): each for each in documents}
        files: Contents = {**(packs or {})}
        to_back_up: list[Document] = []
        for document_id in dict.fromkeys(removed):
            keys = ((section, document_id) for section in _LIVE)
            if key := next((it for it in keys if it in self._slots and it not in kept), None):
                files |= self._remove(*key)
        for (section, _), document in kept.items():
            if section != RUNS:
                to_back_up += self._backups_due(section, document, backup)
                self._changed.add((section, document.id))
            if section in BINS and (binned := self._peek(BINS[section], document.id)):
                to_back_up.insert(0, binned)
                files[self._slots.pop((BINS[section], document.id)).path] = None
            files |= self._put(section, document)
        self._writer.add(label, files, to_back_up)

    @property
    def saving(self) -> bool:
        return self._writer.saving

    def unsaved(self) -> list[Document]:
        """What is not on disk yet, as it is now."""
        waiting = self._writer.waiting()
        slots = (slot for (section, _), slot in self._slots.items() if section in _LIVE)
        return [slot.document for slot in slots if slot.document and slot.path in waiting]

    def unsaved_packs(self) -> Files:
        """As `unsaved`."""
        folder, waiting = self.packs_folder, self._writer.waiting().items()
        return {
            at: it for at, it in waiting if isinstance(it, bytes | None) and folder in at.parents
        }

    def back_up_now(self, document_id: str) -> None:
        """Back a document up before another version replaces it. A failure is refused."""
        document = self.find(document_id)
        if document is None:
            return
        self._writer.add("Back up", {}, [document])
        self._writer.flush()
        if self._writer.backing_up:
            raise Refusal(
                f"{document.name} is not replaced, because it cannot be backed up. "
                f"{' '.join(self._writer.failures[:1])}"
            )

    def read_again(self) -> bool:
        """Try once more what was out of reach. Return whether any of it could be read."""
        before = self._out_of_reach()
        for path in before:
            del self._unusable[path]
            try:
                files = index.files_in(path) if path.parent == self.folder else [path]
            except OSError as error:
                self._unusable[path] = disk.unopened(path, error)
                continue
            in_use = {slot.path for slot in self._slots.values()}
            for file in set(files) - in_use:
                self._take_in(file)
        return self._out_of_reach() != before

    def back_up_changed(self) -> None:
        """On quitting, so that the newest backup of a file is all of it."""
        self._writer.add("Back up", {}, filter(None, [self._peek(*key) for key in self._changed]))

    def notices(self) -> list[Trouble]:
        """For a banner, the most urgent first."""
        unusable = self._unusable.copy().items()
        return [
            *(Trouble("unsaved", text) for text in self._writer.failures),
            *recovery.conflicts(self.folder),
            *map(recovery.lost_journal, filter(os.path.lexists, self._journal.damaged)),
            *(recovery.unread_journal(*unread) for unread in self._journal.unread.items()),
            *(recovery.unopened(path, why) for path, why in unusable if os.path.lexists(path)),
        ]

    def troubles(self) -> list[str]:
        return [each.text for each in self.notices()]

    def flush(self) -> None:
        """Wait until everything is written or has failed. `saving` tells which."""
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()

    def _out_of_reach(self) -> set[Path]:
        unusable = self._unusable.items()
        return {path for path, why in unusable if isinstance(why, disk.FileOutOfReach)}

    def _take_in(self, path: Path) -> None:
        try:
            document, digest = index.load(path, waits=())
        except Refusal as refusal:
            self._unusable[path] = refusal
            return
        key = path.parent.name, document.id
        if key in self._slots:
            self._unusable[path] = index.same_id(path, self._slots[key].path)
        else:
            self._slots[key] = DocumentSlot(path, index.listing(document), document)
            self._journal.seen[path] = digest

    def _expect(self, packs: Files, were: Files) -> None:
        for path in packs:
            if self.packs_folder not in path.parents:
                raise Refusal(f"“{path}” is not in the library. Install it, to change it here.")
        for path in packs.keys() - self._writer.waiting().keys():
            self._journal.seen[path] = disk.digest(were.get(path))

    def _listings(self, section: str) -> list[GangListing]:
        slots = (slot for key, slot in self._slots.items() if key[0] == section)
        listings = (slot.listing for slot in slots if slot.listing)
        return sorted(listings, key=lambda each: (slug(each.name), each.name, each.id))

    def _all(
        self, section: str, kind: type[_Kind], wanted: Callable[[DocumentSlot], bool] = bool
    ) -> list[_Kind]:
        keys = [key for key, slot in self._slots.items() if key[0] == section and wanted(slot)]
        found = (self._peek(*key) for key in keys)
        return [each for each in found if isinstance(each, kind)]

    def _typed(self, section: str, document_id: str, kind: type[_Kind]) -> _Kind:
        document = self._load(section, document_id)
        assert isinstance(document, kind)
        return document

    def _peek(self, section: str, document_id: str) -> Document | None:
        if (section, document_id) in self._slots:
            with suppress(Refusal):
                return self._load(section, document_id)
        return None

    def _load(self, section: str, document_id: str) -> Document:
        slot = self._slots.get((section, document_id))
        if slot is None:
            raise Refusal(self._why_absent(section, document_id))
        if slot.document is None:
            try:
                checked = self._journal.seen.get(slot.path)
                document, digest = index.load(slot.path, self._waits, checked)
                if document.id != document_id:
                    raise Refusal(f"“{slot.path}” has a new id. Start Readymark again to see it.")
            except Refusal as refusal:
                self._unusable[slot.path] = refusal
                del self._slots[section, document_id]
                raise
            slot.document, slot.listing = document, index.listing(document)
            self._journal.seen[slot.path] = digest
        return slot.document

    def _why_absent(self, section: str, document_id: str) -> str:
        for path, trouble in self._unusable.items():
            if path.parent.name == section and layout.is_named_for(path, document_id):
                return str(trouble)
        where = "in the library" if section in _LIVE else "among the deleted ones"
        return f"That {NOUNS[layout.KINDS[section]]} is not {where}."

    def _put(self, section: str, document: Document) -> Contents:
        if slot := self._slots.get((section, document.id)):
            path = slot.path
        else:
            self._unusable = {at: it for at, it in self._unusable.items() if os.path.lexists(at)}
            taken = {slot.path for slot in self._slots.values()} | self._unusable.keys()
            path = layout.new_path(self.folder / section, document, taken)
        self._slots[section, document.id] = DocumentSlot(path, index.listing(document), document)
        return {path: document}

    def _remove(self, section: str, document_id: str) -> Contents:
        kept = self._peek(section, document_id) if section in BINS else None
        # One whose file turns out to be damaged has just lost its slot, and is left alone.
        slot = self._slots.pop((section, document_id), None)
        binned = self._put(BINS[section], kept) if kept else {}
        return {**binned, **({slot.path: None} if slot else {})}

    def _backups_due(self, section: str, document: Document, asked: bool) -> list[Document]:
        due: list[Document] = []
        before = self._peek(section, document.id)
        if before and (asked or document.id not in self._backed_up):
            self._backed_up.add(document.id)
            due.append(before)
        return [*due, document] if asked else due

    def _show_unfinished(self) -> None:
        """A journal that the disk will not let us finish is still the truth."""
        for changes in self._journal.unfinished.values():
            for change in changes:
                path = self._journal.path(change)
                self._journal.seen[path] = disk.digest(change.content)
                self._slots = {key: it for key, it in self._slots.items() if it.path != path}
                if change.content is not None and (section := change.place[0]) != layout.PACKS:
                    with suppress(Refusal):
                        document = decode(change.content, path, layout.KINDS[section])
                        slot = DocumentSlot(path, index.listing(document), document)
                        self._slots[section, document.id] = slot
