"""How a difference between a gang's own copy and its pack is put to the player."""

from collections.abc import Iterator, Mapping
from typing import Any

from app.models.base import Value
from app.models.game import Characteristic, Game
from app.models.item import WeaponProfile
from app.models.pack.pack import Pack
from app.rules.text import capital, listed

_WORDS = {
    "base_cost": "cost",
    "text": "reminder",
    "primary": "Primary skills",
    "secondary": "Secondary skills",
    "subtypes": "Subtypes",
    "gains_xp": "gains XP",
    "slots": "weapon slots",
    "slots_become": "its weapon’s slots",
    "at_hiring": "only when hired",
    "past_limits": "may pass the maximum",
    "adds_traits": "adds",
    "drops_traits": "takes away",
    "like": "allowed as",
    "pair": "two become",
}


def field_differences(pack: Pack, field: str, old: Any, new: Any) -> Iterator[str]:
    """Yield a phrase for each way in which one field's value has changed."""
    word = _WORDS.get(field, field.replace("_", " "))
    if field == "provisional":
        yield "now provisional" if new else "no longer provisional"
    elif field == "also":
        yield "its further effects" if new else "no further effects"
    elif field == "not_on":
        if barred := [category for category in new if category not in old]:
            yield f"no longer fits {listed(barred, 'or')} weapons"
        if allowed := [category for category in old if category not in new]:
            yield f"now fits {listed(allowed)} weapons"
    elif field in ("fits", "replaces", "like", "pair"):
        nothing = "any weapon" if field == "fits" else "none"
        yield _from_to(word, _item_names(pack, old) or nothing, _item_names(pack, new) or nothing)
    elif field == "profiles" and len(old) == len(new):
        for old_profile, new_profile in zip(old, new, strict=True):
            yield from _weapon_differences(pack.game, old_profile, new_profile)
    elif field == "profiles":
        yield _from_to("weapon profiles", len(old), len(new))
    elif field in ("primary", "secondary"):
        yield _from_to(word, _names(pack.skill_sets, old), _names(pack.skill_sets, new))
    else:
        yield _from_to(word, old, new)


def column_differences(
    columns: dict[str, Characteristic], old: Mapping[str, Value], new: Mapping[str, Value]
) -> Iterator[str]:
    """Yield a phrase for each characteristic or weapon column that has changed."""
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            column = columns.get(name) or Characteristic(name=name)
            yield f"{name} {column.show(old.get(name, '-'))} → {column.show(new.get(name, '-'))}"


def _weapon_differences(game: Game, old: WeaponProfile, new: WeaponProfile) -> Iterator[str]:
    for phrase in column_differences(game.columns, old.values, new.values):
        yield f"{new.name} {phrase}".strip()
    if old.name != new.name:
        yield _from_to("name", old.name, new.name)
    if old.traits != new.traits:
        yield _from_to("traits", old.traits, new.traits)


def _item_names(pack: Pack, ids: str | tuple[str, ...]) -> str:
    if isinstance(ids, str):
        ids = (ids,)
    return _names(pack.items, ids)


def _names(entries: Mapping[str, Any], ids: tuple[str, ...]) -> str:
    """Return the names of some of a pack's entries. One that has left the pack goes by its id."""
    return ", ".join(entries[key].name if key in entries else capital(key) for key in ids)


def _from_to(word: str, old: object, new: object) -> str:
    return f"{word} {_shown(old)} → {_shown(new)}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        value = tuple(f"{key} {amount}" for key, amount in value.items())
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    if value in (None, ""):
        return "none"
    return str(value)
