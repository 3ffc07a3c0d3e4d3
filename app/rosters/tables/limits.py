"""Refusing a roster that would swell into too much, before any of it is matched to a pack."""

from collections.abc import Iterable, Iterator

from app.models.base import Refusal
from app.rosters.tables import cells
from app.rules.gang import sizes

MAX_CELLS_ACROSS = 500
MAX_LETTERS = 1_000_000

_NAMES = ("Name", "Role", "Hired as", "Leader", "Owner", "Type", "Specialism")


def check_cell(text: str, column: str, where: str) -> None:
    """Refuse a cell that is too long for its column."""
    most = sizes.MAX_NAME if column in _NAMES else sizes.MAX_TEXT
    sizes.check_length(text, f"{where}, column {column},", most)


def check_width(texts: Iterable[str], where: str) -> None:
    """Refuse a row that has too many filled cells."""
    filled = sum(1 for text in texts if text.strip())
    if filled > MAX_CELLS_ACROSS:
        raise Refusal(f"{where} has {filled:,} filled cells, and may have {MAX_CELLS_ACROSS:,}.")


def check_letters(count: int, where: str) -> None:
    """Refuse the row at which a roster's text passes the limit."""
    if count > MAX_LETTERS:
        raise Refusal(f"{where} is too much: a roster may have {MAX_LETTERS:,} letters in all.")


def count_entries(lists: Iterable[str]) -> int:
    """Count the entries of some cells, where "2 x Stub gun" is two, also inside brackets."""
    count = 0
    for text in lists:
        for entry in _separate(text):
            name, times = cells.multiple(entry)
            parts = cells.parts(name)
            count += times * max(1, sum(cells.multiple(part)[1] for part in parts))
    return count


def _separate(text: str) -> Iterator[str]:
    """Yield a cell's entries, parted at commas too, unless those part one weapon's fittings."""
    for entry in cells.entries(text):
        if " with " in entry or "," in cells.bracketed(cells.multiple(entry)[0])[1]:
            yield entry
        else:
            yield from cells.entries(entry.replace(",", ";"))


def check_total(count: int, where: str) -> None:
    """Refuse the row at which a roster's entries pass the limit."""
    if count > sizes.MAX_ROSTER_ENTRIES:
        raise Refusal(
            f"{where} is too much: a roster may have {sizes.MAX_ROSTER_ENTRIES:,} items, skills "
            "and the like in all."
        )
