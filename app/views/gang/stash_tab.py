"""The Stash tab."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.fighter import Fighter
from app.models.item import Item
from app.rules.fighter import card_content, equipment, totals
from app.rules.gang import trade
from app.views.gang.fighter_actions import FighterActions
from app.views.gang.item_menu import fill_item_menu, sells
from app.views.shop import handling
from app.views.shop.buy import open_buy
from app.views.widgets import builders as w
from app.views.widgets.panels import named
from app.workspace.gang_editor import GangEditor


class StashTab(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self.worth = w.label(kind="muted")
        self.items = w.column(gap=0)
        tools = w.row(w.button("Buy…", lambda: open_buy(self, editor), "filled"), None, self.worth)
        lines = w.column(self.items, None, margins=(0, 0, 8, 0))
        panel = w.frame(w.column(w.scrolled(lines), margins=(14, 6, 6, 6)), "panel")
        self.setLayout(w.column(tools, panel, gap=10))

    def refresh(self) -> None:
        gang = self.editor.gang
        self.worth.setText(f"Worth {totals.stash_value(gang):,} {gang.game.currency}")
        w.clear(self.items)
        for item in (each for each in gang.stash if not each.attached_to):
            for each in equipment.with_attachments(gang.stash, item.id):
                w.fill(self.items, self._line(each), w.frame(kind="rule"))
        for model in gang.stored:
            w.fill(self.items, self._model_line(model), w.frame(kind="rule"))
        if not (gang.stash or gang.stored):
            hint = f"Empty. What waits here does not count toward the {gang.game.words.rating}."
            self.items.addLayout(w.row(w.label(hint, "muted"), margins=(0, 12)))

    def _model_line(self, model: Fighter) -> QWidget:
        actions = FighterActions(self, self.editor, model.id)
        name, about = (
            w.Elided(model.name, "strong"),
            w.Elided(card_content.subtitle(model), "small"),
        )
        name.setFixedWidth(260)
        wake = partial(actions.set_state, "active")
        take_out = named(w.button("Take out", wake, "small"), f"Take out {model.name}")
        sell = named(w.button("Sell…", actions.sell, "small"), f"Sell {model.name}")
        value = w.tip(w.label(f"{totals.cost(model):,}"), totals.explain_cost(model))
        return w.frame(w.row(0, name, about, value, 12, take_out, sell, margins=(0, 6), grow=about))

    def _line(self, item: Item) -> QWidget:
        editor, gang = self.editor, self.editor.gang
        name = w.Elided(item.name, "" if item.attached_to else "strong")
        name.setFixedWidth(240 if item.attached_to else 260)
        profiles = (
            " · ".join(
                f"{key} {value}" for key, value in zip(gang.game.columns, line.values, strict=True)
            )
            for line in card_content.weapon_lines(gang, item)
        )
        about = w.Elided("   |   ".join(profiles) or item.text or item.category, "small")
        hand_out = partial(handling.open_move, self, editor, item.id, stash_only=True)
        sell = partial(handling.open_sell, self, editor, item.id)
        more = partial(fill_item_menu, self, editor, item.id)
        buttons = [named(w.button("Hand out…", hand_out, "small"), f"Hand out {item.name}")]
        if sells(gang):
            buttons.append(named(w.button("Sell…", sell, "small"), f"Sell {item.name}"))
        buttons.append(named(w.menu_button("More", more, "small"), f"{item.name}: more"))
        return w.frame(
            w.row(
                20 if item.attached_to else 0,
                name,
                about,
                w.tip(w.label(f"{item.value:,}"), trade.explain(editor.pack, item)),
                12,
                *buttons,
                margins=(0, 6),
                grow=about,
            )
        )
