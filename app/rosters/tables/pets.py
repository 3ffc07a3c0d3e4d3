"""Pets, which a sheet gives as rows of their own, as entries in Equipment, or as both."""

import re
from dataclasses import dataclass

from app.models.base import new_id
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rosters.tables import cells, recruiting
from app.rosters.tables.sheet import SheetRow, hint_for
from app.rules.fighter import tags, totals
from app.rules.gang import hiring, trade


@dataclass
class PetLine:
    """A row on its way to being a fighter."""

    row: SheetRow
    fighter: Fighter
    entries: list[str]
    """What is left of its Equipment cell."""


class PetMatcher:
    def __init__(self, gang: Gang, pack: Pack) -> None:
        self._gang, self._pack = gang, pack
        roles = pack.gang_list(gang.list_id).roles
        self._gear = {source: gear for source, gear in pack.items.items() if gear.pet in roles}

    def _is_pet(self, fighter: Fighter) -> bool:
        bought = any(gear.pet == fighter.role_id for gear in self._gear.values())
        return bought or tags.matches(self._gang.game, fighter, ["pet"])

    def _read(self, entry: str) -> tuple[str, str]:
        """The item and the name in "Sumpkroc", "Snap (Sumpkroc)" or "Sumpkroc (Snap)"."""
        head, inside = cells.bracketed(entry)
        for kind, name in ((entry, ""), (inside, head), (head, inside)):
            if source := cells.find(kind, self._gear):
                return source, name
        return "", ""

    def _names(self, entry: str, pet: Fighter) -> bool:
        source, name = self._read(entry)
        if source:
            named = not name or cells.key(name) == cells.key(pet.name)
            return named and self._gear[source].pet == pet.role_id
        forms = (pet.name, pet.role, pet.name + pet.role, pet.role + pet.name)
        return cells.key(entry) in map(cells.key, forms)

    def give_owners(self, lines: list[PetLine]) -> None:
        """Find the owner of each Pet that has a row, and strike the Pet from its Equipment."""
        self._recognise(lines)
        pets = [line for line in lines if self._is_pet(line.fighter)]
        pets.sort(key=lambda line: self._gang.game.state(line.fighter.state).gone)
        people = [line for line in lines if not self._is_pet(line.fighter)]
        # Those whose owner is stated go first, so that no other Pet takes their entries.
        for pet in sorted(pets, key=lambda line: not line.row.text("Owner")):
            above = [line for line in people if line.row.number < pet.row.number]
            nearest = [*reversed(above), *people[len(above) :]]
            owner = self._stated_owner(pet, nearest)
            mentions = [
                (line, entry)
                for line in ([owner] if owner else nearest)
                for entry in line.entries
                if self._names(entry, pet.fighter)
            ]
            if mentions:
                name = cells.key(pet.fighter.name)
                owner, entry = min(mentions, key=lambda it: name not in cells.key(it[1]))
                owner.entries.remove(entry)
            if owner is None and above and not pet.row.by_name:
                owner = above[-1]
            if owner:
                pet.fighter = self._owned(pet.fighter, owner.fighter)

    def _recognise(self, lines: list[PetLine]) -> None:
        """A custom fighter that costs nothing, and is in another's Equipment, is a Pet."""
        carried = {cells.key(entry) for line in lines for entry in line.entries}
        kind = self._gang.game.subtypes.get("pet")
        for line in lines:
            fighter = line.fighter
            unknown = not fighter.role_id and not fighter.subtypes
            bought = unknown and cells.key(fighter.role) in carried
            if kind and bought and recruiting.stated_cost(self._gang, line.row) == 0:
                line.fighter = fighter.but(subtypes=(kind.name,))

    def _stated_owner(self, pet: PetLine, people: list[PetLine]) -> PetLine | None:
        if not (stated := pet.row.text("Owner")):
            return None
        # Where two have one name, an export says which: "Krag (row 3)".
        numbered = re.fullmatch(r"(.*) \(row ([0-9]{1,9})\)", stated, re.DOTALL)
        name, number = (numbered[1], int(numbered[2])) if numbered else (stated, 0)
        alike = [line for line in people if cells.key(line.fighter.name) == cells.key(name)]
        if not alike:
            hint = hint_for(name, (line.fighter.name for line in people), "Owner")
            pet.row.note(f"{pet.fighter.name}’s owner, “{name}”, is not on the roster.", hint)
            return None
        return min(alike, key=lambda it: (it.row.number != number, it.fighter.name != name))

    def _owned(self, pet: Fighter, owner: Fighter) -> Fighter:
        """A Pet is wargear, so its price is the equipment list's."""
        gang, pack = self._gang, self._pack
        own = (*trade.own_shops(gang, pack, owner), *trade.own_shops(gang, pack))
        prices = (
            offer.price
            for shop in (*own, *trade.open_shops(pack))
            for source, offer in pack.equipment[shop].prices.items()
            if source in self._gear and self._gear[source].pet == pet.role_id
        )
        return pet.but(owner=owner.id, base_cost=next(prices, pet.base_cost))

    def take_from_equipment(self, line: PetLine) -> list[Fighter]:
        """The Pets that are only entries. Those of the dead and the retired went with them."""
        gang, owner = self._gang, line.fighter
        if self._is_pet(owner):
            return []
        pets = []
        for entry in list(line.entries):
            source, name = self._read(entry)
            if source:
                line.entries.remove(entry)
                gear = self._gear[source]
                pet = hiring.recruit(gang, self._pack, gear.pet, name or gear.name, new_id())
                pet = self._owned(pet, owner)
                state = owner.state if gang.game.state(owner.state).gone else pet.state
                pets.append(pet.but(state=state, paid=pet.base_cost))
        return pets

    def counted_once(self, line: PetLine, pets: list[Fighter]) -> list[Fighter]:
        """Pets with no row cost nothing more where their owner's stated cost has room for them."""
        stated = recruiting.stated_cost(self._gang, line.row)
        together = sum(map(totals.cost, (line.fighter, *pets)))
        if stated is None or stated < together:
            return pets
        for pet in pets:
            line.row.note(
                f"{line.fighter.name}’s cost of {stated:,} is taken to include {pet.name}, "
                "whose own line costs 0."
            )
        return [totals.override_cost(pet, 0) for pet in pets]
