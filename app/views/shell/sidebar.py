"""The library, down the left of the window."""

from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from app.rules.campaign import cycles
from app.views import house_rules
from app.views.shell import routes
from app.views.shell.library_actions import LibraryActions
from app.views.widgets import badges, theme
from app.views.widgets import builders as w
from app.views.widgets.item_models import ROOT, Index, Role
from app.workspace.workspace import Workspace


class SidebarEntry(NamedTuple):
    """A campaign, a battle or a gang; with no id, a heading."""

    id: str
    name: str
    about: str = ""
    unfinished: bool = False

    @property
    def height(self) -> int:
        return 42 if self.id else 28


class _Model(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[SidebarEntry] = []

    def show_rows(self, rows: list[SidebarEntry]) -> None:
        if len(rows) > len(self.rows):
            self.beginInsertRows(ROOT, len(self.rows), len(rows) - 1)
            self.rows = self.rows + rows[len(self.rows) :]
            self.endInsertRows()
        elif len(rows) < len(self.rows):
            self.beginRemoveRows(ROOT, len(rows), len(self.rows) - 1)
            self.rows = self.rows[: len(rows)]
            self.endRemoveRows()
        if rows != self.rows:
            self.layoutAboutToBeChanged.emit()
            self.rows = rows
            self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        live = index.isValid() and self.rows[index.row()].id
        return super().flags(index) if live else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == Role.ToolTipRole:
            return w.plain_tip(f"{row.name}\n{row.about}".strip())
        if role == Role.AccessibleDescriptionRole:
            return row.about
        return row.name if role == Role.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, model: _Model, view: QListView) -> None:
        super().__init__(model)
        self.model, self.view = model, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self.model.rows[index.row()].height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, area, colours = self.model.rows[index.row()], QRectF(option.rect), theme.colours()
        painter.save()
        if self.view.selectionModel().isSelected(index):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            focused = self.view.hasFocus() and self.view.currentIndex() == index
            painter.setPen(QColor(colours.muted if focused else colours.raised))
            painter.setBrush(QColor(colours.raised))
            painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        area.adjust(10, 0, -6, 0)
        if row.id:
            painter.setFont(theme.font(14))
            badges.write(painter, area.adjusted(0, 3, 0, -18), row.name, colours.text)
            painter.setFont(theme.font(12))
            ink = colours.accent_text if row.unfinished else colours.muted
            badges.write(painter, area.adjusted(0, 21, 0, -4), row.about, ink)
        else:
            font, text = theme.font(11), row.name.upper()
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1)
            fits = QFontMetricsF(font).horizontalAdvance(text) <= area.width()
            painter.setFont(font if fits else theme.font(11, narrow=True))
            badges.write(painter, area.adjusted(0, 8, 0, 0), text, colours.muted)
        painter.restore()


class _List(QListView):
    def moveCursor(self, move: QListView.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        """The first row is a heading, where Home would go nowhere."""
        if move == QListView.CursorAction.MoveHome:
            return self.model().index(1, 0)
        return super().moveCursor(move, keys)


class Sidebar(QFrame):
    def __init__(self, workspace: Workspace, library_actions: LibraryActions) -> None:
        super().__init__()
        self.workspace = workspace
        w.styled(self, "sidebar").setFixedWidth(196)
        self.model = _Model()
        self.list = _List()
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Painter(self.model, self.list))
        self.list.setAccessibleName("Library")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.clicked.connect(self._open)
        self.list.activated.connect(self._open)
        self.deleted = w.button("", library_actions.show_deleted, "shelf-link")
        dot = w.frame(kind="dot")
        logo = w.row(dot, w.label("Readymark", "heading"), None, gap=6, margins=(10, 0, 0, 6))
        ways = {
            "+ New gang": library_actions.found,
            "+ New campaign": library_actions.new_campaign,
            "+ Import…": library_actions.import_table,
        }
        links = (w.button(text, handler, "shelf-link") for text, handler in ways.items())
        pages = {"House rules": house_rules.PAGE, "Dice and odds": routes.ODDS}
        foot = (
            w.button(text, partial(workspace.go, page), "shelf-link")
            for text, page in pages.items()
        )
        column = w.column(
            logo, self.list, 4, w.frame(kind="rule"), 4, *links, 6, gap=0, margins=(10, 14, 10, 10)
        )
        column.setStretchFactor(self.list, 100)
        column.addStretch(1)
        self.setLayout(w.fill(column, self.deleted, *foot))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A window that has grown shows the top of the list again, if the open row allows."""
        self.list.scrollToTop()
        self.list.scrollTo(self.list.currentIndex())

    def _open(self, index: QModelIndex) -> None:
        if document := self.model.rows[index.row()].id:
            self.workspace.go(document)

    def refresh(self, current: str) -> None:
        library, battles = self.workspace.library, self.workspace.open_battles()
        unsettled = {
            side.gang for it in battles if it.over for side in it.sides if not side.settled
        }
        campaigns = library.campaigns()
        rows = [SidebarEntry("", "Campaigns")] * bool(campaigns)
        rows += [SidebarEntry(it.id, it.name, cycles.where(it)) for it in campaigns]
        rows += [SidebarEntry("", "Battles")] * bool(battles)
        rows += [
            SidebarEntry(it.id, it.name, "Unfinished" if it.over else f"Round {it.round}", it.over)
            for it in battles
        ]
        by_game = sorted(library.gangs(), key=lambda gang: gang.game_name)
        for game, gangs in groupby(by_game, key=lambda gang: gang.game_name):
            rows.append(SidebarEntry("", game))
            for gang in gangs:
                waiting = gang.id in unsettled
                about = f"{'Unfinished' if waiting else gang.list_name} · {gang.rating:,}"
                rows.append(SidebarEntry(gang.id, gang.name, about, waiting))
        self.model.show_rows(rows)
        self.list.setMaximumHeight(sum(row.height for row in rows) + 4)
        self.list.setVisible(bool(rows))
        here = [position for position, row in enumerate(rows) if row.id and row.id == current]
        self._select(self.model.index(here[0]) if here else QModelIndex())
        deleted = len(library.deleted())
        self.deleted.setText(f"Deleted gangs ({deleted})")
        self.deleted.setVisible(deleted > 0)

    def _select(self, index: QModelIndex) -> None:
        """It scrolls only once the list has its new height, or the top would go out of view."""
        if index != self.list.currentIndex():
            self.list.setAutoScroll(False)
            self.list.setCurrentIndex(index)
            self.list.setAutoScroll(True)
            QTimer.singleShot(0, self, lambda: self.list.scrollTo(self.list.currentIndex()))
