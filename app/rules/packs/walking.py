"""Going through all of a pack, by the declarations of its keys."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from app.models.effects import CallEffect
from app.models.pack.pack import Pack
from app.rules.caching import last_few
from app.rules.engine.declarations import arguments
from app.rules.games.registry import PROCEDURES
from app.rules.mistakes import Place
from app.rules.packs import schema
from app.rules.packs.schema import KeyShape

_Model = TypeVar("_Model", bound=BaseModel)


class Reference(NamedTuple):
    """Text that names something, and the group that it stands in."""

    place: Place
    name: str
    shape: KeyShape
    owner: BaseModel


class PackContents:
    """Every group of keys in a pack, and every reference, each with its place."""

    def __init__(self, pack: Pack) -> None:
        self.groups: list[tuple[Place, BaseModel]] = []
        self.references: list[Reference] = []
        self._add_group((), pack)

    def all(self, model: type[_Model]) -> Iterator[tuple[Place, _Model]]:
        """Yield each group of this kind, such as each `Limit`."""
        for place, group in self.groups:
            if isinstance(group, model):
                yield place, group

    def _add_group(self, place: Place, group: BaseModel) -> None:
        self.groups.append((place, group))
        model = type(group)
        shapes = schema.keys(model)
        for name, field in model.model_fields.items():
            if name in group.model_fields_set and name != "glossary":
                key = field.alias or name
                self._add((*place, key), getattr(group, name), shapes[key], group)
        if isinstance(group, CallEffect) and group.call in PROCEDURES:
            with suppress(ValidationError):
                self._add_group((*place, "with"), arguments(PROCEDURES[group.call], group.with_))

    def _add(self, place: Place, value: Any, shape: KeyShape, owner: BaseModel) -> None:
        if isinstance(value, str):
            if value and shape.names:
                self.references.append(Reference(place, value, shape, owner))
        elif isinstance(value, tuple | list) and shape.inner:
            for position, entry in enumerate(value):
                inside = place if isinstance(entry, str) else (*place, position)
                self._add(inside, entry, shape.inner, owner)
        elif isinstance(value, dict) and shape.inner and shape.keyed_by:
            for key, entry in value.items():
                self._add((*place, key), key, shape.keyed_by, owner)
                self._add((*place, key), entry, shape.inner, owner)
        elif isinstance(value, BaseModel):
            self._add_group(place, value)


@last_few
def contents(pack: Pack) -> PackContents:
    return PackContents(pack)
