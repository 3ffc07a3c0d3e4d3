"""From a file, or the clipboard's text, to rows of cells."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from app.models.base import Refusal
from app.rosters.tables import sheet

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_DELIMITERS = "\t,;"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    check_size(len(data), path.name)
    return data


def rows_from_text(text: str, *, source: str = sheet.PASTED) -> list[list[str]]:
    """Every row, with the title and the empty ones, so that each keeps its number."""
    check_size(len(text), source)
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := re.search("[\x00-\x08]", text):
        raise _not_text(source, text.count("\n", 0, control.start()) + 1)
    delimiters = _DELIMITERS
    if declared := re.match(r'"?sep=([^\w\n" ])"?[,;\t ]*\n', text, re.IGNORECASE):
        text, delimiters = text[declared.end() :], declared[1] + delimiters
    for delimiter in delimiters:
        if sheet.header_position(_rows(text, delimiter)) is not None:
            return list(_rows(text, delimiter))
    raise sheet.no_header(source, _rows(text, max(delimiters, key=text.count)))


def check_size(size: int, source: str) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"There is over {MOST_MEGABYTES} MB in {source}, too much for a roster.")


def _not_text(source: str, line: int) -> Refusal:
    return Refusal(
        f"Line {line} of {source} is not text. Save the roster from your spreadsheet as CSV."
    )


def decoded(data: bytes, source: str) -> str:
    """A roster is too short for a detector's statistics, which take UTF-8 "Иван" for
    Windows-1252. These encodings can be told apart for certain."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
    raise _not_text(source, line)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Quotes count only around a whole cell. The csv module would take them off the name
    `"Mad" Krag`, which spreadsheets copy as it is, and lose every row after an unclosed one."""
    ends = re.escape(delimiter) + r"\n"
    cell = re.compile(rf'(?: *"((?:[^"]++|"")*+)" *|([^{ends}]*))([{ends}]|\Z)')
    row: list[str] = []
    for match in cell.finditer(text):
        if match[0] or row:
            row.append(match[2] if match[1] is None else match[1].replace('""', '"'))
            if match[3] != delimiter:
                yield row
                row = []
