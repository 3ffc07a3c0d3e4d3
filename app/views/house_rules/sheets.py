"""What each grid lists, and how typed or pasted rows become entries."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from app.models.base import Refusal, slug
from app.rules.mistakes import Place
from app.rules.packs import editing, schema
from app.rules.packs.editing import filled_in, get, put
from app.rules.packs.merging import Raw
from app.rules.text import suggestion
from app.views.house_rules import choices, starters, typed
from app.workspace.pack_editor import PackEditor

MOST_PASTED = 500
_TITLE_LINES = 8


@dataclass(frozen=True)
class SheetColumn:
    """A column of a grid. With no width, it shares the room that is left."""

    heading: str
    inside: Place
    """Its place in a row's entry. With none, it names an item, and cannot be changed."""
    width: int = 0


class _PastedCells(NamedTuple):
    lines: list[list[str]]
    columns: dict[int, SheetColumn]
    """The column that each position in a line goes to."""
    faults: list[str]


class EntrySheet:
    """A row for each entry of a map. The first column is its name."""

    def __init__(
        self, editor: PackEditor, place: Place, noun: str, columns: list[SheetColumn]
    ) -> None:
        self.editor = editor
        self.place = place
        self.noun = noun
        self.columns = columns

    def rows(self, raw: Raw) -> list[Place]:
        return [(*self.place, key) for key in get(filled_in(raw), self.place, {})]

    def name(self, raw: Raw, row: Place) -> str:
        return str(get(filled_in(raw), (*row, "name"), ""))

    def added(self, raw: Raw, name: str) -> tuple[Raw, Place]:
        """Return the pack with a new row of that name, and the row's place."""
        row = (*self.place, editing.free_id(name, get(filled_in(raw), self.place, {})))
        return put(raw, row, starters.entry(self.editor, row, name)), row

    def without(self, raw: Raw, row: Place) -> Raw:
        """Return the pack without a row. One that its list only inherits is struck out."""
        raw = put(raw, row, None)
        if get(filled_in(raw), row) is not None:
            raw = put(raw, row, {"remove": True})
        return raw

    def remarks(self, before: Raw, after: Raw) -> list[str]:
        """Return a sentence for each thing that the player may not have meant by a change."""
        return []

    def text(self, raw: Raw, row: Place, column: SheetColumn) -> str:
        """Return what a cell shows."""
        place = (*row, *column.inside)
        if not column.inside:
            return self.name(raw, row)
        value = get(schema.spelt_out(filled_in(raw), place), place)
        if value is None and column.inside == ("kind",):
            value = schema.at(raw, place).default
        return typed.show(self.editor, place, value)

    def with_cell(self, raw: Raw, row: Place, column: SheetColumn, text: str) -> Raw:
        """Return the pack with this text typed into a cell, or raise a Refusal."""
        if not column.inside:
            return raw
        place = (*row, *column.inside)
        return self.editor.placed(raw, place, typed.read(self.editor, place, text))

    def pasted(self, raw: Raw, text: str, below: list[Place], column: int) -> tuple[Raw, list[str]]:
        """Return the pack with the text pasted in from a column on, and what could not be read.

        Rows that begin with a name change the entry of that name, or add one. Other cells fill the
        rows `below` the cursor."""
        lines, columns, faults = self._read(text, column)
        name_at = next((at for at in columns if columns[at] is self.columns[0]), None)
        seen: Counter[str] = Counter()
        for number, line in enumerate(lines):
            try:
                if name_at is not None:
                    raw, row = self._row_called(raw, _tidy_cell(line, name_at), seen)
                elif number < len(below):
                    row = below[number]
                else:
                    raise Refusal("It falls below the last row, and has no name.")
            except Refusal as refusal:
                faults.append(f"Line {number + 1}: {refusal}")
                continue
            for at, cell in enumerate(line):
                if at not in columns or at == name_at:
                    continue
                try:
                    raw = self.with_cell(raw, row, columns[at], cell)
                except Refusal as refusal:
                    faults.append(f"{self.name(raw, row)}, {columns[at].heading}: {refusal}")
        return raw, faults

    def _read(self, text: str, column: int) -> _PastedCells:
        """Split pasted text into cells. Under a line of headings they may come in any order, and
        from a CSV file too. Otherwise they fill the columns from this one on."""
        for separator in "\t;,":
            if pasted := self._under_headings(_lines(text, separator), column):
                return pasted
        lines = _lines(text, "\t")
        columns = dict(enumerate(self.columns[column:]))
        faults = []
        if any("".join(line[len(columns) :]).strip() for line in lines):
            faults.append(f"Cells right of {self.columns[-1].heading} are left out.")
        return _PastedCells(lines, columns, faults)

    def _under_headings(self, lines: list[list[str]], cursor: int) -> _PastedCells | None:
        """Return the cells below the first line of headings, if there is one near the top."""
        known = {slug(column.heading): column for column in self.columns}
        for number, line in enumerate(lines[:_TITLE_LINES]):
            columns = {at: known[slug(cell)] for at, cell in enumerate(line) if slug(cell) in known}
            # A weapon's own cells can read "S" or "L", but it is never called "Weapon".
            telling = {self.columns[0], self.columns[cursor]}
            if len(columns) < 2 or telling.isdisjoint(columns.values()):
                continue
            unknown = [cell for at, cell in enumerate(line) if cell.strip() and at not in columns]
            faults = [f"There is no column “{heading}”." for heading in unknown]
            return _PastedCells(list(filter(_is_entry, lines[number + 1 :])), columns, faults)
        return None

    def _row_called(self, raw: Raw, name: str, seen: Counter[str]) -> tuple[Raw, Place]:
        """Find or add the row of a name. The second line with a name is the second row with it, as
        a weapon's profiles are."""
        if not name:
            raise Refusal("It has no name.")
        wanted = slug(name)
        rows = [row for row in self.rows(raw) if slug(self.name(raw, row)) == wanted]
        position = seen[wanted]
        seen[wanted] += 1
        if position < len(rows):
            return raw, rows[position]
        return self.added(raw, name)


