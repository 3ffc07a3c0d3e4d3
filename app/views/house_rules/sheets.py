"""What each grid lists, and how typed or pasted rows become entries."""

import csv
import io
from collections import Counter
from dataclasses import dataclass

from app.models.base import Refusal, slug
from app.rules.mistakes import Place
from app.rules.packs import editing, schema
from app.rules.packs.editing import get, put
from app.rules.packs.merging import Raw
from app.rules.text import suggestion
from app.views.house_rules import choices, starters, typed
from app.workspace.pack_editor import PackEditor

MOST_PASTED = 500
_TITLE_LINES = 8


@dataclass(frozen=True)
class SheetColumn:
    heading: str
    inside: Place
    """Its place in a row's entry. With none, it names an item, and cannot be changed."""
    width: int = 0


class EntrySheet:
    """A row for each entry of a map. The first column is its name."""

    def __init__(
        self, shop: PackEditor, place: Place, noun: str, columns: list[SheetColumn]
    ) -> None:
        self.shop, self.place, self.noun, self.columns = shop, place, noun, columns

    def rows(self, raw: Raw) -> list[Place]:
        return [(*self.place, key) for key in get(raw, self.place, {})]

    def name(self, raw: Raw, row: Place) -> str:
        return str(get(raw, (*row, "name"), ""))

    def added(self, raw: Raw, name: str) -> tuple[Raw, Place]:
        row = (*self.place, editing.free_id(name, get(raw, self.place, {})))
        return put(raw, row, starters.entry(raw, row, name)), row

    def without(self, raw: Raw, row: Place) -> Raw:
        return put(raw, row, None)

    def remarks(self, before: Raw, after: Raw) -> list[str]:
        """What the player may not have meant by a change."""
        return []

    def text(self, raw: Raw, row: Place, column: SheetColumn) -> str:
        place = (*row, *column.inside)
        if not column.inside:
            return self.name(raw, row)
        value = get(schema.spelt_out(raw, place), place)
        if value is None and column.inside == ("kind",):
            value = schema.at(raw, place).default
        return typed.show(raw, place, value)

    def with_cell(self, raw: Raw, row: Place, column: SheetColumn, text: str) -> Raw:
        if not column.inside:
            return raw
        place = (*row, *column.inside)
        return self.shop.placed(raw, place, typed.read(raw, place, text))

    def pasted(self, raw: Raw, text: str, below: list[Place], column: int) -> tuple[Raw, list[str]]:
        """Rows that begin with a name change the entry of that name, or add one. Other cells
        fill the rows `below` the cursor. Also gives what could not be read."""
        lines, columns, faults = self._read(text, column)
        naming = next((at for at, each in columns.items() if each is self.columns[0]), None)
        seen: Counter[str] = Counter()
        name = ""
        for number, line in enumerate(lines):
            try:
                if naming is not None:
                    name = " ".join("".join(line[naming : naming + 1]).split())
                    raw, place = self._row_called(raw, name, seen)
                elif number < len(below):
                    place = below[number]
                else:
                    raise Refusal("It falls below the last row, and has no name.")
            except Refusal as refusal:
                faults.append(f"Line {number + 1}: {refusal}")
                continue
            for at, cell in enumerate(line):
                try:
                    if at in columns and at != naming:
                        raw = self.with_cell(raw, place, columns[at], cell)
                except Refusal as refusal:
                    faults.append(f"{self.name(raw, place)}, {columns[at].heading}: {refusal}")
        return raw, faults

    def _read(
        self, text: str, column: int
    ) -> tuple[list[list[str]], dict[int, SheetColumn], list[str]]:
        """Under a line of headings, cells may come in any order, and from a CSV file too."""
        known = {slug(each.heading): each for each in self.columns}
        for separator in "\t;,":
            lines = _lines(text, separator)
            for number, line in enumerate(lines[:_TITLE_LINES]):
                columns = {at: known[slug(it)] for at, it in enumerate(line) if slug(it) in known}
                # A weapon's own cells can read "S" or "L", but it is never called "Weapon".
                if len(columns) > 1 and {self.columns[0], self.columns[column]} & {
                    *columns.values()
                }:
                    unknown = (it for at, it in enumerate(line) if it.strip() and at not in columns)
                    faults = [f"There is no column “{each}”." for each in unknown]
                    rows = (it for it in lines[number + 1 :] if slug(it[0]) != "total")
                    return [it for it in rows if not it[0].startswith("```")], columns, faults
        lines, columns = _lines(text, "\t"), dict(enumerate(self.columns[column:]))
        spilt = any(cell.strip() for line in lines for cell in line[len(columns) :])
        return lines, columns, [f"Cells right of {self.columns[-1].heading} are left out."] * spilt

    def _row_called(self, raw: Raw, name: str, seen: Counter[str]) -> tuple[Raw, Place]:
        """The second line with a name is the second row with it, as a weapon's profiles are."""
        if not name:
            raise Refusal("It has no name.")
        rows = [each for each in self.rows(raw) if slug(self.name(raw, each)) == slug(name)]
        rows = rows[seen[slug(name)] :]
        seen[slug(name)] += 1
        return (raw, rows[0]) if rows else self.added(raw, name)


