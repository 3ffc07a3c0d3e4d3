"""What another tool's file has besides its rows: money, a Stash, Territories and profiles."""

from collections.abc import Collection

from app.models.base import new_id
from app.models.fighter import Fighter
from app.models.game import Game
from app.models.gang import Gang, Territory
from app.models.item import Item, WeaponProfile
from app.models.pack.pack import Pack
from app.rosters.tables import cells
from app.rosters.tables.catalogue import ItemFinder, equipment_entries
from app.rosters.tables.equipment_cell import Outfitter
from app.rosters.tables.notes import ImportHint, ImportNote
from app.rosters.tables.sheet import SheetRow
from app.rosters.tables.stated import StatedRoster
from app.rules.gang import counters, sizes, territories


def states_money(roster: StatedRoster, game: Game) -> bool:
    return any(cells.find(name, game.counters) == game.money for name in roster.counters)


def with_holdings(
    gang: Gang,
    pack: Pack,
    roster: StatedRoster,
    notes: list[ImportNote],
    accepted: Collection[ImportHint],
) -> Gang:
    words = gang.game.words
    stash, land = (
        SheetRow(
            roster.source, 0, {"Name": name, column: cells.joined(entries)}, notes, by_name=True
        )
        for name, column, entries in (
            (words.stash, "Equipment", roster.stash),
            (words.territories, "Territories", roster.territories),
        )
    )
    sizes.check_entries(stash.size, stash.where, sizes.MAX_STASH)
    sizes.check_entries(len(roster.territories), land.where, sizes.MAX_STASH)
    stash.correct(accepted)
    land.correct(accepted)
    catalogue = ItemFinder(pack)
    outfitter = Outfitter(gang, pack, catalogue, stash, Fighter(id="", name="", role=""))
    gang = _with_counters(gang.but(notes=roster.notes), roster, notes).but(
        stash=outfitter.outfit(equipment_entries(stash, catalogue)).items,
        territories=tuple(_territory(pack, land, name) for name in land.entries("Territories")),
    )
    return _with_own_profiles(gang, roster.own) if roster.own else gang


def _with_counters(gang: Gang, roster: StatedRoster, notes: list[ImportNote]) -> Gang:
    for name, value in roster.counters.items():
        if counter := cells.find(name, gang.game.counters):
            floor = gang.game.counter(counter).floor
            gang = counters.set_counter(gang, counter, max(floor, value))
            if value < floor:
                notes.append(
                    ImportNote(f"{name} is {value:,} in the file, but cannot be under {floor}.")
                )
        elif value:
            gang = gang.but(notes=f"{gang.notes}\n{name}: {value:,}".strip())
            notes.append(
                ImportNote(f"{name} is not counted in this game, and is kept in the notes.")
            )
    return gang


def _territory(pack: Pack, row: SheetRow, name: str) -> Territory:
    if source := cells.find(name, pack.territories):
        return territories.copy_of(pack, source, new_id())
    known = (each.name for each in pack.territories.values())
    row.note_custom(name, "in this game", known, "Territories")
    return Territory(id=new_id(), name=name)


def _with_own_profiles(gang: Gang, own: Gang) -> Gang:
    """What the pack does not have keeps the file's profile and text."""
    items = {cells.key(item.name): item for each in own.fighters for item in each.items}
    stashed = {cells.key(item.name): item for item in own.stash}
    items = stashed | items
    texts = {cells.key(it.name): it.text for each in own.fighters for it in each.skills}

    def item(kept: Item) -> Item:
        if kept.source or not (stated := items.get(cells.key(kept.name))):
            return kept
        profiles = tuple(_profile(gang.game, own.game, each) for each in stated.profiles)
        kind = kept.kind if kept.attached_to else stated.kind
        return kept.but(kind=kind, text=stated.text, profiles=profiles)

    def fighter(kept: Fighter) -> Fighter:
        skills = (it.but(text=it.text or texts.get(cells.key(it.name), "")) for it in kept.skills)
        return kept.but(items=tuple(map(item, kept.items)), skills=tuple(skills))

    def lot(kept: Item) -> Item:
        value = stashed.get(cells.key(kept.name), kept).value
        return item(kept).but(value=value, paid=value)

    return gang.but(
        fighters=tuple(map(fighter, gang.fighters)),
        stash=tuple(map(lot, gang.stash)),
        reminders=own.reminders,
    )


def _profile(game: Game, own: Game, stated: WeaponProfile) -> WeaponProfile:
    """A value that has no column here is written among the traits."""
    values, others = {}, []
    headings = {cells.key(heading): heading for heading in game.columns}
    for heading, value in stated.values.items():
        column = own.columns[heading]
        # By the full name first: S is Strength in one game, and Short range in another.
        ours = cells.find(column.name, game.columns) or headings.get(cells.key(heading), "")
        if ours and ours not in values:
            values[ours] = column.show(value)
        elif value != "-":
            others.append(f"{column.name} {column.show(value)}")
    return stated.but(values=values, traits=(*others, *stated.traits))
