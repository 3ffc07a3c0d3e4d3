"""Writing down as data what the rules once knew by a word of one game."""

from typing import Any

Raw = dict[str, Any]


def mark_the_dying(game: Raw, below: Raw) -> None:
    """Mark the state called "critical" as `dying`, where a game first declares it."""
    states, earlier = game.get("states"), below.get("states", {})
    if not isinstance(states, dict) or not isinstance(states.get("critical"), dict):
        return
    critical = states["critical"]
    is_new = "critical" not in earlier or True in (critical.get("replace"), states.get("replace"))
    if is_new and "remove" not in critical:
        critical.setdefault("dying", True)


def illegal_as_a_rule(pack: Raw, below: Raw) -> None:
    """Turn `illegal`, which made such items rarer for all but outlaws, into a gang rule."""
    if type(pack.get("illegal")) is not int or not isinstance(pack.get("gang_rules", {}), dict):
        return
    rarer = pack.pop("illegal")
    has_outlaws = any("outlaw" in str(raw.get("standings")) for raw in (below, pack))
    modifiers = {"if": ["not outlaw"] if has_outlaws else [], "adjusts": {"illegal-rarity": rarer}}
    rule = {"name": "Illegal equipment", "text": f"Rarer by {rarer}", "also": [modifiers]}
    if has_outlaws:
        rule["text"] = f"Rarer by {rarer}, but not for outlaws"
    pack.setdefault("gang_rules", {})["illegal-equipment"] = rule
