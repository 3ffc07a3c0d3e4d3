"""Which steps offer an action. One that no step offers can never be taken."""

from collections.abc import Iterator
from typing import Any

from app.models.run import POST_BATTLE
from app.rules.mistakes import Place
from app.rules.packs.editing import get, put
from app.rules.packs.merging import Raw


def places(raw: Raw) -> list[Place]:
    """Each list of actions that a step offers."""
    return list(_lists(get(raw, ("sequences",), {}), ("sequences",)))


def _lists(data: Any, at: Place) -> Iterator[Place]:
    for key, each in data.items() if isinstance(data, dict) else enumerate(data):
        if key == "actions" and isinstance(at[-1], int):
            yield (*at, key)
        elif isinstance(each, dict | list):
            yield from _lists(each, (*at, key))


def offered(raw: Raw, place: Place) -> list[str]:
    given = get(raw, place)
    return [given] if isinstance(given, str) else get(raw, place, [])


def with_offer(raw: Raw, place: Place, action: str, *, on: bool) -> Raw:
    actions = offered(raw, place)
    if (action in actions) == on:
        return raw
    return put(raw, place, [*actions, action] if on else [it for it in actions if it != action])


def with_first_offer(raw: Raw, action: str) -> Raw:
    """Beside the game's other actions, and for those who take the first of them. In a game with
    none, in a new step after the battle."""
    if found := places(raw):
        takers = (get(raw, ("actions", it, "by")) for it in (action, *offered(raw, found[0])))
        raw = put(raw, ("actions", action, "by"), next(filter(None, takers), None))
        return with_offer(raw, found[0], action, on=True)
    place = ("sequences", POST_BATTLE, "steps")
    if not (steps := list(get(raw, place, []))):
        return raw
    step = {"id": "own-actions", "name": "Actions", "do": [{"actions": [action]}]}
    steps.insert(max(1, len(steps) - 1), step)
    return put(raw, place, steps)
