"""What can be done to one fighter from its card and its menu."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtWidgets import QMenu, QWidget

from app.models.base import MAX_NUMBER, Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.rules.fighter import card_content, characteristics, totals
from app.rules.gang import departures, hiring, recruits
from app.views.gang import portrait
from app.views.gang.reminders import edit_reminder
from app.views.house_rules import for_gangs
from app.views.shop import handling
from app.views.shop.custom_fighter import FighterForm
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.gang_editor import GangEditor


def _whole(text: str, what: str) -> int:
    value = characteristics.typed(text.replace(",", ""))
    if isinstance(value, str):
        raise Refusal(f"{what} must be a whole number, and “{text}” is not.")
    if value < 0:
        raise Refusal(f"{what} cannot be less than 0.")
    if value > MAX_NUMBER:
        raise Refusal(f"{what} cannot be more than {MAX_NUMBER:,}.")
    return value


class FighterActions:
    def __init__(self, parent: QWidget, editor: GangEditor, fighter: str, card: str = "") -> None:
        self.parent, self.editor = parent, editor
        self.id, self.card = fighter, card

    @property
    def fighter(self) -> Fighter:
        return self.editor.gang.fighter(self.id)

    def change(self, label: str, change: Callable[[Fighter], Fighter]) -> None:
        self.editor.change_fighter(self.id, f"{self.fighter.name}: {label}", change)

    def typed(self, kind: str, key: str, text: str) -> None:
        """An emptied figure goes back to what the rules make it."""
        game, card = self.editor.gang.game, self.fighter.card(self.card)
        match kind, bool(text):
            case "name", True:
                self.rename(text)
            case "xp", True:
                self.change(f"{text} XP", lambda it: it.but(xp=_whole(text, "XP")))
            case "cost", True:
                self.change(
                    f"cost {text}",
                    lambda it: totals.override_cost(it, _whole(text, "A cost"), card),
                )
            case "cost", False:
                self.change("cost by the rules", lambda it: it.but(cost_override=None))
            case "stat", True:
                value = characteristics.typed(text)
                self.change(
                    f"{key} {text}", lambda it: characteristics.override(game, it, key, value, card)
                )
            case "stat", False:
                self.change(
                    f"{key} by the rules", lambda it: characteristics.without_override(it, key)
                )

    def pressed(self, kind: str, key: str) -> None:
        if kind == "portrait":
            self.choose_portrait()
        elif kind == "provisional":
            for_gangs.open_provisional(
                self.parent, self.editor.workspace, self.editor.gang, self.fighter
            )
        elif key == self.fighter.leader:
            self.ask_leader()
        elif key in (
            each.name for each in card_content.terms_of_hire(self.editor.gang.game, self.fighter)
        ):
            self.edit_profile()
        elif key == self.fighter.notes:
            self.edit_notes()
        else:
            known = (
                each
                for terms in card_content.reminders(self.editor.gang).values()
                for each in terms
            )
            text = next((each.text for each in known if each.name == key), "")
            edit_reminder(self.parent, self.editor, key, text)

    def rename(self, name: str) -> None:
        label = f"Rename {self.fighter.name} to {name}"
        self.editor.change_fighter(self.id, label, lambda it: it.but(name=name))

    def ask_name(self) -> None:
        forms.ask_name(self.parent, f"Rename {self.fighter.name}", self.fighter.name, self.rename)

    def edit_notes(self) -> None:
        forms.ask_notes(
            self.parent,
            f"Notes on {self.fighter.name}",
            self.fighter.notes,
            lambda notes: self.change("notes", lambda it: it.but(notes=notes)),
        )

    def edit_profile(self) -> None:
        form = FighterForm(self.parent, self.editor.gang, self.editor.pack, self.fighter)
        label = f"Edit {self.fighter.name}"
        form.run(lambda: self.editor.apply(label, lambda gang: gang.with_fighter(form.fighter())))

    def choose_portrait(self) -> None:
        if path := forms.file_to_open(self.parent, "Choose a portrait", portrait.KINDS):
            self.change("portrait", lambda it: it.but(portrait=portrait.portrait_from(path)))

    def resize(self) -> None:
        handling.open_resize(self.parent, self.editor, self.id)

    def ask_leader(self) -> None:
        def lead(name: str) -> None:
            self.change(f"led by {name or 'nobody'}", lambda it: it.but(leader=name))

        title = f"Who leads {self.fighter.name}?"
        forms.ask_text(self.parent, title, "Leader", self.fighter.leader, lead)

    def duplicate(self) -> None:
        gang, pack, fighter = self.editor.gang, self.editor.pack, self.fighter
        name = recruits.fresh_name(gang, pack, fighter, Random())
        label = f"{gang.game.words.hire} {name}, a copy of {fighter.name}"
        if fighter.leader:
            fighter = fighter.but(leader=recruits.leader_name(gang, pack, Random()))
        self.editor.change(label, lambda gang: hiring.duplicate_fighter(gang, fighter, name))

    def delete(self) -> None:
        fighter = self.fighter
        self.editor.change(
            f"Delete {fighter.name}", lambda gang: hiring.delete_fighter(gang, fighter)
        )

    def sell(self) -> None:
        handling.open_sell(self.parent, self.editor, self.id)

    def set_state(self, state: str) -> None:
        notes: list[str] = []

        def change(gang: Gang) -> Gang:
            gang, said = departures.set_state(gang, self.id, state)
            notes.extend(said)
            return gang

        self.editor.change(
            f"{self.fighter.name}: {self.editor.gang.game.state(state).name}", change
        )
        if notes:
            self.editor.workspace.told.emit(" ".join(notes))

    def set_owner(self, owner: Fighter) -> None:
        self.change(f"now with {owner.name}", lambda it: it.but(owner=owner.id))

    def fill_owners(self, menu: QMenu) -> None:
        gang = self.editor.gang
        for each in gang.roster:
            if not recruits.is_pet(gang.game, each):
                checked = each.id == self.fighter.owner
                w.entry(menu, each.name, partial(self.set_owner, each), checked=checked)

    def _fill_disposals(self, menu: QMenu) -> None:
        gang = self.editor.gang
        for key, state in gang.game.states.items():
            if state.stored:
                text = f"Move to the {gang.game.words.stash}"
                w.entry(menu, text, partial(self.set_state, key), hint=state.text)
        if gang.stage == "active":
            w.entry(menu, "Sell…", self.sell)

    def fill_menu(self, menu: QMenu) -> None:
        fighter, game = self.fighter, self.editor.gang.game
        w.entry(menu, "Rename…", self.ask_name)
        if fighter.unit:
            w.entry(menu, "Leader…", self.ask_leader)
        if recruits.has_members(game, fighter):
            w.entry(menu, "Size…", self.resize)
        if fighter.kits > 1:
            w.entry(menu, "Split…", partial(handling.open_split, self.parent, self.editor, self.id))
        w.entry(menu, "Role and profile…", self.edit_profile)
        w.entry(menu, "Notes…", self.edit_notes)
        w.entry(menu, "Portrait…", self.choose_portrait)
        if fighter.portrait:
            bare = partial(self.change, "no portrait", lambda it: it.but(portrait=""))
            w.entry(menu, "Remove the portrait", bare)
        if recruits.is_pet(game, fighter):
            self.fill_owners(menu.addMenu("Owner"))
        menu.addSeparator()
        for key, state in game.states.items():
            if not state.stored:
                chosen = key == fighter.state
                w.entry(
                    menu, state.name, partial(self.set_state, key), checked=chosen, hint=state.text
                )
        menu.addSeparator()
        if recruits.is_property(game, fighter) and fighter in self.editor.gang.roster:
            self._fill_disposals(menu)
        if not fighter.role_id:
            workspace, gang = self.editor.workspace, self.editor.gang
            keep = partial(for_gangs.save_to_pack, self.parent, workspace, gang, fighter)
            w.entry(menu, "Save to a pack…", keep, hint="It joins the list")
        w.entry(
            menu, "Duplicate", self.duplicate, hint=f"{game.words.hire} another just like this one"
        )
        w.entry(
            menu,
            "Delete",
            self.delete,
            hint="Strike out the line. During founding, it is refunded.",
        )
