"""How the rows of a table that is still being written cover its dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from app.models.dice import parse
from app.models.effects import span
from app.rules.text import listed


@dataclass(frozen=True)
class Coverage:
    chances: list[Fraction]
    gaps: list[int]
    overlaps: list[int]


def coverage(dice: str, rows: Sequence[str]) -> Coverage:
    """A row that cannot be read covers nothing. Raises a DiceError."""
    odds, spans = parse(dice).odds(), list(map(_span, rows))
    covered = {total: sum(total in each for each in spans) for total in sorted(odds)}
    return Coverage(
        [sum((it for total, it in odds.items() if total in each), Fraction()) for each in spans],
        [total for total, times in covered.items() if times == 0],
        [total for total, times in covered.items() if times > 1],
    )


def _span(on: str) -> range:
    try:
        return span(on)
    except ValueError:
        return range(0)


def runs(totals: Iterable[int]) -> list[str]:
    """1, 2, 3, 6 are "1-3" and "6"."""
    found: list[list[int]] = []
    for total in totals:
        if found and found[-1][-1] == total - 1:
            found[-1].append(total)
        else:
            found.append([total])
    return [f"{it[0]}-{it[-1]}" if len(it) > 1 else str(it[0]) for it in found]


def complaint(cover: Coverage) -> str:
    def some(totals: list[int]) -> str:
        named = runs(totals)
        return listed(named if len(named) <= 8 else [*named[:8], "more"])

    sentences = []
    if cover.gaps:
        sentences.append(f"No row covers {some(cover.gaps)}.")
    if cover.overlaps:
        sentences.append(f"More than one row covers {some(cover.overlaps)}.")
    return " ".join(sentences)
