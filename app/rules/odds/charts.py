"""The outcomes of dice or of a table, in order, ready to be listed or drawn."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from app.models.dice import Dice
from app.models.effects import Row, span
from app.models.pack.pack import Pack
from app.rules.odds.expected_value import rows
from app.rules.text import capital


@dataclass(frozen=True)
class ChartOutcome:
    on: str
    start: int
    """The lowest total that gives it."""
    chance: Fraction
    at_least: Fraction
    row: Row | None = None

    @property
    def text(self) -> str:
        return self.row.text if self.row else ""

    @property
    def at_most(self) -> Fraction:
        return 1 - self.at_least + self.chance


@dataclass(frozen=True)
class OddsChart:
    outcomes: tuple[ChartOutcome, ...]

    def place(self, total: int | Fraction) -> int:
        """The position of the outcome that this total gives."""
        return max(0, bisect_right(self.outcomes, total, key=lambda it: it.start) - 1)

    def between(self, mean: Fraction) -> float:
        """As `place`, for a mean, which can fall between two outcomes."""
        place = self.place(mean)
        below, *above = (each.start for each in self.outcomes[place : place + 2])
        return place + (float((mean - below) / (above[0] - below)) if above else 0)


def table_name(pack: Pack, table: str) -> str:
    return pack.table(table).name or capital(table.replace("-", " "))


def of_dice(dice: Dice) -> OddsChart:
    """Raises a DiceError if there are too many outcomes to list."""
    return OddsChart(
        tuple(_mount([(str(it), it, chance, None) for it, chance in dice.odds().items()]))
    )


def of_table(pack: Pack, table: str) -> OddsChart:
    found = [(row.on.strip(), span(row.on).start, it, row) for row, it in rows(pack, table)]
    return OddsChart(tuple(_mount(sorted(found, key=lambda each: each[1]))))


def _mount(outcomes: list[tuple[str, int, Fraction, Row | None]]) -> Iterator[ChartOutcome]:
    left = Fraction(1)
    for on, start, chance, row in outcomes:
        yield ChartOutcome(on, start, chance, left, row)
        left -= chance
