"""How the rows of a table that is still being written cover its dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from app.models.dice import parse
from app.models.effects import span
from app.rules.text import listed


@dataclass(frozen=True)
class Coverage:
    """The chance of each row, and the totals that no row covers, or more than one."""

    chances: list[Fraction]
    gaps: list[int]
    overlaps: list[int]


def coverage(dice: str, rows: Sequence[str]) -> Coverage:
    """Return how the rows cover the dice, or raise a DiceError. An unreadable row covers none."""
    odds = parse(dice).odds()
    spans = [_span(on) for on in rows]
    chances = []
    for totals in spans:
        chances.append(
            sum((chance for total, chance in odds.items() if total in totals), Fraction())
        )
    covered = {total: sum(total in totals for totals in spans) for total in sorted(odds)}
    gaps = [total for total, times in covered.items() if times == 0]
    overlaps = [total for total, times in covered.items() if times > 1]
    return Coverage(chances, gaps, overlaps)


def _span(on: str) -> range:
    try:
        return span(on)
    except ValueError:
        return range(0)


def runs(totals: Iterable[int]) -> list[str]:
    """Return totals as ranges: 1, 2, 3, 6 are "1-3" and "6"."""
    found: list[list[int]] = []
    for total in totals:
        if found and found[-1][-1] == total - 1:
            found[-1].append(total)
        else:
            found.append([total])
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in found]


def complaint(cover: Coverage) -> str:
    """Return what is wrong with the rows, or "" if each total has just one."""

    def some(totals: list[int]) -> str:
        named = runs(totals)
        return listed(named if len(named) <= 8 else [*named[:8], "more"])

    sentences = []
    if cover.gaps:
        sentences.append(f"No row covers {some(cover.gaps)}.")
    if cover.overlaps:
        sentences.append(f"More than one row covers {some(cover.overlaps)}.")
    return " ".join(sentences)
