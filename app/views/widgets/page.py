"""What the window needs of whatever it shows."""

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from app.models.game import Words
from app.workspace.workspace import Workspace


class Page(QWidget):
    fills_window = False
    """The library's list makes way for it."""

    def __init__(self, workspace: Workspace, page_id: str) -> None:
        super().__init__()
        self.workspace, self.id = workspace, page_id

    @property
    def title(self) -> str:
        return ""

    @property
    def words(self) -> Words | None:
        """Those of the game that it shows, if it shows one."""
        return None

    def refresh(self) -> None:
        """Called when the page is shown, and after every change to the library."""

    def take_focus(self) -> None:
        """Called when it is opened."""
        self.setFocus()

    def undo(self) -> None:
        self.workspace.undo()

    def redo(self) -> None:
        self.workspace.redo()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A page looks the same with the keyboard or without, and Qt would repaint all of it."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """As `focusInEvent`."""
