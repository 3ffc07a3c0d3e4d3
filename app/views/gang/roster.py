"""The roster as a sortable table."""

from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QRectF,
    QSortFilterProxyModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from app.models.base import slug
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.printing.widths import share
from app.rules.fighter import card_content, experience, totals
from app.rules.gang import advancements, roster
from app.rules.text import listed
from app.views.widgets import badges, theme
from app.views.widgets import builders as w
from app.views.widgets.badges import Badge
from app.views.widgets.item_models import ROOT, Index, Role

NAME, ROLE, COST, XP, STATE, INJURIES = range(6)
_ROW_HEIGHT = 36
_HEADING_HEIGHT = 34
_PADDING = 9
_SHORTEST_NAME = 130
"""In pixels. Other columns are left out before a name is cut to less."""


class RosterRow(NamedTuple):
    id: str
    cells: tuple[str, ...]
    tips: tuple[str, ...]
    order: tuple[Any, ...]
    badges: tuple[Badge, ...]
    gone: bool

    def shows(self, column: int) -> object:
        """All that a cell is painted and sorted by."""
        return self.cells[column], self.order[column], self.gone, column == STATE and self.badges


def _badges(gang: Gang, pack: Pack, fighter: Fighter) -> list[Badge]:
    state = gang.game.state(fighter.state)
    found = (
        []
        if state.fights and state.acts
        else [Badge(roster.state_text(gang, fighter), state.tone, state.text)]
    )
    if state.gone:
        return found
    if experience.due(gang.game, fighter) and gang.stage != "entering":
        found.append(Badge("Can advance", "good", "Take it under the card."))
    if advancements.missed_promotion(gang.game, pack, fighter) and gang.stage != "entering":
        found.append(Badge("Promotion", "good", "It was missed. Take it under the card."))
    if advancements.has_to_pick(gang, pack, fighter):
        found.append(Badge("Skill to pick", "info", "Choose it under the card."))
    elif advancements.fixed_picks(gang, pack, fighter) and gang.stage == "founding":
        found.append(Badge("May pick a skill", "plain", "Choose it under the card, or leave it."))
    return found


def _row(gang: Gang, pack: Pack, fighter: Fighter) -> RosterRow:
    line, marks = roster.line(gang, fighter), _badges(gang, pack, fighter)
    state = ", ".join(badge.text for badge in marks)
    cost = "–" if line.gone else f"{line.cost:,}"
    xp = experience.xp_text(gang.game, fighter)
    coming = f"Next {gang.game.words.advancement} at {line.next_advancement} XP"
    last = line.injuries if gang.game.words.injuries else fighter.leader
    return RosterRow(
        fighter.id,
        (line.name, card_content.role_text(fighter), cost, xp, state, last),
        (
            line.name,
            line.type,
            totals.explain_cost(fighter),
            f"{experience.rank(gang.game, fighter)}\n{coming}".strip() if "/" in xp else "",
            "\n".join(f"{badge.text}: {badge.why}" if badge.why else badge.text for badge in marks),
            last,
        ),
        (slug(line.name), slug(fighter.role), line.cost, fighter.xp, state, last),
        tuple(marks),
        line.gone,
    )


class RowCache:
    """Works out a gang's rows, and keeps each until its fighter or the gang's rules change."""

    def __init__(self) -> None:
        self._pack: Pack | None = None
        self._gang_facts: Gang | None = None
        self._known: dict[str, tuple[Fighter, RosterRow]] = {}

    def rows(self, gang: Gang, pack: Pack) -> list[RosterRow]:
        """Return a row for each fighter that is not in storage."""
        # Most edits change only these, and no row depends on them beyond its own fighter.
        gang_facts = gang.but(fighters=(), stash=(), counters={}, history=())
        if pack is not self._pack or gang_facts != self._gang_facts:
            self._known.clear()
        self._pack = pack
        self._gang_facts = gang_facts
        stored = {fighter.id for fighter in gang.stored}
        listed_fighters = [fighter for fighter in gang.fighters if fighter.id not in stored]
        return [self._row_of(gang, pack, fighter) for fighter in listed_fighters]

    def _row_of(self, gang: Gang, pack: Pack, fighter: Fighter) -> RosterRow:
        known = self._known.get(fighter.id)
        if known and known[0] is fighter:
            return known[1]
        row = _row(gang, pack, fighter)
        self._known[fighter.id] = (fighter, row)
        return row


class RosterModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self._cache = RowCache()
        self.rows: list[RosterRow] = []
        self._headings = ("Name", "Role", "Cost", "XP", "State", "")

    def show_gang(self, gang: Gang, pack: Pack) -> None:
        """Rows come, go and change one by one, so the selection and the scroll stay put."""
        if self._headings[-1] != (last := gang.game.words.injuries or "Leader"):
            self._headings = (*self._headings[:-1], last)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, INJURIES, INJURIES)
        rows = self._cache.rows(gang, pack)
        if rows and not self.rows:
            self.beginInsertRows(ROOT, 0, len(rows) - 1)
            self.rows = list(rows)
            self.endInsertRows()
        later = {row.id for row in rows}
        for position, row in enumerate(rows):
            while position < len(self.rows) and self.rows[position].id not in later:
                self._remove(position)
            later.discard(row.id)
            if position == len(self.rows) or self.rows[position].id != row.id:
                self.beginInsertRows(ROOT, position, position)
                self.rows.insert(position, row)
                self.endInsertRows()
            elif self.rows[position] is not row:
                self._replace(position, row)
        while len(self.rows) > len(rows):
            self._remove(len(rows))

    def _replace(self, position: int, row: RosterRow) -> None:
        old, self.rows[position] = self.rows[position], row
        if changed := [at for at in range(len(row.cells)) if old.shows(at) != row.shows(at)]:
            first, last = (self.index(position, changed[end]) for end in (0, -1))
            self.dataChanged.emit(first, last)

    def _remove(self, position: int) -> None:
        self.beginRemoveRows(ROOT, position, position)
        del self.rows[position]
        self.endRemoveRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self._headings):
            return None
        if role == Role.TextAlignmentRole:
            return _alignment(section)
        return self._headings[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], index.column()
        match role:
            case Role.DisplayRole | Role.AccessibleTextRole:
                return row.cells[column]
            case Role.ToolTipRole:
                return w.plain_tip(row.tips[column])
        return None


def _alignment(column: int) -> Qt.AlignmentFlag:
    across = Qt.AlignmentFlag.AlignRight if column in (COST, XP) else Qt.AlignmentFlag.AlignLeft
    return across | Qt.AlignmentFlag.AlignVCenter


class _Ordered(QSortFilterProxyModel):
    """The dead and the retired stay at the foot, however the table is sorted."""

    def __init__(self, source: RosterModel) -> None:
        super().__init__()
        self.source = source
        self.as_hired = True
        self.setSourceModel(source)
        self.setFilterKeyColumn(-1)
        self.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)

    def row(self, index: Index) -> RosterRow:
        return self.source.rows[self.mapToSource(index).row()]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.as_hired = column < 0
        super().sort(max(0, column), Qt.SortOrder.AscendingOrder if column < 0 else order)
        self.invalidate()

    def lessThan(self, left: Index, right: Index) -> bool:
        first, second = self.source.rows[left.row()], self.source.rows[right.row()]
        if first.gone != second.gone:
            return second.gone == (self.sortOrder() == Qt.SortOrder.AscendingOrder)
        if self.as_hired:
            return left.row() < right.row()
        return bool(first.order[left.column()] < second.order[left.column()])


def _font(bold: bool) -> QFont:
    return theme.font(14, QFont.Weight.DemiBold if bold else QFont.Weight.Normal)


@lru_cache(maxsize=2_000)
def _width(text: str, bold: bool = False) -> int:
    return QFontMetrics(_font(bold)).horizontalAdvance(text)


