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

NEVER, EVERYTHING = "never", "everything"
_ROLLS = (("Row", "on"), ("TerritoryEntry", "on"), ("Effect", "reroll"))
_MONEY = ("c", "¢", "cr", "creds", "gc", "wt", "pt", "pts")
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")


def is_tags(shape: KeyShape) -> bool:
    own = (shape.owner, shape.key) == ("Leadership", "never")
    return shape.form == "list" and (own or shape.key in choices.TAGGED)


def show(raw: Raw, place: Place, value: Any) -> str:
    if value is None:
        return ""
    shape = schema.at(raw, place)
    parts = value if isinstance(value, list) else [value]
    if shape.key == "buried" and parts == [True]:
        return EVERYTHING
    if is_tags(shape) or shape.key in choices.BARE_TAGS:
        return ", ".join(str(each).replace("-", " ") for each in parts)
    named = shape.form in ("text", "word", "list") and not choices.is_open(shape)
    known = choices.choices(raw, place, shape) or {} if named else {}
    if isinstance(value, bool):
        return "yes" if value else NEVER if shape.never else "no"
    if isinstance(value, int) and value and (it := column(raw, place)):
        return it.show(value)
    if shape.form == "other":
        return json.dumps(value, default=str)
    return ", ".join(known.get(str(each), str(each)) for each in parts)


def read(raw: Raw, place: Place, text: str) -> Any:
    """None for an empty field. Raises a Refusal."""
    shape, text = schema.at(raw, place), " ".join(text.split())
    if not text:
        listed = shape.form == "list" and (shape.required or _in_map(raw, place))
        if shape.required and not listed:
            raise Refusal("This cannot be left empty.")
        return [] if listed else None
    if shape.key == "buried" and text.lower() == EVERYTHING:
        return True
    if shape.key in ("cost", "price"):
        text = _without_money(raw, text)
    if re.fullmatch(r"\+[0-9]+", text) and (it := column(raw, place)) and it.form == "number":
        # A Strength of +1 is not a Strength of 1.
        return text
    if is_tags(shape):
        known = {key: it for group in choices.tags(raw).values() for key, it in group.items()}
        return [_clause(each, known) for each in _parts(text, {})]
    named = None if shape.form == "value" else choices.choices(raw, place, shape)
    if shape.inner is None:
        return _one(shape, text, named if shape.form in ("text", "word") else None)
    return [_one(shape.inner, each, named) for each in _parts(text, named or {})]


def column(raw: Raw, place: Place) -> Characteristic | None:
    """That of a characteristic of a role, or of a value in a weapon's profile."""
    part = {"profile": "characteristics", "values": "columns"}.get(str((None, *place)[-2]), "")
    try:
        return Characteristic.model_validate(get(raw, ("game", part, place[-1]), {}))
    except ValidationError:
        return None


def _without_money(raw: Raw, text: str) -> str:
    """Price lists say "15 credits" or "15cr"."""
    money = get(raw, ("game", "counters", get(raw, ("game", "money"), ""), "name"), "").lower()
    found = re.fullmatch(r"([0-9][0-9, ]*?) ?([a-z¢][a-z ]*)\.?", text.lower())
    return found[1] if found and found[2] in (*_MONEY, money, money.removesuffix("s")) else text


def _in_map(raw: Raw, place: Place) -> bool:
    return schema.at(raw, place[:-1]).form == "map"


def _parts(text: str, known: Choices) -> list[str]:
    """A comma parts them, unless it is inside brackets or a name."""
    whole = [re.escape(name) for name in known.values() if "," in name]
    found = re.findall("(?:" + "|".join([*whole, r"\([^()]*\)", "[^,;]"]) + ")+", text)
    return [each.strip() for each in found if each.strip()]


def named(text: str, known: Choices) -> str:
    """The id of what the player means, by its name or by the id itself."""
    exact = [key for key, name in known.items() if name == text] + ([text] if text in known else [])
    loose = (key for key, name in known.items() if slug(text) in (slug(name), slug(key)))
    if found := next(iter(exact), None) or next(loose, None):
        return found
    raise Refusal(f"There is no “{text}” to choose.{suggestion(text, known.values())}")


def _one(shape: KeyShape, text: str, known: Choices | None) -> Any:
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
        return False if shape.never and text.lower() == NEVER else _number(shape, text)
    if shape.form == "value":
        return characteristics.typed(text)
    return next((each for each in known or () if slug(each) == slug(text)), text)


def _number(shape: KeyShape, text: str) -> int:
    plain = re.sub(r"[, ](?=[0-9]{3}\b)", "", text.replace("−", "-"))
    if not re.fullmatch(r"[-+]?[0-9]{1,12}(\.0)?", plain):
        raise Refusal(f"“{text}” is not a whole number{f', nor “{NEVER}”' * shape.never}.")
    number = int(plain.removesuffix(".0"))
    if number < shape.least:
        raise Refusal(f"It must be at least {shape.least:,}.")
    if number > shape.most:
        raise Refusal(f"It must be at most {shape.most:,}.")
    return number


def _clause(text: str, known: Choices) -> str:
    """A tag may be one that only a procedure knows, so only a near miss is refused."""
    tags = []
    for each in text.lower().split(" or "):
        denial = "not " * each.startswith("not ")
        word = each.removeprefix(denial)
        tag = next((key for key, it in known.items() if slug(it) == slug(word)), slug(word))
        tag = slug(word) if slug(word) in known else tag
        close = nearest(tag, known)
        if tag not in known and close and "-" not in tag:
            raise Refusal(f"Nobody is “{word}”. Did you mean “{known[close]}”?")
        tags.append(denial + tag)
    return " or ".join(tags)
