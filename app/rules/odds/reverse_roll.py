"""Going back from a table's row to dice that would roll it."""

from itertools import islice, product

from app.models.dice import Dice
from app.models.pack.sequences import Row
from app.rules.caching import by_identity

_TRIES = 10_000


def faces_for(dice: Dice, row: Row, modifier: int = 0) -> list[int] | None:
    """Return faces that give this row, or None if none are found."""
    hits = (faces for total, faces in _first_ways(dice) if row.covers(total + modifier))
    return next(map(list, hits), None)


@by_identity
def _first_ways(dice: Dice) -> list[tuple[int, tuple[int, ...]]]:
    """Return each total, with the first faces that give it."""
    rolls = product(*(range(1, sides + 1) for sides in dice.sides))
    ways: dict[int, tuple[int, ...]] = {}
    for faces in islice(rolls, _TRIES):
        ways.setdefault(dice.total(faces), faces)
    return list(ways.items())
