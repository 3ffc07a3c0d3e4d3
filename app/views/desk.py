"""What every screen shares: the library, the packs, the one undo stack, and where the player is."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import JsonValue
from PySide6.QtCore import QObject, QTimer, Signal

from app.models.base import Refusal, new_id
from app.models.battle import Battle
from app.models.gang import Gang
from app.models.pack import Pack
from app.models.run import POST_BATTLE, Run
from app.rules import founding, history, legality, sizes
from app.rules.campaign.following import follow
from app.rules.packs import updating
from app.storage import settings
from app.storage.documents import Document
from app.storage.lending import UnreadShelf
from app.storage.library import Library
from app.storage.overlay import Files
from app.storage.packs import Shelf

UNDO_STEPS = 500


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


def today() -> str:
    return now()[:10]


class Change(NamedTuple):
    """Each document that a change touched, as it was and as it became. None is absent."""

    label: str
    before: dict[str, Document | None]
    after: dict[str, Document | None]
    packs_before: Files
    packs_after: Files

    def reversed(self) -> "Change":
        label = f"Undo {self.label}"
        return Change(label, self.after, self.before, self.packs_after, self.packs_before)

    def with_runs(self, runs: Iterable[Run]) -> "Change":
        """Return the change as if it had begun those of these runs that cannot outlast it."""
        begun = {run.id: run for run in runs if self._led_to(run)}
        return self._replace(before=self.before | dict.fromkeys(begun), after=self.after | begun)

    def _led_to(self, run: Run) -> bool:
        made = {key for key, document in self.before.items() if document is None}
        battle = self.before.get(run.battle)
        if run.name == POST_BATTLE and isinstance(battle, Battle) and not battle.over:
            return True
        return not made.isdisjoint((run.id, run.battle, *run.gangs))


class Desk(QObject):
    changed = Signal()
    shown = Signal()
    """The first gang's roster has been painted."""
    written = Signal()
    told = Signal(str)
    """A sentence for the player."""
    went = Signal(str)
    """The id of the gang, battle or run that is to be shown."""

    def __init__(self, library: Library, shelf: Shelf | None = None) -> None:
        super().__init__()
        self.library = library
        self.shelf = shelf or Shelf(library.packs_folder)
        self.shelf.follow(library.unsaved_packs)
        self.settings = settings.load(library.folder)
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._ways_back: dict[str, str] = {}
        self._settle = QTimer(self, singleShot=True, interval=300)
        self._settle.timeout.connect(self._save_settings)
        library.on_written = self.written.emit

    @property
    def starting(self) -> bool:
        """A gang is being put on screen, and its pack has yet to be read."""
        return isinstance(self.shelf, UnreadShelf)

    def once_shown(self, then: Callable[[], object]) -> None:
        if self.starting:
            self.shown.connect(then)
        else:
            then()

    def read_packs(self) -> None:
        self.shelf = Shelf(self.shelf.folder)
        self.shelf.follow(self.library.unsaved_packs)

    def finish_starting(self) -> None:
        self.read_packs()
        self.changed.emit()

    def close(self) -> None:
        self.library.on_written = lambda: None
        self._save_settings()
        self.library.back_up_changed()
        self.library.close()

    def remember(self, **changes: Any) -> None:
        if (updated := self.settings.but(**changes)) != self.settings:
            self.settings = updated
            self._settle.start()

    def _save_settings(self) -> None:
        self._settle.stop()
        settings.save(self.library.folder, self.settings)

    def go(self, document: str) -> None:
        self.went.emit(document)

    def find_gang(self, gang: str) -> Gang | None:
        found = self.library.find(gang)
        return found if isinstance(found, Gang) else None

    def pack(self, gang: Gang) -> Pack:
        return self.shelf.for_gang(gang)

    def battle_pack(self, battle: Battle) -> Pack:
        """The rules of all its gangs that are here. May raise a Refusal."""
        here = [gang for side in battle.sides if (gang := self.find_gang(side.gang))]
        return self.shelf.for_table(here) if here else self.shelf.load(battle.pack, *battle.packs)

    # Changing

    def commit(
        self,
        label: str,
        documents: Iterable[Document],
        removed: Iterable[str] = (),
        *,
        backup: bool = False,
        packs: Files | None = None,
    ) -> None:
        """With `packs`, files of house rules change in the same step. That may raise a Refusal."""
        packs = packs or {}
        after: dict[str, Document | None] = dict.fromkeys(removed)
        after |= {document.id: self._with_own_values(document) for document in documents}
        # A campaign's battle log is saved, and undone, along with the battle or the gang.
        campaigns = follow(self.library.campaigns(), after, self.library.find, self.pack, now())
        after |= {campaign.id: campaign for campaign in campaigns}
        before = {key: self.library.find(key) for key in after}
        change = Change(label, before, after, self.shelf.overlay.contents(packs), packs)
        self._write(change, backup=backup)
        self.done = [*self.done[1 - UNDO_STEPS :], change]
        self.undone = []
        self.changed.emit()

    def _with_own_values(self, document: Document) -> Document:
        """What the player changes on a gang is not offered back as a change to its pack."""
        if isinstance(document, Gang) and (before := self.find_gang(document.id)):
            return updating.keep_own(before, document, self.pack(document))
        return document

    def _write(self, change: Change, backup: bool = False) -> None:
        self.library.commit(
            change.label,
            filter(None, change.after.values()),
            [key for key, document in change.after.items() if document is None],
            backup=backup,
            packs=change.packs_after,
            packs_were=change.packs_before,
        )
        if change.packs_after:
            # A pack's file may be open in the player's own editor too.
            self.library.flush()
            self.shelf.reread()

    def undo(self) -> None:
        if self.done:
            change = self.done.pop().with_runs(self.library.runs())
            self.undone.append(change)
            self._write(change.reversed())
            self.changed.emit()
            self.told.emit(f"Undone: {change.label}")

    def redo(self) -> None:
        if self.undone:
            self.done.append(change := self.undone.pop())
            self._write(change)
            self.changed.emit()
            self.told.emit(f"Redone: {change.label}")

    def add_gang(self, gang: Gang, label: str) -> None:
        # An imported roster keeps its own figures.
        gang = gang if gang.history else updating.decline(gang, self.pack(gang))
        self.commit(label, [gang if gang.history else history.opening(gang, label, now())])
        self.go(gang.id)

    def edit(self, gang_id: str, label: str, change: Callable[[Gang], Gang]) -> None:
        """One change to one gang, in its history and on the undo stack. May raise a Refusal."""
        before = self.library.gang(gang_id)
        after = founding.keep_stated(before, change(before))
        if after == before:
            return
        sizes.check_edit(before, after)
        changed = history.record(before, after, label, now())
        pack = self.pack(after)
        leaderless = legality.lost_leader(after, pack) and legality.leaders(before, pack)
        if leaderless and after.stage == "active" and "succession" in pack.sequences:
            self.commit(label, [changed, self._run_of("succession", gang_id)])
            self.start("succession", gang_id)
        else:
            self.commit(label, [changed])

    def restore(self, version: Document, label: str, along: Iterable[Document] = ()) -> None:
        """Put another version in a document's place, and change others along with it.

        Whatever is replaced is backed up.
        """
        self.library.back_up_now(version.id)
        if isinstance(version, Gang):
            lines = map(str, history.changes(self.find_gang(version.id) or version, version))
            version = history.record(version, version, label, now(), lines=lines)
        self.commit(label, [version, *along], backup=True)

    def track(self, battle_id: str, change: Callable[[Battle], Battle]) -> None:
        """One change to a battle, named for the last line of its log."""
        before = self.library.battle(battle_id)
        try:
            after = change(before)
        except Refusal as refusal:
            self.told.emit(str(refusal))
            return
        if after != before:
            self.commit(after.log[-1].text if after.log else after.name, [after])

    # Wizards. Their answers are saved as they come, but only Finish is a step to undo.

    def start(
        self,
        name: str,
        gang: str,
        *,
        fighter: str = "",
        battle: str = "",
        answers: dict[str, JsonValue] | None = None,
        back_to: str = "",
    ) -> None:
        """Open a wizard, or go on with the same one if it was paused."""
        run = self._run_of(name, gang, fighter, battle)
        self.keep(run if answers is None else run.but(answers=answers))
        self._ways_back[run.id] = back_to
        self.go(run.id)

    def _run_of(self, name: str, gang: str, fighter: str = "", battle: str = "") -> Run:
        """Return the paused run that is just this one, or else a new one."""
        for run in self.library.runs():
            if (run.name, run.gangs, run.fighter, run.battle) == (name, (gang,), fighter, battle):
                return run
        return Run(
            id=new_id(), date=today(), name=name, gangs=(gang,), fighter=fighter, battle=battle
        )

    def leave(self, run: Run, usual: str) -> None:
        """For the page that asked to be returned to, or else the usual one."""
        self.go(self._ways_back.pop(run.id, "") or usual)

    def keep(self, run: Run) -> None:
        self.library.commit(run.name, [run])

    def open_battles(self) -> list[Battle]:
        """Those still being fought, or that a gang here has yet to settle."""
        here = {listing.id for listing in self.library.gangs()}
        return [
            battle
            for battle in self.library.recent_battles()
            if any(side.gang in here and not side.settled for side in battle.sides)
        ]
