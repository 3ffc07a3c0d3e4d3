"""Errors that nobody expected. No traceback reaches the screen; it goes in the log."""

import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app import __version__
from app.models.base import Refusal
from app.views.widgets import forms
from app.workspace.clock import now
from app.workspace.workspace import Workspace

TITLE = "Something went wrong"


class ErrorLog(logging.Handler):
    """Writes errors to a file in the library's folder or, failing that, in a temporary one."""

    def __init__(self, folder: Path) -> None:
        super().__init__(logging.WARNING)
        self._usual = folder / "errors.log"
        self.path: Path | None = None

    def emit(self, record: logging.LogRecord) -> None:
        text = f"{now()} Readymark {__version__}\n{self.format(record)}\n\n"
        try:
            self._append(self.path or self._usual, text)
        except OSError:
            self.path = None
            with suppress(OSError):
                self._append(Path(tempfile.mkdtemp(prefix="readymark-")) / "errors.log", text)

    def _append(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
        self.path = path


def catch_errors(workspace: Workspace) -> ErrorLog:
    """Log each uncaught error from now on, and tell the player of it.

    A change that failed was never committed, so the library is as it was.
    """
    logger = logging.getLogger("app")
    log = ErrorLog(workspace.library.folder)
    logger.addHandler(log)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            QApplication.closeAllWindows()
        elif isinstance(error, Refusal):
            workspace.told.emit(str(error))
        else:
            logger.error("Unexpected error", exc_info=error)
            # Later, since the error may have come while painting, or before there is a window.
            QTimer.singleShot(0, lambda: _tell(log.path))

    sys.excepthook = report
    return log


def _tell(log: Path | None) -> None:
    """Tell the player of an error, unless there is no window or one is being told already."""
    windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
    if not windows or any(window.windowTitle() == TITLE for window in windows):
        return
    where = f"The details are in {log}." if log else "No log could be written."
    front = QApplication.activeModalWidget() or QApplication.activeWindow() or windows[0]
    forms.tell(front, TITLE, f"That did not work, but all that you had is safe. {where}")
