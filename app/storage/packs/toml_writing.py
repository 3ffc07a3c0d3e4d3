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

# A comment, and the [heading] under it.
_CAPTIONED = re.compile(r"^((?:#.*\n\n*){1,40})(\[[^\[].*\n)", re.MULTILINE)
# A key, and a [heading] with no empty line between them.
_CROWDED = re.compile(r"^([^#\s].*\n)(\[.*)", re.MULTILINE)
# The comment over a heading, the heading, and the rest of its line.
_HEADING = re.compile(r"^((?:#.*\n){0,40})(\[\[?[^\[\]=,\n]+\]\]?)(.*\n)", re.MULTILINE)
_ON_ONE_LINE = ("profile", "values", "changes", "sets", "if", "with")


def rewrite(texts: list[str], wanted: Raw) -> list[str]:
    """Return the texts of one pack's files, changed so that together they say what is `wanted`.

    A value changes in the file that has it.
    """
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
    return list(map(_with_line_endings, texts, written))


def gather(texts: list[str]) -> str:
    """Return the texts of one pack's files as one text, with their comments."""
    if len(texts) == 1:
        return texts[0]
    whole = _grouped_by_heading(texts)
    with suppress(ValueError):
        if same(tomllib.loads(whole), _joined(texts)):
            return whole
    # One file has in { } what another has under a heading: keep the comments, if not their places.
    lines = (line.strip() for text in texts[1:] for line in text.splitlines())
    comments = "".join(f"{line}\n" for line in lines if line.startswith("#"))
    first = rewrite(texts[:1], _joined(texts))[0]
    return f"{first}\n{comments}"


def _grouped_by_heading(texts: list[str]) -> str:
    """Put together the keys that are under the same heading, and those above any heading."""
    blocks: dict[object, str] = {"": ""}
    for text in texts:
        top, *parts = _HEADING.split(text.replace("\r\n", "\n").rstrip("\n") + "\n\n")
        has_keys = any(line.strip()[:1] not in ("", "#") for line in top.splitlines())
        if has_keys or not parts:
            blocks[""] += top
            top = ""
        in_rows = False
        for start in range(0, len(parts), 4):
            caption, heading, remark, keys = parts[start : start + 4]
            in_rows = in_rows or heading.startswith("[[")
            if heading in blocks:
                blocks[heading] += top + caption + remark.lstrip() + keys
            else:
                # After [[a.row]], the same heading can mean another table each time.
                block_key = object() if in_rows else heading
                blocks[block_key] = top + caption + heading + remark + keys
            top = ""
    return "".join(blocks.values()).rstrip("\n") + "\n"


def _with_line_endings(old: str, new: str) -> str:
    if "\r\n" in old:
        return new.replace("\n", "\r\n")
    return new


def _with_captions(old: str, new: str) -> str:
    """Put each comment back over its heading, and set new headings apart with an empty line.

    To tomlkit, such a comment is the end of the table above, and is moved or dropped with that.
    """
    old = old.replace("\r\n", "\n")
    for caption, heading in _CAPTIONED.findall(old):
        if caption + heading not in new and new.count(f"\n{heading}") == 1:
            new = new.replace(caption, "", 1).replace(f"\n{heading}", f"\n{caption}{heading}")

    def set_apart(crowded: re.Match[str]) -> str:
        if crowded[0] in old:
            return crowded[0]
        return f"{crowded[1]}\n{crowded[2]}"

    return _CROWDED.sub(set_apart, new)


def _joined(texts: list[str]) -> Raw:
    return reduce(merging.join, map(tomllib.loads, texts))


def _update(tables: list[Any], old: Raw, new: Raw, *, headed: bool) -> None:
    """Change one table from `old` to `new`. `tables` are its parts, one for each file."""
    for key in {**old, **new}:
        before = old.get(key)
        after = new.get(key)
        if same(before, after):
            continue
        holders = [table for table in tables if key in table]
        if (
            isinstance(before, dict)
            and isinstance(after, dict)
            and _can_change_in_place(holders[0][key], after)
        ):
            before = _without_dropped_keys(holders, key, before, after)
            inner = [holder[key] for holder in holders]
            _update(inner, before, after, headed=headed and _has_heading(inner[0]))
        elif isinstance(before, list) and isinstance(after, list) and after and len(holders) == 1:
            _update_list(holders[0][key], before, after)
        elif after is None:
            for holder in holders:
                del holder[key]
        elif holders:
            first, *others = holders
            for holder in others:
                del holder[key]
            first[key] = _item(key, after, headed=headed and _has_heading(first[key]))
        else:
            tables[0][key] = _item(key, after, headed=headed)


def _without_dropped_keys(holders: list[Any], key: str, old: Raw, new: Raw) -> Raw:
    """Delete the keys that a table loses, and return what it then holds.

    tomlkit's view of dotted keys is out of date after one deletion, so each takes a fresh view.
    """
    if not old.keys() & new.keys():
        # With its last dotted key, the table itself would go.
        return old
    for holder in holders:
        for dropped in holder[key].keys() - new.keys():
            del holder[key][dropped]
    return {name: value for name, value in old.items() if name in new}


def _can_change_in_place(table: object, new: Raw) -> bool:
    # tomlkit spaces a key badly when it adds one inside { }, so those are written afresh.
    if isinstance(table, InlineTable) and "#" not in table.as_string():
        return table.keys() == new.keys()
    return isinstance(table, dict) and bool(new)


def _has_heading(table: object) -> bool:
    return isinstance(table, dict) and not isinstance(table, InlineTable)


def _update_list(items: Array | AoT, old: list[Any], new: list[Any]) -> None:
    """Change a list. What is the same at its end is left alone, so each row keeps its comment."""
    new_row = _headed if isinstance(items, AoT) else _inline
    while old and new and same(old[-1], new[-1]):
        old = old[:-1]
        new = new[:-1]
    for position in reversed(range(len(new), len(old))):
        del items[position]
    for position, after in enumerate(new):
        if position >= len(old):
            items.insert(position, new_row(after))
        elif isinstance(after, dict) and _can_change_in_place(items[position], after):
            _update([items[position]], old[position], after, headed=False)
        elif not same(old[position], after):
            items[position] = _inline(after)


def _item(key: str, value: Any, *, headed: bool) -> Any:
    """Return a value as TOML. With `headed`, a table that is not small gets a heading."""
    if headed and isinstance(value, dict):
        is_small = key in _ON_ONE_LINE or "remove" in value or "price" in value
        if not is_small:
            return _headed(value)
    item = _inline(value)
    if headed and isinstance(item, Array) and any(isinstance(row, dict) for row in value):
        item.multiline(True)
    return item


def _headed(data: Raw) -> Table:
    items = {key: _item(key, value, headed=True) for key, value in data.items()}
    only_headings = bool(items) and all(isinstance(item, Table) for item in items.values())
    table = tomlkit.table(is_super_table=only_headings)
    table.update(items)
    return table


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value
