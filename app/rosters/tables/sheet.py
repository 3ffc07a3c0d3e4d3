"""Finding the header among rows of cells, and reading the rows under it by column."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from app.models.base import MAX_NUMBER, Refusal, slug
from app.models.game import Game
from app.rosters.tables import cells, limits
from app.rosters.tables.notes import HEADINGS, ImportHint, ImportNote
from app.rosters.tables.stated import StatedRoster
from app.rules.gang import sizes
from app.rules.text import capital, nearest, plural

PASTED = "the pasted rows"
HEADER_WITHIN = 200
MOST_ROWS = 1000
_LONGEST_HEADING = 100
_LONGEST_QUOTE = 200

LISTS = ("Equipment", "Skills", "Spells", "Injuries", "Advancements", "Subtypes")
COLUMNS = (
    *("Name", "Role", "Count", "XP", "State", "Cost", "Notes"),
    *("Leader", "Upkeep", "Own rating", "Owner", "Type", "Specialism", "Hired as", *LISTS),
)
_OTHER_HEADINGS = {
    "Weapons": "Equipment",
    "Wargear": "Equipment",
    "Gear": "Equipment",
    "Options": "Equipment",
    "Figures": "Count",
    "Skill": "Skills",
    "Prayers": "Spells",
    "Advances": "Advancements",
    "Subtype": "Subtypes",
    "Experience": "XP",
    "Status": "State",
    "Note": "Notes",
}


@dataclass
class SheetRow:
    """One fighter's cells by column, and what there is to tell the player about them."""

    source: str
    number: int
    """As a spreadsheet numbers it."""
    values: dict[str, str]
    notes: list[ImportNote] = field(default_factory=list)
    by_name: bool = False
    """It comes from another tool's file, where a row's number would mean nothing."""

    @property
    def place(self) -> int | str:
        """What a note calls the row: its number, or its fighter's name."""
        if self.by_name:
            return (self.values.get("Name") or self.text("Role"))[:80]
        return self.number

    @property
    def where(self) -> str:
        """What a refusal calls the row, with its file."""
        if self.by_name:
            return f"“{self.place}” in {self.source}"
        return f"Row {self.number} of {self.source}"

    @property
    def size(self) -> int:
        """How many items, skills and the like it lists, at most."""
        return limits.count_entries(map(self.text, LISTS))

    def correct(self, accepted: Iterable[ImportHint]) -> None:
        """Apply the corrections that the player has accepted."""
        for hint in accepted:
            for column in self.values.keys() & hint.columns:
                self.values[column] = hint.corrected(self.values[column])

    def text(self, column: str) -> str:
        """Return a cell's text. A lone dash is how people leave a cell empty."""
        text = self.values.get(column, "")
        return "" if text in cells.DASHES else text

    def entries(self, column: str) -> list[str]:
        return cells.entries(self.text(column))

    def whole_number(
        self, column: str, *units: str, least: int = 0, most: int = MAX_NUMBER
    ) -> int | None:
        """Return a cell's number, or None if it is empty. Refuse anything else."""
        text = self.text(column)
        if not text:
            return None
        # A card shows XP with the total that earns the next Advancement: 13 / 19.
        if column == "XP" and text.count("/") == 1:
            text = text.split("/")[0]
        number = cells.whole_number(text, *units)
        if number is None or not least <= number <= most:
            bounds = "such as 45 or 1040"
            if most < MAX_NUMBER:
                bounds = f"from {least} to {most}"
            raise self.unreadable(column, f"Write a whole number {bounds}.")
        return number

    def unreadable(self, column: str, advice: str) -> Refusal:
        """Return the refusal for a cell that cannot be read."""
        return Refusal(
            f"{self.where}, column {column}: “{self.values[column][:80]}” cannot be read. {advice}"
        )

    def note(self, sentence: str, hint: ImportHint | None = None, *, custom: bool = False) -> None:
        """Keep a sentence to tell the player, once."""
        note = ImportNote(sentence, self.place, hint, custom)
        if note not in self.notes:
            self.notes.append(note)

    def note_custom(self, name: str, what: str, known: Iterable[str], *columns: str) -> None:
        """Note a name that the pack lacks. `columns` are those that such a name is written in."""
        sentence = f"“{name}” is not {what}, and is kept as a custom one."
        self.note(sentence, hint_for(name, known, *columns), custom=True)


def hint_for(name: str, known: Iterable[str], *columns: str) -> ImportHint | None:
    """Return a correction to the known name that was probably meant, if there is one.

    A shared word is not enough: a Grievous Injury is no slip for an Eye Injury.
    """
    if len(name) > _LONGEST_QUOTE:
        return None
    right = nearest(name, known)
    typed_words, right_words = slug(name).split("-"), slug(right).split("-")
    typed = " ".join(word for word in typed_words if word not in right_words)
    meant = " ".join(word for word in right_words if word not in typed_words)
    alike = not typed or not meant or nearest(typed, [meant])
    if right and alike:
        return ImportHint(columns, name, right)
    return None


@dataclass(frozen=True)
class RosterSheet:
    """The rows under a header, and the notes on the header itself."""

    rows: list[SheetRow]
    notes: list[ImportNote]


def _heading(text: str) -> str:
    """Return a heading's key, without any unit in brackets, as in "Cost (credits)"."""
    return cells.key(cells.bracketed(text.strip()[:_LONGEST_HEADING])[0])


