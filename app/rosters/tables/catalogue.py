"""Finding a pack's items by the names that people and other tools give them."""

import re
from collections import defaultdict

from app.models.base import slug
from app.models.pack.pack import Pack
from app.rosters.tables import cells
from app.rosters.tables.sheet import SheetRow

_LONGEST_NAME = 100
_ANY_AMMUNITION = {"ammo", "grenade", "grenades", "missile", "missiles", "rounds", "shells"}


class ItemFinder:
    """A pack's items, by their names and their ids."""

    def __init__(self, pack: Pack) -> None:
        self._items = pack.items
        self._sources: dict[str, list[str]] = defaultdict(list)
        for source, gear in pack.items.items():
            for name in set(map(cells.key, (gear.name, source, *gear.also_called))):
                self._sources[name].append(source)

    def sources(self, name: str) -> list[str]:
        """A name may be in the plural where the pack's is not, or the other way round."""
        key = cells.key(name)
        forms = (key, key.removesuffix("s"), f"{key}s")
        return list(dict.fromkeys(it for form in forms for it in self._sources.get(form, ())))

    def is_part_of_a_fighter(self, name: str) -> bool:
        """A Mutation or a unit's option, which a player may well take for a skill."""
        found = (self._items[source] for source in self.sources(name))
        return any(it.fixed or it.changes or it.sets or it.replaces for it in found)

    def unbundled(self, entries: list[str]) -> list[str]:
        """Other tools write "Grenade Launcher w/Frag+Krak" and "Grenade Launcher-Smoke"."""
        found = []
        for entry in entries:
            found += [entry] if self.sources(entry) else self._unbundled(entry)
        return found

    def _unbundled(self, entry: str) -> list[str]:
        for joint in re.finditer(r" w/ ?|(?<= )with |(?<= )\(| ?[-–] ?", entry[:_LONGEST_NAME]):
            name, rest = entry[: joint.start()].strip(), entry[joint.end() :].removesuffix(")")
            source = next(iter(self.sources(name)), "")
            if not source or self._items[source].kind != "weapon":
                continue
            parts = filter(None, map(str.strip, re.split("[+,&]| and ", rest)))
            extras = [extra for part in parts if (extra := self._extra(source, part)) is not None]
            if joint[0].strip() not in cells.DASHES:
                return [f"{name} ({', '.join(extras)})" if extras else name]
            if all(map(self.sources, extras)) and extras:
                return [f"{extra} ({name})" for extra in extras]
        return [entry]

    def _extra(self, weapon: str, part: str) -> str | None:
        """The full name of what is meant. None for ammunition that comes with the weapon."""
        words = set(slug(part).split("-")) - _ANY_AMMUNITION

        def meant(name: str) -> bool:
            return bool(words) and words <= set(slug(name).split("-"))

        fitting = {it.name for it in self._items.values() if weapon in it.fits and meant(it.name)}
        if not fitting and any(meant(mode.name) for mode in self._items[weapon].profiles):
            return None
        return fitting.pop() if len(fitting) == 1 else part


def equipment_entries(row: SheetRow, catalogue: ItemFinder) -> list[str]:
    """The cell's entries, one for each item. Commas part them too, if every part is known."""
    found: list[str] = []
    for entry in row.entries("Equipment"):
        parts = cells.repeated(cells.entries(entry.replace(",", ";")))
        names = ((part, cells.bracketed(part)[0]) for part in parts)
        known = "," in entry and all(any(map(catalogue.sources, each)) for each in names)
        found += parts if known and not catalogue.sources(entry) else cells.repeated([entry])
    return catalogue.unbundled(found) if row.by_name else found
