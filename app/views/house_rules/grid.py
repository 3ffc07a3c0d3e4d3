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
from app.rules.packs import editing, schema
from app.rules.packs.merging import Raw
from app.rules.text import counted, plural
from app.views.house_rules import choices
from app.views.house_rules.sheets import EntrySheet
from app.views.widgets import builders as w
from app.views.widgets import theme
from app.views.widgets.item_models import ROOT, Index, Role


class GridModel(QAbstractTableModel):
    refused = Signal(str)
    added = Signal(object)

    def __init__(self, sheet: EntrySheet) -> None:
        super().__init__()
        self.sheet, self.shop = sheet, sheet.shop
        self.rows: list[Place] = []
        self.wanted = ""
        self._texts: dict[tuple[int, int], str] = {}
        self.refresh()

    def refresh(self) -> None:
        raw, sheet, old = self.shop.raw, self.sheet, len(self.rows)
        rows = [it for it in sheet.rows(raw) if slug(self.wanted) in slug(sheet.name(raw, it))]
        self._texts = {}
        if len(rows) > old:
            self.beginInsertRows(ROOT, old, len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < old:
            self.beginRemoveRows(ROOT, len(rows), old - 1)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows
        self.dataChanged.emit(self.index(0, 0), self.index(len(rows), self.columnCount() - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        named = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.sheet.columns[section].heading if named else None

    def place(self, index: Index) -> Place | None:
        return self.rows[index.row()] if 0 <= index.row() < len(self.rows) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        inside = self.sheet.columns[index.column()].inside
        takes_typing = inside if self.place(index) else index.column() == 0
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if takes_typing else flags

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        row, cell = self.place(index), (index.row(), index.column())
        if row is None:
            if role == Role.DisplayRole and index.column() == 0:
                return f"+ New {self.sheet.noun}"
            return QColor(theme.colours().muted) if role == Role.ForegroundRole else None
        if role in (Role.DisplayRole, Role.EditRole):
            if cell not in self._texts:
                column = self.sheet.columns[index.column()]
                self._texts[cell] = self.sheet.text(self.shop.raw, row, column)
            return self._texts[cell]
        if role == Role.FontRole and index.column() == 0 and self.shop.is_changed(row):
            font = theme.font(14)
            font.setBold(True)
            return font
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, raw, text = self.place(index), self.shop.raw, " ".join(str(value).split())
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
        self.refused.emit(" ".join(self.sheet.remarks(self.shop.raw, raw)))
        self.shop.save(label, raw)

    def suggestions(self, index: Index) -> list[str]:
        raw, row = self.shop.raw, self.place(index)
        inside = self.sheet.columns[index.column()].inside
        if not inside:
            return list(choices.names(raw, "items").values())
        if row is None or len(inside) > 1:
            return []
        place = (*row, *inside)
        return list((choices.choices(raw, place, schema.at(raw, place)) or {}).values())


class _Suggestions(QCompleter):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Left to the open list, Tab would skip the cell's own handling and leave a new row."""
        tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        popup, field = self.popup(), self.widget()
        if tab and event.type() == QEvent.Type.KeyPress and popup and field and watched is popup:
            popup.hide()
            QApplication.sendEvent(field, event)
            return True
        return super().eventFilter(watched, event)


class _GridCells(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field, model = w.line_edit(name="Cell"), index.model()
        assert isinstance(model, GridModel)
        field.setParent(parent)
        field.setStyleSheet("padding: 0 3px; border-radius: 0;")
        completer = _Suggestions(sorted(model.suggestions(index)), field)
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
    def __init__(self, sheet: EntrySheet, name: str) -> None:
        super().__init__()
        self.sheet, self.cells = sheet, GridModel(sheet)
        self.setModel(self.cells)
        self.setItemDelegate(_GridCells(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        for position, column in enumerate(sheet.columns):
            if column.width:
                header.resizeSection(position, column.width)
            else:
                header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
        self.cells.added.connect(self.select)
        self.clicked.connect(self._start_row)

    @property
    def row(self) -> Place | None:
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
        self.setFocus()
        self.setCurrentIndex(index := self.cells.index(len(self.cells.rows), 0))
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
        for index in sorted(self.selectedIndexes(), key=lambda it: (it.row(), it.column())):
            lines.setdefault(index.row(), []).append(index.data(Role.EditRole) or "")
        QApplication.clipboard().setText("\n".join(map("\t".join, lines.values())))

    def paste(self, *, rows: bool = False) -> None:
        """With `rows`, they are whole rows, wherever the cursor is."""
        cells, here, text = self.cells, self.currentIndex(), QApplication.clipboard().text()
        raw, start = cells.shop.raw, cells.rows[max(0, here.row()) :]
        column = 0 if rows else max(0, here.column())
        try:
            if not text.strip():
                raise Refusal("Copy some rows from a spreadsheet first.")
            wanted, faults = self.sheet.pasted(raw, text, start, column)
            faults += self.sheet.remarks(raw, wanted)
            cells.save(f"Paste {plural(self.sheet.noun)}", wanted)
        except Refusal as refusal:
            faults = [str(refusal)]
        more = [f"And {len(faults) - 3} more."] if len(faults) > 3 else []
        cells.refused.emit(" ".join([*faults[:3], *more]))
        new = [it for it in cells.rows if editing.get(raw, it) is None]
        if new:
            self.select(new[0])

    def remove(self) -> None:
        chosen = sorted({index.row() for index in self.selectedIndexes()}, reverse=True)
        rows = [self.cells.rows[each] for each in chosen if each < len(self.cells.rows)]
        raw = self.cells.shop.raw
        if rows:
            what = self.sheet.name(raw, rows[0])
            what = counted(len(rows), self.sheet.noun) if len(rows) > 1 else what
            for row in rows:
                raw = self.sheet.without(raw, row)
            self.cells.shop.change(f"Remove {what}", lambda _: raw)
