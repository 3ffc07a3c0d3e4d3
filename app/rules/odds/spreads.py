"""What to expect of a number, and the ways in which expectations combine."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from app.models.dice import DiceError, parse

Bounds = tuple[int, int] | None


class Measure(Enum):
    """What is counted besides the gang's counters."""

    XP = auto()
    INJURY_ROLLS = auto()
    ITEMS = auto()
    RECRUITS = auto()
    SETBACKS = auto()
    """Any other harm: a counter lost, a fighter worsened or laid up."""
    UNFORESEEN = auto()
    """A procedure, which may change anything."""


@dataclass(frozen=True)
class Spread:
    """What to expect of one number."""

    mean: Fraction = Fraction(0)
    """Of the part that hangs on dice alone."""
    bounds: Bounds = (0, 0)
    """The least and the most, where they are known."""
    depends: bool = False
    """More hangs on a choice, or on something that is not known."""

    def __bool__(self) -> bool:
        return self != NONE

    @property
    def certain(self) -> bool:
        return not self.depends and self.bounds is not None and self.bounds[0] == self.bounds[1]

    def times(self, other: "Spread") -> "Spread":
        """Return the spread of the product of two independent numbers."""
        if not self or not other:
            return NONE
        bounds = None
        if self.bounds and other.bounds:
            ends = list(map(prod, product(self.bounds, other.bounds)))
            bounds = min(ends), max(ends)
        return Spread(self.mean * other.mean, bounds, self.depends or other.depends)


NONE = Spread()
DEPENDS = Spread(bounds=None, depends=True)


def exactly(number: int) -> Spread:
    return Spread(Fraction(number), (number, number))


@lru_cache(maxsize=1024)
def rolled(
    expression: str, least: int | None = None, most: int | None = None, by: int = 1
) -> Spread:
    """Return the spread of dice times `by`. A result beyond the limits counts as the limit."""

    def limited(total: int) -> int:
        total *= by
        if least is not None:
            total = max(total, least)
        if most is not None:
            total = min(total, most)
        return total

    dice = parse(expression)
    low, high = dice.bounds()
    bounds = limited(low), limited(high)
    if bounds == (low * by, high * by):
        return Spread(dice.mean() * by, bounds)
    try:
        odds = dice.odds()
    except DiceError:
        return Spread(bounds=bounds, depends=True)
    return Spread(
        sum((limited(total) * chance for total, chance in odds.items()), Fraction(0)), bounds
    )


@dataclass(frozen=True)
class Outlook:
    """What to expect of all that some effects can change."""

    spreads: Mapping[Hashable, Spread] = field(default_factory=dict)
    """By a counter's id or a Measure. What cannot change is left out."""
    sharers: int | None = None
    """How many fighters the XP goes to, where that is known."""

    def __getitem__(self, key: Hashable) -> Spread:
        spread = self.spreads.get(key, NONE)
        if self.unforeseen:
            return replace(spread, bounds=None, depends=True)
        return spread

    @property
    def unforeseen(self) -> bool:
        return Measure.UNFORESEEN in self.spreads

    @property
    def counters(self) -> list[str]:
        return [key for key in self.spreads if isinstance(key, str)]

    def times(self, count: Spread) -> "Outlook":
        """Return the outlook of doing this so many times."""
        return _merge([self], lambda spreads: spreads[0].times(count))


def all_of(outlooks: Iterable[Outlook]) -> Outlook:
    """Return the outlook of doing them one after another."""

    def add(spreads: list[Spread]) -> Spread:
        mean = sum((spread.mean for spread in spreads), Fraction(0))
        return Spread(mean, _bounds(spreads, sum, sum), any(spread.depends for spread in spreads))

    return _merge(list(outlooks), add)


def by_chance(branches: Sequence[tuple[Outlook, Fraction]]) -> Outlook:
    """Return the outlook of doing one of them, as the dice fall."""
    possible = [(outlook, chance) for outlook, chance in branches if chance]

    def weigh(spreads: list[Spread]) -> Spread:
        parts = (
            spread.mean * chance for spread, (_, chance) in zip(spreads, possible, strict=True)
        )
        depends = any(spread.depends for spread in spreads)
        return Spread(sum(parts, Fraction(0)), _bounds(spreads, min, max), depends)

    return _merge([outlook for outlook, _ in possible], weigh)


def one_of(outlooks: Iterable[Outlook]) -> Outlook:
    """Return the outlook of doing one of them, with no telling which.

    Only what they agree on is known.
    """

    def agree(spreads: list[Spread]) -> Spread:
        same = len({spread.mean for spread in spreads}) == 1
        depends = not same or any(spread.depends for spread in spreads)
        return Spread(spreads[0].mean if same else Fraction(0), _bounds(spreads, min, max), depends)

    return _merge(list(outlooks), agree)


def _merge(outlooks: list[Outlook], merge: Callable[[list[Spread]], Spread]) -> Outlook:
    keys = dict.fromkeys(key for outlook in outlooks for key in outlook.spreads)
    merged = {key: merge([outlook.spreads.get(key, NONE) for outlook in outlooks]) for key in keys}
    return Outlook({key: spread for key, spread in merged.items() if spread})


def _bounds(
    spreads: list[Spread], least: Callable[[list[int]], int], most: Callable[[list[int]], int]
) -> Bounds:
    known = [spread.bounds for spread in spreads if spread.bounds]
    if len(known) < len(spreads):
        return None
    return least([low for low, _ in known]), most([high for _, high in known])
