"""Actions that do nothing themselves, but open a test later in the sequence."""

from collections.abc import Callable
from fractions import Fraction

from app.models.dice import parse
from app.models.pack.pack import Pack

_MOST_TAKERS = 3


def _stated(name: str) -> int:
    return int(name) if name.removeprefix("-").isdecimal() else 0


def opened_by(pack: Pack, action: str, number: Callable[[str], int] = _stated) -> list[Fraction]:
    """The chance of passing with one, two and three who take the action. `number` gives the
    test's other bonuses; with no gang to ask, only those in figures count."""
    took = f"took.{action}"
    later = (effect for it in pack.sequences.values() for step in it.steps for effect in step.do)
    test = next((it for it in later if it.test and it.if_ and it.if_.number == took), None)
    if test is None or test.test is None:
        return []
    dice, chances = parse(test.test), []
    for takers in range(1, _MOST_TAKERS + 1):
        needs = test.needs - sum(takers if name == took else number(name) for name in test.bonus)
        chances.append(dice.chance_of_at_least(needs))
    return chances
