"""Bringing a pack's TOML into line with new data. Comments and layout stay as they were typed."""

import re
import tomllib
from contextlib import suppress
from functools import reduce
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from app.models.base import Refusal
from app.rules.packs import merging
from app.rules.packs.editing import same
from app.rules.packs.merging import Raw

_CAPTIONED = re.compile(r"^((?:#.*\n\n*){1,40})(\[[^\[].*\n)", re.MULTILINE)
_CROWDED = re.compile(r"^([^#\s].*\n)(\[.*)", re.MULTILINE)
_HEADING = re.compile(r"^((?:#.*\n){0,40})(\[\[?[^\[\]=,\n]+\]\]?)(.*\n)", re.MULTILINE)
_ON_ONE_LINE = ("profile", "values", "changes", "sets", "if", "with")


def rewrite(texts: list[str], wanted: Raw) -> list[str]:
    """The files of one pack. A value changes in the file that has it."""
    try:
        documents = [tomlkit.parse(text.replace("\r\n", "\n")) for text in texts]
        _update(documents, _joined(texts), wanted, headed=True)
        written = list(map(_with_captions, texts, map(tomlkit.dumps, documents)))
        # tomlkit can misplace a key among dotted or scattered headings.
        sound = same(_joined(written), wanted)
    except (TOMLKitError, ValueError):
        sound = False
    if not sound:
        raise Refusal("This change cannot be fitted into the pack’s file as it is laid out.")
    return [
        new.replace("\n", "\r\n") if "\r\n" in old else new
        for old, new in zip(texts, written, strict=True)
    ]


def gather(texts: list[str]) -> str:
    """The files of one pack as one, with their comments. Keys under the same heading go together,
    and so do those above any heading."""
    if len(texts) == 1:
        return texts[0]
    blocks: dict[object, str] = {"": ""}
    for text in texts:
        top, *parts = _HEADING.split(text.replace("\r\n", "\n").rstrip("\n") + "\n\n")
        has_keys = any(line.strip()[:1] not in ("", "#") for line in top.splitlines())
        if has_keys or not parts:
            blocks[""], top = blocks[""] + top, ""
        in_rows = False
        for at in range(0, len(parts), 4):
            caption, heading, remark, keys = parts[at : at + 4]
            # After [[a.row]], the same heading can mean another table each time.
            in_rows = in_rows or heading.startswith("[[")
            key = heading if heading in blocks or not in_rows else object()
            start = remark.lstrip() if key in blocks else heading + remark
            blocks[key], top = blocks.get(key, "") + top + caption + start + keys, ""
    whole = "".join(blocks.values()).rstrip("\n") + "\n"
    with suppress(ValueError):
        if same(tomllib.loads(whole), _joined(texts)):
            return whole
    # One file has in { } what another has under a heading: keep the comments, if not their places.
    lines = (line.strip() for text in texts[1:] for line in text.splitlines())
    comments = "".join(f"{line}\n" for line in lines if line.startswith("#"))
    return f"{rewrite(texts[:1], _joined(texts))[0]}\n{comments}"


def _with_captions(old: str, new: str) -> str:
    """To tomlkit, the comment over a heading is the end of the table above, and it is moved or
    dropped with that. This puts it back, and sets new headings apart with an empty line."""
    old = old.replace("\r\n", "\n")
    for caption, heading in _CAPTIONED.findall(old):
        if caption + heading not in new and new.count(f"\n{heading}") == 1:
            new = new.replace(caption, "", 1).replace(f"\n{heading}", f"\n{caption}{heading}")
    return _CROWDED.sub(lambda it: it[0] if it[0] in old else f"{it[1]}\n{it[2]}", new)


def _joined(texts: list[str]) -> Raw:
    return reduce(merging.join, map(tomllib.loads, texts))


def _update(tables: list[Any], old: Raw, new: Raw, *, headed: bool) -> None:
    """`tables` are one table's parts, in each file that has some of it."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if same(before, after):
            continue
        holders = [each for each in tables if key in each]
        if (
            isinstance(before, dict)
            and isinstance(after, dict)
            and _in_place(holders[0][key], after)
        ):
            inner = [each[key] for each in holders]
            _update(inner, before, after, headed=headed and _has_heading(inner[0]))
        elif isinstance(before, list) and isinstance(after, list) and after and len(holders) == 1:
            _update_list(holders[0][key], before, after)
        else:
            stale = holders if after is None else holders[1:]
            for each in stale:
                del each[key]
            if after is not None:
                plain = holders and not _has_heading(holders[0][key])
                (holders or tables)[0][key] = _item(key, after, headed=headed and not plain)


def _in_place(table: object, new: Raw) -> bool:
    """tomlkit spaces a key badly when it adds one inside { }, so those are written afresh."""
    if isinstance(table, InlineTable) and "#" not in table.as_string():
        return table.keys() == new.keys()
    return isinstance(table, dict) and bool(new)


def _has_heading(table: object) -> bool:
    return isinstance(table, dict) and not isinstance(table, InlineTable)


def _update_list(items: Array | AoT, old: list[Any], new: list[Any]) -> None:
    """What is the same at the end is left alone, so that each row keeps its own comment."""
    headed = isinstance(items, AoT)
    while old and new and same(old[-1], new[-1]):
        old, new = old[:-1], new[:-1]
    for position in range(len(old) - 1, len(new) - 1, -1):
        del items[position]
    for position, after in enumerate(new):
        if position >= len(old):
            items.insert(position, _headed(after) if headed else _inline(after))
        elif isinstance(after, dict) and _in_place(items[position], after):
            _update([items[position]], old[position], after, headed=False)
        elif not same(old[position], after):
            items[position] = _inline(after)


def _item(key: str, value: Any, *, headed: bool) -> Any:
    small = key in _ON_ONE_LINE or (isinstance(value, dict) and value.keys() & {"remove", "price"})
    if headed and isinstance(value, dict) and not small:
        return _headed(value)
    made = _inline(value)
    if headed and isinstance(made, Array) and any(isinstance(each, dict) for each in value):
        made.multiline(True)
    return made


def _headed(data: Raw) -> Table:
    items = {key: _item(key, each, headed=True) for key, each in data.items()}
    only_headings = bool(items) and all(isinstance(each, Table) for each in items.values())
    table = tomlkit.table(is_super_table=only_headings)
    table.update(items)
    return table


def _inline(value: Any) -> Any:
    made: InlineTable | Array
    if isinstance(value, dict):
        made = tomlkit.inline_table()
        made.update({key: _inline(each) for key, each in value.items()})
    elif isinstance(value, list):
        made = tomlkit.array()
        made.extend(map(_inline, value))
    else:
        return value
    return made
