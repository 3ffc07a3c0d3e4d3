"""The closed list of things that a pack can make happen."""

import re
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    JsonValue,
    ValidationInfo,
    field_validator,
    model_validator,
)

from app.models.base import Count, Frozen
from app.models.dice import Amount, parse

MAX_TIMES = 100
"""How often a rule may say "roll again" before its last roll stands."""
MAX_WORK = 10_000
"""The most effects that one run may take. A step that would pass it is refused."""

VERBS = (
    *("gain", "lose", "add_item", "add_fighter"),
    *("xp", "improve", "worsen", "state", "add", "remove"),
    *("roll", "test", "check", "choose", "fighters", "gangs"),
    *("shop", "actions", "remind", "call"),
)

GOES_WITH = {
    "gain": ("amount", "stolen"),
    "lose": ("amount",),
    "add_item": ("carried",),
    "add_fighter": ("gear", "do"),
    **dict.fromkeys(("improve", "worsen", "state"), ("amount",)),
    "roll": ("reroll", "dice"),
    "test": ("needs", "bonus", "pass", "fail"),
    "check": ("pass", "fail"),
    "choose": ("optional",),
    "fighters": ("who", "do", "count", "optional"),
    "gangs": ("do",),
    "shop": ("list", "count", "worth", "rarity", "common", "bonus", "points", "who"),
    "remind": ("when", "tag"),
    "call": ("with",),
}
"""The keys that each verb reads, besides those of any effect."""
ON_ANY_EFFECT = ("if", "times", "per", "text", "provisional")

Several = Annotated[
    tuple[str, ...], BeforeValidator(lambda it: [it] if isinstance(it, str) else it)
]
"""One word, or a list of them."""

Numbers = Annotated[
    tuple[Annotated[str, Field(coerce_numbers_to_str=True)], ...],
    BeforeValidator(lambda it: it if isinstance(it, list | tuple) else [it]),
]


class Condition(Frozen):
    is_: Several = Field(default=(), alias="is")
    """Tags that must all hold. One may read "not loner" or "leader or champion"."""
    number: str = ""
    at_least: int | None = None
    at_most: int | None = None

    def admits(self, value: int) -> bool:
        """With neither bound, any number above zero."""
        if self.at_least is None and self.at_most is None:
            return value > 0
        enough = self.at_least is None or value >= self.at_least
        return enough and (self.at_most is None or value <= self.at_most)


class Option(Frozen):
    name: str
    text: str = ""
    pay: Count = 0
    do: tuple["Effect", ...] = ()
    if_: Condition | None = Field(default=None, alias="if")


class Effect(Frozen):
    """Exactly one verb, and the keys that go with it."""

    gain: str | None = None
    lose: str | None = None
    add_item: str | None = None
    add_fighter: str | None = None
    xp: Amount | None = None
    improve: str | None = None
    worsen: str | None = None
    state: str | None = None
    add: str | None = None
    remove: str | None = None
    roll: str | None = None
    test: Amount | None = None
    check: str | None = None
    choose: tuple[Option, ...] | None = None
    fighters: str | None = None
    gangs: Literal["all"] | None = None
    shop: Several | None = None
    actions: Several | None = None
    remind: str | None = None
    call: str | None = None

    text: str = ""
    amount: Amount = "1"
    per: str = ""
    """A number, such as "reputation": the effect happens once for each."""
    count: Amount | None = None
    optional: bool = False
    """The player may choose fewer fighters than the count, or leave the first option standing."""
    who: Several = ()
    do: tuple["Effect", ...] = ()
    reroll: Numbers = ()
    dice: Amount | None = None
    """Rolled in place of the table's own."""
    stolen: bool = False
    """What is gained is lost by an enemy in the battle."""
    gear: Several = ()
    """What a new fighter comes with."""
    carried: bool = False
    """The item goes to the fighter, and not to the Stash."""
    when: str = ""
    """The step, or the sequence, that a reminder waits for."""
    tag: str = ""
    """What is true of the gang once the reminder has come up."""
    needs: int = 4
    pass_: tuple["Effect", ...] = Field(default=(), alias="pass")
    fail: tuple["Effect", ...] = ()
    bonus: Numbers = ()
    """Numbers that are added to a test, or to a shop's rarity roll."""
    list: str = ""
    worth: Amount | None = None
    rarity: Amount | None = None
    """The availability roll of a shop. With 0, it has only Common items."""
    common: Count = 0
    """The rarity that Common items count as."""
    points: str = ""
    """The counter that opens the open equipment lists, and that purchases there use up."""
    with_: dict[str, JsonValue] = Field(default={}, alias="with")
    """The numbers that a called procedure works with."""
    times: Amount = "1"
    if_: Condition | None = Field(default=None, alias="if")
    provisional: bool = False

    @field_validator("rarity", mode="before")
    @classmethod
    def _rarity_in_words(cls, given: object) -> object:
        return {"common": "0", "any": None}.get(str(given).lower(), given)

    @model_validator(mode="after")
    def _has_one_verb(self) -> Self:
        verbs = [verb for verb in VERBS if getattr(self, verb) is not None]
        if len(verbs) != 1:
            found = " and ".join(verbs) or "none"
            raise ValueError(f"an effect needs exactly one of {', '.join(VERBS)}; this has {found}")
        for again in self.reroll:
            span(again)
        if self.fighters not in (None, "all", "random", "chosen", "target"):
            raise ValueError('"fighters" must be "all", "random", "chosen" or "target"')
        return self

    @property
    def verb(self) -> str:
        return next(verb for verb in VERBS if getattr(self, verb) is not None)

    @property
    def nested(self) -> tuple["Effect", ...]:
        chosen = (effect for option in self.choose or () for effect in option.do)
        return (*self.do, *self.pass_, *self.fail, *chosen)


