"""Bringing an action or a table into a sequence, with no copy of any of its steps."""

from collections.abc import Iterator
from typing import Any

from app.models.run import POST_BATTLE
from app.rules.mistakes import Place
from app.rules.packs.editing import get, put
from app.rules.packs.merging import Raw


def places(raw: Raw) -> list[Place]:
    """Return the place of each list of actions that a step offers."""
    return list(_action_lists(get(raw, ("sequences",), {}), ("sequences",)))


def _action_lists(data: Any, at: Place) -> Iterator[Place]:
    parts = data.items() if isinstance(data, dict) else enumerate(data)
    for key, inner in parts:
        if key == "actions" and isinstance(at[-1], int):
            yield (*at, key)
        elif isinstance(inner, dict | list):
            yield from _action_lists(inner, (*at, key))


def _listed(raw: Raw, place: Place) -> list[str]:
    given = get(raw, place)
    return [given] if isinstance(given, str) else get(raw, place, [])


def _step_id(raw: Raw, place: Place) -> str:
    return str(get(raw, (*place[:4], "id")))


def _names_the_step(raw: Raw, place: Place, action: str) -> bool:
    return get(raw, ("actions", action, "step")) in (_step_id(raw, place), place[1])


def is_offered(raw: Raw, place: Place, action: str) -> bool:
    """Return whether a step lists an action, or the action names the step."""
    return action in _listed(raw, place) or _names_the_step(raw, place, action)


def with_offer(raw: Raw, place: Place, action: str, *, on: bool) -> Raw:
    """Return the pack with an action offered at a place, or not.

    The action names its step. Only a second step has to list it."""
    if is_offered(raw, place, action) == on:
        return raw
    own_step = ("actions", action, "step")
    listed = _listed(raw, place)
    if on and not get(raw, own_step):
        return put(raw, own_step, _step_id(raw, place))
    if on:
        return put(raw, place, [*listed, action])
    if _names_the_step(raw, place, action):
        raw = put(raw, own_step, "")
    if action in listed:
        raw = put(raw, place, [other for other in listed if other != action])
    return raw


def with_first_offer(raw: Raw, action: str) -> Raw:
    """Offer a new action beside the game's others, and to those who take the first of them.

    In a game with none, it gets a new step after the battle."""
    found = places(raw)
    if found:
        takers = (get(raw, ("actions", key, "by")) for key in (action, *_listed(raw, found[0])))
        raw = put(raw, ("actions", action, "by"), next(filter(None, takers), None))
        return with_offer(raw, found[0], action, on=True)
    place = ("sequences", POST_BATTLE, "steps")
    steps = list(get(raw, place, []))
    if not steps:
        return raw
    step = {"id": "own-actions", "name": "Actions", "do": [{"actions": [action]}]}
    steps.insert(max(1, len(steps) - 1), step)
    return put(raw, place, steps)


def table_roll(table: str, who: list[str] | None, *, optional: bool) -> Raw:
    """Return an effect that rolls a table for each fighter with some tags or, with None, once."""
    roll = {"roll": table}
    if who is None:
        if optional:
            return {"choose": [{"name": "Roll", "do": [roll]}, {"name": "Pass"}]}
        return roll
    effect: Raw = {"fighters": "all"}
    if optional:
        effect = {"fighters": "chosen", "optional": True}
    if who:
        effect["who"] = who
    return effect | {"do": [roll]}
