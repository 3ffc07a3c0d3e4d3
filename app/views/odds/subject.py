"""What the page is about: some dice, or one of a pack's tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from app.models.dice import Dice, DiceError, parse
from app.models.pack.pack import Pack
from app.rules.odds import expected_value, spreads, wording
from app.rules.odds.charts import ChartOutcome, OddsChart, of_dice, of_table, table_name
from app.rules.odds.wording import decimal, gains, percent


@dataclass(frozen=True)
class OddsColumn:
    heading: str
    cell: Callable[[ChartOutcome], str]
    width: int = 0
    """With none, it shares the room that is left, and reads from the left."""


@dataclass(frozen=True)
class OddsFigure:
    name: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class OddsSubject:
    title: str
    dice: Dice
    chart: OddsChart
    columns: tuple[OddsColumn, ...]
    figures: list[OddsFigure]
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


def _exactly(outcome: ChartOutcome) -> str:
    """A fraction of fifty digits tells a player nothing."""
    chance = outcome.chance
    if chance.denominator < 10**12:
        return str(chance)
    rarity = round(1 / chance)
    return f"about 1 in {rarity:,}" if rarity < 10**12 else "under 1 in a trillion"


_ROLL = OddsColumn("Roll", lambda it: it.on, 84)
_CHANCE = OddsColumn("Chance", lambda it: percent(it.chance), 90)
_DICE_COLUMNS = (
    _ROLL,
    OddsColumn("Chance", lambda it: percent(it.chance), 150),
    OddsColumn("At least", lambda it: percent(it.at_least), 150),
    OddsColumn("At most", lambda it: percent(it.at_most), 150),
    OddsColumn("Exactly", _exactly),
)


def dice_subject(expression: str) -> OddsSubject:
    """Dice with too many outcomes to list can still be rolled. Raises a DiceError."""
    dice = parse(expression)
    try:
        chart = of_dice(dice)
    except DiceError:
        chart = OddsChart(())
    mean, (least, most) = dice.mean(), dice.bounds()
    figures = [
        OddsFigure("Mean", decimal(mean), f"Exactly {mean}" if mean.denominator > 1 else ""),
        OddsFigure("Least", f"{least:,}"),
        OddsFigure("Most", f"{most:,}"),
    ]
    return OddsSubject(str(dice), dice, chart, _DICE_COLUMNS, figures)


def table_subject(pack: Pack, table: str) -> OddsSubject:
    @cache
    def gives(on: str) -> str:
        row = next(row for row in pack.table(table).rows if row.on.strip() == on)
        summary = wording.words(pack.game, expected_value.outlook(pack, row.do)).removesuffix(
            " No risk."
        )
        words = row.note or summary.removesuffix(".")
        return f"{words} (provisional)".strip() if row.provisional else words

    dice, outlook = parse(pack.table(table).dice), expected_value.table_outlook(pack, table)
    figures = [
        OddsFigure(it.name, *_figure(it.spread, it.extent)) for it in gains(pack.game, outlook)
    ]
    if outlook.unforeseen:
        note = "What else it changes depends on how it is played."
    else:
        note = "The average of one roll." if figures else "It gives nothing that can be counted."
    chart, told = of_table(pack, table), [OddsColumn("Result", lambda it: it.text)]
    if any(gives(it.on) for it in chart.outcomes):
        told.append(OddsColumn("Gives", lambda it: gives(it.on)))
    columns = (_ROLL, *told, _CHANCE, OddsColumn("Exactly", _exactly, 84))
    title = f"{table_name(pack, table)} · {dice}"
    return OddsSubject(title, dice, chart, columns, figures, note, is_table=True)


def _figure(spread: spreads.Spread, extent: str) -> tuple[str, str]:
    mean = f"{'+' if spread.mean > 0 else ''}{decimal(spread.mean)}"
    exact = f"Exactly {spread.mean}" if spread.mean.denominator > 1 else ""
    if spread.depends:
        return (mean, "The rest depends") if spread.mean else ("depends", extent)
    return mean, " · ".join(filter(None, (exact, extent)))
