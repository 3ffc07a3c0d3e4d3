"""A searchable price list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.models.base import slug
from app.views.widgets import builders as w
from app.views.widgets import theme

_KEY = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class CatalogueLine:
    key: str
    cells: tuple[str, ...]
    """Its name, a description, and then figures."""
    words: str = ""
    """What else it can be found by."""
    dim: bool = False


class CatalogueView(QWidget):
    picked = Signal()
    activated = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self._entries: list[CatalogueLine] = []
        self.search = w.line_edit(placeholder=placeholder)
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self._fill(""))
        self.search.installEventFilter(self)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Price list")
        self.tree.setRootIsDecorated(False)
        self.tree.setUniformRowHeights(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.currentItemChanged.connect(lambda: self.picked.emit())
        self.tree.itemDoubleClicked.connect(lambda: self.activated.emit())
        self.setLayout(w.column(self.search, self.tree))

    @property
    def current(self) -> str:
        item: QTreeWidgetItem | None = self.tree.currentItem()
        return str(item.data(0, _KEY)) if item else ""

    def show_entries(
        self, headings: Sequence[str], entries: Iterable[CatalogueLine], current: str = ""
    ) -> None:
        self._entries = list(entries)
        self.tree.setColumnCount(len(headings))
        self.tree.setHeaderLabels(list(headings))
        for column in range(len(headings)):
            fitted = QHeaderView.ResizeMode.ResizeToContents
            self.tree.header().setSectionResizeMode(
                column, fitted if column else QHeaderView.ResizeMode.Stretch
            )
            if column > 1:
                self.tree.headerItem().setTextAlignment(column, _RIGHT)
        scrolled = self.tree.verticalScrollBar().value()
        self._fill(current or self.current)
        if not current:
            self.tree.verticalScrollBar().setValue(scrolled)

    def _fill(self, current: str) -> None:
        typed, colours = slug(self.search.text()), theme.colours()
        found = [
            entry
            for entry in self._entries
            if all(
                word in slug(" ".join((*entry.cells[:2], entry.words))) for word in typed.split("-")
            )
        ]
        if typed:
            found.sort(key=lambda it: (slug(it.cells[0]) != typed, typed not in slug(it.cells[0])))
        self.tree.blockSignals(True)
        self.tree.clear()
        for entry in found:
            item = QTreeWidgetItem(self.tree, list(entry.cells))
            item.setData(0, _KEY, entry.key)
            for column in range(len(entry.cells)):
                if entry.dim or column == 1:
                    item.setForeground(column, QColor(colours.muted))
                if column > 1:
                    item.setTextAlignment(column, _RIGHT)
            if entry.key == current or entry is found[0]:
                self.tree.setCurrentItem(item)
        self.tree.blockSignals(False)
        self.picked.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move through the list while the player is still typing."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.tree, event)
            return True
        return False