def _tidy_cell(line: list[str], position: int) -> str:
    if position >= len(line):
        return ""
    return " ".join(line[position].split())


def _is_entry(line: list[str]) -> bool:
    """Return whether a line is neither a total nor the fence of a code block."""
    return slug(line[0]) != "total" and not line[0].startswith("```")


def _lines(text: str, separator: str) -> list[list[str]]:
    """Split text into lines of cells, as a spreadsheet copies them. A lone quotation mark is taken
    for inches."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:
        lines = [line.split(separator) for line in text.splitlines()]
    lines = [line for line in lines if any(map(str.strip, line))]
    if len(lines) > MOST_PASTED:
        raise Refusal(f"At most {MOST_PASTED} rows can be pasted at a time.")
    return lines


def _item_called(raw: Raw, name: str) -> tuple[Raw, str]:
    """Return the pack and the id of the item of that name, which is added if there is none."""
    known = choices.names(raw, "items")
    for key, known_name in known.items():
        if slug(known_name) == slug(name):
            return raw, key
    key = editing.free_id(name, known)
    return put(raw, ("items", key), {"name": name}), key


class ItemSheet(EntrySheet):
    """A row for each item. Removing one removes its prices too."""

    def without(self, raw: Raw, row: Place) -> Raw:
        for list_id in get(raw, ("equipment",), {}):
            price = ("equipment", list_id, "prices", row[-1])
            if get(raw, price) is not None:
                raw = put(raw, price, None)
        return put(raw, row, None)


class PriceSheet(EntrySheet):
    """A row for each price of an equipment list. An unknown name makes a new item."""

    def name(self, raw: Raw, row: Place) -> str:
        return str(get(raw, ("items", row[-1], "name"), "") or row[-1])

    def added(self, raw: Raw, name: str) -> tuple[Raw, Place]:
        raw, key = _item_called(raw, name)
        row = (*self.place, key)
        if get(raw, row) is None:
            raw = put(raw, row, 0)
        return raw, row

    def remarks(self, before: Raw, after: Raw) -> list[str]:
        """Point out each new item whose name is close to an old one's."""
        known = choices.names(before, "items")
        remarks = []
        for key, name in choices.names(after, "items").items():
            if key not in known and (hint := suggestion(name, known.values())):
                remarks.append(f"“{name}” is now a new item.{hint}")
        return remarks

    def with_cell(self, raw: Raw, row: Place, column: SheetColumn, text: str) -> Raw:
        """A price that the player has typed is no stand-in."""
        if column.inside == ("price",) and get(raw, (*row, "provisional")):
            raw = self.editor.placed(raw, (*row, "provisional"), None)
        return super().with_cell(raw, row, column, text)


class ProfileSheet(EntrySheet):
    """A row for each profile of each weapon. An unknown name makes a new weapon."""

    def rows(self, raw: Raw) -> list[Place]:
        return [
            ("items", key, "profiles", position)
            for key, item in get(raw, ("items",), {}).items()
            for position in range(len(get(item, ("profiles",), [])))
        ]

    def name(self, raw: Raw, row: Place) -> str:
        return super().name(raw, row[:2])

    def added(self, raw: Raw, name: str) -> tuple[Raw, Place]:
        raw, key = _item_called(raw, name)
        if get(raw, ("items", key, "kind")) is None:
            raw = put(raw, ("items", key, "kind"), "weapon")
            if any(get(item, ("slots",)) for item in raw["items"].values()):
                raw = put(raw, ("items", key, "slots"), get(raw, ("items", key, "slots"), 1))
        row = ("items", key, "profiles", len(get(raw, ("items", key, "profiles"), [])))
        return put(raw, row, {"values": {}}), row


def role_sheet(editor: PackEditor, place: Place) -> EntrySheet:
    profile = choices.names(editor.raw, "game", "characteristics")
    columns = [SheetColumn("Name", ("name",)), SheetColumn("Cost", ("cost",), 64)]
    columns += [SheetColumn(key, ("profile", key), 46) for key in profile]
    return EntrySheet(editor, place, "role", [*columns, SheetColumn("Subtypes", ("subtypes",))])


def item_sheet(editor: PackEditor) -> EntrySheet:
    columns = [SheetColumn("Name", ("name",)), SheetColumn("Kind", ("kind",), 120)]
    columns += [SheetColumn("Category", ("category",), 190), SheetColumn("Slots", ("slots",), 64)]
    return ItemSheet(editor, ("items",), "item", [*columns, SheetColumn("Description", ("text",))])


def profile_sheet(editor: PackEditor) -> EntrySheet:
    columns = [SheetColumn("Weapon", ()), SheetColumn("Profile", ("name",), 130)]
    values = choices.names(editor.raw, "game", "columns")
    columns += [SheetColumn(key, ("values", key), max(62, 12 * len(key))) for key in values]
    return ProfileSheet(
        editor, ("items",), "weapon", [*columns, SheetColumn("Traits", ("traits",))]
    )


def price_sheet(editor: PackEditor, place: Place) -> EntrySheet:
    columns = [SheetColumn("Item", ()), SheetColumn("Price", ("price",), 90)]
    columns += [SheetColumn("Rarity", ("rarity",), 90), SheetColumn("At most", ("most",), 90)]
    return PriceSheet(editor, place, "item", [*columns, SheetColumn("Only for", ("only",))])
