"""Fighters and items that are in no list."""

import re

from app.models.base import Refusal, Value
from app.models.fighter import Fighter
from app.models.game import Characteristic
from app.models.gang import Gang
from app.models.item import Item
from app.rules.fighter import characteristics


def roles(gang: Gang) -> list[Fighter]:
    """Return each role that the player has made up, as a fresh recruit, so more can be hired."""
    recruits: dict[str, Fighter] = {}
    for fighter in gang.fighters:
        if not fighter.role_id and not fighter.promotion:
            recruits.setdefault(fighter.role, _as_recruit(fighter))
    return list(recruits.values())


def _as_recruit(fighter: Fighter) -> Fighter:
    """Return a nameless fighter of the same role, with nothing bought, earned or suffered."""
    before_advancements = [mark.earned_at - 1 for mark in fighter.marks if mark.earned_at]
    xp = min([fighter.advanced_to, *before_advancements])
    return Fighter(
        id="",
        name="",
        role=fighter.role,
        type=fighter.type,
        subtypes=fighter.subtypes,
        count=fighter.count if fighter.unit else 1,
        unit=fighter.unit,
        upkeep=fighter.upkeep,
        rating=fighter.rating,
        profile=fighter.profile,
        slots=fighter.slots,
        base_cost=fighter.base_cost,
        xp=xp,
        advanced_to=xp,
        gains_xp=fighter.gains_xp,
        primary=fighter.primary,
        secondary=fighter.secondary,
        owner=fighter.owner,
    )


def items(gang: Gang) -> list[Item]:
    """Return each item that the player has made up, so that more can be bought."""
    carried = (item for fighter in gang.fighters for item in fighter.items)
    by_name = {}
    for item in (*gang.stash, *carried):
        if not item.source:
            by_name[item.name] = item.but(id="", attached_to="", kept=False)
    return list(by_name.values())


def read_effects(typed: dict[str, str]) -> tuple[dict[str, int], dict[str, Value]]:
    """Return what an item changes and what it sets: +1 is a step better, and 9" is a value."""
    changes = {}
    sets = {}
    for name, text in typed.items():
        text = text.strip().replace("−", "-").replace("–", "-")
        if re.fullmatch(r"[-+]\s*[0-9]{1,3}", text):
            changes[name] = int(text.replace(" ", ""))
        elif text.startswith("+"):
            raise Refusal(
                f"{name}: “{text}” is neither a number of steps, such as +1, nor a value."
            )
        elif text:
            sets[name] = characteristics.parse_value(text.removeprefix("="))
    return changes, sets


def show_effect(column: Characteristic, steps: int | None, value: Value | None) -> str:
    """Return an item's effect on a characteristic as the text that `read_effects` reads."""
    if value is None:
        return f"{steps:+}" if steps else ""
    shown = column.show(value)
    if shown.startswith(("-", "+")):
        return f"={shown}"
    return shown
