"""Taking an entry from another pack, along with whatever it cannot do without."""

from collections.abc import Iterator
from typing import Any

from app.models.base import slug
from app.rules.mistakes import Place
from app.rules.packs.editing import get, put
from app.rules.packs.merging import Raw

_NAMED_UNDER: dict[Place, tuple[str, ...]] = {
    ("items",): ("prices", "gear", "fits", "replaces", "like", "pair", "add_item", "remove"),
    ("equipment",): ("equipment", "list"),
    ("skills",): ("skills", "add"),
    ("skill_sets",): ("primary", "secondary", "fixed_picks", "optional_picks"),
    ("injuries",): ("add",),
    ("tables",): ("tables", "table", "roll"),
    ("game", "counters"): ("gain", "lose"),
    ("game", "states"): ("state",),
    ("game", "types"): ("type",),
    ("game", "subtypes"): ("subtypes",),
}
"""For each part of a pack, the keys that name its entries."""


def with_needs(raw: Raw, lender: Raw, entry: Any, home: str) -> Raw:
    """`raw` with each thing that the entry names and only the lender has, and what those name in
    turn. A creature that an item buys joins the gang list `home`, unless a list has it already."""
    for place in dict.fromkeys(_mentions(entry)):
        if get(raw, place) is None and (needed := get(lender, place)) is not None:
            raw = with_needs(put(raw, place, needed), lender, needed, home)
    pet = get(entry, ("pet",), "")
    if pet and home and not _role(raw, pet) and (role := _role(lender, pet)):
        raw = with_needs(put(raw, ("lists", home, "roles", pet), role), lender, role, home)
    return raw


def _role(raw: Raw, key: str) -> Raw:
    found = (get(each, ("roles", key)) for each in get(raw, ("lists",), {}).values())
    return next(filter(None, found), {})


def _mentions(data: Any, under: str = "") -> Iterator[Place]:
    """The place of everything that the data may name."""
    if isinstance(data, str):
        for part, keys in _NAMED_UNDER.items():
            if under in keys:
                yield from ((*part, data), (*part, slug(data)))
    elif isinstance(data, list):
        for each in data:
            yield from _mentions(each, under)
    elif isinstance(data, dict):
        for key, each in data.items():
            yield from _mentions(key, under)
            yield from _mentions(each, under if under == "tables" else key)
