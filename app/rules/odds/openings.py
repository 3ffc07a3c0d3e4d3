"""Actions that do nothing themselves, but open a test later in the sequence."""

from fractions import Fraction

from app.models.dice import NumberReader, parse_formula, worked_out
from app.models.effects import DiceTestEffect
from app.models.pack.pack import Pack
from app.rules import clauses

_MOST_TAKERS = 3


def _nothing(_name: str) -> int:
    return 0


def opened_by(pack: Pack, action: str, number: NumberReader = _nothing) -> list[Fraction]:
    """Return the chance of passing with one, two and three who take the action.

    `number` gives the test's other named numbers. With no gang to ask, they are 0.
    """
    took = f"took.{action}"
    steps = (step for sequence in pack.sequences.values() for step in sequence.steps)
    for effect in (effect for step in steps for effect in step.do):
        asked = (test.left for clause in effect.if_ for test in clauses.alternatives(clause))
        if isinstance(effect, DiceTestEffect) and took in asked:
            counts = range(1, _MOST_TAKERS + 1)
            return [_chance(effect, {took: takers}, number) for takers in counts]
    return []


def _chance(test: DiceTestEffect, supposed: dict[str, int], number: NumberReader) -> Fraction:
    def read(name: str) -> int:
        return supposed[name] if name in supposed else number(name)

    return parse_formula(test.test).given(read).chance_of_at_least(worked_out(test.needs, read))
