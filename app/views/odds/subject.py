"""What the page is about: some dice, or one of a pack's tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from app.models.dice import Dice, DiceError, parse
from app.models.pack import Pack
from app.rules import odds
from app.rules.odds.charts import Chart, Outcome, of_dice, of_table, table_name
from app.rules.odds.wording import decimal, gains, percent


@dataclass(frozen=True)
class Column:
    heading: str
    cell: Callable[[Outcome], str]
    width: int = 0
    """With none, it shares the room that is left, and reads from the left."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Subject:
    title: str
    dice: Dice
    chart: Chart
    columns: tuple[Column, ...]
    figures: list[Figure]
    note: str = ""
    """What to bear in mind about the figures."""
    is_table: bool = False

    def describe(self, position: int) -> str:
        it = self.chart.outcomes[position]
        exact = f" ({it.chance})" if it.chance.denominator < 10**6 else ""
        parts = (
            it.on,
            it.text,
            percent(it.chance) + exact,
            f"at least this: {percent(it.at_least)}",
        )
        return "  ·  ".join(filter(None, parts))


def _exactly(outcome: Outcome) -> str:
    """A fraction of fifty digits tells a player nothing."""
    chance = outcome.chance
    if chance.denominator < 10**12:
        return str(chance)
    rarity = round(1 / chance)
    return f"about 1 in {rarity:,}" if rarity < 10**12 else "under 1 in a trillion"


_ROLL = Column("Roll", lambda it: it.on, 84)
_CHANCE = Column("Chance", lambda it: percent(it.chance), 90)
_DICE_COLUMNS = (
    _ROLL,
    Column("Chance", lambda it: percent(it.chance), 150),
    Column("At least", lambda it: percent(it.at_least), 150),
    Column("At most", lambda it: percent(it.at_most), 150),
    Column("Exactly", _exactly),
)


def dice_subject(expression: str) -> Subject:
    """Dice with too many outcomes to list can still be rolled. Raises a DiceError."""
    dice = parse(expression)
    try:
        chart = of_dice(dice)
    except DiceError:
        chart = Chart(())
    mean, (least, most) = dice.mean(), dice.bounds()
    figures = [
        Figure("Mean", decimal(mean), f"Exactly {mean}" if mean.denominator > 1 else ""),
        Figure("Least", f"{least:,}"),
        Figure("Most", f"{most:,}"),
    ]
    return Subject(str(dice), dice, chart, _DICE_COLUMNS, figures)


def table_subject(pack: Pack, table: str) -> Subject:
    @cache
    def gives(on: str) -> str:
        row = next(row for row in pack.table(table).rows if row.on.strip() == on)
        summary = odds.words(pack.game, odds.outlook(pack, row.do)).removesuffix(" No risk.")
        words = row.note or summary.removesuffix(".")
        return f"{words} (provisional)".strip() if row.provisional else words

    dice, outlook = parse(pack.table(table).dice), odds.table_outlook(pack, table)
    figures = [Figure(it.name, *_figure(it.spread, it.extent)) for it in gains(pack.game, outlook)]
    if outlook.unforeseen:
        note = "What else it changes depends on how it is played."
    else:
        note = "The average of one roll." if figures else "It gives nothing that can be counted."
    chart, told = of_table(pack, table), [Column("Result", lambda it: it.text)]
    if any(gives(it.on) for it in chart.outcomes):
        told.append(Column("Gives", lambda it: gives(it.on)))
    columns = (_ROLL, *told, _CHANCE, Column("Exactly", _exactly, 84))
    title = f"{table_name(pack, table)} · {dice}"
    return Subject(title, dice, chart, columns, figures, note, is_table=True)


def _figure(spread: odds.Spread, extent: str) -> tuple[str, str]:
    mean = f"{'+' if spread.mean > 0 else ''}{decimal(spread.mean)}"
    exact = f"Exactly {spread.mean}" if spread.mean.denominator > 1 else ""
    if spread.depends:
        return (mean, "The rest depends") if spread.mean else ("depends", extent)
    return mean, " · ".join(filter(None, (exact, extent)))
