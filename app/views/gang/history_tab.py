"""The History tab: every change, newest first, and the way to correct a past result."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableView, QWidget

from app.models.gang import HistoryEntry
from app.rules.procedures.corrections import ENTRY_KEY
from app.views.library.backups import open_backups
from app.views.widgets import builders as w
from app.views.widgets import theme
from app.views.widgets.item_models import ROOT, Index, Role
from app.workspace.gang_editor import GangEditor


class HistoryModel(QAbstractTableModel):
    HEADINGS = ("When", "What", "Rating")

    def __init__(self) -> None:
        super().__init__()
        self.entries: tuple[HistoryEntry, ...] = ()

    def entry(self, row: int) -> HistoryEntry:
        return self.entries[-1 - row]

    def show_entries(self, entries: tuple[HistoryEntry, ...]) -> None:
        if (more := len(entries) - len(self.entries)) > 0:
            self.beginInsertRows(ROOT, 0, more - 1)
            self.entries = entries
            self.endInsertRows()
        elif more < 0:
            self.beginRemoveRows(ROOT, 0, -more - 1)
            self.entries = entries
            self.endRemoveRows()
        self.entries = entries
        if entries:
            self.dataChanged.emit(self.index(0, 0), self.index(len(entries) - 1, 2))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        shown = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.HEADINGS[section] if shown and 0 <= section < len(self.HEADINGS) else None

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        entry, column = self.entry(index.row()), index.column()
        match role:
            case Role.DisplayRole:
                return (entry.at[:16].replace("T", " "), entry.label, f"{entry.rating:,}")[column]
            case Role.FontRole if column == 1 and entry.sequence:
                return theme.font(14, QFont.Weight.DemiBold)
            case Role.ForegroundRole if column == 0:
                return QColor(theme.colours().muted)
        return None


class HistoryTab(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self.model = HistoryModel()
        self.table = QTableView()
        self.table.setModel(self.model)
        self.table.setAccessibleName("History")
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(34)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.resizeSection(0, 140)
        header.resizeSection(2, 70)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.selectionModel().currentRowChanged.connect(self._show_entry)
        self.only_results = w.check("Only battles and sequences", False, lambda _: self.refresh())
        self.title = w.label(kind="heading", wrap=True)
        self.lines = QPlainTextEdit(readOnly=True)
        self.lines.setAccessibleName("What changed")
        self.lines.setPlaceholderText("There is nothing more to tell.")
        self.correct = w.button("Correct a result…", self._correct, "filled")
        self.battle = w.button("Open the battle", self._open_battle)
        buttons = w.row(self.correct, self.battle, None)
        side = w.frame(w.column(self.title, self.lines, buttons, margins=(14, 12)), "panel")
        side.setFixedWidth(460)
        backups = w.button("Backups…", self._open_backups, "small", "Go back to an earlier copy")
        above = w.row(self.only_results, None, backups)
        self.setLayout(w.row(w.column(above, self.table), side, gap=16))

    @property
    def entry(self) -> HistoryEntry | None:
        index = self.table.currentIndex()
        return self.model.entry(index.row()) if index.isValid() else None

    def refresh(self) -> None:
        entries = self.editor.gang.history
        if self.only_results.isChecked():
            entries = tuple(each for each in entries if each.sequence)
        grew = len(entries) != len(self.model.entries)
        self.model.show_entries(entries)
        if grew or self.entry is None:
            self.table.setCurrentIndex(self.model.index(0, 1))
        self._show_entry()

    def _show_entry(self) -> None:
        entry = self.entry
        self.title.setText(entry.label if entry else "Nothing yet")
        corrected = (
            [f"Corrected since: {it.text}" for it in entry.results if it.corrected] if entry else []
        )
        self.lines.setPlainText("\n".join((*corrected, *entry.lines)).strip() if entry else "")
        self.correct.setVisible(bool(entry and entry.results))
        self.battle.setVisible(bool(entry and self.editor.workspace.library.find(entry.battle)))

    def _correct(self) -> None:
        if entry := self.entry:
            self.editor.workspace.start(
                "correct", self.editor.gang_id, answers={ENTRY_KEY: [entry.id]}
            )

    def _open_backups(self) -> None:
        open_backups(self, self.editor.workspace, self.editor.gang)

    def _open_battle(self) -> None:
        if entry := self.entry:
            self.editor.workspace.go(entry.battle)
