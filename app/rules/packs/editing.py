"""Changing a merged pack, and working out what the pack on top must say to bring that about."""

from collections.abc import Collection, Iterator
from typing import Any

from app.models.base import slug
from app.models.effects import Step
from app.rules.mistakes import Place
from app.rules.packs import merging
from app.rules.packs.merging import Raw
from app.rules.text import numbered

_PLACING = ("after", "changed_by")


def get(data: Any, place: Place, otherwise: Any = None) -> Any:
    """With `otherwise`, also what stands in for a value of another type than it."""
    for key in place:
        if isinstance(data, list) and isinstance(key, int):
            data = data[key] if key < len(data) else None
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data if otherwise is None or isinstance(data, type(otherwise)) else otherwise


def put(data: Raw, place: Place, value: Any) -> Raw:
    """A copy with the value in that place. None takes away what is there."""
    changed: Raw = _put(data, place, value)
    return changed


def _put(data: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    key = place[0]
    inner = _put(get(data, (key,)), place[1:], value)
    if isinstance(key, int):
        old = data if isinstance(data, list) else []
        return [*old[:key], *([] if inner is None else [inner]), *old[key + 1 :]]
    changed = {**(data if isinstance(data, dict) else {}), key: inner}
    return {name: each for name, each in changed.items() if each is not None}


def same(one: Any, other: Any) -> bool:
    """Unlike ==, it tells `xp = 0` from `xp = false`."""
    if one is other:
        return True
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(it, other[key]) for key, it in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return type(one) is type(other) and bool(one == other)


def free_id(name: str, taken: Collection[str]) -> str:
    ids = numbered(slug(name)[:60] or "entry", "{}-{}")
    # To the merger, these two keys are orders.
    return next(each for each in ids if each not in taken and each not in ("remove", "replace"))


def provisional(data: Any, at: Place = ()) -> Iterator[Place]:
    """The place of everything that is marked as a stand-in."""
    if isinstance(data, dict):
        if data.get("provisional") is True:
            yield at
        for key, each in data.items():
            yield from provisional(each, (*at, key))
    elif isinstance(data, list):
        for position, each in enumerate(data):
            yield from provisional(each, (*at, position))


def restated(base: Raw, own: Raw, wanted: Raw) -> Raw:
    """`own`, changed as little as can be, so that laying it over `base` gives `wanted`."""
    inherited = {key: it for key, it in base.items() if key not in merging.OWN}
    return _table(inherited, own, merging.merge(base, own), wanted)


def _table(base: Raw, own: Raw, old: Raw, new: Raw) -> Raw:
    base = {} if own.get("replace") is True else base
    said = dict(own)
    for key in {**old, **new}:
        under, value = base.get(key), new.get(key)
        if same(old.get(key), value):
            continue
        if same(under, value):
            said.pop(key, None)
        elif value is None:
            said[key] = {"remove": True}
        elif isinstance(value, dict):
            under, mine = get(base, (key,), {}), get(own, (key,), {})
            mine = {} if merging.removes(mine) else mine
            said[key] = _table(under, mine, get(old, (key,), under), value)
        elif key == "steps" and merging.are_steps(value):
            said[key] = _steps(under if merging.are_steps(under) else [], value)
        else:
            said[key] = value
    return said


def _steps(base: list[Raw], steps: list[Raw]) -> list[Raw]:
    """Only those that differ. One that is new, or out of its old order, says what it follows."""
    known = {step["id"]: step for step in base}
    order, said, previous = list(known), [], ""
    for step in steps:
        own, old = step["id"], known.get(step["id"], {})
        blank = Step(id=own).model_dump(mode="json")
        change = {
            key: step.get(key, blank.get(key))
            for key in {**old, **step}
            if key not in _PLACING
            and not same(old.get(key, blank.get(key)), step.get(key, blank.get(key)))
        }
        if previous and (not old or order.index(own) < order.index(previous)):
            order = [each for each in order if each != own]
            order.insert(order.index(previous) + 1, own)
            change |= {"after": previous} if base else {}
        elif not old:
            order.append(own)
        if change or not old:
            said.append({"id": own} | {key: it for key, it in change.items() if it is not None})
        previous = own
    kept = {step["id"] for step in steps}
    return said + [{"id": each, "remove": True} for each in known if each not in kept]
