"""Where the workspace, which knows no Qt, meets the window."""

from collections.abc import Callable
from typing import ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from app.workspace.events import Event
from app.workspace.workspace import Workspace

P = ParamSpec("P")

_SETTINGS_DELAY_MS = 300


def listen(owner: QObject, event: Event[P], listener: Callable[P, object]) -> None:
    """Call the listener at each event, for as long as its owner exists."""
    event.subscribe(listener)
    owner.destroyed.connect(lambda: event.unsubscribe(listener))


class WorkspaceRelay(QObject):
    """Brings the writer's news over to the window's thread, and saves settings once they rest."""

    _written = Signal()

    def __init__(self, workspace: Workspace, window: QObject) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._written.connect(self._tell_written)
        workspace.library.on_written = self._written.emit
        settings_timer = QTimer(self, singleShot=True, interval=_SETTINGS_DELAY_MS)
        settings_timer.timeout.connect(workspace.save_settings)
        listen(self, workspace.settings_changed, lambda: settings_timer.start())

    def _tell_written(self) -> None:
        self._workspace.written.emit()
