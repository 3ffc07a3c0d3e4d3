"""What files, packs and scripts can rely on. To record it:  python -m tests.offered

Each line is an owner, and then its words, between tabs.
"""

import json
from collections import defaultdict
from typing import Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from app import cli
from app.models.battle import Battle
from app.models.campaign import Campaign, Parcel
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.models.run import Run
from app.rules.games.registry import PROCEDURES
from app.rules.packs import schema
from app.storage import journal
from app.storage.packs.repository import PackRepository
from app.storage.settings import Settings

REQUIRED = "!"


def plain(default):
    """A group's own defaults are on its own line."""
    if isinstance(default, BaseModel):
        return default.model_dump(mode="json", exclude_defaults=True)
    return list(map(plain, default)) if isinstance(default, tuple) else default


def key(name, required, default):
    return name + (REQUIRED if required else f"={json.dumps(plain(default))}")


def parts(hint):
    yield hint
    for each in () if get_origin(hint) is Literal else get_args(hint):
        yield from parts(each)


def keys(model, found):
    """Files leave out what has its default, so a default is part of the format."""
    if model.__name__ in found:
        return
    words, hints = found[model.__name__], get_type_hints(model)
    for name, field in model.model_fields.items():
        default = field.get_default(call_default_factory=True)
        words.append(key(field.alias or name, field.is_required(), default))
        for part in parts(hints[name]):
            if get_origin(part) is Literal:
                words += [f"{field.alias or name}:{each}" for each in get_args(part)]
            elif isinstance(part, type) and issubclass(part, BaseModel):
                keys(part, found)


def entries(source, found):
    """The ids that a house rule can change, or build on."""
    for section, shape in schema.keys(Pack).items():
        if shape.form == "map" and section in source.raw:
            found[f"{source.id} {section}"] += source.raw[section]
    for name, each in source.raw.get("lists", {}).items():
        found[f"{source.id} lists.{name}.roles"] += each.get("roles", ())
    for name, each in source.raw.get("sequences", {}).items():
        found[f"{source.id} sequences.{name}"] += [it["id"] for it in each.get("steps", ())]


def offered():
    found = defaultdict(list)
    for model in (Gang, Battle, Campaign, Run, Parcel, Pack, Settings, journal.FileChange):
        keys(model, found)
    for name in PROCEDURES:
        arguments = schema.arguments(name).items()
        found[f"call {name}"] += [key(it, shape.required, shape.default) for it, shape in arguments]
    for name, command in cli.parser()._subparsers._group_actions[0].choices.items():
        found[f"readymark {name}"] += command._option_string_actions
    for source in PackRepository().sources():
        entries(source, found)
    return dict(found)


if __name__ == "__main__":
    for owner, words in offered().items():
        print(owner, *words, sep="\t")
