"""A grid that is typed into, and pasted into, like a spreadsheet. Its last row adds an entry."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QCompleter,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from app.models.base import Refusal, slug
from app.rules.mistakes import Place
from app.rules.packs import editing
from app.rules.packs.merging import Raw
from app.rules.text import counted, plural
from app.views.house_rules import choices
from app.views.house_rules.sheets import EntrySheet
from app.views.widgets import builders as w
from app.views.widgets import theme
from app.views.widgets.item_models import ROOT, Index, Role

_FAULTS_SHOWN = 3


class GridModel(QAbstractTableModel):
    """The cells of a sheet's rows whose names contain `wanted`, and a last row to add one."""

    refused = Signal(str)
    """What was wrong with the last change, or nothing."""
    added = Signal(object)
    """The place of a row that was typed in."""

    def __init__(self, sheet: EntrySheet) -> None:
        super().__init__()
        self.sheet = sheet
        self.editor = sheet.editor
        self.rows: list[Place] = []
        self.wanted = ""
        self._texts: dict[tuple[int, int], str] = {}
        self.refresh()

    def show_sheet(self, sheet: EntrySheet) -> None:
        self.beginResetModel()
        self.sheet = sheet
        self.rows = self._wanted_rows()
        self._texts = {}
        self.endResetModel()

    def _wanted_rows(self) -> list[Place]:
        raw = self.editor.raw
        wanted = slug(self.wanted)
        return [row for row in self.sheet.rows(raw) if wanted in slug(self.sheet.name(raw, row))]

    def refresh(self) -> None:
        """Read the rows again. They come and go at the end, so the cursor stays where it is."""
        rows = self._wanted_rows()
        old_count = len(self.rows)
        self._texts = {}
        if len(rows) > old_count:
            self.beginInsertRows(ROOT, old_count, len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < old_count:
            self.beginRemoveRows(ROOT, len(rows), old_count - 1)
            self.rows = rows
            self.endRemoveRows()
        else:
            self.rows = rows
        self.dataChanged.emit(self.index(0, 0), self.index(len(rows), self.columnCount() - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.sheet.columns[section].heading
        return None

    def place(self, index: Index) -> Place | None:
        """Return the place of a cell's entry. The last row has none."""
        if 0 <= index.row() < len(self.rows):
            return self.rows[index.row()]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if self.place(index):
            takes_typing = bool(self.sheet.columns[index.column()].inside)
        else:
            takes_typing = index.column() == 0
        flags = super().flags(index)
        if takes_typing:
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        row = self.place(index)
        if row is None:
            if role == Role.DisplayRole and index.column() == 0:
                return f"+ New {self.sheet.noun}"
            if role == Role.ForegroundRole:
                return QColor(theme.colours().muted)
            return None
        if role in (Role.DisplayRole, Role.EditRole):
            cell = (index.row(), index.column())
            if cell not in self._texts:
                column = self.sheet.columns[index.column()]
                self._texts[cell] = self.sheet.text(self.editor.raw, row, column)
            return self._texts[cell]
        if role == Role.FontRole and index.column() == 0 and self.editor.is_changed(row):
            font = theme.font(14)
            font.setBold(True)
            return font
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row = self.place(index)
        raw = self.editor.raw
        text = " ".join(str(value).split())
        if text == (self.data(index, Role.EditRole) or ""):
            return False
        column = self.sheet.columns[index.column()]
        try:
            if row is None:
                raw, row = self.sheet.added(raw, text)
                self.save(f"Add {text}", raw)
                self.added.emit(row)
            else:
                name = self.sheet.name(raw, row)
                self.save(f"Edit {name}", self.sheet.with_cell(raw, row, column, text))
        except Refusal as refusal:
            self.refused.emit(f"{column.heading}: {refusal}")
            return False
        return True

    def save(self, label: str, raw: Raw) -> None:
        """Save the changed pack, and pass on the sheet's remarks about the change."""
        self.refused.emit(" ".join(self.sheet.remarks(self.editor.raw, raw)))
        self.editor.save(label, raw)

    def suggestions(self, index: Index) -> list[str]:
        """Return the names that complete what is typed in a cell."""
        raw = self.editor.raw
        row = self.place(index)
        inside = self.sheet.columns[index.column()].inside
        if not inside:
            return list(choices.names(raw, "items").values())
        if row is None or len(inside) > 1:
            return []
        place = (*row, *inside)
        known = choices.choices(self.editor, place, self.editor.shape(place)) or {}
        return list(known.values())


class _CellCompleter(QCompleter):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Left to the open list, Tab would skip the cell's own handling and leave a new row."""
        tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        popup = self.popup()
        field = self.widget()
        if tab and event.type() == QEvent.Type.KeyPress and popup and field and watched is popup:
            popup.hide()
            QApplication.sendEvent(field, event)
            return True
        return super().eventFilter(watched, event)


class _CellDelegate(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, GridModel)
        field = w.line_edit(name="Cell")
        field.setParent(parent)
        field.setStyleSheet("padding: 0 3px; border-radius: 0;")
        completer = _CellCompleter(sorted(model.suggestions(index)), field)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        field.setCompleter(completer)
        field.editingFinished.connect(lambda: self._finish(field))
        return field

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """Enter is left to the field, or it would finish the edit twice."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            field.event(event)
            # And it must not reach the grid, which would open the cell again.
            event.accept()
            return True
        return super().eventFilter(field, event)

    def _finish(self, field: Any) -> None:
        """A button or a shortcut leaves the keyboard in the cell."""
        if field.isVisible() and field.hasFocus():
            self.commitData.emit(field)
            self.closeEditor.emit(field)


class EntryGrid(QTableView):
    """Shows a sheet, with the keys and the clipboard of a spreadsheet."""

    def __init__(self, sheet: EntrySheet, name: str) -> None:
        super().__init__()
        self.cells = GridModel(sheet)
        self.setModel(self.cells)
        self.setItemDelegate(_CellDelegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        self._size_columns()
        self.cells.added.connect(self.select)
        self.clicked.connect(self._start_row)

    def _size_columns(self) -> None:
        header = self.horizontalHeader()
        for position, column in enumerate(self.sheet.columns):
            if column.width:
                header.setSectionResizeMode(position, QHeaderView.ResizeMode.Interactive)
                header.resizeSection(position, column.width)
            else:
                header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)

    def show_sheet(self, sheet: EntrySheet) -> None:
        """Show another sheet, with the cursor in its first cell."""
        self.cells.show_sheet(sheet)
        self._size_columns()
        self.setCurrentIndex(self.cells.index(0, 0))
        self.scrollToTop()

    @property
    def sheet(self) -> EntrySheet:
        return self.cells.sheet

    @property
    def row(self) -> Place | None:
        """The place of the entry that the cursor is on."""
        return self.cells.place(self.currentIndex())

    def select(self, row: Place) -> None:
        if row in self.cells.rows:
            cell = self.cells.index(self.cells.rows.index(row), 0)
            self.selectionModel().setCurrentIndex(
                cell, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )

    def _start_row(self, index: Index) -> None:
        if self.cells.place(index) is None:
            self.add_row()

    def add_row(self) -> None:
        """Open the last row's first cell, for the name of a new entry."""
        index = self.cells.index(len(self.cells.rows), 0)
        self.setFocus()
        self.setCurrentIndex(index)
        self.edit(index)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes along the row and then leaves the grid, which would else hold it for good."""
        end = self.cells.columnCount() - 1 if forward else 0
        self.setTabKeyNavigation(self.currentIndex().column() != end)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.cells.setData(self.currentIndex(), "")
        elif w.is_enter(event) or event.key() == Qt.Key.Key_Space:
            self._open_cell()
        else:
            super().keyPressEvent(event)

    def _open_cell(self) -> None:
        if self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(self.currentIndex())

    def _copy(self) -> None:
        lines: dict[int, list[str]] = {}
        for index in sorted(self.selectedIndexes(), key=lambda cell: (cell.row(), cell.column())):
            lines.setdefault(index.row(), []).append(index.data(Role.EditRole) or "")
        QApplication.clipboard().setText("\n".join(map("\t".join, lines.values())))

    def paste(self, *, rows: bool = False) -> None:
        """Paste the clipboard's cells at the cursor. With `rows` they are whole rows, whichever
        column the cursor is in."""
        cells = self.cells
        before = cells.editor.raw
        cursor = self.currentIndex()
        below = cells.rows[max(0, cursor.row()) :]
        column = 0 if rows else max(0, cursor.column())
        text = QApplication.clipboard().text()
        try:
            if not text.strip():
                raise Refusal("Copy some rows from a spreadsheet first.")
            after, faults = self.sheet.pasted(before, text, below, column)
            faults += self.sheet.remarks(before, after)
            cells.save(f"Paste {plural(self.sheet.noun)}", after)
        except Refusal as refusal:
            faults = [str(refusal)]
        if len(faults) > _FAULTS_SHOWN:
            faults = [*faults[:_FAULTS_SHOWN], f"And {len(faults) - _FAULTS_SHOWN} more."]
        cells.refused.emit(" ".join(faults))
        new_rows = [row for row in cells.rows if editing.get(before, row) is None]
        if new_rows:
            self.select(new_rows[0])

    def remove(self) -> None:
        """Remove the entry of each row that has a selected cell."""
        cells = self.cells
        # From the bottom up, so that no removal moves a row that is still to go.
        positions = sorted({index.row() for index in self.selectedIndexes()}, reverse=True)
        rows = [cells.rows[position] for position in positions if position < len(cells.rows)]
        if not rows:
            return
        raw = cells.editor.raw
        if len(rows) == 1:
            what = self.sheet.name(raw, rows[0])
        else:
            what = counted(len(rows), self.sheet.noun)
        for row in rows:
            raw = self.sheet.without(raw, row)
        cells.editor.change(f"Remove {what}", lambda _: raw)
