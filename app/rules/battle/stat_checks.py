"""Characteristics as they stand in a battle, and tests against them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from app.models.battle import Member
from app.models.dice import parse
from app.models.fighter import Fighter, Mark
from app.models.game import Game
from app.models.gang import Gang
from app.models.item import Item
from app.models.pack.battle_rules import BattleRules
from app.rules.fighter import card_content, characteristics


@dataclass(frozen=True)
class StatCheck:
    id: str
    name: str
    dice: str
    target: int
    roll_high: bool
    weapon: str = ""

    @property
    def need(self) -> str:
        return f"{self.target}+" if self.roll_high else f"{self.target} or less"

    def eased(self, modifier: int) -> "StatCheck":
        """A bonus makes a test easier, whichever way it is rolled."""
        target = self.target + (-modifier if self.roll_high else modifier)
        return replace(self, target=target)

    def passes(self, total: int) -> bool:
        return total >= self.target if self.roll_high else total <= self.target

    @property
    def chance(self) -> Fraction:
        odds = parse(self.dice).odds()
        return sum((chance for total, chance in odds.items() if self.passes(total)), Fraction())

    def __str__(self) -> str:
        return f"{self.name}: {self.need} ({float(self.chance):.0%})"


def passing(rules: BattleRules, member: Member) -> list[Mark]:
    """What changes the model's card for now."""
    states = (rules.statuses.get(member.status), *map(rules.conditions.get, member.conditions))
    found = [(state.name, state.changes) for state in states if state and state.changes]
    held = ((rules.tokens.get(token), count) for token, count in member.tokens.items())
    found += [(it.name, it.changes) for it, count in held if it for _ in range(min(count, 99))]
    if rules.flesh_wound and rules.flesh_wound.spares not in member.tags:
        found += [(rules.flesh_wound.name, {rules.flesh_wound.lowers: -1})] * member.flesh_wounds
    return [Mark(id="", kind="injury", name=name, changes=changes) for name, changes in found]


def holder(game: Game, *members: Member) -> Gang | None:
    """Models of no gang are put in one, so that they have cards like any other."""
    lines = tuple(it.own_line.but(id=it.fighter or it.id) for it in members if it.own_line)
    gang = Gang(id="", name="", pack="", list_id="", list_name="", game=game, fighters=lines)
    return gang if lines else None


def line_of(gang: Gang | None, member: Member) -> Fighter | None:
    """The model's roster line. A guest's has none."""
    return gang.find(member.fighter or member.id) if gang else None


def carried(gang: Gang | None, member: Member) -> tuple[Item, ...]:
    """The items on the card that the model was fielded with."""
    fighter = line_of(gang, member)
    return fighter.items_on(fighter.card(member.card)) if fighter else ()


def face(gang: Gang | None, rules: BattleRules, member: Member) -> card_content.CardContent | None:
    fighter = line_of(gang, member)
    if gang is None or fighter is None:
        return None
    return card_content.content_of(gang, fighter, fighter.card(member.card), passing(rules, member))


def toughness(gang: Gang | None, rules: BattleRules, member: Member) -> int | None:
    """What Flesh Wounds wear down, before any of them."""
    fighter = line_of(gang, member)
    if gang is None or fighter is None or rules.flesh_wound is None:
        return None
    card = fighter.card(member.card)
    value = characteristics.read(gang.game, fighter, rules.flesh_wound.lowers, card).value
    return value if isinstance(value, int) else None


def tests(gang: Gang | None, rules: BattleRules, member: Member) -> dict[str, StatCheck]:
    """Every test that the card allows: characteristics by their heading, then ammo."""
    fighter = line_of(gang, member)
    if gang is None or fighter is None:
        return {}
    found, card, marks = {}, fighter.card(member.card), passing(rules, member)
    for key, column in gang.game.characteristics.items():
        value = characteristics.read(gang.game, fighter, key, card, marks).value
        if column.test and isinstance(value, int):
            found[key] = StatCheck(key, column.name, column.test, value, column.better == "low")
    for weapon, needs in weapons(gang, rules, member):
        if needs:
            found[weapon] = StatCheck(weapon, f"Ammo, {weapon}", "D6", needs, True, weapon)
    return found


def weapons(gang: Gang | None, rules: BattleRules, member: Member) -> Iterator[tuple[str, int]]:
    """Each profile that can run out of ammunition, and its ammo roll, or 0 if it has none."""
    if not rules.ammo:
        return
    items = carried(gang, member)
    names = {item.id: item.name for item in items}
    for item in items:
        for mode in item.profiles:
            several = item.attached_to or len(item.profiles) > 1
            name = names.get(item.attached_to, item.name)
            name += f", {mode.name or item.name}" if several else ""
            traits = re.findall(rf"{re.escape(rules.ammo)} \((\d)\+\)", " ".join(mode.traits))
            needs = mode.values.get(rules.ammo, int(traits[0]) if traits else 0)
            if (isinstance(needs, int) and needs) or "Melee" not in mode.traits:
                yield name, needs if isinstance(needs, int) else 0
