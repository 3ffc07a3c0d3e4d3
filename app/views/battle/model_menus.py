"""The menus under the selected model's card. Each is filled as it opens."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QMenu, QWidget

from app.models.battle import Member
from app.rules.battle import casualties, offers, ready_markers, rounds, stat_checks, tracker
from app.rules.engine import attackers
from app.rules.procedures import card_tests
from app.views.battle import model_forms, quick_run
from app.views.widgets import builders as w
from app.workspace.battle_editor import BattleEditor

_KEYS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
"""One for each attacker."""


class ModelMenus:
    def __init__(self, parent: QWidget, table: BattleEditor, member: Callable[[], Member]) -> None:
        self.parent, self.table, self.member = parent, table, member

    def _attackers(self, menu: QMenu, current: str | None, then: Callable[[str], object]) -> None:
        enemies = attackers.attackers_of(self.table.battle, self.member())
        for key, each in zip_longest(_KEYS[: len(enemies)], enemies):
            ticked = each.id == current or None
            entry = w.entry(menu, f"By {each.name}", partial(then, each.id), checked=ticked)
            entry.setText(entry.text() + (f"\t&{key}" if key else ""))
        menu.addSeparator()
        w.entry(menu, "By nobody", partial(then, ""), checked=current == "" or None)

    def out(self, menu: QMenu) -> None:
        member, table = self.member(), self.table
        current = member.out_by if member.place == "out" else None
        self._attackers(menu, current, partial(table.play, tracker.put_out, member.id))
        if member.place in ("out", "fled"):
            w.entry(menu, "Back on the table", partial(table.do, rounds.arrive, member.id))

    def statuses(self, menu: QMenu) -> None:
        member, table = self.member(), self.table
        rules = table.rules

        def set_status(status: str, by: str = "") -> None:
            table.play(tracker.set_status, member.id, status, by)

        w.entry(menu, rules.words.active, partial(set_status, ""), checked=not member.status)
        for key, status in offers.open_to(table.battle, rules, member, rules.statuses).items():
            held, give = member.status == key, partial(set_status, key)
            if status.down:
                current = "".join(member.downed_by[-1:]) if held else None
                self._attackers(menu.addMenu(w.literal(status.name)), current, give)
            else:
                w.entry(menu, status.name, give, checked=held, hint=status.text)
        if rules.flesh_wound:
            menu.addSeparator()
            toughness = stat_checks.toughness(table.gang_of(member), rules, member)
            hurt = partial(table.play, tracker.flesh_wound, member.id, toughness)
            text = f"Take a {rules.flesh_wound.name}"
            if toughness is not None and member.flesh_wounds + 1 >= toughness:
                self._attackers(menu.addMenu(w.literal(f"{text}, its last")), None, hurt)
            else:
                w.entry(menu, text, hurt)

    def conditions(self, menu: QMenu) -> None:
        member, table = self.member(), self.table
        rules, gang = table.rules, table.gang_of(member)
        for key, it in offers.open_to(table.battle, rules, member, rules.conditions).items():
            toggle = partial(table.play, tracker.toggle_condition, member.id, key)
            w.entry(menu, it.name, toggle, checked=key in member.conditions, hint=it.text)
        menu.addSeparator()
        weapons = [name for name, _ in stat_checks.weapons(gang, rules, member)]
        for weapon in dict.fromkeys(weapons if gang or not rules.ammo else ["Weapon"]):
            toggle = partial(table.do, tracker.toggle_ammo, member.id, weapon)
            w.entry(menu, f"Out of ammo: {weapon}", toggle, checked=weapon in member.no_ammo)

    def tests(self, menu: QMenu) -> None:
        member, table = self.member(), self.table
        for key, test in stat_checks.tests(table.gang_of(member), table.rules, member).items():
            take = partial(quick_run.start, self.parent, table, "test", member.id)
            w.entry(menu, str(test), partial(take, {card_tests.TEST_KEY: [key]}))

    def deeds(self, menu: QMenu) -> None:
        """Casualties of tracked models count themselves; these are for all the rest."""
        member, table = self.member(), self.table
        done = casualties.deeds(table.battle, table.rules, member)
        deeds = {key: deed for key, deed in table.rules.deeds.items() if deed.when != "took-part"}
        watching = ready_markers.spectating(table.battle, member)
        for key, deed in deeds.items():
            by_hand = not deed.has_victim or (table.battle.has_guests and not watching)
            text = f"{deed.name}: {done.get(key, 0)}" + (". Add one" if by_hand else "")
            add_one = partial(table.play, tracker.count_deed, member.id, (key,), 1)
            w.entry(menu, text, add_one).setEnabled(by_hand)
        menu.addSeparator()
        for key in filter(member.deeds.get, deeds):
            fewer = partial(table.play, tracker.count_deed, member.id, (key,), -1)
            w.entry(menu, f"{deeds[key].name}: one fewer", fewer)

    def more(self, menu: QMenu) -> None:
        member, table = self.member(), self.table
        battle, rules = table.battle, table.rules
        w.entry(menu, "Correct…", partial(model_forms.correct, self.parent, table, member))
        if ready_markers.terms(battle) and tracker.on_table(member):
            watching = ready_markers.spectating(battle, member)
            change = partial(table.do, ready_markers.set_marker, member.id, given=watching)
            w.entry(menu, "Give a marker" if watching else "Make it a spectator", change)
        if tracker.on_table(member):
            w.entry(menu, "Flees the battle", partial(table.do, tracker.flee, member.id))
        else:
            w.entry(menu, "Onto the table", partial(table.do, rounds.arrive, member.id))
        if rules.captures and member.place == "out" and not member.captured:
            carriers = menu.addMenu("Carried off")
            for each in attackers.attackers_of(battle, member):
                taken = partial(table.play, tracker.capture, member.id, each.id)
                w.entry(carriers, f"By {each.name}", taken)
        if member.fighter and rules.injury_table and table.gang_of(member):
            roll = partial(model_forms.roll_injury, self.parent, table, member)
            entry = w.entry(menu, f"Roll the {table.pack.game.words.injury} now…", roll)
            entry.setEnabled(member.place == "out")
