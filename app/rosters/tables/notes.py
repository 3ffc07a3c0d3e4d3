"""What an import has to tell the player, and the corrections that it offers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from app.rules.text import listed

HEADINGS = "Headings"
_MOST_PLACES = 4
_BEFORE = r"(?:^|[;,(+:\n]| with | w/)\s*(?:[0-9]{1,2} ?[x×*] ?)?"
_AFTER = r"\s*(?:$|[;,()+\n]|[x×] ?[0-9]|with |w/)"


@dataclass(frozen=True)
class ImportHint:
    """A "Did you mean". Once accepted, it holds for every row."""

    columns: tuple[str, ...]
    wrong: str
    right: str

    def corrected(self, cell: str) -> str:
        """Return the cell put right. Only whole entries change: not the "Maul" in "Power Maul"."""
        wrong = r"\s+".join(map(re.escape, self.wrong.split()))
        not_yet = ""
        if len(self.right) > len(self.wrong):
            not_yet = f"(?!{re.escape(self.right)})"
        entry = re.compile(f"({_BEFORE}){not_yet}{wrong}(?={_AFTER})", re.IGNORECASE)
        return entry.sub(lambda match: match[1] + self.right, cell)


@dataclass(frozen=True)
class ImportNote:
    """One thing to tell the player about an import."""

    text: str
    place: int | str = ""
    """A row's number or, in a file that has no rows to count, a fighter's name."""
    hint: ImportHint | None = None
    custom: bool = False
    """It is about a name that the pack does not have."""

    def __str__(self) -> str:
        text = self.text
        if self.hint:
            text += f" Did you mean “{self.hint.right}”?"
        if isinstance(self.place, int):
            return f"Row {self.place}: {text}"
        if self.place:
            return f"{self.place}: {text}"
        return text


def gathered(notes: Iterable[ImportNote]) -> list[ImportNote]:
    """Merge the notes that say the same thing of several rows."""
    alike: dict[tuple[str, ImportHint | None, bool], dict[int | str, None]] = {}
    for note in notes:
        alike.setdefault((note.text, note.hint, note.custom), {})[note.place] = None
    return [
        ImportNote(text, _places(list(places)), hint, custom)
        for (text, hint, custom), places in alike.items()
    ]


def _places(places: list[int | str]) -> int | str:
    if len(places) == 1:
        return places[0]
    names = list(map(str, places))
    if len(names) > _MOST_PLACES:
        names[_MOST_PLACES - 1 :] = [f"{len(names) - _MOST_PLACES + 1} more"]
    if isinstance(places[0], int):
        return f"Rows {listed(names)}"
    return listed(names)
