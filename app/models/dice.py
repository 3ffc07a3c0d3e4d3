"""Dice expressions such as D66, 2D6x10 and (D3+1)x10: rolled, read from faces, or as exact odds."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from random import Random
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

MAX_DICE = 100
MAX_SIDES = 100
MAX_LENGTH = 100
MAX_OUTCOMES = 10_000
MAX_PAIRS = 500_000

Odds = dict[int, Fraction]

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "x": operator.mul,
}
_TOKEN = re.compile(r"[0-9]*d[0-9]+|[0-9]+|\S")


class DiceError(ValueError):
    """An expression that cannot be read. The message says why."""


class _Die(NamedTuple):
    sides: int


class _Pair(NamedTuple):
    sign: str
    left: "_Node"
    right: "_Node"


_Node = int | _Die | _Pair


@dataclass(frozen=True)
class Dice:
    text: str
    sides: tuple[int, ...]
    """One entry for each die, in the order that the faces are given."""
    _tree: _Node
    pooled: bool = False
    """Each die is read on its own, as in a roll to hit."""

    def __str__(self) -> str:
        return self.text.replace("x", " × ").replace("d", "D")

    def fits(self, faces: Sequence[int]) -> bool:
        return len(faces) == len(self.sides) and all(
            1 <= face <= sides for face, sides in zip(faces, self.sides, strict=True)
        )

    def roll(self, random: Random) -> list[int]:
        return [random.randint(1, sides) for sides in self.sides]

    def total(self, faces: Sequence[int] = ()) -> int:
        return _total(self._tree, iter(faces))

    def odds(self) -> Odds:
        """Quick, or quickly refused."""
        throws, ways = prod(self.sides), _Counting().ways(self._tree)
        return {total: Fraction(ways[total], throws) for total in sorted(ways)}

    def chance_of_at_least(self, needs: int) -> Fraction:
        return sum((it for total, it in self.odds().items() if total >= needs), Fraction())

    def bounds(self) -> tuple[int, int]:
        """The least and the most that it can come to."""
        return _bounds(self._tree)

    def mean(self) -> Fraction:
        return _mean(self._tree)

    def faces_adding_to(self, pips: int) -> list[int] | None:
        """Some faces with this sum, for a player who types only what the dice add up to."""
        if not len(self.sides) <= pips <= sum(self.sides):
            return None
        faces = [1] * len(self.sides)
        turn = 0
        while sum(faces) < pips:
            die = turn % len(faces)
            faces[die] = min(faces[die] + 1, self.sides[die])
            turn += 1
        return faces

    @property
    def only_the_sum_matters(self) -> bool:
        """True for 2D6x10, false for D66."""
        alike = self.text.count("d") == 1 and "d66" not in self.text
        return len(self.sides) > 1 and alike and not self.pooled


@lru_cache(maxsize=1024)
def parse(expression: str) -> Dice:
    if len(expression) > MAX_LENGTH:
        raise DiceError(f"A dice expression may have {MAX_LENGTH} characters at most.")
    tokens = _TOKEN.findall(expression.lower().replace("*", "x").replace("×", "x"))
    parser = _Parser(expression, tokens[::-1])
    tree = parser.sum()
    if parser.tokens:
        raise parser.error(f"“{parser.tokens[-1]}” is out of place")
    return Dice("".join(tokens), tuple(parser.sides), tree)


def pool(count: int, sides: int = 6) -> Dice:
    """So many dice, of which each face counts and the sum does not."""
    return replace(parse(f"{count if count > 1 else ''}D{sides}"), pooled=True)


def _readable(expression: str) -> str:
    parse(expression)
    return expression


Amount = Annotated[
    str,
    BeforeValidator(lambda given: str(given) if type(given) is int else given),
    AfterValidator(_readable),
]
"""A number or a dice expression in a pack."""


class _Parser:
    def __init__(self, expression: str, tokens: list[str]) -> None:
        self.expression = expression
        self.tokens = tokens
        self.sides: list[int] = []

    def error(self, cause: str) -> DiceError:
        return DiceError(f"Cannot read the dice “{self.expression}”: {cause}.")

    def sum(self) -> _Node:
        node = self.product()
        while self.tokens and self.tokens[-1] in ("+", "-"):
            node = _Pair(self.tokens.pop(), node, self.product())
        return node

    def product(self) -> _Node:
        node = self.term()
        while self.tokens and self.tokens[-1] == "x":
            node = _Pair(self.tokens.pop(), node, self.term())
        return node

    def term(self) -> _Node:
        if not self.tokens:
            raise self.error("a number or a die is missing")
        token = self.tokens.pop()
        if token == "-":
            return _Pair("-", 0, self.term())
        if token == "(":
            node = self.sum()
            if not self.tokens or self.tokens.pop() != ")":
                raise self.error("a bracket is not closed")
            return node
        if re.fullmatch("[0-9]+", token):
            return int(token)
        if match := re.fullmatch("([0-9]*)d([0-9]+)", token):
            return self.dice(int(match[1] or 1), int(match[2]))
        raise self.error(f"“{token}” is not a number or a die")

    def dice(self, count: int, sides: int) -> _Node:
        if count < 1 or not 2 <= sides <= MAX_SIDES:
            raise self.error(f"it needs at least one die, of 2 to {MAX_SIDES} sides")
        if len(self.sides) + count > MAX_DICE:
            raise self.error(f"it may have {MAX_DICE} dice at most")
        one: _Node = _Pair("+", _Pair("x", _Die(6), 10), _Die(6)) if sides == 66 else _Die(sides)
        self.sides += ([6, 6] if sides == 66 else [sides]) * count
        node = one
        for _ in range(count - 1):
            node = _Pair("+", node, one)
        return node


def _total(node: _Node, faces: Iterator[int]) -> int:
    if isinstance(node, _Pair):
        return _OPERATORS[node.sign](_total(node.left, faces), _total(node.right, faces))
    return next(faces) if isinstance(node, _Die) else node


def _mean(node: _Node) -> Fraction:
    if isinstance(node, _Pair):
        left, right = _mean(node.left), _mean(node.right)
        return {"+": left + right, "-": left - right, "x": left * right}[node.sign]
    return Fraction(node.sides + 1, 2) if isinstance(node, _Die) else Fraction(node)


def _bounds(node: _Node) -> tuple[int, int]:
    if isinstance(node, _Pair):
        combine = _OPERATORS[node.sign]
        ends = [combine(*pair) for pair in product(_bounds(node.left), _bounds(node.right))]
        return min(ends), max(ends)
    return (1, node.sides) if isinstance(node, _Die) else (node, node)


class _Counting:
    def __init__(self) -> None:
        self.pairs = 0

    def ways(self, node: _Node) -> dict[int, int]:
        """How many throws give each total."""
        if isinstance(node, int):
            return {node: 1}
        if isinstance(node, _Die):
            return dict.fromkeys(range(1, node.sides + 1), 1)
        lefts, rights = self.ways(node.left), self.ways(node.right)
        self.pairs += len(lefts) * len(rights)
        combine = _OPERATORS[node.sign]
        ways: dict[int, int] = defaultdict(int)
        for left, left_ways in lefts.items():
            if self.pairs > MAX_PAIRS or len(ways) > MAX_OUTCOMES:
                raise DiceError("These dice have too many outcomes to list.")
            for right, right_ways in rights.items():
                ways[combine(left, right)] += left_ways * right_ways
        return ways