class Row(Frozen):
    on: str = Field(coerce_numbers_to_str=True)
    """One result or a range: "5", "2-4", "7+"."""
    text: str = ""
    note: str = ""
    means: Several = ()
    """What the row stands for, in a table that a procedure reads."""
    do: tuple[Effect, ...] = ()
    provisional: bool = False

    @model_validator(mode="after")
    def _range_is_readable(self) -> Self:
        span(self.on)
        return self

    def covers(self, total: int) -> bool:
        return total in span(self.on)


@lru_cache(maxsize=1_000)
def span(on: str) -> range:
    match = re.fullmatch(r"\s*(-?[0-9]{1,6})\s*(?:[-–]\s*([0-9]{1,6})|(\+))?\s*", on)
    if not match:
        raise ValueError(f'“{on}” is not a result such as "5", "2-4" or "7+"')
    return range(int(match[1]), 1_000_000 if match[3] else int(match[2] or match[1]) + 1)


class Table(Frozen):
    name: str = ""
    dice: Amount
    rows: tuple[Row, ...] = Field(min_length=1)
    symbols: bool = False
    """Its dice show pictures, so the rows are always on view to be clicked."""
    injury: bool = False
    """Its result is a fighter's lasting injury, which History can correct."""
    provisional: bool = False

    @model_validator(mode="after")
    def _each_result_has_one_row(self) -> Self:
        for total in parse(self.dice).odds():
            rows = sum(row.covers(total) for row in self.rows)
            if rows != 1:
                raise ValueError(f"a roll of {total} has {rows or 'no'} rows; it needs exactly one")
        return self

    def row(self, total: int) -> Row:
        """A modified roll that runs off the table reads its nearest end."""
        for row in self.rows:
            if row.covers(total):
                return row
        ordered = sorted(self.rows, key=lambda row: span(row.on).start)
        return next((row for row in ordered[::-1] if span(row.on).start <= total), ordered[0])


class Action(Frozen):
    """Something that a fighter, or the whole gang, does between battles."""

    name: str
    text: str = ""
    by: Several = ()
    most: int | None = None
    """How many fighters may take it in one sequence."""
    alone: bool = False
    closed: str = ""
    """Why nobody may take it."""
    if_: Condition | None = Field(default=None, alias="if")
    why_not: str = ""
    """What to say when the condition fails."""
    do: tuple[Effect, ...] = ()
    provisional: bool = False

    @field_validator("closed", mode="before")
    @classmethod
    def _closed_without_a_reason(cls, given: object) -> object:
        return "Closed by a house rule." if given is True else "" if given is False else given


class Step(Frozen):
    id: str
    name: str = ""
    text: str = ""
    do: tuple[Effect, ...] = ()
    skip: bool = False
    note: str = ""
    """A few words on how it differs from the usual step."""
    after: str = ""
    changed_by: str = ""
    """The name of the pack that changed, added or skipped it. Merging fills this in."""


class Sequence(Frozen):
    name: str
    hidden: bool = False
    """Played for one fighter from its card, so not offered as a wizard of its own."""
    at_table: bool = False
    """Played in the tracker. It changes the battle and nothing else."""
    who: Several = ()
    """The models that the tracker offers it for."""
    steps: tuple[Step, ...] = Field(min_length=1)

    @field_validator("steps")
    @classmethod
    def _each_page_has_a_name(cls, steps: tuple[Step, ...], so_far: ValidationInfo) -> object:
        """The tracker shows no pages, so its steps need none."""
        if so_far.data.get("at_table"):
            return steps
        return tuple(it.but(name=it.name or it.id.replace("-", " ").capitalize()) for it in steps)


class TableAction(Frozen):
    """What a skill lets a model do in the tracker."""

    name: str = ""
    text: str = ""
    who: Several = ()
    target: Several = ()
    """Tags of the model that it is aimed at, such as "enemy" or "friend"."""
    do: tuple[Effect, ...] = ()
