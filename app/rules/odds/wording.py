"""Odds in a player's words."""

from dataclasses import dataclass
from fractions import Fraction

from app.models.game import Game
from app.rules.odds.spreads import Measure, Outlook, Spread
from app.rules.text import capital, counted

NOUNS = {
    Measure.XP: ("XP", "XP"),
    Measure.INJURY_ROLLS: ("injury roll", "injury rolls"),
    Measure.ITEMS: ("item", "items"),
    Measure.RECRUITS: ("recruit", "recruits"),
}


def decimal(number: Fraction, places: int = 2) -> str:
    """Rounded, with no idle zeros. It stays exact where a float would not."""
    whole, part = divmod(int(abs(number) * 10**places + Fraction(1, 2)), 10**places)
    digits = f"{whole:,}.{part:0{places}}".rstrip("0").rstrip(".")
    return f"-{digits}" if number < 0 and digits != "0" else digits


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    if 0 < 1 - chance < Fraction(1, 10_000):
        return ">99.99%"
    return f"{decimal(chance * 100, 1 if 1 <= chance * 100 <= 99 else 2)}%"


@dataclass(frozen=True)
class ExpectedGain:
    key: str | Measure
    name: str
    spread: Spread

    @property
    def average(self) -> str:
        mean = f"{'+' if self.spread.mean > 0 else ''}{decimal(self.spread.mean)}"
        if self.spread.depends:
            return f"{mean}, and the rest depends" if self.spread.mean else "depends"
        return mean

    @property
    def extent(self) -> str:
        bounds = self.spread.bounds
        return f"{bounds[0]:,} to {bounds[1]:,}" if bounds and bounds[0] != bounds[1] else ""


def gains(game: Game, outlook: Outlook) -> list[ExpectedGain]:
    """All that is seen to change, the money first."""
    counters = sorted(outlook.counters, key=lambda counter: counter != game.money)
    found = [ExpectedGain(it, game.counter(it).name, outlook[it]) for it in counters]
    return found + [
        ExpectedGain(measure, capital(many), outlook[measure])
        for measure, (_, many) in NOUNS.items()
        if measure in outlook.spreads
    ]


def words(game: Game, outlook: Outlook) -> str:
    """A line for an action's tile: its chief gain, and its risk. Empty if neither is known."""
    if outlook.unforeseen:
        return ""
    known = [it for it in gains(game, outlook) if it.spread.mean and _is_shown(game, it)]
    chief = next((it for it in known if it.spread.mean > 0), known[0] if known else None)
    parts = [_pays(game, chief, outlook.sharers)] if chief else []
    if injuries := outlook[Measure.INJURY_ROLLS]:
        parts.append(_risks(injuries))
    if not parts:
        return ""
    gamble = chief and not chief.spread.certain
    safe = gamble and not injuries and not outlook[Measure.SETBACKS]
    return f"{capital(', '.join(parts))}.{' No risk.' if safe else ''}"


def _is_shown(game: Game, gain: ExpectedGain) -> bool:
    if isinstance(gain.key, str):
        return game.counter(gain.key).shown
    return gain.key != Measure.INJURY_ROLLS


def _pays(game: Game, gain: ExpectedGain, sharers: int | None) -> str:
    spread = gain.spread
    number = decimal(spread.mean, 0 if abs(spread.mean) >= 10 else 1)
    if isinstance(gain.key, Measure):
        one, many = NOUNS[gain.key]
        noun = one if number == "1" else many
    else:
        noun = game.currency if gain.key == game.money else gain.name
    text = f"{number} {noun}"
    if gain.key == Measure.XP and sharers and sharers > 1:
        text += f" across {counted(sharers, game.words.fighter, game.words.fighters)}"
    if spread.depends:
        return f"{text} on average, and the rest depends"
    return text if spread.certain else f"{text} on average"


def _risks(injuries: Spread) -> str:
    if injuries.bounds is None:
        return "a risk of injury"
    least, most = injuries.bounds
    rolls = counted(most, "injury roll")
    return rolls if least == most else f"{least} to {rolls}" if least else f"up to {rolls}"
