"""The few words on a page that say whether all is on disk, and what Undo would take back."""

from app.views.widgets import builders as w
from app.views.widgets.relay import listen
from app.workspace.workspace import Workspace


class SavedLabel(w.Elided):
    def __init__(self, workspace: Workspace, widest: int = 560) -> None:
        super().__init__(kind="small")
        self.workspace = workspace
        self.setMaximumWidth(widest)
        listen(self, workspace.changed, self.refresh)
        listen(self, workspace.written, self.refresh)
        self.refresh()

    def refresh(self) -> None:
        library, done = self.workspace.library, self.workspace.undo_stack.done
        state = "Saved" if not library.saving else "Not saved" if library.troubles() else "Saving"
        self.setText(f"{state} · Undo “{done[-1].label}”" if done else state)
