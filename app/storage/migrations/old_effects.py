"""Rewriting the retired words of effects, wherever they are stored: `if` as a group, and `bonus`.

Whatever has the wrong shape is left as it is, for checking to tell of.
"""

import re
from typing import Any

from app.storage.migrations import old_procedures

_CONDITION_KEYS = {"is", "number", "at_least", "at_most", "replace"}
_BOUND = re.compile(r"(.+?) (>=|<=|>) (-?\d+)")
_DEFAULTS = {
    **dict.fromkeys(("text", "per", "when", "tag", "list", "points"), ""),
    **dict.fromkeys(("optional", "stolen", "carried", "provisional"), False),
    **{key: [] for key in ("who", "do", "reroll", "gear", "pass", "fail", "bonus")},
    "amount": "1",
    "times": "1",
    "needs": 4,
    "common": 0,
    "with": {},
}


def without_defaults(value: Any) -> Any:
    """Return saved data with only the keys that each effect uses. A battle wrote out them all."""
    if isinstance(value, list):
        return [without_defaults(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    group = {key: without_defaults(inner) for key, inner in value.items()}
    if group.keys() >= {"gain", "add_item", "call"}:
        return {
            key: inner for key, inner in group.items() if inner not in (None, _DEFAULTS.get(key))
        }
    if group.keys() >= {"pay", "if"} or group.keys() >= {"at_least", "at_most"}:
        return {key: inner for key, inner in group.items() if inner is not None}
    return group


def rewritten(value: Any) -> Any:
    """Return data of any shape, with each effect in it in today's words."""
    if isinstance(value, list):
        return [rewritten(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    group = {key: rewritten(inner) for key, inner in value.items()}
    if is_old_condition(group.get("if")):
        group["if"] = as_tags(group["if"])
    if isinstance(group.get("per"), str) and group["per"].startswith("fighters."):
        group["per"] = _number(group["per"])
    if group.get("per") == "":
        del group["per"]
    # A section may have entries with these ids, and an entry is a group.
    is_an_effect = not isinstance(group.get("test", group.get("shop", {})), dict)
    if "bonus" in group and is_an_effect:
        _add_bonus_to_the_dice(group)
    return old_procedures.replaced(group)


def as_list(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


def is_old_condition(condition: Any) -> bool:
    return isinstance(condition, dict) and condition.keys() <= _CONDITION_KEYS


def as_tags(condition: dict[str, Any]) -> Any:
    """Return `{ is = "won", number = "rating", at_least = 5 }` as `["won", "rating >= 5"]`."""
    if not condition.get("number") and condition.keys() & {"at_least", "at_most"}:
        return condition
    tags = list(as_list(condition.get("is", [])))
    if condition.get("number"):
        number = _number(str(condition["number"]))
        signs = {"at_least": ">=", "at_most": "<="}
        bounds = [
            f"{number} {sign} {condition[key]}" for key, sign in signs.items() if key in condition
        ]
        tags += bounds or [f"{number} > 0"]
    return tags


def as_old_condition(tags: Any) -> dict[str, Any]:
    """Return the group that `as_tags` made these from, so that a patch can change one key of it."""
    condition: dict[str, Any] = {"is": []}
    for tag in as_list(tags):
        bound = _BOUND.fullmatch(str(tag))
        if bound is None or (bound[2], bound[3] != "0") == (">", True):
            condition["is"].append(tag)
            continue
        condition["number"] = bound[1]
        if bound[2] != ">":
            condition["at_least" if bound[2] == ">=" else "at_most"] = int(bound[3])
    return condition


def _number(name: str) -> str:
    """Put in brackets a count whose tag has several words."""
    return re.sub(r"^fighters\.([^/+*()]* [^/+*()]*)(?<! \d)(?=/\d+$|$)", _bracketed, name)


def _bracketed(count: re.Match[str]) -> str:
    is_a_formula = re.search(" [-x] ", count[1])
    return count[0] if is_a_formula else f"fighters({count[1]})"


def _add_bonus_to_the_dice(effect: dict[str, Any]) -> None:
    bonuses = as_list(effect.pop("bonus"))
    key = "test" if "test" in effect else "rarity"
    dice = str(effect.get(key, "any"))
    if dice.lower() == "any":
        return
    terms = ["0" if dice.lower() == "common" else dice, *(_number(str(bonus)) for bonus in bonuses)]
    effect[key] = " + ".join(terms).replace("+ -", "- ")
