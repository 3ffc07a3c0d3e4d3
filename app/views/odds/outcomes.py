"""The outcomes as a table of figures."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from app.rules.odds.charts import ChartOutcome
from app.views.odds.subject import OddsColumn, OddsSubject
from app.views.widgets import builders as w

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


class OutcomesModel(QAbstractTableModel):
    outcomes: tuple[ChartOutcome, ...] = ()
    columns: tuple[OddsColumn, ...] = ()

    def show(self, subject: OddsSubject) -> None:
        self.beginResetModel()
        self.outcomes, self.columns = subject.chart.outcomes, subject.columns
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.outcomes)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        column = self.columns[index.column()]
        if role in (Role.DisplayRole, Role.ToolTipRole):
            text = column.cell(self.outcomes[index.row()])
            return text if role == Role.DisplayRole else w.plain_tip(text)
        return self._side(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if way != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        if role == Role.DisplayRole:
            return self.columns[section].heading.upper()
        return self._side(section) if role == Role.TextAlignmentRole else None

    def _side(self, section: int) -> Qt.AlignmentFlag:
        is_figure = section > 0 and (
            self.columns[section].width or section == len(self.columns) - 1
        )
        side = Qt.AlignmentFlag.AlignRight if is_figure else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class OutcomesTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.outcomes = OutcomesModel(self)
        self.setModel(self.outcomes)
        self.setAccessibleName("Outcomes")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        self.horizontalHeader().setHighlightSections(False)

    def show_subject(self, subject: OddsSubject) -> None:
        self.outcomes.show(subject)
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        for section, column in enumerate(subject.columns):
            header.setSectionResizeMode(section, mode.Fixed if column.width else mode.Stretch)
            if column.width:
                header.resizeSection(section, column.width)
        self.scrollToTop()

    def point_at(self, position: int) -> None:
        self.selectRow(position)
        self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)
