"""Laying one pack over those that it extends."""

from collections.abc import Iterator
from typing import Any, TypeGuard

from app.rules.mistakes import Mistake, Place
from app.rules.text import suggestion

Raw = dict[str, Any]

OWN = ("id", "name", "text", "extends")


def join(first: Raw, second: Raw) -> Raw:
    """Two files of one pack. Steps follow on, and removals wait for `merge`."""
    joined = dict(first)
    for key, value in second.items():
        old = joined.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            joined[key] = join(old, value)
        elif key == "steps" and are_steps(old) and are_steps(value):
            joined[key] = old + value
        else:
            joined[key] = value
    return joined


def clashes(first: Raw, second: Raw, at: Place = ()) -> Iterator[Place]:
    """Where two files of one pack disagree."""
    for key, value in second.items():
        old = first.get(key, value)
        if old is value or (key == "steps" and are_steps(old) and are_steps(value)):
            continue
        if isinstance(old, dict) and isinstance(value, dict):
            yield from clashes(old, value, (*at, key))
        elif old != value:
            yield (*at, key)


def overlaps(first: Raw, second: Raw, at: Place = ()) -> Iterator[Place]:
    """Yield each place where the second of two packs replaces what the first says."""
    for key, value in second.items():
        if key not in first or first[key] == value or (not at and key in OWN):
            continue
        old = first[key]
        if key == "steps" and are_steps(old) and are_steps(value):
            earlier, later = ({step["id"]: step for step in steps} for steps in (old, value))
            yield from overlaps(earlier, later, (*at, key))
        elif isinstance(old, dict) and isinstance(value, dict) and not _is_whole(old, value):
            yield from overlaps(old, value, (*at, key))
        elif key != "note":
            yield (*at, key)


def _is_whole(old: Raw, value: Raw) -> bool:
    return removes(old) or removes(value) or value.get("replace") is True


def merge(base: Raw, pack: Raw) -> Raw:
    """Entries are added, changed or removed by id. Lists are replaced whole, but for steps, and
    so is a table with `replace = true`."""
    inherited = {key: value for key, value in base.items() if key not in OWN}
    return _tables(inherited, pack, str(pack.get("name", "")))


def mistakes(base: Raw, pack: Raw, at: Place = ()) -> Iterator[Mistake]:
    """What `merge` would pass over in silence. The places are in `pack`."""
    for key, value in pack.items():
        old = base.get(key)
        if removes(value):
            if key not in base:
                yield Mistake((*at, key), f"there is nothing to remove.{suggestion(key, base)}")
        elif isinstance(value, dict) and not _extends(value, old):
            yield from mistakes(old if isinstance(old, dict) else {}, value, (*at, key))
        elif key == "steps" and are_steps(value):
            yield from _step_mistakes(old if are_steps(old) else [], value, (*at, key))


def laid_over(base: Raw, over: Raw) -> Raw:
    """Return an entry as it is with the one that it extends beneath it."""
    return _tables(base, {key: value for key, value in over.items() if key != "extends"}, "")


def _extends(entry: Raw, old: object) -> bool:
    return "extends" in entry or (isinstance(old, dict) and "extends" in old)


def _tables(base: Raw, over: Raw, by: str, *, inherits: bool = False) -> Raw:
    """Where an entry `inherits`, its `remove` and `replace` wait for what it extends."""
    merged = dict(base)
    for key, value in over.items():
        old = merged.get(key)
        if removes(value) and inherits:
            merged[key] = value
        elif removes(value):
            merged.pop(key, None)
        elif isinstance(value, dict):
            replaces = value.get("replace") is True
            kept = old if isinstance(old, dict) and not replaces and not removes(old) else {}
            rest = dict(value)
            if replaces and not inherits:
                del rest["replace"]
            merged[key] = _tables(kept, rest, by, inherits=inherits or _extends(value, kept))
        elif key == "steps" and are_steps(value):
            merged[key] = _steps(old, value, by) if are_steps(old) else _steps([], value, "")
        else:
            merged[key] = value
    return merged


def removes(value: object) -> bool:
    return isinstance(value, dict) and value.get("remove") is True


def are_steps(value: object) -> TypeGuard[list[Raw]]:
    return isinstance(value, list) and all(
        isinstance(step, dict) and isinstance(step.get("id"), str) for step in value
    )


def _steps(base: list[Raw], over: list[Raw], by: str) -> list[Raw]:
    """A step with a known id changes in place; `after` moves it, or places a new one."""
    steps, waiting = list(base), list(over)
    while waiting:
        unplaced = [step["id"] for step in waiting]
        change = next((step for step in waiting if step.get("after") not in unplaced), waiting[0])
        waiting.remove(change)
        ids = [step["id"] for step in steps]
        place = ids.index(change["id"]) if change["id"] in ids else len(steps)
        old = steps.pop(place) if place < len(steps) else {}
        ids = [step["id"] for step in steps]
        if change.get("after") in ids:
            place = ids.index(change["after"]) + 1
        steps.insert(place, {**old, **change, "changed_by": by})
    return [step for step in steps if not removes(step)]


def _step_mistakes(base: list[Raw], over: list[Raw], at: Place) -> Iterator[Mistake]:
    old, new = [step["id"] for step in base], [step["id"] for step in over]
    for position, step in enumerate(over):
        own, after = step["id"], step.get("after")
        others = [other for other in old + new if other != own]
        if own in new[:position]:
            yield Mistake((*at, position), "an earlier step has the same id.")
        elif own not in old and (removes(step) or (step.get("skip") and "name" not in step)):
            yield Mistake((*at, position), f"there is no step “{own}”.{suggestion(own, old)}")
        if after and isinstance(after, str) and after not in others:
            cause = f"there is no other step “{after}”.{suggestion(after, others)}"
            yield Mistake((*at, position, "after"), cause)