def _fill(painter: QPainter, area: QRectF, colour: str) -> None:
    """For `fillRect`, PySide would first load Qt's named gradients, and slow the start."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRect(area)


class _RosterCells(QStyledItemDelegate):
    """Painted by hand: the style would ask the model seven questions about each cell."""

    def __init__(self, table: "RosterTable") -> None:
        super().__init__(table)
        self.table, self.ordered = table, table.ordered

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, colours = self.ordered.row(index), index.column(), theme.colours()
        cell = QRectF(option.rect)
        cell.setTop(cell.bottom() - _ROW_HEIGHT)
        selected = self.table.selectionModel().isSelected(index)
        if selected:
            _fill(painter, cell, colours.selected)
        _fill(painter, cell.adjusted(0, _ROW_HEIGHT - 1, 0, 0), colours.line)
        if column == STATE:
            badges.paint(painter, cell.adjusted(8, 0, -2, 0), row.badges)
            return
        muted = (row.gone or column in (ROLE, INJURIES)) and not selected
        painter.setFont(_font(column == NAME and not row.gone))
        cell.adjust(_PADDING, 0, -_PADDING, -1)
        ink = colours.muted if muted else colours.text
        badges.write(painter, cell, row.cells[column], ink, _alignment(column))


class RosterTable(QTableView):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        # To wrap Qt's own viewport, PySide would load every class of widget, and slow the start.
        self.setViewport(QWidget())
        self.source = RosterModel()
        self.ordered = _Ordered(self.source)
        self.empty = self.gone = ""
        self._has_xp = True
        self.setModel(self.ordered)
        self.setItemDelegate(_RosterCells(self))
        self.setAccessibleName("Roster")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentRowChanged.connect(lambda: self.chosen.emit())
        ordered = self.ordered
        for signal in (
            ordered.layoutChanged,
            ordered.dataChanged,
            ordered.rowsInserted,
            ordered.rowsRemoved,
        ):
            signal.connect(self._make_room_for_heading)

    def show_gang(self, gang: Gang, pack: Pack) -> None:
        words, states = gang.game.words, gang.game.states
        self.empty = f"No {words.fighters} yet. Start with + {words.hire}."
        self.gone = "Dead and retired"
        if states and "dead" not in states:
            self.gone = listed(it.name for it in states.values() if it.gone)
        self.source.show_gang(gang, pack)
        self._has_xp = bool(words.advancement)
        self.fit_columns()

    def fit_columns(self) -> None:
        """Each gets what its text needs. If there is too little room, the widest give way."""
        header = self.horizontalHeader()
        wanted = [
            max(self._widest(column) + 4, self._heading_width(column))
            for column in range(header.count())
        ]
        for row in self.source.rows:
            marks = sum(_width(badge.text) + 14 for badge in row.badges)
            wanted[STATE] = max(wanted[STATE], marks + 12)
        shown = self._columns_that_fit(wanted)
        for column in range(header.count()):
            self.setColumnHidden(column, column not in shown)
        widths = share(self.viewport().width(), [wanted[column] for column in shown])
        for column, width in zip(shown, widths, strict=True):
            header.resizeSection(column, int(width))

    def _columns_that_fit(self, wanted: list[int]) -> list[int]:
        """Leave out what is empty, and then what the card also says, until names can be read."""
        shown = [column for column in range(len(wanted)) if column != XP or self._has_xp]
        spare = [INJURIES, ROLE]
        if not any(row.badges for row in self.source.rows):
            spare.insert(0, STATE)
        for column in spare:
            widths = share(self.viewport().width(), [wanted[kept] for kept in shown])
            if widths[NAME] >= min(wanted[NAME], _SHORTEST_NAME):
                break
            shown.remove(column)
        return shown

    def _heading_width(self, column: int) -> int:
        """Qt's own hint is 0 while a column is left out."""
        return self.horizontalHeader().sectionSizeFromContents(column).width()

    def _widest(self, column: int) -> int:
        widths = (_width(row.cells[column], column == NAME) for row in self.source.rows)
        return max(widths, default=0) + 2 * _PADDING

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def _first_gone(self) -> int:
        """They are all at the foot."""
        first = count = self.ordered.rowCount()
        while first and self.ordered.row(self.ordered.index(first - 1, NAME)).gone:
            first -= 1
        return first if first < count else -1

    def _make_room_for_heading(self) -> None:
        first = self._first_gone()
        for row in range(self.ordered.rowCount()):
            self.setRowHeight(row, _ROW_HEIGHT + _HEADING_HEIGHT * (row == first))

    @property
    def fighter(self) -> str:
        index = self.currentIndex()
        return self.ordered.row(index).id if index.isValid() else ""

    def select(self, fighter: str) -> None:
        """That fighter, or else whoever is selected, or else the first."""
        place = next((at for at, row in enumerate(self.source.rows) if row.id == fighter), -1)
        if (wanted := self.ordered.mapFromSource(self.source.index(place, NAME))).isValid():
            self.setCurrentIndex(wanted)
        elif self.ordered.rowCount() and not self.fighter:
            self.setCurrentIndex(self.ordered.index(0, NAME))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(theme.colours().muted))
            if (first := self._first_gone()) >= 0:
                painter.setFont(theme.font(11))
                painter.drawText(9, self.rowViewportPosition(first) + 27, self.gone.upper())
            elif not self.ordered.rowCount():
                text = "Nobody matches." if self.source.rows else self.empty
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)
