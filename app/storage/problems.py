"""What is wrong with a file's data, and where, in a player's words."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from app.rules.mistakes import Mistake, Place
from app.rules.text import listed, suggestion

MAX_DEPTH = 40
TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"

_SURROGATE = re.compile("[\ud800-\udfff]")
_ONE_OF = {
    "do": "effect",
    "instead": "effect",
    "pass": "pass effect",
    "fail": "fail effect",
    "choose": "option",
    "history": "history entry",
    "log": "log entry",
    "stash": "stash item",
    "territories": "territory",
}
_WANTED = {
    "int": "a whole number",
    "finite": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list in [ ]",
    "list": "a list in [ ]",
    "dict": "a group of keys in { }",
    "model": "a group of keys in { }",
}


def unfit(data: object) -> Mistake | None:
    """What JSON and TOML allow but the app cannot hold: endless nesting, half a character."""
    if _plainly_fit(data):
        return None
    waiting: list[tuple[Place, object]] = [((), data)]
    while waiting:
        at, value = waiting.pop()
        if len(at) > MAX_DEPTH:
            return Mistake((), f"{TOO_DEEP}.")
        if isinstance(value, str):
            if not value.isascii() and _SURROGATE.search(value):
                return Mistake(at, "the text has a broken character in it.")
        elif isinstance(value, dict):
            if _SURROGATE.search("".join(value)):
                return Mistake(at, "a key has a broken character in it.")
            waiting += [((*at, key), each) for key, each in value.items()]
        elif isinstance(value, list):
            waiting += [((*at, index), each) for index, each in enumerate(value)]
    return None


def _plainly_fit(data: object) -> bool:
    """A level at a time, keeping no places, which is several times quicker."""
    level = [data]
    for _ in range(MAX_DEPTH):
        groups = [each for each in level if isinstance(each, dict)]
        texts = [*(each for each in level if isinstance(each, str)), *chain(*groups)]
        try:
            "".join(texts).encode()
        except UnicodeEncodeError:
            return False
        lists = [each for each in level if isinstance(each, list)]
        if not (level := [*chain(*lists, *map(dict.values, groups))]):
            return True
    return False


def mistakes(error: ValidationError, model: type[BaseModel], data: Any) -> list[Mistake]:
    """One for each place. A misspelt key comes first, since it explains a missing one."""
    by_place: dict[Place, list[ErrorDetails]] = {}
    for each in sorted(error.errors(), key=lambda each: each["type"] != "extra_forbidden"):
        by_place.setdefault(_real_place(each, data), []).append(each)
    # A list whose only row is wrong is also reported as too short; that helps nobody.
    around = {at[:length] for at in by_place for length in range(len(at))}
    return [
        Mistake(at, _cause(errors, model, at))
        for at, errors in by_place.items()
        if at not in around
    ]


def sentence(file: object, mistake: Mistake, data: Any, joint: str = ", ") -> str:
    place = _place(mistake.place, data, joint)
    return f"“{file}”, {place}: {mistake.cause}" if place else f"“{file}”: {mistake.cause}"


def child(data: Any, key: str | int) -> Any:
    if isinstance(data, list) and isinstance(key, int):
        return data[key] if key < len(data) else None
    return data.get(key) if isinstance(data, dict) else None


def _place(at: Place, data: Any, joint: str) -> str:
    """Such as "fighter 3 (Krag), xp". The joint goes between two keys in a row."""
    words = ""
    for position, key in enumerate(at):
        data = child(data, key)
        if isinstance(key, int):
            label = child(data, "name") or child(data, "on") or child(data, "id")
            words += f" {key + 1} ({_short(label)})" if isinstance(label, str) else f" {key + 1}"
        elif position + 1 < len(at) and isinstance(at[position + 1], int):
            words += ", " + _ONE_OF.get(key, key.removesuffix("s"))
        else:
            words += (joint if position and isinstance(at[position - 1], str) else ", ") + key
    return words.removeprefix(", ")


def _real_place(error: ErrorDetails, data: Any) -> Place:
    """pydantic's path also names the branches of a union, which are not in the file."""
    at: list[str | int] = []
    for key in error["loc"]:
        if key in data if isinstance(data, dict) else child(data, key) is not None:
            at.append(key)
            data = data[key]
        elif isinstance(data, list) and isinstance(key, int):
            at.append(key)
            data = None
    return (*at, error["loc"][-1]) if error["type"] == "missing" else tuple(at)


def _cause(errors: list[ErrorDetails], model: type[BaseModel], at: Place) -> str:
    error = errors[0]
    given, limits = error["input"], error.get("ctx", {})
    match error["type"]:
        case "missing":
            return "this is missing."
        case "extra_forbidden":
            return f"there is no such key.{suggestion(str(at[-1]), _keys(model, at[:-1]))}"
        case "value_error":
            text = str(limits["error"]).removesuffix(".")
            return f"{text[:1].lower()}{text[1:]}."
        case "greater_than_equal":
            return f"it must be at least {limits['ge']:,}, not {_shown(given)}."
        case "greater_than":
            return f"it must be more than {limits['gt']:,}, not {_shown(given)}."
        case "less_than_equal":
            return f"it must be at most {limits['le']:,}, not {_shown(given)}."
        case "too_short":
            return "it must not be empty."
    choices = [word for each in errors for word in _choices(each)]
    wanted = [_WANTED.get(each["type"].partition("_")[0], "") for each in errors]
    wanted += [f"“{word}”" for word in choices]
    wanted += [it.lower() for it in map(_expected, errors) if "'" not in it]
    if not any(wanted):
        return f"{_shown(given)} does not belong here."
    hint = suggestion(given, choices) if isinstance(given, str) else ""
    either = listed(dict.fromkeys(filter(None, wanted)), "or")
    return f"it must be {either}, not {_shown(given)}.{hint}"


def _choices(error: ErrorDetails) -> list[str]:
    return re.findall("'([^']*)'", _expected(error))


def _expected(error: ErrorDetails) -> str:
    return str(error.get("ctx", {}).get("expected", ""))


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "a group of keys"
    if isinstance(value, str):
        return f"“{_short(value)}”"
    if isinstance(value, int) and value.bit_length() > 64:
        return "so long a number"
    return _short(json.dumps(value, default=str))


def _short(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:40]}…"


def _keys(model: type[BaseModel], at: Place) -> list[str]:
    """The keys that are valid at a place."""
    kinds: list[Any] = [model]
    for key in at:
        kinds = [branch for kind in kinds for branch in _branches(_inside(kind, key))]
    return [key for kind in kinds for key in _fields(kind)]


def _inside(kind: Any, key: str | int) -> Any:
    if get_origin(kind) in (dict, tuple):
        return get_args(kind)[1 if get_origin(kind) is dict else 0]
    return _fields(kind).get(str(key))


def _branches(kind: Any) -> Iterator[Any]:
    if get_origin(kind) in (Annotated, Union, UnionType):
        for each in get_args(kind):
            yield from _branches(each)
    else:
        yield kind


def _fields(kind: Any) -> dict[str, Any]:
    if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
        return {}
    kind.model_rebuild()
    return {field.alias or name: field.annotation for name, field in kind.model_fields.items()}
