"""The selected fighter: its cards, what it owns, and what it has learnt and suffered."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from app.models.base import new_id
from app.models.fighter import WHOLE_KIT, Card, Fighter, Mark, Skill
from app.models.item import Item
from app.models.pack.pack import RankUp
from app.rules.fighter import card_content, characteristics, equipment, experience, profile_changes
from app.rules.gang import advancements, hiring, naming, recruits, trade
from app.rules.text import counted
from app.views.gang.buttons import more_button, remove_button
from app.views.gang.item_menu import fill_item_menu
from app.views.gang.progression_forms import ProgressionForms
from app.views.shop.buy import open_buy
from app.views.shop.handling import open_move
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.card_view import CardView
from app.views.widgets.panels import named
from app.workspace.gang_editor import GangEditor

if TYPE_CHECKING:
    from app.views.gang.progression_forms import ProgressionForms


def _add_line(box: QBoxLayout, before: tuple[w.Part, ...], text: str, *after: QWidget) -> None:
    name = w.Elided(text)
    line = w.row(*before, name, *after, gap=4, margins=(0, 1), grow=name)
    w.fill(box, w.frame(kind="rule"), w.frame(line))


class FighterPanel(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self.fighter_id = ""
        self.card_id = ""
        self._shown: object = None
        self.sets = w.row(gap=6)
        self.card = CardView(editable=True)
        self.card.typed.connect(lambda *typed: self.growth.typed(*typed))
        self.card.pressed.connect(lambda *spot: self.growth.pressed(*spot))
        self.due, self.owns, self.has = w.column(gap=6), w.column(gap=0), w.column(gap=0)
        self.slots = w.label(kind="small")
        self.owns_heading = w.Elided(kind="caption")
        self.shop = w.button("Buy…", self.buy, "small")
        self.from_stash = w.button("From Stash…", self._from_stash, "small")
        self.advance = w.menu_button(
            "Advance", lambda menu: self.growth.fill_advances(menu), "small"
        )
        self.injure = w.menu_button("Injury", lambda menu: self.growth.fill_injuries(menu), "small")
        self.members = w.button("", lambda: self.growth.resize())
        skill = editor.gang.game.words.skills.removesuffix("s")
        buttons = w.row(
            self.shop,
            self.from_stash,
            w.menu_button(skill, lambda menu: self.growth.fill_skills(menu), "small"),
            self.advance,
            self.injure,
            None,
            gap=6,
        )
        self.card_menu = w.menu_button("Card", self._fill_card_menu, "quiet")
        heading = w.row(self.owns_heading, self.slots, self.card_menu, grow=self.owns_heading)
        below = w.column(heading, self.owns, self.has, None, gap=6, margins=(12, 10))
        details = w.frame(below, "panel")
        self.body = w.scrolled(w.column(self.card, self.due, details, gap=10, grow=details))
        more = w.menu_button("More", lambda menu: self.growth.fill_menu(menu))
        top = w.row(self.members, self.sets, None, more)
        self.setLayout(w.column(top, self.body, buttons, gap=10))

    def actions_for(self, fighter_id: str, card_id: str = "") -> "ProgressionForms":

        return ProgressionForms(self, self.editor, fighter_id, card_id)

    @property
    def growth(self) -> "ProgressionForms":
        return self.actions_for(self.fighter_id, self.card_id)

    def show_fighter(self, fighter_id: str, card_id: str = "") -> None:
        if fighter_id != self.fighter_id:
            self.card.finish_editing()
            self.card_id = ""
            self.body.verticalScrollBar().setValue(0)
        self.fighter_id, self.card_id = fighter_id, card_id or self.card_id
        gang, pack = self.editor.gang, self.editor.pack
        fighter = gang.find(fighter_id)
        self.setVisible(fighter is not None)
        if fighter is None:
            return
        card = fighter.card(self.card_id)
        self.card.show_face(card_content.content_of(gang, fighter, card))
        self.from_stash.setText(w.literal(f"From {gang.game.words.stash}…"))
        role = hiring.role_of(gang, pack, fighter)
        bare = role is not None and role.equipment == ()
        w.tip(self.shop, f"{fighter.name} uses no equipment." * bare).setEnabled(not bare)
        self.from_stash.setEnabled(bool(gang.stash) and not bare)
        self.advance.setEnabled(fighter.gains_xp)
        self.advance.setVisible(bool(gang.game.words.advancement))
        self.injure.setVisible(bool(gang.game.words.injury))
        self.members.setVisible(recruits.has_members(gang.game, fighter))
        self.members.setText(f"{counted(fighter.count, 'figure' if fighter.unit else 'model')}…")
        limit, used = equipment.slot_limit(gang.game, fighter), equipment.slots_used(fighter, card)
        self.slots.setText("" if limit is None else f"{used} of {counted(limit, 'weapon slot')}")
        entering = gang.stage == "entering"
        due = (
            hiring.starting_skills_due(gang, pack, fighter),
            advancements.fixed_picks(gang, pack, fighter),
            hiring.specialism_due(pack, fighter),
            "" if entering else self._advances_due(fighter),
            None if entering else advancements.missed_promotion(gang.game, pack, fighter),
        )
        pets = [each for each in gang.roster if each.owner == fighter.id]
        owned = (fighter.items, fighter.cards, fighter.skills, fighter.marks, fighter.profile, pets)
        shown = (fighter.id, owned, card, due, id(pack))
        if shown != self._shown:
            self._shown = shown
            self._show_sets(fighter, card)
            self._show_due(*due)
            self._show_items(fighter, card, pets)
            self._show_marks(fighter, card)

    def _advances_due(self, fighter: Fighter) -> str:
        game = self.editor.gang.game
        if not (due := experience.due(game, fighter)):
            return ""
        if advancements.spends_xp(game):
            return f"{fighter.xp} XP to spend"
        return f"{counted(len(due), game.words.advancement)} to take"

    def _show_sets(self, fighter: Fighter, card: Card) -> None:
        w.clear(self.sets)
        self.card_menu.setVisible(len(fighter.cards) > 1)
        if len(fighter.cards) > 2:
            picker = w.combo(((it.id, it.name) for it in fighter.cards), "Card", card.id)
            picker.setMinimumWidth(170)
            picker.activated.connect(lambda: self.show_fighter(fighter.id, picker.currentData()))
            self.sets.addWidget(picker)
        for each in fighter.cards if len(fighter.cards) == 2 else ():
            name = self.fontMetrics().elidedText(each.name, Qt.TextElideMode.ElideRight, 90)
            tab = w.button(name, partial(self.show_fighter, fighter.id, each.id), hint=each.name)
            self.sets.addWidget(w.styled(tab, "filled" if each.id == card.id else "quiet-tab"))
        hint = "Another equipment set for the same model. It is free."
        if not fighter.unit:
            self.sets.addWidget(w.button("+ Card", self._add_card, hint=hint))

    def _show_due(
        self,
        skills: int,
        fixed: dict[str, bool],
        specialism: bool,
        advances: str,
        missed: RankUp | None,
    ) -> None:
        w.clear(self.due)
        for needed, text, fill in (
            (
                skills,
                "Choose a starting skill",
                lambda menu: self.growth.fill_starting_skills(menu),
            ),
            (specialism, "Choose a specialism", lambda menu: self.growth.fill_specialisms(menu)),
            (advances, advances, lambda menu: self.growth.fill_advances(menu)),
        ):
            if needed:
                self.due.addWidget(w.menu_button(text, fill, "filled"))
        for key, must in fixed.items():
            text = f"Choose a {self.editor.pack.skill_sets[key].name} skill"
            picks = partial(self._fill_fixed_skills, key)
            self.due.addWidget(
                w.menu_button(text if must else f"{text}, if you wish", picks, "filled" * must)
            )
        if missed:
            said = w.label(f"Missed at {missed.at} XP: {missed.name}.", wrap=True)
            promote = w.button("Promote now", lambda: self.growth.promote(missed), "small")
            line = w.row(w.badge("!", "warning"), said, promote, margins=(12, 6), grow=said)
            self.due.addWidget(w.frame(line, "panel"))

    def _show_items(self, fighter: Fighter, card: Card, pets: list[Fighter]) -> None:
        w.clear(self.owns)
        several = len(fighter.cards) > 1 or bool(card.leaves_out)
        self.owns_heading.setText("OWNS · TICKED ITEMS ARE ON THIS CARD" if several else "OWNS")
        shown = fighter.items_on(card)
        # With nothing left out, this lacks only what another item has replaced.
        owned = fighter.items_on(WHOLE_KIT)
        loose = [item for item in owned if all(item.attached_to != it.id for it in owned)]
        for item in (each for it in loose for each in equipment.with_attachments(owned, it.id)):
            ticks = [self._tick_box(item, card, item in shown)] if several else []
            for tick in ticks:
                tick.setEnabled(item.attached_to not in card.leaves_out)
            fill = partial(self._fill_item_menu, item.id)
            more = more_button(item.name, f"Move, sell, edit or remove {item.name}", fill, self)
            name = item.name + ("*" if item.slots > 1 else "")
            value = w.tip(
                w.label(f"{item.value:,}", "muted"), trade.explain(self.editor.pack, item)
            )
            _add_line(self.owns, (0 if item in loose else 18, *ticks), name, value, more)
        for pet in pets:
            ticks = [self._tick_box(pet, card, pet.id not in card.leaves_out)] if several else []
            fill = partial(self._fill_pet_menu, pet.id)
            more = more_button(pet.name, f"Sell, store or edit {pet.name}", fill, self)
            _add_line(self.owns, (0, *ticks), pet.name, w.label(pet.role, "small"), more)
        if not (fighter.items or pets):
            self.owns.addWidget(w.label("Nothing yet.", "muted"))

    def _tick_box(self, thing: Item | Fighter, card: Card, shown: bool) -> QWidget:
        tick = w.check("", shown, partial(self._tick, thing, card))
        return named(tick, f"{thing.name} is on this card")

    def _overridden(self, fighter: Fighter, card: Card, mark: Mark) -> str:
        game = self.editor.gang.game
        return ", ".join(
            f"{name} {column.show(characteristics.read(game, fighter, name, card).value)}"
            for name, column in game.characteristics.items()
            if name in (*mark.changes, *mark.sets)
        )

    def _show_marks(self, fighter: Fighter, card: Card) -> None:
        w.clear(self.has)
        words = self.editor.gang.game.words
        kinds = {"advancement": words.advancement, "injury": words.injury, "override": "Override"}
        origins = {"fixed": "Fixed skill", "spell": words.spell or "Spell"}
        things: list[tuple[Skill | Mark, str, str]] = [
            (skill, skill.name, origins.get(skill.origin, words.skills.removesuffix("s")))
            for skill in fighter.skills
            if not skill.mark
        ]
        for mark in fighter.marks:
            name = self._overridden(fighter, card, mark) if mark.kind == "override" else mark.name
            things.append(
                (mark, name, kinds[mark.kind] + (f", {mark.cost:+}" if mark.cost else ""))
            )
        for thing, text, kind in things:
            remove = remove_button(text, partial(self._remove, thing, text))
            _add_line(self.has, (), text, w.label(kind, "small"), remove)

    def _remove(self, thing: Skill | Mark, name: str) -> None:
        game = self.editor.gang.game
        self.growth.change(
            f"remove {name}",
            lambda it: (
                hiring.forget(it, thing)
                if isinstance(thing, Skill)
                else profile_changes.remove(game, it, thing.id)
            ),
        )

    def _tick(self, item: Item | Fighter, card: Card, shown: bool) -> None:
        label = f"{item.name} {'on' if shown else 'off'} {card.name}"
        ticked = equipment.show(card, item.id, shown=shown)
        self.growth.change(label, lambda it: equipment.with_card(it, ticked))

    def _fill_fixed_skills(self, skill_set: str, menu: QMenu) -> None:
        self.growth.fill_fixed_skills(menu, skill_set)

    def _fill_pet_menu(self, pet: str, menu: QMenu) -> None:
        self.actions_for(pet).fill_menu(menu)

    def _fill_item_menu(self, item: str, menu: QMenu) -> None:

        fill_item_menu(self, self.editor, item, menu)

    def _fill_card_menu(self, menu: QMenu) -> None:
        w.entry(menu, "Rename this card…", self._rename_card)
        w.entry(menu, "Remove this card", self._remove_card)

    def _add_card(self) -> None:
        fighter = self.growth.fighter

        def add(name: str) -> None:
            card = fighter.card(self.card_id).but(id=new_id(), name=name)
            self.card_id = card.id
            self.growth.change(f"add the card {name}", lambda it: equipment.with_card(it, card))

        taken = {card.name for card in fighter.cards}
        proposed = naming.free_numbered("Card", taken, len(fighter.cards) + 1)
        forms.ask_name(self, f"Another card for {fighter.name}", proposed, add)

    def _rename_card(self) -> None:
        card = self.growth.fighter.card(self.card_id)

        def rename(name: str) -> None:
            named = card.but(name=name)
            self.growth.change(f"name a card {name}", lambda it: equipment.with_card(it, named))

        forms.ask_name(self, "Name this card", card.name, rename)

    def _remove_card(self) -> None:
        card = self.growth.fighter.card(self.card_id)
        label = f"remove the card {card.name}"
        self.growth.change(label, lambda it: equipment.without_card(it, card.id))

    def buy(self) -> None:

        fighter = self.editor.gang.find(self.fighter_id)
        several = fighter is not None and len(fighter.cards) > 1
        card = fighter.card(self.card_id).id if fighter and several else ""
        open_buy(self, self.editor, self.fighter_id, card)

    def _from_stash(self) -> None:

        open_move(self, self.editor, fighter=self.fighter_id, stash_only=True)
