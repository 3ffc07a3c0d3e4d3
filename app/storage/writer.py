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
class _FileBatch:
    label: str
    files: Contents


def _encoded(content: Document | bytes | None, path: Path) -> bytes | None:
    if isinstance(content, Document):
        return documents.encode(content, path)
    return content


class BackgroundWriter:
    """Saves changes through the journal on its own thread, and retries what the disk refuses."""

    def __init__(self, journal: Journal, on_written: Callable[[], None]) -> None:
        self._journal = journal
        self._on_written = on_written
        self._lock = Lock()
        self._hurry = Event()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._due = False
        # A batch stays here until it is on disk, so that a later one can take it along.
        self._batches: list[_FileBatch] = []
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
        """Return the files that do not yet hold what they should."""
        # Taken before the journal is read, as a batch moves there on the other thread.
        batches = self._batches
        waiting: Contents = {}
        for changes in self._journal.unfinished.copy().values():
            for change in changes:
                waiting[self._journal.path(change)] = change.content
        for batch in batches:
            waiting |= batch.files
        return waiting

    def add(self, label: str, files: Contents, to_back_up: Iterable[Document]) -> None:
        """Queue a change. Those that share a file become one, so neither is ever half on disk."""
        with self._lock:
            self._backups += to_back_up
            batches = []
            older: Contents = {}
            for batch in self._batches:
                if batch.files.keys() & files.keys():
                    older |= batch.files
                else:
                    batches.append(batch)
            if files:
                batches.append(_FileBatch(label, older | files))
            self._batches = batches
            if not self._due:
                self._due = True
                self._thread.submit(self._write_soon)

    def flush(self) -> None:
        """Wait until everything is written, or has failed."""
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
            batches = list(self._batches)
            copies = list(self._backups)
        if not (batches or copies or self._journal.unfinished):
            return
        self._disk_refused = False
        try:
            location.check_present(self._journal.folder)
        except Refusal as refusal:
            self._disk_refused = True
            other_failures = [str(refusal)]
            causes = [str(refusal)] * len(batches)
        else:
            other_failures = self._back_up(copies) + self._finish_journal()
            causes = [self._save(batch) for batch in batches]
        self._plan_retry()
        # For each cause, the last change that it held up.
        held_up = {why: batch.label for batch, why in zip(batches, causes, strict=True) if why}
        unsaved = [
            f"“{label}” is not saved yet, and is kept while Readymark is open. {why}"
            for why, label in held_up.items()
        ]
        self.failures = list(dict.fromkeys(unsaved or other_failures))
        try:
            self._on_written()
        except Exception:
            _log.exception("Could not report a write")

    def _save(self, batch: _FileBatch) -> str:
        """Save a batch, and return why that failed, or nothing."""
        try:
            self._journal.save(
                {path: _encoded(content, path) for path, content in batch.files.items()}
            )
        except OSError as error:
            return self._cannot_write(error)
        except Refusal as refusal:
            return str(refusal)
        except Exception:
            _log.exception("Could not save “%s”", batch.label)
            return "Something unexpected went wrong."
        with self._lock:
            self._batches = [other for other in self._batches if other is not batch]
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
