"""Finding a pack's items by the names that people and other tools give them."""

import re
from collections import defaultdict

from app.models.base import slug
from app.models.pack.pack import Pack
from app.rosters.tables import cells
from app.rosters.tables.sheet import SheetRow

_LONGEST_NAME = 100
_ANY_AMMUNITION = {"ammo", "grenade", "grenades", "missile", "missiles", "rounds", "shells"}
_BUNDLE_JOINT = re.compile(r" w/ ?|(?<= )with |(?<= )\(| ?[-–] ?")
"""What stands between a weapon and its extras: "w/", "with", a bracket or a dash."""


class ItemFinder:
    """A pack's items, by their names and their ids."""

    def __init__(self, pack: Pack) -> None:
        self._items = pack.items
        self._sources: dict[str, list[str]] = defaultdict(list)
        for source, gear in pack.items.items():
            for name in set(map(cells.key, (gear.name, source, *gear.also_called))):
                self._sources[name].append(source)

    def sources(self, name: str) -> list[str]:
        """Return the ids of the items of this name, be it in the singular or the plural."""
        key = cells.key(name)
        found: list[str] = []
        for form in (key, key.removesuffix("s"), f"{key}s"):
            found += self._sources.get(form, ())
        return list(dict.fromkeys(found))

    def knows(self, entry: str) -> bool:
        """Return whether an entry names an item, with or without what it has in brackets."""
        return bool(self.sources(entry) or self.sources(cells.bracketed(entry)[0]))

    def is_part_of_a_fighter(self, name: str) -> bool:
        """Return whether this is a Mutation or a unit's option, easily taken for a skill."""
        found = (self._items[source] for source in self.sources(name))
        return any(gear.fixed or gear.changes or gear.sets or gear.replaces for gear in found)

    def unbundled(self, entries: list[str]) -> list[str]:
        """Return the entries with each weapon's extras in the form that an import reads.

        Other tools write "Grenade Launcher w/Frag+Krak" and "Grenade Launcher-Smoke".
        """
        found = []
        for entry in entries:
            if self.sources(entry):
                found.append(entry)
            else:
                found += self._unbundled(entry)
        return found

    def _unbundled(self, entry: str) -> list[str]:
        for joint in _BUNDLE_JOINT.finditer(entry[:_LONGEST_NAME]):
            name = entry[: joint.start()].strip()
            source = next(iter(self.sources(name)), "")
            if not source or self._items[source].kind != "weapon":
                continue
            extras = self._extras(source, entry[joint.end() :].removesuffix(")"))
            if joint[0].strip() not in cells.DASHES:
                return [cells.with_bracket(name, ", ".join(extras))]
            if extras and all(map(self.sources, extras)):
                return [f"{extra} ({name})" for extra in extras]
        return [entry]

    def _extras(self, weapon: str, text: str) -> list[str]:
        parts = filter(None, map(str.strip, re.split("[+,&]| and ", text)))
        extras = (self._extra(weapon, part) for part in parts)
        return [extra for extra in extras if extra is not None]

    def _extra(self, weapon: str, part: str) -> str | None:
        """Return the full name of what is meant, or None for the weapon's own ammunition."""
        words = set(slug(part).split("-")) - _ANY_AMMUNITION

        def meant(name: str) -> bool:
            return bool(words) and words <= set(slug(name).split("-"))

        fitting = {
            gear.name for gear in self._items.values() if weapon in gear.fits and meant(gear.name)
        }
        if not fitting and any(meant(mode.name) for mode in self._items[weapon].profiles):
            return None
        if len(fitting) == 1:
            return fitting.pop()
        return part


def equipment_entries(row: SheetRow, catalogue: ItemFinder) -> list[str]:
    """Return the cell's entries, one for each item. Commas part them too, if all are known."""
    found: list[str] = []
    for entry in row.entries("Equipment"):
        parts = cells.repeated(cells.entries(entry.replace(",", ";")))
        if "," in entry and all(map(catalogue.knows, parts)) and not catalogue.sources(entry):
            found += parts
        else:
            found += cells.repeated([entry])
    if row.by_name:
        return catalogue.unbundled(found)
    return found
