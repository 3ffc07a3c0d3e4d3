"""The Cards tab: every card of the gang, side by side and editable."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.rules.fighter import card_content
from app.views.gang.fighter_actions import FighterActions
from app.views.widgets import builders as w
from app.views.widgets.card_view import CardView
from app.workspace.gang_editor import GangEditor

_NARROWEST = 440


class CardsTab(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self._views: dict[tuple[str, str], CardView] = {}
        """By the ids of the fighter and of the card."""
        self._across = 0
        self._grid = QGridLayout()
        self._grid.setSpacing(16)
        hint = f"Each {editor.gang.game.words.fighter} on the Roster tab has its card here."
        self._empty = w.label(hint, "muted")
        self.setLayout(w.column(w.scrolled(w.column(self._empty, self._grid, None))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        gang = self.editor.gang
        contents = {}
        for fighter in gang.roster:
            for card in fighter.cards:
                contents[fighter.id, card.id] = card_content.content_of(gang, fighter, card)
        across = max(1, self.width() // _NARROWEST)
        if list(contents) != list(self._views) or across != self._across:
            self._arrange(list(contents), across)
        for key, content in contents.items():
            self._views[key].show_content(content)
        self._empty.setVisible(not contents)

    def _arrange(self, keys: list[tuple[str, str]], across: int) -> None:
        """Put a view for each card in the grid, and keep those that are there already."""
        for key, view in self._views.items():
            if key in keys:
                self._grid.removeWidget(view)
            else:
                w.drop(self._grid, view)
        self._views = {key: self._views.get(key) or self._new_view(*key) for key in keys}
        self._across = across
        for position, view in enumerate(self._views.values()):
            row, column = divmod(position, across)
            self._grid.addWidget(view, row, column, Qt.AlignmentFlag.AlignTop)
        for column in range(max(across, self._grid.columnCount())):
            self._grid.setColumnStretch(column, 1 if column < across else 0)

    def _new_view(self, fighter_id: str, card_id: str) -> CardView:
        view = CardView(editable=True)
        actions = FighterActions(self, self.editor, fighter_id, card_id)
        view.typed.connect(lambda *typed: actions.typed(*typed))
        view.pressed.connect(lambda *spot: actions.pressed(*spot))
        return view
