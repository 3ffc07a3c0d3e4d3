"""The Rampaging Large Animal Table: what its dice do, and how likely that is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from app.models.base import Refusal
from app.models.pack.sequences import Row, Table
from app.models.pack.wildlife import Weapon

AWAY, CHARGE, STAY = "away", "charge", "stay"
REACTIONS = (AWAY, CHARGE, STAY)
FACES = range(1, 7)
MEANS = 'must mean "away", "charge" or "stay", after any wounds: ["2 wounds", "charge"].'


@dataclass(frozen=True)
class Blow:
    wounds: int
    reaction: str


def meaning(row: Row) -> Blow:
    wounds = [int(found[1]) for it in row.means if (found := re.fullmatch(r"(\d\d?) wounds?", it))]
    reactions = [it for it in row.means if it in REACTIONS]
    if len(reactions) != 1 or len(wounds) > 1 or len(wounds) + 1 != len(row.means):
        raise Refusal(f"The row for {row.on} {MEANS}")
    return Blow(sum(wounds), reactions[0])


def needs_no_roll(weapon: Weapon, dice: int) -> bool:
    """Several dice always send it away, so those that cannot wound have nothing to decide."""
    return dice > 1 and not weapon.wounds


def blow(table: Table, weapon: Weapon, faces: Sequence[int]) -> Blow:
    """Ruling: "several hits" counts the dice that are rolled."""
    read = [meaning(table.row(face)) for face in faces]
    wounds = sum(each.wounds for each in read) if weapon.wounds else 0
    return Blow(wounds, read[0].reaction if len(read) == 1 else AWAY)


def startled(table: Table, total: int) -> str:
    """Ruling: a result below 0 counts as 0."""
    return meaning(table.row(max(0, total))).reaction


def kill_chance(table: Table, weapon: Weapon, dice: int, wounds_left: int) -> Fraction:
    each = [blow(table, weapon, [face]).wounds for face in FACES]
    ways = Counter({0: 1})
    for _ in range(dice):
        after = Counter[int]()
        for so_far, count in ways.items():
            for wounds in each:
                after[min(wounds_left, so_far + wounds)] += count
        ways = after
    return Fraction(ways[wounds_left], len(FACES) ** dice)


def charge_chance(table: Table, weapon: Weapon, dice: int, wounds_left: int) -> Fraction:
    if dice != 1:
        return Fraction(0)
    blows = [blow(table, weapon, [face]) for face in FACES]
    return Fraction(sum(it.reaction == CHARGE and it.wounds < wounds_left for it in blows), 6)


def startled_charge_chance(table: Table, modifier: int) -> Fraction:
    return Fraction(sum(startled(table, face + modifier) == CHARGE for face in FACES), 6)
