"""A pack's values as a player types them, in a field or in a cell."""

import json
import re
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from app.models import dice
from app.models.base import Refusal, slug
from app.models.effects import span
from app.models.game import Characteristic
from app.rules.fighter import characteristics
from app.rules.mistakes import Place
from app.rules.packs import schema
from app.rules.packs.editing import get
from app.rules.packs.merging import Raw
from app.rules.packs.schema import KeyShape
from app.rules.text import nearest, suggestion
from app.views.house_rules import choices
from app.views.house_rules.choices import Choices

NEVER = "never"
EVERYTHING = "everything"
_ROLLS = (("Row", "on"), ("TerritoryEntry", "on"), ("Effect", "reroll"))
_MONEY = ("c", "¢", "cr", "creds", "gc", "wt", "pt", "pts")
_YES = ("yes", "y", "true", "x", "1")
_NO = ("no", "n", "false", "0")
_COLUMNS_OF = {"profile": "characteristics", "values": "columns"}
"""For each map of values, the part of the game that describes its keys."""


def is_tags(shape: KeyShape) -> bool:
    """Return whether a key holds a list of tags, such as "leader or champion, not injured"."""
    if shape.form != "list":
        return False
    return shape.key in choices.TAGGED or (shape.owner, shape.key) == ("Leadership", "never")


def show(raw: Raw, place: Place, value: Any) -> str:
    """Return the text that a field at this place shows for a value. `read` is its inverse."""
    if value is None:
        return ""
    shape = schema.at(raw, place)
    parts = value if isinstance(value, list) else [value]
    if shape.key == "buried" and parts == [True]:
        return EVERYTHING
    if is_tags(shape) or shape.key in choices.BARE_TAGS:
        return ", ".join(str(tag).replace("-", " ") for tag in parts)
    if value is True:
        return "yes"
    if value is False:
        return NEVER if shape.never else "no"
    if isinstance(value, int) and value and (characteristic := column(raw, place)):
        return characteristic.show(value)
    if shape.form == "other":
        return json.dumps(value, default=str)
    names: Choices = {}
    if shape.form in ("text", "word", "list") and not choices.is_open(shape):
        names = choices.choices(raw, place, shape) or {}
    return ", ".join(names.get(str(part), str(part)) for part in parts)


def read(raw: Raw, place: Place, text: str) -> Any:
    """Return the value that the text in a field at this place means, or raise a Refusal. An empty
    field means None, unless it is a list that must be there."""
    shape = schema.at(raw, place)
    text = " ".join(text.split())
    if not text:
        return _empty_value(raw, place, shape)
    if shape.key == "buried" and text.lower() == EVERYTHING:
        return True
    if shape.key in ("cost", "price"):
        text = _without_money(raw, text)
    if re.fullmatch(r"\+[0-9]+", text):
        characteristic = column(raw, place)
        if characteristic and characteristic.form == "number":
            # A Strength of +1 is not a Strength of 1.
            return text
    if is_tags(shape):
        tags: Choices = {}
        for group in choices.tags(raw).values():
            tags |= group
        return [_read_clause(clause, tags) for clause in _split(text, {})]
    if shape.inner is None:
        if shape.form in ("text", "word"):
            return _read_one(shape, text, choices.choices(raw, place, shape))
        return _read_one(shape, text, None)
    known = None if shape.form == "value" else choices.choices(raw, place, shape)
    return [_read_one(shape.inner, part, known) for part in _split(text, known or {})]


def _empty_value(raw: Raw, place: Place, shape: KeyShape) -> list[Any] | None:
    if shape.form == "list" and (shape.required or _in_map(raw, place)):
        return []
    if shape.required:
        raise Refusal("This cannot be left empty.")
    return None


def column(raw: Raw, place: Place) -> Characteristic | None:
    """Return the game's column for a role's characteristic, or for a value of a weapon profile."""
    if len(place) < 2 or place[-2] not in _COLUMNS_OF:
        return None
    described = get(raw, ("game", _COLUMNS_OF[str(place[-2])], place[-1]), {})
    try:
        return Characteristic.model_validate(described)
    except ValidationError:
        return None


