"""Changing a merged pack, and working out what the pack on top must say to bring that about."""

from collections.abc import Collection, Iterator
from typing import Any

from app.models.base import slug
from app.models.pack.sequences import Step
from app.rules.caching import last_few
from app.rules.mistakes import Place
from app.rules.packs import merging
from app.rules.packs.extending import Extender
from app.rules.packs.merging import Raw
from app.rules.text import numbered

_PLACING_KEYS = ("after", "changed_by")
_MERGE_ORDERS = ("remove", "replace")
"""To the merger these two keys are orders, so neither can be an id."""


def get(data: Any, place: Place, otherwise: Any = None) -> Any:
    """Return the value at a place, or None. If `otherwise` is given, it stands in for a value that
    is missing or of another type than it."""
    for key in place:
        if isinstance(data, dict):
            data = data.get(key)
        elif isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
        else:
            data = None
    if otherwise is None or isinstance(data, type(otherwise)):
        return data
    return otherwise


def put(data: Raw, place: Place, value: Any) -> Raw:
    """Return a copy of the data with the value in that place. None takes away what is there."""
    changed: Raw = _put(data, place, value)
    return changed


def _put(data: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    key = place[0]
    inner = _put(get(data, (key,)), place[1:], value)
    if isinstance(key, int):
        entries = get(data, (), [])
        if inner is None:
            return [*entries[:key], *entries[key + 1 :]]
        return [*entries[:key], inner, *entries[key + 1 :]]
    changed = {**get(data, (), {}), key: inner}
    return {name: held for name, held in changed.items() if held is not None}


@last_few
def filled_in(raw: Raw) -> Raw:
    """Return a merged pack with each list and role filled in from the one that it extends."""
    return Extender(raw).raw


def same(one: Any, other: Any) -> bool:
    """Return whether two values are equal. Unlike ==, it tells `xp = 0` from `xp = false`."""
    if one is other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return type(one) is type(other) and bool(one == other)


def free_id(name: str, taken: Collection[str]) -> str:
    """Return an id made from a name, with a number after it if it would be taken."""
    candidates = numbered(slug(name)[:60] or "entry", "{}-{}")
    return next(key for key in candidates if key not in taken and key not in _MERGE_ORDERS)


def provisional_places(data: Any, at: Place = ()) -> Iterator[Place]:
    """Yield the place of everything that is marked as a stand-in."""
    if isinstance(data, dict):
        if data.get("provisional") is True:
            yield at
        for key, value in data.items():
            yield from provisional_places(value, (*at, key))
    elif isinstance(data, list):
        for position, value in enumerate(data):
            yield from provisional_places(value, (*at, position))


def minimal_overlay(base: Raw, own: Raw, wanted: Raw) -> Raw:
    """Return `own`, changed as little as can be, so that laying it over `base` gives `wanted`."""
    inherited = {key: value for key, value in base.items() if key not in merging.OWN}
    return _restated_table(inherited, own, merging.merge(base, own), wanted)


def unmistakable(own: Raw, meant: Raw, read: Raw) -> Raw:
    """Return `own`, with each value stated that would be `read` otherwise than it is `meant`."""
    stated = dict(own)
    for key, value in meant.items():
        if same(value, read.get(key)):
            continue
        if isinstance(value, dict):
            stated[key] = unmistakable(get(own, (key,), {}), value, get(read, (key,), {}))
        else:
            stated[key] = value
    return stated


def _restated_table(base: Raw, own: Raw, old: Raw, new: Raw) -> Raw:
    """Return what `own` must say over `base`, for their merged table to go from `old` to `new`."""
    if own.get("replace") is True:
        base = {}
    said = dict(own)
    for key in {**old, **new}:
        inherited = base.get(key)
        value = new.get(key)
        if same(old.get(key), value):
            continue
        if same(inherited, value):
            said.pop(key, None)
        elif value is None:
            said[key] = {"remove": True}
        elif isinstance(value, dict):
            inner_base = get(base, (key,), {})
            inner_own = get(own, (key,), {})
            if merging.removes(inner_own):
                inner_own = {}
            said[key] = _restated_table(inner_base, inner_own, get(old, (key,), inner_base), value)
        elif key == "steps" and merging.are_steps(value):
            said[key] = _restated_steps(inherited if merging.are_steps(inherited) else [], value)
        else:
            said[key] = value
    return said


def _restated_steps(base: list[Raw], steps: list[Raw]) -> list[Raw]:
    """Return only the steps that differ from the base's. One that is new, or out of its old order,
    says what it follows."""
    inherited = {step["id"]: step for step in base}
    order = list(inherited)
    said = []
    previous = ""
    for step in steps:
        step_id = step["id"]
        is_new = step_id not in inherited
        change = _step_changes(inherited.get(step_id, {}), step)
        if previous and (is_new or order.index(step_id) < order.index(previous)):
            order = [other for other in order if other != step_id]
            order.insert(order.index(previous) + 1, step_id)
            if base:
                change["after"] = previous
        elif is_new:
            order.append(step_id)
        if change or is_new:
            stated = {key: value for key, value in change.items() if value is not None}
            said.append({"id": step_id} | stated)
        previous = step_id
    kept = {step["id"] for step in steps}
    return said + [{"id": step_id, "remove": True} for step_id in inherited if step_id not in kept]


def _step_changes(old: Raw, new: Raw) -> Raw:
    """Return the keys of a step that have changed. One that is left out counts as its default."""
    defaults = Step(id=new["id"]).model_dump(mode="json")
    changes = {}
    for key in {**old, **new}:
        before = old.get(key, defaults.get(key))
        after = new.get(key, defaults.get(key))
        if key not in _PLACING_KEYS and not same(before, after):
            changes[key] = after
    return changes
