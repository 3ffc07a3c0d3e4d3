"""What the page is about: some dice, or one of a pack's tables."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from app.models.dice import Dice, DiceError, parse
from app.models.pack.pack import Pack
from app.rules.odds import expected_value, spreads, wording
from app.rules.odds.charts import ChartOutcome, OddsChart, of_dice, of_table, table_name
from app.rules.odds.wording import decimal, gains, percent


@dataclass(frozen=True)
class OddsColumn:
    """A column of the table of outcomes. `cell` gives its text for an outcome."""

    heading: str
    cell: Callable[[ChartOutcome], str]
    width: int = 0
    """With none, it shares the room that is left, and reads from the left."""


@dataclass(frozen=True)
class OddsFigure:
    """A line under "What to expect", such as the mean."""

    name: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class OddsSubject:
    """All that the page shows of some dice or of a table."""

    title: str
    dice: Dice
    chart: OddsChart
    columns: tuple[OddsColumn, ...]
    figures: list[OddsFigure]
    note: str = ""
    """What to bear in mind about the figures."""
    is_table: bool = False

    def describe(self, position: int) -> str:
        """Return a line about the outcome at a position, for the chart's caption."""
        outcome = self.chart.outcomes[position]
        chance = percent(outcome.chance)
        if outcome.chance.denominator < 10**6:
            chance += f" ({outcome.chance})"
        parts = (outcome.on, outcome.text, chance, f"at least this: {percent(outcome.at_least)}")
        return "  ·  ".join(filter(None, parts))


def _exactly(outcome: ChartOutcome) -> str:
    """Return the chance as a fraction, or roughly: fifty digits tell a player nothing."""
    chance = outcome.chance
    if chance.denominator < 10**12:
        return str(chance)
    rarity = round(1 / chance)
    if rarity < 10**12:
        return f"about 1 in {rarity:,}"
    return "under 1 in a trillion"


_ROLL = OddsColumn("Roll", lambda outcome: outcome.on, 84)
_CHANCE = OddsColumn("Chance", lambda outcome: percent(outcome.chance), 90)
_DICE_COLUMNS = (
    _ROLL,
    OddsColumn("Chance", lambda outcome: percent(outcome.chance), 150),
    OddsColumn("At least", lambda outcome: percent(outcome.at_least), 150),
    OddsColumn("At most", lambda outcome: percent(outcome.at_most), 150),
    OddsColumn("Exactly", _exactly),
)


def dice_subject(expression: str) -> OddsSubject:
    """Return the subject for an expression, or raise a DiceError. Dice with too many outcomes to
    list have an empty chart, and can still be rolled."""
    dice = parse(expression)
    try:
        chart = of_dice(dice)
    except DiceError:
        chart = OddsChart(())
    mean = dice.mean()
    least, most = dice.bounds()
    figures = [
        OddsFigure("Mean", decimal(mean), _exact_mean(mean)),
        OddsFigure("Least", f"{least:,}"),
        OddsFigure("Most", f"{most:,}"),
    ]
    return OddsSubject(str(dice), dice, chart, _DICE_COLUMNS, figures)


def table_subject(pack: Pack, table_id: str) -> OddsSubject:
    """Return the subject for one of a pack's tables."""
    dice = parse(pack.table(table_id).dice)
    chart = of_table(pack, table_id)
    outlook = expected_value.table_outlook(pack, table_id)
    figures = [_figure(gain.name, gain.spread, gain.extent) for gain in gains(pack.game, outlook)]
    if outlook.unforeseen:
        note = "What else it changes depends on how it is played."
    elif figures:
        note = "The average of one roll."
    else:
        note = "It gives nothing that can be counted."
    title = f"{table_name(pack, table_id)} · {dice}"
    columns = _table_columns(pack, table_id, chart)
    return OddsSubject(title, dice, chart, columns, figures, note, is_table=True)


def _table_columns(pack: Pack, table_id: str, chart: OddsChart) -> tuple[OddsColumn, ...]:
    gives = cache(partial(_what_a_row_gives, pack, table_id))
    columns = [_ROLL, OddsColumn("Result", lambda outcome: outcome.text)]
    if any(gives(outcome.on) for outcome in chart.outcomes):
        columns.append(OddsColumn("Gives", lambda outcome: gives(outcome.on)))
    return (*columns, _CHANCE, OddsColumn("Exactly", _exactly, 84))


def _what_a_row_gives(pack: Pack, table_id: str, on: str) -> str:
    row = next(row for row in pack.table(table_id).rows if row.on.strip() == on)
    summary = wording.words(pack.game, expected_value.outlook(pack, row.do))
    words = row.note or summary.removesuffix(" No risk.").removesuffix(".")
    if row.provisional:
        return f"{words} (provisional)".strip()
    return words


def _figure(name: str, spread: spreads.Spread, extent: str) -> OddsFigure:
    mean = decimal(spread.mean)
    if spread.mean > 0:
        mean = f"+{mean}"
    if spread.depends and spread.mean:
        return OddsFigure(name, mean, "The rest depends")
    if spread.depends:
        return OddsFigure(name, "depends", extent)
    notes = filter(None, (_exact_mean(spread.mean), extent))
    return OddsFigure(name, mean, " · ".join(notes))


def _exact_mean(mean: Fraction) -> str:
    return f"Exactly {mean}" if mean.denominator > 1 else ""
