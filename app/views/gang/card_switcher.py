"""Choosing among a fighter's cards, and adding, renaming or removing one."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from app.models.base import new_id
from app.models.fighter import Card, Fighter
from app.rules.fighter import equipment
from app.rules.gang import naming
from app.views.gang.fighter_actions import FighterActions
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.button_list import ButtonOffer, OfferList
from app.workspace.gang_editor import GangEditor

_TAB_WIDTH = 90


class CardSwitcher:
    """Keeps a tab in `box` for each of two cards, or a drop-down list for more."""

    def __init__(self, parent: QWidget, editor: GangEditor, on_switch: w.Handler) -> None:
        self.card_id = ""
        """The card in view. Empty for the fighter's first."""
        self._parent = parent
        self._actions = FighterActions(parent, editor, "")
        self._on_switch = on_switch
        self._picker = w.combo((), "Card")
        self._picker.setMinimumWidth(170)
        self._picker.activated.connect(lambda: self._switch(self._picker.currentData()))
        self._tabs = OfferList(w.row(gap=6))
        hint = "Another equipment set for the same model. It is free."
        self._add_button = w.button("+ Card", self._add, hint=hint)
        self.box = w.row(self._picker, self._tabs.box, self._add_button, gap=6)
        self.menu_button = w.menu_button("Card", self._fill_menu, "quiet")

    def show_cards(self, fighter: Fighter) -> None:
        self._actions = FighterActions(self._parent, self._actions.editor, fighter.id)
        current = fighter.card(self.card_id)
        count = len(fighter.cards)
        w.refill(self._picker, ((card.id, card.name) for card in fighter.cards), current.id)
        self._picker.setVisible(count > 2)
        tabbed = fighter.cards if count == 2 else ()
        self._tabs.show_offers(self._tab(card, current) for card in tabbed)
        self._add_button.setVisible(not fighter.unit)
        self.menu_button.setVisible(count > 1)

    def _tab(self, card: Card, current: Card) -> ButtonOffer:
        metrics = self._parent.fontMetrics()
        text = metrics.elidedText(card.name, Qt.TextElideMode.ElideRight, _TAB_WIDTH)
        kind = "filled" if card.id == current.id else "quiet-tab"
        return ButtonOffer(text, partial(self._switch, card.id), kind, hint=card.name)

    def _switch(self, card_id: str) -> None:
        self.card_id = card_id
        self._on_switch()

    def _fill_menu(self, menu: QMenu) -> None:
        w.entry(menu, "Rename this card…", self._rename)
        w.entry(menu, "Remove this card", self._remove)

    def _add(self) -> None:
        fighter = self._actions.fighter

        def add(name: str) -> None:
            card = fighter.card(self.card_id).but(id=new_id(), name=name)
            self.card_id = card.id
            self._actions.put_card(f"add the card {name}", card)

        taken = {card.name for card in fighter.cards}
        proposed = naming.free_numbered("Card", taken, len(fighter.cards) + 1)
        forms.ask_name(self._parent, f"Another card for {fighter.name}", proposed, add)

    def _rename(self) -> None:
        card = self._actions.fighter.card(self.card_id)

        def rename(name: str) -> None:
            self._actions.put_card(f"name a card {name}", card.but(name=name))

        forms.ask_name(self._parent, "Name this card", card.name, rename)

    def _remove(self) -> None:
        card = self._actions.fighter.card(self.card_id)
        label = f"remove the card {card.name}"
        self._actions.change(label, lambda fighter: equipment.without_card(fighter, card.id))
