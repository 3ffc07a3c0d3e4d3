"""The characteristics on a card, worked out from the base profile and all that changes it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from app.models.base import MAX_NUMBER, Value
from app.models.fighter import Card, Fighter, Mark
from app.models.game import Characteristic, Game

_WITH_BONUS = re.compile(r"(?P<stem>.*[^-+])(?P<bonus>[-+][0-9]{1,6})")


class StatReading(NamedTuple):
    value: Value
    trend: int
    """Above zero if it is better than the base profile, below if worse."""
    causes: tuple[str, ...]


def step(column: Characteristic, value: Value, steps: int, *, limited: bool = True) -> Value:
    """A value so many steps better. The limits stop a change, but never pull a value back."""
    change = steps if column.better == "high" else -steps
    if value == "-" and column.form == "modifier":
        value = 0
    if isinstance(value, str):
        return value if value in ("-", "") else _with_bonus(value, change)
    ends = (column.worst, column.best) if column.better == "high" else (column.best, column.worst)
    low, high = ends if limited else (None, None)
    moved = value + change
    if change > 0 and high is not None:
        moved = min(moved, max(high, value))
    if change < 0 and low is not None:
        moved = max(moved, min(low, value))
    return moved


def _with_bonus(text: str, change: int) -> str:
    """D6 becomes D6+1, never D7."""
    match = _WITH_BONUS.fullmatch(text)
    stem, bonus = (match["stem"], int(match["bonus"])) if match else (text, 0)
    return f"{stem}{bonus + change:+}" if bonus + change else stem


def steps_between(column: Characteristic, before: Value, after: Value) -> int:
    if isinstance(before, str) or isinstance(after, str):
        return 0
    return after - before if column.better == "high" else before - after


def read(
    game: Game, fighter: Fighter, name: str, card: Card | None = None, passing: Iterable[Mark] = ()
) -> StatReading:
    """Marks apply in order, then the card's equipment, then whatever only lasts this battle."""
    column = game.characteristics[name]
    base = value = fighter.profile.get(name, "-")
    hired_as = fighter.promotion.role if fighter.promotion else fighter.role
    causes = [f"{hired_as}: {column.show(base)}"]
    hurt = 0

    def become(new: Value, cause: str) -> None:
        nonlocal value
        causes.append(f"{cause}: {column.show(new)}")
        value = new

    def mark_with(mark: Mark) -> None:
        if name in mark.sets:
            become(mark.sets[name], mark.name)
        elif mark.changes.get(name):
            limited = mark.kind != "override"
            become(step(column, value, mark.changes[name], limited=limited), mark.name)

    for mark in fighter.marks:
        before = value
        mark_with(mark)
        if mark.kind == "injury":
            hurt += max(0, steps_between(column, value, before))
    items = fighter.items_on(card or fighter.card())
    worn = [item for item in items if not item.attaches]
    for item in worn:
        if mended := min(hurt, item.mends.get(name, 0)):
            hurt -= mended
            become(step(column, value, mended), item.name)
        if name in item.changes and item.alongside in ("", *(it.source for it in items)):
            become(step(column, value, item.changes[name]), item.name)
    for item in worn:
        if name in item.sets:
            become(item.sets[name], item.name)
    for mark in passing:
        mark_with(mark)
    return StatReading(value, steps_between(column, base, value), tuple(causes))


def profile(game: Game, fighter: Fighter, card: Card | None = None) -> dict[str, str]:
    """Each characteristic as the card shows it."""
    return {
        name: column.show(read(game, fighter, name, card).value)
        for name, column in game.characteristics.items()
    }


def typed(text: str) -> Value:
    """What a player means by 5", 3+, -1 or D6."""
    text = text.strip().replace("–", "-").replace("−", "-")
    match = re.fullmatch(r"""([-+]?[0-9]{1,10})(?:[.,]0+)?\s*(?:\+|["”″]|''|in)?""", text)
    return int(match[1]) if match and abs(int(match[1])) <= MAX_NUMBER // 4 else text or "-"


def override(
    game: Game, fighter: Fighter, name: str, value: Value, card: Card | None = None
) -> Fighter:
    """Make the card show this value now. Injuries and Advancements that come later still apply."""
    card = card or fighter.card()
    setters = [item for item in fighter.items_on(card) if name in item.sets and not item.attaches]
    if setters:
        gear = setters[-1].but(sets={**setters[-1].sets, name: value})
        return fighter.but(items=tuple(gear if it.id == gear.id else it for it in fighter.items))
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
    marks = (mark for mark in fighter.marks if mark.kind == "override")
    return [name for mark in marks for name in (*mark.changes, *mark.sets)]