def _without_money(raw: Raw, text: str) -> str:
    """Return a price without its unit. Price lists say "15 credits" or "15cr"."""
    counter = get(raw, ("game", "money"), "")
    money = get(raw, ("game", "counters", counter, "name"), "").lower()
    found = re.fullmatch(r"([0-9][0-9, ]*?) ?([a-z¢][a-z ]*)\.?", text.lower())
    if found and found[2] in (*_MONEY, money, money.removesuffix("s")):
        return found[1]
    return text


def _in_map(raw: Raw, place: Place) -> bool:
    return schema.at(raw, place[:-1]).form == "map"


def _split(text: str, known: Choices) -> list[str]:
    """Split a list at its commas and semicolons, but not inside brackets or a known name."""
    names_with_commas = [re.escape(name) for name in known.values() if "," in name]
    piece = "|".join([*names_with_commas, r"\([^()]*\)", "[^,;]"])
    parts = re.findall(f"(?:{piece})+", text)
    return [part.strip() for part in parts if part.strip()]


def named(text: str, known: Choices) -> str:
    """Return the id of what the player means, by its name or by the id itself."""
    exact = [key for key, name in known.items() if name == text]
    if text in known:
        exact.append(text)
    loose = (key for key, name in known.items() if slug(text) in (slug(name), slug(key)))
    if found := next(iter(exact), None) or next(loose, None):
        return found
    raise Refusal(f"There is no “{text}” to choose.{suggestion(text, known.values())}")


def _read_one(shape: KeyShape, text: str, known: Choices | None) -> Any:
    if shape.key in choices.NUMBERS and re.search(r"[./]\w|^-?[0-9]+$", text):
        return text
    if shape.key in choices.BARE_TAGS:
        return "-".join(text.lower().split())
    if shape.key == "means":
        # A built-in rule may read words of its own here, such as "2 wounds".
        with suppress(Refusal):
            return named(text, known or {})
        return text.lower()
    if known is not None and not choices.is_open(shape):
        return named(text, known)
    try:
        if shape.form == "dice":
            dice.parse(text)
        elif (shape.owner, shape.key) in _ROLLS and not span(text):
            raise Refusal(f"“{text}” runs backwards.")
        elif shape.form == "other":
            return json.loads(text)
    except ValueError as error:
        raise Refusal(f"{str(error).rstrip('.')}.") from None
    if shape.form == "flag":
        if text.lower() not in (*_YES, *_NO):
            raise Refusal(f"“{text}” is neither yes nor no.")
        return text.lower() in _YES
    if shape.form == "number":
        if shape.never and text.lower() == NEVER:
            return False
        return _read_number(shape, text)
    if shape.form == "value":
        return characteristics.parse_value(text)
    return next((key for key in known or () if slug(key) == slug(text)), text)


def _read_number(shape: KeyShape, text: str) -> int:
    plain = re.sub(r"[, ](?=[0-9]{3}\b)", "", text.replace("−", "-"))
    if not re.fullmatch(r"[-+]?[0-9]{1,12}(\.0)?", plain):
        if shape.never:
            raise Refusal(f"“{text}” is not a whole number, nor “{NEVER}”.")
        raise Refusal(f"“{text}” is not a whole number.")
    number = int(plain.removesuffix(".0"))
    if number < shape.least:
        raise Refusal(f"It must be at least {shape.least:,}.")
    if number > shape.most:
        raise Refusal(f"It must be at most {shape.most:,}.")
    return number


def _read_clause(text: str, known: Choices) -> str:
    """Read tags that are joined by "or". Each may have "not" before it."""
    tags = []
    for word in text.lower().split(" or "):
        if word.startswith("not "):
            tags.append("not " + _read_tag(word.removeprefix("not "), known))
        else:
            tags.append(_read_tag(word, known))
    return " or ".join(tags)


def _read_tag(word: str, known: Choices) -> str:
    """Return the tag that a word means. It may be one that only a procedure knows, so only a near
    miss is refused."""
    tag = slug(word)
    if tag in known:
        return tag
    for key, name in known.items():
        if slug(name) == tag:
            return key
    close = nearest(tag, known)
    if close and "-" not in tag:
        raise Refusal(f"Nobody is “{word}”. Did you mean “{known[close]}”?")
    return tag
