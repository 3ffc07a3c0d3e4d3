"""The shape of every key of a pack, read from the models, so that a new key gets a form free."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from app.models.base import MAX_NUMBER
from app.models.dice import Amount
from app.models.pack.pack import Pack
from app.rules.games.registry import PROCEDURES
from app.rules.mistakes import Place
from app.rules.packs import editing
from app.rules.packs.merging import Raw

Form = Literal["flag", "number", "dice", "text", "value", "word", "group", "list", "map", "other"]
_PLAIN: dict[object, Form] = {bool: "flag", int: "number", str: "text"}


@dataclass(frozen=True)
class KeyShape:
    """What one key holds. The entries of a list or a map go by the key that holds them."""

    form: Form
    owner: str = ""
    """The name of the model that has the key."""
    key: str = ""
    model: type[BaseModel] | None = None
    inner: "KeyShape | None" = None
    words: tuple[str, ...] = ()
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER
    never: bool = False
    """It may also be false."""
    required: bool = False
    default: Any = None

    @property
    def name(self) -> str:
        """That of its model, or of its entries' model."""
        return self.model.__name__ if self.model else self.inner.name if self.inner else ""


@cache
def keys(model: type[BaseModel]) -> dict[str, KeyShape]:
    hints, found = get_type_hints(model, include_extras=True), {}
    for name, field in model.model_fields.items():
        shape = _shape(hints[name], model.__name__, field.alias or name, field.metadata)
        default = (
            None
            if field.is_required()
            else to_jsonable_python(field.get_default(call_default_factory=True))
        )
        found[shape.key] = replace(shape, required=field.is_required(), default=default)
    return found


@cache
def arguments(procedure: str) -> dict[str, KeyShape]:
    """The keys of an effect's `with`."""
    if procedure not in PROCEDURES:
        return {}
    return {
        name: replace(
            _shape(it.annotation, "with", name),
            required=it.default is Parameter.empty,
            default=None if it.default is Parameter.empty else to_jsonable_python(it.default),
        )
        for name, it in signature(PROCEDURES[procedure]).parameters.items()
        if it.kind is Parameter.KEYWORD_ONLY
    }


def _shape(hint: Any, owner: str, key: str, limits: Iterable[Any] = ()) -> KeyShape:
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Amount:
        return KeyShape("dice", owner, key)
    if origin is Annotated:
        inner = (each for it in parts[1:] for each in getattr(it, "metadata", ()))
        return _shape(parts[0], owner, key, (*limits, *inner))
    if origin in (Union, UnionType):
        kept = [it for it in parts if it not in (NoneType, Literal[False], Literal[True])]
        shapes = [_shape(each, owner, key, limits) for each in kept]
        if {each.form for each in shapes} == {"number", "text"}:
            return KeyShape("value", owner, key)
        return replace(shapes[-1], never=Literal[False] in parts)
    if origin is Literal:
        return KeyShape("word", owner, key, words=parts)
    if origin in (tuple, list):
        entry = _shape(parts[0], owner, key)
        nested = entry.inner or entry.form == "other"
        return (
            KeyShape("other", owner, key) if nested else KeyShape("list", owner, key, inner=entry)
        )
    if origin is dict:
        return KeyShape("map", owner, key, inner=_shape(parts[1], owner, key))
    if isinstance(hint, type) and issubclass(hint, BaseModel):
        return KeyShape("group", owner, key, model=hint)
    least = [it.ge for it in limits if hasattr(it, "ge")]
    least += [it.gt + 1 for it in limits if hasattr(it, "gt")]
    most = min((it.le for it in limits if hasattr(it, "le")), default=MAX_NUMBER)
    form = _PLAIN.get(hint, "other")
    return KeyShape(form, owner, key, least=max(least, default=-MAX_NUMBER), most=most)


def at(raw: Raw, place: Place) -> KeyShape:
    shape = KeyShape("group", model=Pack)
    for depth, key in enumerate(place):
        if shape.inner and shape.key != "with":
            shape = shape.inner
        else:
            shape = _keys(raw, place[:depth], shape).get(str(key), KeyShape("other", key=str(key)))
    return shape


def keys_at(raw: Raw, place: Place) -> dict[str, KeyShape]:
    return _keys(raw, place, at(raw, place))


def _keys(raw: Raw, place: Place, shape: KeyShape) -> dict[str, KeyShape]:
    if shape.key == "with":
        return arguments(editing.get(raw, (*place[:-1], "call"), ""))
    return keys(shape.model) if shape.model else {}


def spelt_out(raw: Raw, place: Place) -> Raw:
    """Without the short forms on the way to a place: a bare price, one word for a list."""
    for depth in range(1, len(place) + 1):
        value = editing.get(raw, place[:depth])
        if value is None:
            break
        shape = at(raw, place[:depth])
        if shape.form == "list" and not isinstance(value, list):
            raw = editing.put(raw, place[:depth], [value])
        elif shape.model and type(value) is int:
            raw = editing.put(raw, place[:depth], {next(iter(keys(shape.model))): value})
    return raw
