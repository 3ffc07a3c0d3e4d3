"""A mistake in a pack, and where it is."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from app.models.base import slug
from app.rules.text import suggestion

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""


class Mistake(NamedTuple):
    place: Place
    cause: str


def unknown(
    at: Place, noun: str, names: str | Iterable[str], known: Collection[str]
) -> Iterator[Mistake]:
    """Yield a mistake for each name that is not among the known ones."""
    if isinstance(names, str):
        names = [names]
    for name in names:
        if name not in known:
            hint = suggestion(id_of(name, known), known)
            yield Mistake(at, f"there is no {noun} “{name}”.{hint}")


def id_of(name: str, known: Collection[str]) -> str:
    """Return the id of the entry with this name, or else the name itself.

    People write what they see on a card where its id is wanted.
    """
    if isinstance(known, Mapping):
        for key, entry in known.items():
            if slug(entry if isinstance(entry, str) else getattr(entry, "name", "")) == slug(name):
                return str(key)
    return name
