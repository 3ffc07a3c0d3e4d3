"""The strip above the page that says what is wrong with the files, each with its remedy."""

import os
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout

from app.storage.recovery import Trouble
from app.views.library.recovery import RecoveryActions
from app.views.widgets import builders as w
from app.workspace.workspace import Workspace

SHOWN = 2
READ_AGAIN_MS = 1000


class TroubleBanner(QFrame):
    def __init__(self, workspace: Workspace, rescue: RecoveryActions) -> None:
        super().__init__()
        self.workspace, self.rescue = workspace, rescue
        self._troubles: list[Trouble] = []
        self._dismissed: set[Trouble] = set()
        self._rows = w.column(gap=4, margins=(20, 6, 10, 6))
        w.styled(self, "banner").setLayout(self._rows)
        self._retry = QTimer(self, interval=READ_AGAIN_MS)
        self._retry.timeout.connect(rescue.read_again)
        self.hide()

    def refresh(self) -> None:
        """A trouble that was dismissed shows again if it goes away and comes back."""
        packs = (Trouble("pack", text) for text in self.workspace.shelf.troubles())
        present = [*self.workspace.library.notices(), *packs]
        if not any(trouble.kind == "out of reach" for trouble in present):
            self._retry.stop()
        elif not self._retry.isActive():
            self._retry.start()
        self._dismissed.intersection_update(present)
        troubles = [each for each in present if each not in self._dismissed]
        if troubles == self._troubles:
            return
        self._troubles = troubles
        w.clear(self._rows)
        w.fill(self._rows, *map(self._row, troubles[:SHOWN]))
        if rest := troubles[SHOWN:]:
            everything = w.button("Dismiss all", partial(self._dismiss, *troubles), "quiet")
            more = w.label(f"And {len(rest)} more.", "muted")
            w.fill(self._rows, w.row(more, everything, None))
        self.setVisible(bool(troubles))

    def _row(self, trouble: Trouble) -> QHBoxLayout:
        short = trouble.text.replace(f"“{self.workspace.library.folder}{os.sep}", "“")
        text = w.tip(w.label(short, wrap=True), trouble.text)
        remedies = self.rescue.remedies(trouble)
        buttons = [w.button(name, partial(self._run, act), "small") for name, act in remedies]
        dismiss = w.button("×", partial(self._dismiss, trouble), "sign", "Hide this notice")
        dismiss.setAccessibleName("Dismiss")
        return w.row(text, *buttons, dismiss, grow=text)

    def _run(self, remedy: w.Handler) -> None:
        self.rescue.attempt(remedy)
        self.refresh()

    def _dismiss(self, *troubles: Trouble) -> None:
        self._dismissed.update(troubles)
        self.refresh()
