"""Rewriting the retired words for how many: a limit's old keys, `loads` and `action_limits`."""

import re
from typing import Any

from app.storage.migrations.old_effects import as_list

Raw = dict[str, Any]

_OLD_KEYS = {"more_per", "more_with", "ceiling", "no_more_than", "led_by"}
_GROWING = re.compile(
    r"(?:min\((?P<ceiling>\d+), )?(?P<most>\d+)(?P<more_per>(?: \+ [\w-]+/\d+)*)"
    r"(?: \+ min\(1, fighters\((?P<more_with>[^()]*)\)\))?\)?"
)
_COUNTED = re.compile(r"models\(([^()]*)\)")
_MOVED_TO_ITS_CARRIER = ["carries-halfling-cookbook"]


def limit(own: Raw, below: Raw, leader: str) -> Raw:
    """Return a limit in today's words. It may patch one key of a formula that is `below` it."""
    parts_below = _parts_of(below.get("most"))
    patches_the_base = type(own.get("most")) is int and parts_below.keys() - {"most"}
    if not (own.keys() & _OLD_KEYS or patches_the_base):
        return own
    new = {key: value for key, value in own.items() if key not in _OLD_KEYS}
    parts = {} if own.get("replace") is True else parts_below
    more_per = parts.get("more_per", {}) | own.get("more_per", {})
    if most := _formula(parts | own | {"more_per": more_per}):
        new["most"] = most
    if "led_by" in own:
        tags = ", ".join((leader, *own["led_by"]))
        new["if"] = [f"fighters({tags}) > 0"] if own["led_by"] else []
    return new


def _formula(parts: Raw) -> str:
    bounds = []
    if "most" in parts:
        terms = [str(parts["most"])]
        terms += [
            f"{counter}/{each}" for counter, each in parts["more_per"].items() if type(each) is int
        ]
        more_with = as_list(parts.get("more_with", []))
        if more_with and more_with != _MOVED_TO_ITS_CARRIER:
            terms.append(f"min(1, fighters({', '.join(more_with)}))")
        most = " + ".join(terms)
        bounds.append(f"min({parts['ceiling']}, {most})" if "ceiling" in parts else most)
    if "no_more_than" in parts:
        bounds.append(f"models({', '.join(parts['no_more_than'])})")
    return f"min({', '.join(bounds)})" if len(bounds) > 1 else "".join(bounds)


def _parts_of(most: Any) -> Raw:
    """Return the old keys that a formula stands for, if it has their shape."""
    if counted := _COUNTED.fullmatch(str(most)):
        return {"no_more_than": counted[1].split(", ")}
    growing = _GROWING.fullmatch(str(most))
    if growing is None:
        return {} if most is None else {"most": most}
    parts: Raw = {key: value for key, value in growing.groupdict().items() if value}
    if "more_per" in parts:
        steps = re.findall(r"([\w-]+)/(\d+)", parts["more_per"])
        parts["more_per"] = {counter: int(each) for counter, each in steps}
    return parts


def loads_as_limits(loads: Raw, limits: Raw) -> Raw:
    """Return loads as limits on items. One that shares its id with one of `limits` gets another."""
    found = {}
    for key, load in loads.items():
        counts_fighters = "items" not in limits.get(key, {"items": []})
        renamed = {"items" if word == "categories" else word: value for word, value in load.items()}
        found[f"{key}-carried" if counts_fighters else key] = renamed
    return found


def action_limits_as_limits(action_limits: Raw) -> Raw:
    return {
        action: {"name": action.replace("-", " ").capitalize(), "action": action, "most": most}
        for action, most in action_limits.items()
    }
