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
        self.cards: dict[tuple[str, str], CardView] = {}
        self._across = 0
        self.grid = QGridLayout()
        self.grid.setSpacing(16)
        hint = f"Each {editor.gang.game.words.fighter} on the Roster tab has its card here."
        self.empty = w.label(hint, "muted")
        self.setLayout(w.column(w.scrolled(w.column(self.empty, self.grid, None))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        gang = self.editor.gang
        wanted = {(it.id, card.id): (it, card) for it in gang.roster for card in it.cards}
        across = max(1, self.width() // _NARROWEST)
        if list(wanted) != list(self.cards) or across != self._across:
            self._across = across
            w.clear(self.grid)
            self.cards = {key: self._card(*key) for key in wanted}
            for position, view in enumerate(self.cards.values()):
                self.grid.addWidget(view, *divmod(position, across), Qt.AlignmentFlag.AlignTop)
            for column in range(max(across, self.grid.columnCount())):
                self.grid.setColumnStretch(column, column < across)
        for key, (fighter, card) in wanted.items():
            self.cards[key].show_face(card_content.content_of(gang, fighter, card))
        self.empty.setVisible(not wanted)

    def _card(self, fighter: str, card: str) -> CardView:
        view, actions = CardView(editable=True), FighterActions(self, self.editor, fighter, card)
        view.typed.connect(lambda *typed: actions.typed(*typed))
        view.pressed.connect(lambda *spot: actions.pressed(*spot))
        return view