def _lines(text: str, separator: str) -> list[list[str]]:
    """As a spreadsheet copies them. A lone quotation mark is taken for inches."""
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:
        lines = [line.split(separator) for line in text.splitlines()]
    if len(lines := [line for line in lines if any(map(str.strip, line))]) > MOST_PASTED:
        raise Refusal(f"At most {MOST_PASTED} rows can be pasted at a time.")
    return lines


def _item_called(raw: Raw, name: str, **new: str) -> tuple[Raw, str]:
    known = choices.names(raw, "items")
    if key := next((key for key, each in known.items() if slug(each) == slug(name)), ""):
        return raw, key
    key = editing.free_id(name, known)
    return put(raw, ("items", key), {"name": name, **new}), key


class ItemSheet(EntrySheet):
    def without(self, raw: Raw, row: Place) -> Raw:
        for shop in get(raw, ("equipment",), {}):
            if get(raw, price := ("equipment", shop, "prices", row[-1])) is not None:
                raw = put(raw, price, None)
        return put(raw, row, None)


class PriceSheet(EntrySheet):
    def name(self, raw: Raw, row: Place) -> str:
        return str(get(raw, ("items", row[-1], "name"), "") or row[-1])

    def added(self, raw: Raw, name: str) -> tuple[Raw, Place]:
        raw, key = _item_called(raw, name)
        row = (*self.place, key)
        return (put(raw, row, 0) if get(raw, row) is None else raw), row

    def remarks(self, before: Raw, after: Raw) -> list[str]:
        known = choices.names(before, "items")
        new = (name for key, name in choices.names(after, "items").items() if key not in known)
        return [
            f"“{name}” is now a new item.{hint}"
            for name in new
            if (hint := suggestion(name, known.values()))
        ]

    def with_cell(self, raw: Raw, row: Place, column: SheetColumn, text: str) -> Raw:
        """A price that the player has typed is no stand-in."""
        if column.inside == ("price",) and get(raw, (*row, "provisional")):
            raw = self.shop.placed(raw, (*row, "provisional"), None)
        return super().with_cell(raw, row, column, text)


class ProfileSheet(EntrySheet):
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
            if any(get(each, ("slots",)) for each in raw["items"].values()):
                raw = put(raw, ("items", key, "slots"), get(raw, ("items", key, "slots"), 1))
        row = ("items", key, "profiles", len(get(raw, ("items", key, "profiles"), [])))
        return put(raw, row, {"values": {}}), row


def roles(shop: PackEditor, place: Place) -> EntrySheet:
    profile = choices.names(shop.raw, "game", "characteristics")
    columns = [SheetColumn("Name", ("name",)), SheetColumn("Cost", ("cost",), 64)]
    columns += [SheetColumn(key, ("profile", key), 46) for key in profile]
    return EntrySheet(shop, place, "role", [*columns, SheetColumn("Subtypes", ("subtypes",))])


def items(shop: PackEditor) -> EntrySheet:
    columns = [SheetColumn("Name", ("name",)), SheetColumn("Kind", ("kind",), 120)]
    columns += [SheetColumn("Category", ("category",), 190), SheetColumn("Slots", ("slots",), 64)]
    return ItemSheet(shop, ("items",), "item", [*columns, SheetColumn("Description", ("text",))])


def profiles(shop: PackEditor) -> EntrySheet:
    columns = [SheetColumn("Weapon", ()), SheetColumn("Profile", ("name",), 130)]
    values = choices.names(shop.raw, "game", "columns")
    columns += [SheetColumn(key, ("values", key), max(62, 12 * len(key))) for key in values]
    return ProfileSheet(shop, ("items",), "weapon", [*columns, SheetColumn("Traits", ("traits",))])


def prices(shop: PackEditor, place: Place) -> EntrySheet:
    columns = [SheetColumn("Item", ()), SheetColumn("Price", ("price",), 90)]
    columns += [SheetColumn("Rarity", ("rarity",), 90), SheetColumn("At most", ("most",), 90)]
    return PriceSheet(shop, place, "item", [*columns, SheetColumn("Only for", ("only",))])
