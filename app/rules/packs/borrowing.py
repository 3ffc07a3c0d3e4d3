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


def with_dependencies(raw: Raw, lender: Raw, entry: Any, home: str) -> Raw:
    """Return `raw` with each thing that the entry names and only the lender has, and with what
    those name in turn.

    A creature that an item buys joins the gang list `home`, unless a list has it already."""
    for place in dict.fromkeys(_mentions(entry)):
        needed = get(lender, place)
        if needed is not None and get(raw, place) is None:
            raw = put(raw, place, needed)
            raw = with_dependencies(raw, lender, needed, home)
    pet = get(entry, ("pet",), "")
    if pet and home and not _find_role(raw, pet):
        role = _find_role(lender, pet)
        if role:
            raw = put(raw, ("lists", home, "roles", pet), role)
            raw = with_dependencies(raw, lender, role, home)
    return raw


def _find_role(raw: Raw, role_id: str) -> Raw:
    for gang_list in get(raw, ("lists",), {}).values():
        role: Raw = get(gang_list, ("roles", role_id))
        if role:
            return role
    return {}


def _mentions(data: Any, under: str = "") -> Iterator[Place]:
    """Yield the place of everything that the data may name. `under` is the key that holds it."""
    if isinstance(data, str):
        for part, keys in _NAMED_UNDER.items():
            if under in keys:
                yield from ((*part, data), (*part, slug(data)))
    elif isinstance(data, list):
        for value in data:
            yield from _mentions(value, under)
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _mentions(key, under)
            yield from _mentions(value, under if under == "tables" else key)
