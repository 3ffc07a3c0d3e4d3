"""Rewriting the retired words for how many: a limit's old keys, `loads` and `action_limits`."""

import re
from typing import Any

from app.rules.packs.merging import laid_over, removes
from app.storage.migrations.old_effects import as_list

Raw = dict[str, Any]

_OLD_KEYS = {"more_per", "more_with", "ceiling", "no_more_than", "led_by"}
_GROWING = re.compile(
    r"(?:min\((?P<ceiling>\d+), )?(?P<most>\d+)(?P<more_per>(?: \+ [\w-]+/\d+)*)"
    r"(?: \+ min\(1, fighters\((?P<more_with>[^()]*)\)\))?\)?"
)
_COUNTED = re.compile(r"models\(([^()]*)\)")


def limit(own: Raw, below: Raw, leader: str) -> Raw:
    """Return a limit in today's words. It may patch one key of a formula that is `below` it."""
    parts_below = _parts_of(below.get("most"))
    patches_the_base = type(own.get("most")) is int and parts_below.keys() - {"most"}
    if not (own.keys() & _OLD_KEYS or patches_the_base):
        return own
    new = {key: value for key, value in own.items() if key not in _OLD_KEYS}
    parts = {} if own.get("replace") is True else parts_below
    per_counter = ({"more_per": group.get("more_per", {})} for group in (parts, own))
    more_per = laid_over(*per_counter).get("more_per", {})
    stated = {key: value for key, value in (parts | own).items() if not removes(value)}
    if most := _formula(stated | {"more_per": more_per}):
        new["most"] = most
    if "led_by" in own:
        tags = ", ".join((leader, *own["led_by"]))
        new["if"] = [f"fighters({tags}) > 0"] if own["led_by"] else []
    return new


def _formula(parts: Raw) -> str:
    bounds = []
    if "most" in parts:
        terms = [str(parts["most"])]
        terms += [f"{counter}/{step}" for counter, step in parts["more_per"].items()]
        more_with = as_list(parts.get("more_with", []))
        if more_with:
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
        parts["more_per"] = {counter: int(step) for counter, step in steps}
    return parts


def has_the_id_of_a_load(own: Raw, below: Raw) -> bool:
    """Say whether a whole limit on fighters would be merged into one on items."""
    return "items" in below and own.keys() >= {"name", "who"} and "items" not in own


def loads_as_limits(loads: Raw, limits: Raw) -> Raw:
    """Return loads as limits on items. One that shares its id with one of `limits` gets another."""
    found = {}
    for key, load in loads.items():
        counts_fighters = "items" not in limits.get(key, {"items": []})
        renamed = {"items" if word == "categories" else word: value for word, value in load.items()}
        found[f"{key}-carried" if counts_fighters else key] = renamed
    return found


def action_limits_as_limits(action_limits: Raw, below: Raw) -> Raw:
    """Return a list's `action_limits` as limits. `below` are the limits that it has so far."""
    found: Raw = {}
    if action_limits.get("replace") is True:
        found = {key: {"remove": True} for key, earlier in below.items() if "action" in earlier}
    for action, most in action_limits.items():
        name = below.get(action, {}).get("name", action.replace("-", " ").capitalize())
        if removes(most):
            found[action] = most
        elif action != "replace":
            found[action] = {"name": name, "action": action, "most": most}
    return found
