"""Opening the window."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from app import __version__
from app.bundled import RESOURCES
from app.models.base import Refusal
from app.models.gang import Gang
from app.storage.lending import UnreadShelf
from app.storage.library import Library
from app.storage.packs import Shelf
from app.views.desk import Desk
from app.views.errors import catch_errors
from app.views.window import Window

_NEW_OBJECTS = 700
"""Fewer than this since the last collection are not worth another."""


class AfterPaint(QObject):
    """The first gang shows in stages: its roster, then a card, and then what needs its pack."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.desk = window.desk
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._go_on)
        return False

    def _go_on(self) -> None:
        if self.desk.starting:
            self.desk.shown.emit()
            # One turn lays the card out, and the next paints it.
            for _ in range(2):
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            self.desk.finish_starting()
        QApplication.setWindowIcon(QtGui.QIcon(str(RESOURCES / "icons" / "readymark.svg")))


def open_window(paths: Sequence[Path] = (), shelf: Shelf | None = None) -> int:
    app = QApplication([sys.argv[0], "-style", "Fusion"])
    app.setApplicationName("Readymark")
    app.setApplicationVersion(__version__)
    library = _open_library(app)
    if library is None:
        return 1
    desk = Desk(library, shelf or UnreadShelf(library.packs_folder))
    if not shelf and (paths or not isinstance(library.find(desk.settings.page), Gang)):
        desk.read_packs()
    # Only while there is a window to tell of them: a failure to open it goes to the terminal.
    usual = sys.excepthook
    catch_errors(desk)
    try:
        window = Window(desk)
        AfterPaint(window)
        window.show_to_fit(app.primaryScreen().availableGeometry())
        for path in paths:
            window.shelving.open_file(path)
        collect_garbage(app)
        return app.exec()
    finally:
        sys.excepthook = usual


def _open_library(app: QApplication) -> Library | None:
    try:
        return Library()
    except Refusal as refusal:
        from app.views.before_window import ask_for_library

        return ask_for_library(app, refusal)


def collect_garbage(app: QApplication) -> None:
    """By a timer. Left to Python it could happen on the writer's thread, where destroying a widget
    crashes Qt."""
    gc.disable()
    gc.freeze()
    timer = QTimer(app, interval=3000)
    timer.timeout.connect(lambda: gc.get_count()[0] > _NEW_OBJECTS and gc.collect())
    timer.start()