def is_header(row: Sequence[str]) -> bool:
    return {"name", "role"} <= set(map(_heading, row))


def header_position(rows: Iterable[Sequence[str]]) -> int | None:
    """Return the index of the first row that has the headings Name and Role."""
    top = enumerate(islice(rows, HEADER_WITHIN))
    return next((position for position, row in top if is_header(row)), None)


def no_header(source: str, rows: Iterable[Sequence[str]]) -> Refusal:
    """Return the refusal that best says why these rows have no header."""
    top = enumerate(islice(rows, HEADER_WITHIN), 1)
    filled = [(number, row) for number, row in top if "".join(row).strip()]
    if not filled:
        return Refusal(f"There is nothing to import in {source}: every row is empty.")
    for number, row in filled:
        for has, lacks in (("Name", "Role"), ("Role", "Name")):
            if cells.key(has) in map(_heading, row):
                return Refusal(
                    f"Row {number} of {source} has a {has} column, but no {lacks} column. "
                    "A roster needs both."
                )
    number, row = filled[0]
    return Refusal(
        f"There is no header in {source}: no row has the headings Name and Role. "
        f"Row {number} reads “{', '.join(filter(None, row))[:80]}”."
    )


def known_columns(roster: StatedRoster, game: Game) -> set[str]:
    """Return those of the roster's columns that mean something in this game."""
    return set(filter(None, _header(roster, game, ())[1]))


def _header(
    roster: StatedRoster, game: Game, accepted: Collection[ImportHint]
) -> tuple[SheetRow, list[str | None]]:
    top = header_position(roster.rows)
    if top is None:
        raise no_header(roster.source, roster.rows)
    header = SheetRow(roster.source, top + 1, {}, by_name=bool(roster.tool))
    limits.check_width(roster.rows[top], f"Row {top + 1} of {roster.source}")
    meant = {hint.wrong: hint.right for hint in accepted if HEADINGS in hint.columns}
    headings = [meant.get(heading.strip(), heading) for heading in roster.rows[top]]
    return header, list(_columns(header, headings, game))


def read_sheet(
    roster: StatedRoster, game: Game, accepted: Collection[ImportHint] = ()
) -> RosterSheet:
    """Read the rows under the header by column. Refuse the first that passes a limit."""
    header, columns = _header(roster, game, accepted)
    rows = roster.rows
    source = roster.source
    top = header.number - 1
    found: list[SheetRow] = []
    entries = letters = 0
    for number, texts in enumerate(rows[top + 1 :], top + 2):
        if not "".join(texts).strip() or list(texts) == list(rows[top]):
            continue
        if len(found) == MOST_ROWS:
            raise Refusal(
                f"Row {number} of {source} is one too many: a roster may have {MOST_ROWS:,} rows."
            )
        row = _filled_row(SheetRow(source, number, {}, by_name=header.by_name), columns, texts)
        letters += sum(map(len, texts))
        limits.check_letters(letters, row.where)
        row.correct(accepted)
        sizes.check_entries(row.size, row.where)
        entries += row.size
        limits.check_total(entries, row.where)
        found.append(row)
    return RosterSheet(found, header.notes)


def _known_headings(game: Game) -> dict[str, str]:
    """Return the column for each heading that a sheet of this game may have."""
    known = {column.name: name for name, column in game.characteristics.items()}
    words = game.words
    own = {words.injuries: "Injuries", words.injury: "Injuries", words.wargear: "Equipment"}
    own |= {words.skills: "Skills", plural(words.advancement): "Advancements"}
    known |= _OTHER_HEADINGS | {heading: column for heading, column in own.items() if heading}
    known |= {name: name for name in (*game.characteristics, *COLUMNS)}
    return known


def _columns(header: SheetRow, headings: Sequence[str], game: Game) -> Iterator[str | None]:
    """Yield the column under each heading: "" where there is none, None where it is left out."""
    known = _known_headings(game)
    by_key = {cells.key(heading): column for heading, column in known.items()}
    seen: set[str] = set()
    for heading in map(str.strip, headings):
        if not heading:
            yield ""
            continue
        column = by_key.get(_heading(heading))
        if column is None:
            heading = sizes.shortened(heading, _LONGEST_QUOTE)
            hint = hint_for(heading, known, HEADINGS)
            header.note(f"The column “{heading}” is unknown, and is left out.", hint)
        elif column in seen and column not in LISTS:
            header.note(f"{capital(column)} has two columns, and the second is left out.")
            column = None
        else:
            seen.add(column)
        yield column


def _filled_row(row: SheetRow, columns: list[str | None], texts: Sequence[str]) -> SheetRow:
    limits.check_width(texts, row.where)
    # A list typed by hand, with no quotes around it, runs on past the last heading.
    beyond = columns[-1] if columns[-1] in LISTS else ""
    for position, (heading, raw) in enumerate(zip_longest(columns, texts, fillvalue="")):
        column = heading if position < len(columns) else beyond
        text = cells.unguarded((raw or "").strip())
        if column:
            row.values[column] = "\n".join(filter(None, (row.values.get(column), text)))
            limits.check_cell(row.values[column], column, row.where)
        elif column == "" and text:
            text = sizes.shortened(text, _LONGEST_QUOTE)
            row.note(f"“{text}” is under no heading, and is left out.")
    return row
