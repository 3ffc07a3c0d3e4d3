"""What a new entry holds before the player has filled it in: the least that is valid."""

from collections.abc import Container
from contextlib import suppress
from typing import Any

from app.models.dice import DiceError
from app.models.effects import VERBS
from app.models.run import POST_BATTLE
from app.rules.mistakes import Place
from app.rules.odds import coverage
from app.rules.packs import editing, schema
from app.rules.packs.editing import get
from app.rules.packs.merging import Raw
from app.rules.packs.schema import KeyShape
from app.views.house_rules import choices
from app.workspace.pack_editor import PackEditor

_FIRST_VALUES = {"test": "D6", "shop": ["buy"], "remind": "Remember…", "call": "succession"}


def entry(editor: PackEditor, place: Place, name: str = "") -> Raw:
    """Return a new entry for a place, with every key that it needs."""
    raw = editor.whole
    shapes = editor.shapes(place)
    starter: Raw = {}
    if name and "name" in shapes:
        starter["name"] = name
    match editor.shape(place).name:
        case "Table":
            starter |= {"dice": "D6", "rows": [{"on": "1-3"}, {"on": "4-6"}]}
        case "Sequence":
            starter["steps"] = [{"id": "start", "name": name}]
        case "Step":
            taken = [get(step, ("id",)) for step in get(raw, place[:-1], [])]
            starter["id"] = editing.free_id(name, taken)
        case "Row":
            starter["on"] = _next_roll(get(raw, place[:-2], {}))
        case "SkillSet":
            starter["skills"] = list(get(raw, ("skills",), {}))[:1]
        case "PowerSet":
            starter["powers"] = list(get(raw, ("powers",), {}))[:1]
        case "Trigger":
            starter["when"] = POST_BATTLE
    return starter | needed(editor, place, shapes, starter)


def needed(
    editor: PackEditor, place: Place, shapes: dict[str, KeyShape], given: Container[str] = ()
) -> Raw:
    """Return a first value for each key that an entry must have, and that is not given."""
    return {
        key: value(editor, (*place, key), shape)
        for key, shape in shapes.items()
        if shape.required and key not in given
    }


def effect(editor: PackEditor, place: Place, verb: str) -> Raw:
    """Return a new effect with this verb."""
    if verb == "choose":
        return {verb: [{"name": "Yes"}, {"name": "No"}]}
    # The newest table is the likeliest, unless it is the one that would do the rolling.
    tables = [key for key in editor.get(("tables",), {}) if ("tables", key) != place[:2]]
    if verb == "roll" and tables:
        return {verb: tables[-1]}
    starter = value(editor, (*place, verb), schema.keys(VERBS[verb])[verb])
    return {verb: _FIRST_VALUES.get(verb, starter)}


def value(editor: PackEditor, place: Place, shape: KeyShape) -> Any:
    """Return the first value of a key: nothing, its least, or its first choice."""
    match shape.form:
        case "group":
            return entry(editor, place)
        case "list":
            return []
        case "map":
            return {}
        case "number" | "value":
            return max(0, shape.least)
        case "factor":
            return 2
        case "dice":
            return "1"
        case "flag":
            return False
    return next(iter(choices.choices(editor, place, shape) or ()), "New")


def _next_roll(table: Raw) -> str:
    """Return the first gap among a table's rows or, with none, the highest roll."""
    rows = [str(get(row, ("on",))) for row in get(table, ("rows",), [])]
    with suppress(DiceError):
        dice = str(table.get("dice"))
        gaps = coverage.coverage(dice, rows).gaps
        return coverage.runs(gaps or coverage.coverage(dice, []).gaps[-1:])[0]
    return "1"


def with_list(raw: Raw, kind: str, name: str) -> tuple[Raw, str]:
    """Return the pack with a new gang list or equipment list, and the list's id. A gang list comes
    with an equipment list of its own, and with the game's plainest names."""
    key = editing.free_id(name, [*get(raw, ("lists",), {}), *get(raw, ("equipment",), {})])
    if kind == "equipment":
        return editing.put(raw, ("equipment", key), {"name": name}), key
    gang_list: Raw = {"name": name, "equipment": [key]}
    if names := get(raw, ("names",), {}):
        gang_list["names"] = "other" if "other" in names else next(iter(names))
    raw = editing.put(raw, ("lists", key), gang_list)
    return editing.put(raw, ("equipment", key), {"name": f"{name} list"}), key
