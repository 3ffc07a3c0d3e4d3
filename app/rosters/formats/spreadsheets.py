"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from app.models.base import Refusal
from app.rosters.formats import unpacking
from app.rosters.formats.unpacking import local
from app.rosters.tables import importing, sheet
from app.rosters.tables.stated import StatedRoster

_MOST_CELLS = 1_000_000


def is_workbook(members: dict[str, bytes]) -> bool:
    return "xl/workbook.xml" in members or b"spreadsheet" in members.get("mimetype", b"")


def read(members: dict[str, bytes], source: str) -> StatedRoster:
    """The first sheet that has a header."""
    sheets = _sheets(_checked(members, source), source)
    filled = {name: rows for name, rows in sheets.items() if any(map(any, rows))}
    for name, rows in filled.items():
        if sheet.header_position(rows) is not None:
            others = (other for other in filled if other != name)
            return StatedRoster(source, rows, [f"The sheet “{it}” is left out." for it in others])
    raise sheet.no_header(source, next(iter(filled.values()), []))


def _checked(members: dict[str, bytes], source: str) -> io.BytesIO:
    """The reader makes room for every cell up to the furthest, so a tiny file can fill the memory.
    It gets a new zip of just the parts that have been measured."""
    packed, size = io.BytesIO(), 0
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            if importing.opening(content).startswith(b"<") and not name.endswith((".vml", ".svg")):
                top = unpacking.element(content, source)
                size += _excel_cells(top) + sum(map(_open_cells, _all(top, "table")))
                archive.writestr(name, content)
            elif name == "mimetype":
                archive.writestr(name, content[:100])
    if size > _MOST_CELLS:
        raise Refusal(
            f"{source} spreads over {_MOST_CELLS:,} cells or more, too many for a roster."
        )
    packed.seek(0)
    return packed


def _all(top: Element, *tags: str) -> Iterator[Element]:
    return (each for each in top.iter() if local(each.tag) in tags)


def _number(entry: Element, name: str, otherwise: int) -> int:
    text = next((value for key, value in entry.items() if local(key) == name), "").strip("+ ")
    return int(text.lstrip("0")[:12] or 0) if text.isdecimal() else otherwise


def _excel_cells(top: Element) -> int:
    height = width = down = 0
    for row in _all(top, "row"):
        down, across = _number(row, "r", down + 1), 0
        for cell in row:
            across, line = across + 1, down
            if place := re.fullmatch("([A-Z]+)0*([0-9]+)", cell.get("r", "").upper()):
                letters = enumerate(reversed(place[1][:9]))
                across = sum((ord(letter) - 64) * 26**power for power, letter in letters)
                line = int(place[2][:12])
            if len(cell):
                height, width = max(height, line), max(width, across)
    return height * width


def _open_cells(table: Element) -> int:
    """Sheets end in a million repeats of an empty row, which take no room."""
    height = width = down = spaces = 0
    for row in _all(table, "table-row"):
        down, across = down + _number(row, "number-rows-repeated", 1), 0
        for cell in row:
            across += _number(cell, "number-columns-repeated", 1)
            if len(cell) or any("value" in key or "formula" in key for key in cell.attrib):
                height, width = down, max(width, across)
                spaces += sum(_number(run, "c", 1) for run in _all(cell, "s"))
    return height * width + spaces


def _sheets(packed: io.BytesIO, source: str) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(packed)
        found = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except (CalamineError, OSError, ValueError, OverflowError) as error:
        raise Refusal(f"{source} is a damaged spreadsheet. Save it again, or as CSV.") from error
    return {name: [list(map(_text, row)) for row in rows] for name, rows in found.items()}


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
