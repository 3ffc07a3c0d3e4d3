"""The Territories that a gang holds."""

from app.models.effects import Row, Table
from app.models.gang import Gang, Territory
from app.models.pack.pack import Pack
from app.rules.gang import counters


def copy_of(pack: Pack, source: str, territory_id: str) -> Territory:
    entry = pack.territories[source]
    return Territory(
        id=territory_id, name=entry.name, source=source, income=entry.income, text=entry.text
    )


def permanent(pack: Pack, territory: Territory) -> bool:
    entry = pack.territories.get(territory.source)
    return entry is not None and entry.permanent


def table(pack: Pack) -> tuple[Table, list[str]]:
    """The Territories that can be rolled for, and the id of each row's."""
    rolled = {source: entry for source, entry in pack.territories.items() if entry.on}
    rows = tuple(Row(on=it.on, text=it.name, note=f"Income {it.income}") for it in rolled.values())
    return Table.model_construct(name="Territory", dice="D66", rows=rows), list(rolled)


def gain(gang: Gang, pack: Pack, territory: Territory) -> Gang:
    barred = "territories" in pack.gang_list(gang.list_id).never
    if barred or any(each.id == territory.id for each in gang.territories):
        return gang
    return _boon(gang.but(territories=(*gang.territories, territory)), pack, territory, 1)


def lose(gang: Gang, pack: Pack, territory_id: str) -> Gang:
    for territory in gang.territories:
        if territory.id == territory_id:
            left = tuple(each for each in gang.territories if each is not territory)
            return _boon(gang.but(territories=left), pack, territory, -1)
    return gang


def _boon(gang: Gang, pack: Pack, territory: Territory, sign: int) -> Gang:
    """The figures of a gang being entered from paper hold their boons already."""
    entry = pack.territories.get(territory.source)
    if entry and gang.stage != "entering":
        for counter, amount in entry.while_held.items():
            gang = counters.gain(gang, counter, sign * amount)
    return gang
