"""The characteristics on a card, worked out from the base profile and all that changes it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from app.models.base import MAX_NUMBER, Value
from app.models.fighter import Card, Fighter, Mark
from app.models.game import Characteristic, Game
from app.models.item import Item

_WITH_BONUS = re.compile(r"(?P<stem>.*[^-+])(?P<bonus>[-+][0-9]{1,6})")
_TYPED_NUMBER = re.compile(
    r"""
    ([-+]?[0-9]{1,10})
    (?:[.,]0+)?            # 5.0 from a spreadsheet
    \s*
    (?:\+|["”″]|''|in)?    # a target number, or inches
    """,
    re.VERBOSE,
)


class StatReading(NamedTuple):
    """A characteristic as it stands, and each thing that made it so."""

    value: Value
    trend: int
    """Above zero if it is better than the base profile, below if worse."""
    causes: tuple[str, ...]


def step(column: Characteristic, value: Value, steps: int, *, limited: bool = True) -> Value:
    """Return a value so many steps better. The limits stop a change, but pull no value back."""
    if column.better == "high":
        change = steps
        low, high = column.worst, column.best
    else:
        change = -steps
        low, high = column.best, column.worst
    if value == "-" and column.form == "modifier":
        value = 0
    if value in ("-", ""):
        return value
    if isinstance(value, str):
        return _with_bonus(value, change)
    moved = value + change
    if limited and change > 0 and high is not None:
        moved = min(moved, max(high, value))
    if limited and change < 0 and low is not None:
        moved = max(moved, min(low, value))
    return moved


def _with_bonus(text: str, change: int) -> str:
    """Add to a value that is text: D6 becomes D6+1, never D7."""
    stem = text
    bonus = change
    if match := _WITH_BONUS.fullmatch(text):
        stem = match["stem"]
        bonus += int(match["bonus"])
    return f"{stem}{bonus:+}" if bonus else stem


def steps_between(column: Characteristic, before: Value, after: Value) -> int:
    """Return how many steps better `after` is. Text is neither better nor worse."""
    if isinstance(before, str) or isinstance(after, str):
        return 0
    if column.better == "high":
        return after - before
    return before - after


class _RunningValue:
    """One characteristic while changes are applied to it, with a note of each."""

    def __init__(self, name: str, column: Characteristic, base: Value, role: str) -> None:
        self.name = name
        self.column = column
        self.value = base
        self.causes = [f"{role}: {column.show(base)}"]

    def become(self, value: Value, cause: str) -> None:
        self.value = value
        self.causes.append(f"{cause}: {self.column.show(value)}")

    def move(self, steps: int, cause: str, *, limited: bool = True) -> None:
        self.become(step(self.column, self.value, steps, limited=limited), cause)

    def apply_mark(self, mark: Mark) -> None:
        if self.name in mark.sets:
            self.become(mark.sets[self.name], mark.name)
        elif mark.changes.get(self.name):
            self.move(mark.changes[self.name], mark.name, limited=mark.kind != "override")

    def apply_items(self, items: tuple[Item, ...], steps_lost: int) -> None:
        """Apply what items change, then what they set. Some mend the steps lost to injuries."""
        worn = [item for item in items if not item.attaches]
        for item in worn:
            mended = min(steps_lost, item.mends.get(self.name, 0))
            if mended:
                steps_lost -= mended
                self.move(mended, item.name)
            if self.name in item.changes and _has_companion(item, items):
                self.move(item.changes[self.name], item.name)
        for item in worn:
            if self.name in item.sets:
                self.become(item.sets[self.name], item.name)


def _has_companion(item: Item, items: tuple[Item, ...]) -> bool:
    """Return whether the item that this one works alongside is there, if it needs one."""
    return not item.alongside or any(other.source == item.alongside for other in items)


def read(
    game: Game, fighter: Fighter, name: str, card: Card | None = None, passing: Iterable[Mark] = ()
) -> StatReading:
    """Work out one characteristic of a fighter.

    Marks apply in order, then the card's equipment, then whatever only lasts this battle.
    """
    column = game.characteristics[name]
    base = fighter.profile.get(name, "-")
    hired_as = fighter.promotion.role if fighter.promotion else fighter.role
    stat = _RunningValue(name, column, base, hired_as)
    steps_lost = 0
    for mark in fighter.marks:
        before = stat.value
        stat.apply_mark(mark)
        if mark.kind == "injury":
            steps_lost += max(0, steps_between(column, stat.value, before))
    stat.apply_items(fighter.items_on(card or fighter.card()), steps_lost)
    for mark in passing:
        stat.apply_mark(mark)
    return StatReading(stat.value, steps_between(column, base, stat.value), tuple(stat.causes))


def profile(game: Game, fighter: Fighter, card: Card | None = None) -> dict[str, str]:
    """Return each characteristic as the card shows it."""
    return {
        name: column.show(read(game, fighter, name, card).value)
        for name, column in game.characteristics.items()
    }


def typed(text: str) -> Value:
    """Return the value that a player means by 5", 3+, -1 or D6."""
    text = text.strip().replace("–", "-").replace("−", "-")
    match = _TYPED_NUMBER.fullmatch(text)
    if match and abs(int(match[1])) <= MAX_NUMBER // 4:
        return int(match[1])
    return text or "-"


def override(
    game: Game, fighter: Fighter, name: str, value: Value, card: Card | None = None
) -> Fighter:
    """Make the card show this value now. Injuries and Advancements that come later still apply."""
    card = card or fighter.card()
    setters = [item for item in fighter.items_on(card) if name in item.sets and not item.attaches]
    if setters:
        gear = setters[-1].but(sets={**setters[-1].sets, name: value})
        items = tuple(gear if item.id == gear.id else item for item in fighter.items)
        return fighter.but(items=items)
    fighter = without_override(fighter, name)
    column = game.characteristics[name]
    mark = Mark(id=f"override-{name}", kind="override", name="Your own figure")
    now = read(game, fighter, name, card).value
    if isinstance(now, str) or isinstance(value, str):
        return fighter.but(marks=(*fighter.marks, mark.but(sets={name: value})))
    steps = steps_between(column, now, value)
    # Equipment applies after the override and may run into a limit, so make up what is missing.
    for _ in range(4):
        stated = fighter.but(marks=(*fighter.marks, mark.but(changes={name: steps})))
        steps += steps_between(column, read(game, stated, name, card).value, value)
    return stated


def without_override(fighter: Fighter, name: str) -> Fighter:
    return fighter.but(marks=tuple(mark for mark in fighter.marks if mark.id != f"override-{name}"))


def overridden(fighter: Fighter) -> list[str]:
    """Return the characteristics for which the player has given their own figure."""
    marks = (mark for mark in fighter.marks if mark.kind == "override")
    return [name for mark in marks for name in (*mark.changes, *mark.sets)]
