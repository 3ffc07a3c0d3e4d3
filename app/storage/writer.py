"""The one thread that writes, so that a busy disk never holds up the window."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock, Timer

from app.models.base import Refusal
from app.storage import backups, disk, documents, location
from app.storage.documents import Document
from app.storage.journal import Journal

Contents = dict[Path, Document | bytes | None]
"""What each file is to hold. None deletes it."""

PAUSE = 0.05
"""Seconds before a write: the window repaints first, and a burst of edits is one write."""
RETRY_AFTER = 2.0
"""Seconds before a write that the disk refused is tried again."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Batch:
    label: str
    files: Contents


def _encoded(content: Document | bytes | None, path: Path) -> bytes | None:
    return documents.encode(content, path) if isinstance(content, Document) else content


class Writer:
    def __init__(self, journal: Journal, on_written: Callable[[], None]) -> None:
        self._journal = journal
        self._on_written = on_written
        self._lock = Lock()
        self._hurry = Event()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._due = False
        # A batch stays here until it is on disk, so that a later one can take it along.
        self._batches: list[_Batch] = []
        self._backups: list[Document] = []
        self._retry: Timer | None = None
        self._disk_refused = False
        self.failures = self._finish_journal()
        self._plan_retry()

    @property
    def saving(self) -> bool:
        return bool(self._batches or self._journal.unfinished)

    @property
    def backing_up(self) -> bool:
        return bool(self._backups)

    def waiting(self) -> Contents:
        """The files that do not yet hold what they should."""
        batches = self._batches
        journalled = (it for each in self._journal.unfinished.copy().values() for it in each)
        waiting: Contents = {self._journal.path(it): it.content for it in journalled}
        return waiting | {path: it for batch in batches for path, it in batch.files.items()}

    def add(self, label: str, files: Contents, to_back_up: Iterable[Document]) -> None:
        """Changes that share a file become one, so that neither is ever half on disk."""
        with self._lock:
            self._backups += to_back_up
            joined = [each for each in self._batches if each.files.keys() & files.keys()]
            older = {path: it for each in joined for path, it in each.files.items()}
            others = [each for each in self._batches if each not in joined]
            self._batches = [*others, _Batch(label, older | files)] if files else others
            if not self._due:
                self._due = True
                self._thread.submit(self._write_soon)

    def flush(self) -> None:
        self._hurry.set()
        self._thread.submit(self._write).result()
        self._hurry.clear()

    def close(self) -> None:
        self.flush()
        self._thread.shutdown()
        self._cancel_retry()
        # An executor has no thread until it is used; a late edit is still saved.
        self._thread = ThreadPoolExecutor(1, "writer")

    def _write_soon(self) -> None:
        self._hurry.wait(PAUSE)
        self._write()

    def _plan_retry(self) -> None:
        self._cancel_retry()
        if self._disk_refused:
            self._retry = Timer(RETRY_AFTER, self._write_again)
            self._retry.daemon = True
            self._retry.start()

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry.cancel()

    def _write_again(self) -> None:
        # The thread takes no more work once the app is quitting.
        with suppress(RuntimeError):
            self._thread.submit(self._write)

    def _write(self) -> None:
        with self._lock:
            self._due = False
            batches, copies = list(self._batches), list(self._backups)
        if not (batches or copies or self._journal.unfinished):
            return
        self._disk_refused = False
        try:
            location.check_present(self._journal.folder)
        except Refusal as refusal:
            self._disk_refused = True
            lesser = [str(refusal)]
            causes = [str(refusal)] * len(batches)
        else:
            lesser = self._back_up(copies) + self._finish_journal()
            causes = [self._save(batch) for batch in batches]
        self._plan_retry()
        # For each cause, the last change that it held up.
        held_up = {why: batch.label for batch, why in zip(batches, causes, strict=True) if why}
        unsaved = [
            f"“{label}” is not saved yet, and is kept while Readymark is open. {why}"
            for why, label in held_up.items()
        ]
        self.failures = list(dict.fromkeys(unsaved or lesser))
        try:
            self._on_written()
        except Exception:
            _log.exception("Could not report a write")

    def _save(self, batch: _Batch) -> str:
        """Why it failed, or nothing."""
        try:
            self._journal.save({at: _encoded(it, at) for at, it in batch.files.items()})
        except OSError as error:
            return self._cannot_write(error)
        except Refusal as refusal:
            return str(refusal)
        except Exception:
            _log.exception("Could not save “%s”", batch.label)
            return "Something unexpected went wrong."
        with self._lock:
            self._batches = [each for each in self._batches if each is not batch]
        return ""

    def _back_up(self, copies: list[Document]) -> list[str]:
        for document in copies:
            try:
                backups.keep(self._journal.folder, document)
            except OSError as error:
                return [f"{document.name} has no new backup. {self._cannot_write(error)}"]
            except Refusal:
                _log.exception("A document that cannot be saved was not backed up")
            with self._lock:
                del self._backups[0]
        return []

    def _finish_journal(self) -> list[str]:
        try:
            self._journal.finish()
        except OSError as error:
            return [f"An earlier change is not fully saved yet. {self._cannot_write(error)}"]
        return []

    def _cannot_write(self, error: OSError) -> str:
        """Note that a retry is due, and say why. A protected file or folder is named, and a
        full disk is the whole library's trouble."""
        self._disk_refused = True
        if isinstance(error, PermissionError) and error.filename:
            return f"Cannot write “{disk.place_of(Path(error.filename))}”: {disk.cause(error)}."
        return f"Cannot write in “{self._journal.folder}”: {disk.cause(error)}."
