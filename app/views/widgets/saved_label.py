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
        library = self.workspace.library
        if not library.saving:
            text = "Saved"
        elif library.troubles():
            text = "Not saved"
        else:
            text = "Saving"
        if done := self.workspace.undo_stack.done:
            text += f" · Undo “{done[-1].label}”"
        self.setText(text)
