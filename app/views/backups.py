"""Choosing one of a gang's backups, and going back to it."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from app.models.base import Refusal
from app.models.gang import Gang
from app.storage import backups, documents
from app.views import forms
from app.views import widgets as w
from app.views.desk import Desk, now
from app.views.rescue import differences

if TYPE_CHECKING:
    from app.rules.restoring import Restoring


def open_backups(parent: QWidget, desk: Desk, gang: Gang) -> None:
    desk.library.flush()
    if desk.library.backups(gang.id):
        forms.show(BackupsForm(parent, desk, gang))
    else:
        desk.told.emit(f"{gang.name} has no backup yet. The first is made at its next change.")


class BackupsForm(forms.Form):
    def __init__(self, parent: QWidget, desk: Desk, gang: Gang) -> None:
        hint = (
            f"The {gang.game.words.gang} as it is now is backed up first, and Undo brings it back."
        )
        super().__init__(parent, f"Backups of {gang.name}", "Restore", hint)
        self.desk, self.gang = desk, gang
        self.paths = desk.library.backups(gang.id)
        self._backups_of = cache(self._read_backups)
        self.dates = QListWidget()
        self.dates.setAccessibleName("Backups")
        self.dates.setFixedWidth(170)
        # Or the rows would be laid out before the theme has given them their height.
        self.dates.ensurePolished()
        self.dates.addItems([backups.date(each) for each in self.paths])
        self.lines = QPlainTextEdit(readOnly=True)
        self.lines.setAccessibleName("What would change")
        self.lines.setTabChangesFocus(True)
        self.lines.setMinimumSize(440, 300)
        self.fields.addRow(w.row(self.dates, self.lines))
        self.dates.currentRowChanged.connect(self._show)
        self.dates.setCurrentRow(0)
        self.dates.setFocus()
        self.submit = self._restore

    def _chosen(self) -> Gang:
        return documents.read_gang(self.paths[self.dates.currentRow()]).but(id=self.gang.id)

    def _read_backups(self, gang_id: str) -> list[Gang]:
        found = []
        for path in self.desk.library.backups(gang_id):
            with suppress(Refusal):
                found.append(documents.read_gang(path))
        return found

    def _restoring(self, backup: Gang) -> "Restoring":
        from app.rules.restoring import Restoring, Surroundings

        desk = self.desk
        ids = (listing.id for listing in desk.library.gangs() if listing.id != self.gang.id)
        others = tuple(filter(None, map(desk.find_gang, ids)))
        around = Surroundings(others, desk.library.find, self._backups_of, desk.pack)
        return Restoring(self.gang, backup, around, now())

    def _show(self) -> None:
        try:
            backup = self._chosen()
            restoring = self._restoring(backup)
        except Refusal as refusal:
            self.lines.setPlainText(str(refusal))
            self.ok.setEnabled(False)
            return
        lines = [f"Made after “{entry.label}”.\n" for entry in backup.history[-1:]]
        same = backup == self.gang
        if restoring.sentences:
            lines += [*restoring.sentences, ""]
        if same:
            lines.append("Nothing has changed since.")
        else:
            lines += differences(self.gang, restoring.gang.but(history=backup.history), 200)
        self.lines.setPlainText("\n".join(lines))
        self.ok.setEnabled(not same)

    def _restore(self) -> None:
        date = backups.date(self.paths[self.dates.currentRow()])
        restoring = self._restoring(self._chosen())
        self.desk.restore(restoring.gang, f"Restore the backup of {date}", restoring.along)
