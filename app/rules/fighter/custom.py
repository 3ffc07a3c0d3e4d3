"""Fighters and items that are in no list."""

import re

from app.models.base import Refusal, Value
from app.models.fighter import Fighter
from app.models.game import Characteristic
from app.models.gang import Gang
from app.models.item import Item
from app.rules.fighter import characteristics


def roles(gang: Gang) -> list[Fighter]:
    """Each role that the player has made up, as a fresh recruit, so that more can be hired."""
    found: dict[str, Fighter] = {}
    for fighter in gang.fighters:
        if not fighter.role_id and not fighter.promotion:
            earned = [mark.earned_at for mark in fighter.marks if mark.earned_at]
            xp = min([fighter.advanced_to, *(at - 1 for at in earned)])
            recruit = Fighter(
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
            found.setdefault(fighter.role, recruit)
    return list(found.values())


def items(gang: Gang) -> list[Item]:
    """Each item that the player has made up, so that more can be bought."""
    owned = (*gang.stash, *(item for fighter in gang.fighters for item in fighter.items))
    fresh = {"id": "", "attached_to": "", "kept": False}
    return list({item.name: item.but(**fresh) for item in owned if not item.source}.values())


def read_effects(typed: dict[str, str]) -> tuple[dict[str, int], dict[str, Value]]:
    """What an item does to each characteristic: +1 is a step better, and 9" sets it."""
    changes, sets = {}, {}
    for name, text in typed.items():
        text = text.strip().replace("−", "-").replace("–", "-")
        if re.fullmatch(r"[-+]\s*[0-9]{1,3}", text):
            changes[name] = int(text.replace(" ", ""))
        elif text.startswith("+"):
            raise Refusal(
                f"{name}: “{text}” is neither a number of steps, such as +1, nor a value."
            )
        elif text:
            sets[name] = characteristics.typed(text.removeprefix("="))
    return changes, sets


def show_effect(column: Characteristic, steps: int | None, value: Value | None) -> str:
    if value is None:
        return f"{steps:+}" if steps else ""
    shown = column.show(value)
    return f"={shown}" if shown.startswith(("-", "+")) else shown
