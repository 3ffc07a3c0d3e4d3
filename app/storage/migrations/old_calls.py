"""Rewriting the calls of Mordheim's procedures that said who has which bonus.

A skill or an item now carries its own bonus. Where an old call differs from what those give, the
difference becomes a gang rule. Whatever has the wrong shape is left, for checking to tell of.
"""

from collections.abc import Iterator
from typing import Any

from app.storage.migrations.old_effects import as_list

Raw = dict[str, Any]

_MOVED_BONUSES = {"has-streetwise": 2, "marienburg": 1, "carries-jewels": 1}
_MOVED_TAGS = {
    "two_dice": ["carries-eye-of-numas"],
    "best_of_two": ["has-blessed-sight"],
    "hunters": ["has-wyrdstone-hunter"],
    "rerolls": ["catacombs", "master-map"],
}
_NUMBERS = {
    "exploration-dice": "More dice to explore with",
    "exploration-rerolls": "More exploration dice that may be rolled again",
    "exploration-best-of-two": "If above 0, a Hero rolls two exploration dice and keeps one",
}


def move_bonuses(pack: Raw, below: Raw) -> None:
    """Take the bonuses out of a pack's old calls. `below` is all that it extends, merged."""
    # A whole game in old words has no carriers beneath it, and so keeps all of its bonuses.
    have_moved = "exploration" in _section(below, "rolls")
    for keys in list(_calls(pack, "seek-rare")):
        if _are_bonuses(keys.get("bonuses")):
            also = _search_bonuses(keys.pop("bonuses"), _MOVED_BONUSES if have_moved else {})
            _add_rule(pack, below, "search-bonuses", "Search bonuses", also)
    for keys in list(_calls(pack, "explore")):
        also = []
        old_keys = [key for key in _MOVED_TAGS if key in keys]
        for key in old_keys:
            tags = as_list(keys.pop(key))
            if not have_moved:
                also += _exploration_bonus(key, tags, 1)
            elif tags != _MOVED_TAGS[key]:
                also += _exploration_bonus(key, tags, 1)
                also += _exploration_bonus(key, _MOVED_TAGS[key], -1)
        if old_keys:
            _add_rule(pack, below, "exploration-bonuses", "Exploration bonuses", also)
        if old_keys and not have_moved:
            pack["numbers"] = _NUMBERS | _section(pack, "numbers")


def _section(pack: Raw, key: str) -> Raw:
    section = pack.get(key)
    return section if isinstance(section, dict) else {}


def _calls(value: Any, procedure: str) -> Iterator[Raw]:
    """Yield the `with` of each call of a procedure, in data of any shape."""
    if isinstance(value, dict):
        if value.get("call") == procedure:
            yield _section(value, "with")
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _calls(inner, procedure)


def _are_bonuses(given: Any) -> bool:
    return isinstance(given, dict) and all(isinstance(bonus, int) for bonus in given.values())


def _search_bonuses(bonuses: dict[str, int], moved: dict[str, int]) -> list[Raw]:
    also = []
    for tag in moved | bonuses:
        difference = bonuses.get(tag, 0) - moved.get(tag, 0)
        if difference:
            also.append({"if": tag, "adjusts": {"rarity-roll": difference}})
    return also


def _exploration_bonus(key: str, tags: list[Any], sign: int) -> list[Raw]:
    """Return the modifiers that give what an old key gave or, with a sign of -1, take it away."""
    if key == "rerolls":
        return [{"if": tag, "adjusts": {"exploration-rerolls": sign}} for tag in tags]
    if key == "best_of_two":
        return [{"if": tags, "adjusts": {"exploration-best-of-two": sign}}]
    number = "exploration-dice" if key == "two_dice" else "exploration-rerolls"
    who = ", ".join(["exploring", *map(str, tags)])
    return [{"adjusts": {number: f"{sign} x fighters({who})"}}]


def _add_rule(pack: Raw, below: Raw, key: str, name: str, also: list[Raw]) -> None:
    """Add a gang rule. It takes the place of one from below, as its call took that call's."""
    if also or key in _section(below, "gang_rules"):
        pack["gang_rules"] = _section(pack, "gang_rules") | {key: {"name": name, "also": also}}
