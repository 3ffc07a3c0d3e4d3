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
_DESCRIPTION = 1
"""The column between the name and the figures."""


@dataclass(frozen=True)
class CatalogueLine:
    """One line of a price list."""

    key: str
    cells: tuple[str, ...]
    """Its name, a description, and then figures."""
    words: str = ""
    """What else it can be found by."""
    dim: bool = False


class CatalogueView(QWidget):
    """A search field over a price list. It signals a pick, and a double click."""

    picked = Signal()
    activated = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self._lines: list[CatalogueLine] = []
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
        """The key of the picked line, or "" if there is none."""
        item: QTreeWidgetItem | None = self.tree.currentItem()
        if item:
            return str(item.data(0, _KEY))
        return ""

    def show_lines(
        self, headings: Sequence[str], lines: Iterable[CatalogueLine], current: str = ""
    ) -> None:
        """Show these lines and pick `current`. Without one, the pick and the scrolling stay."""
        self._lines = list(lines)
        self._show_headings(headings)
        scrolled = self.tree.verticalScrollBar().value()
        self._fill(current or self.current)
        if not current:
            self.tree.verticalScrollBar().setValue(scrolled)

    def _show_headings(self, headings: Sequence[str]) -> None:
        self.tree.setColumnCount(len(headings))
        self.tree.setHeaderLabels(list(headings))
        header = self.tree.header()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in range(1, len(headings)):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
            if column > _DESCRIPTION:
                self.tree.headerItem().setTextAlignment(column, _RIGHT)

    def _matching_lines(self) -> list[CatalogueLine]:
        """Return the lines that have every typed word, those with the typed name first."""
        typed = slug(self.search.text())
        if not typed:
            return self._lines

        def rank(line: CatalogueLine) -> tuple[bool, bool]:
            name = slug(line.cells[0])
            return name != typed, typed not in name

        found = []
        for line in self._lines:
            text = slug(" ".join((*line.cells[:2], line.words)))
            if all(word in text for word in typed.split("-")):
                found.append(line)
        return sorted(found, key=rank)

    def _fill(self, current: str) -> None:
        muted = QColor(theme.colours().muted)
        self.tree.blockSignals(True)
        self.tree.clear()
        for position, line in enumerate(self._matching_lines()):
            item = QTreeWidgetItem(self.tree, list(line.cells))
            item.setData(0, _KEY, line.key)
            for column in range(len(line.cells)):
                if line.dim or column == _DESCRIPTION:
                    item.setForeground(column, muted)
                if column > _DESCRIPTION:
                    item.setTextAlignment(column, _RIGHT)
            if line.key == current or position == 0:
                self.tree.setCurrentItem(item)
        self.tree.blockSignals(False)
        self.picked.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let the arrow keys move through the list while the player is still typing."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            QApplication.sendEvent(self.tree, event)
            return True
        return False
