"""The outcomes of dice or of a table, in order, ready to be listed or drawn."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from app.models.dice import Dice
from app.models.effects import span
from app.models.pack.pack import Pack
from app.models.pack.sequences import Row
from app.rules.odds.expected_value import rows
from app.rules.text import capital


@dataclass(frozen=True)
class ChartOutcome:
    """One total of the dice or one row of a table, with its chance."""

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
    """Every outcome of a roll, from the lowest."""

    outcomes: tuple[ChartOutcome, ...]

    def place(self, total: int | Fraction) -> int:
        """Return the position of the outcome that this total gives."""
        return max(0, bisect_right(self.outcomes, total, key=lambda outcome: outcome.start) - 1)

    def between(self, mean: Fraction) -> float:
        """Return the position of a mean, which can fall between two outcomes."""
        place = self.place(mean)
        if place == len(self.outcomes) - 1:
            return place
        below = self.outcomes[place].start
        above = self.outcomes[place + 1].start
        return place + float((mean - below) / (above - below))


def table_name(pack: Pack, table: str) -> str:
    return pack.table(table).name or capital(table.replace("-", " "))


def of_dice(dice: Dice) -> OddsChart:
    """Return the chart of some dice. Raise a DiceError if there are too many totals to list."""
    return _chart([(str(total), total, chance, None) for total, chance in dice.odds().items()])


def of_table(pack: Pack, table: str) -> OddsChart:
    """Return the chart of a table's rows."""
    found = [(row.on.strip(), span(row.on).start, chance, row) for row, chance in rows(pack, table)]
    return _chart(sorted(found, key=lambda outcome: outcome[1]))


def _chart(outcomes: Iterable[tuple[str, int, Fraction, Row | None]]) -> OddsChart:
    """Return a chart of outcomes that are in order, each with the chance of at least that."""
    charted = []
    at_least = Fraction(1)
    for on, start, chance, row in outcomes:
        charted.append(ChartOutcome(on, start, chance, at_least, row))
        at_least -= chance
    return OddsChart(tuple(charted))
