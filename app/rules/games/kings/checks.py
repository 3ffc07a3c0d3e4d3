"""Whether everything that a pack's wildlife names is there."""

from collections.abc import Iterator

from app.models.base import Refusal
from app.models.dice import parse
from app.models.pack.pack import Pack
from app.rules.games.kings import rampage
from app.rules.mistakes import Mistake, unknown


def mistakes(pack: Pack) -> Iterator[Mistake]:
    wildlife = pack.wildlife
    for key, animal in wildlife.animals.items():
        herd = animal.herd.spoils if animal.herd else ()
        items = dict.fromkeys(spoil.item for spoil in (*animal.spoils, *herd))
        yield from unknown(("wildlife", "animals", key, "spoils"), "item", items, pack.items)
    for key, stampede in wildlife.stampedes.items():
        yield from unknown(
            ("wildlife", "stampedes", key, "of"), "animal", [stampede.of], wildlife.animals
        )
        yield from unknown(
            ("wildlife", "stampedes", key, "may_hold"),
            "animal",
            stampede.may_hold,
            wildlife.animals,
        )
    for key, weapon in wildlife.weapons.items():
        yield from unknown(("wildlife", "weapons", key, "items"), "item", weapon.items, pack.items)
    if wildlife.animals:
        yield from unknown(("wildlife", "table"), "table", [wildlife.table], pack.tables)
    if table := pack.tables.get(wildlife.table):
        if parse(table.dice).text not in ("d6", "1d6"):
            yield Mistake(("tables", wildlife.table, "dice"), "the animals’ table takes a D6.")
        for position, row in enumerate(table.rows):
            try:
                rampage.meaning(row)
            except Refusal:
                yield Mistake(("tables", wildlife.table, "rows", position), f"it {rampage.MEANS}")
