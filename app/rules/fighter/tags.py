"""Tags: how a pack says who a rule is about."""

import re
from collections.abc import Iterable, Set
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from app.models.base import slug
from app.models.carrier import Taken
from app.models.dice import DiceError, NumberReader, worked_out
from app.models.fighter import Card, Fighter
from app.models.game import Game, Kind
from app.models.item import Gear, Item
from app.models.pack.pack import Pack
from app.models.pack.sequences import Action
from app.rules.caching import by_identity
from app.rules.fighter import carriers, experience

_PREFIXES = {
    **dict.fromkeys(("subtypes", "option"), ""),
    **dict.fromkeys(("skills", "powers", "injury"), "has-"),
    "items": "carries-",
    "territories": "holds-",
}
"""How the tag begins that each kind of carrier gives."""
_COMPARISON = re.compile(r"(.+?)\s*(<=|>=|!=|==|=|<|>)\s*(.+)")
_SIGNS = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "==": eq, "!=": ne}
_OR = re.compile(r"\s+or\s+(?![^()]*\))")


class TagTest(NamedTuple):
    """One tag as a rule asks for it. A comparison has a `sign`, and a formula on either side."""

    negated: bool
    left: str
    sign: str = ""
    right: str = ""


def subtypes(game: Game, fighter: Fighter, card: Card | None = None) -> tuple[str, ...]:
    """Return the fighter's Subtypes, with those that come with equipment, such as Mounted."""
    held = carriers.of_fighter(game, fighter, card)
    return tuple(own.name for own in held if own.section == "subtypes")


def kinds(game: Game, fighter: Fighter, card: Card | None = None) -> list[Kind]:
    """Return what the game says about the fighter's Type and each of its Subtypes."""
    held = carriers.of_fighter(game, fighter, card)
    return [own.carrier for own in held if isinstance(own.carrier, Kind)]


@by_identity
def tags(game: Game, fighter: Fighter) -> frozenset[str]:
    """Return every tag that holds for the fighter, whatever gang it is in."""
    state = game.state(fighter.state)
    facts = {
        "alive": not state.gone,
        "available": state.acts,
        "injured": bool(fighter.injuries),
        "can-advance": bool(experience.due(game, fighter)) and not state.gone,
        "gains-xp": fighter.gains_xp,
        f"{slug(fighter.specialism)}-specialist": bool(fighter.specialism),
    }
    found = {fact for fact, holds in facts.items() if holds}
    found.update(map(slug, (fighter.type, fighter.role_id, fighter.state)))
    return frozenset(found | given_by(carriers.of_fighter(game, fighter, None)))


def given_by(held: Iterable[carriers.Held]) -> set[str]:
    """Return the tags that come of having these carriers."""
    found = set()
    for own in held:
        if own.section in _PREFIXES:
            found.add(_PREFIXES[own.section] + own.source)
        if isinstance(own.carrier, Taken):
            found.update(map(slug, own.carrier.tags))
    return found


def of_item(item: Gear, traits: Iterable[str] | None = None) -> set[str]:
    """Return an item's tags: its id, name, kind and category, and these traits or else all."""
    if traits is None:
        traits = (trait for profile in item.profiles for trait in profile.traits)
    source = item.source if isinstance(item, Item) else ""
    named = (source, item.like, item.name, item.kind, item.category)
    return {*map(slug, named), *map(carriers.stem, traits)} - {""}


@lru_cache(maxsize=4096)
def alternatives(clause: str) -> tuple[TagTest, ...]:
    """Read "leader or not injured or xp >= 20" as the tests of which one must hold."""
    tests = []
    for words in _OR.split(clause.strip()):
        tag = words.removeprefix("not ")
        negated = tag != words
        if comparison := _comparison_in(tag):
            tests.append(TagTest(negated, *comparison))
        else:
            tests.append(TagTest(negated, slug(tag)))
    return tuple(tests)


def _comparison_in(tag: str) -> tuple[str, str, str] | None:
    """Return the sides and the sign. A sign inside brackets belongs to the count that it is in."""
    masked = re.sub(r"\([^()]*\)", lambda inside: "_" * len(inside[0]), tag)
    match = _COMPARISON.fullmatch(masked)
    return (tag[: match.end(1)], match[2], tag[match.start(3) :]) if match else None


def _no_numbers(_name: str) -> int:
    return 0


def hold(wanted: Iterable[str], present: Set[str], number: NumberReader = _no_numbers) -> bool:
    """Return whether every wanted tag holds. `number` reads the names in any comparison."""
    return all(
        any(_passes(test, present, number) for test in alternatives(clause)) for clause in wanted
    )


def _passes(test: TagTest, present: Set[str], number: NumberReader) -> bool:
    if not test.sign:
        return (test.left in present) != test.negated
    try:
        left, right = worked_out(test.left, number), worked_out(test.right, number)
    except DiceError:
        # `check` tells of it, and its rule does nothing.
        return False
    return bool(_SIGNS[test.sign](left, right)) != test.negated


def takers(pack: Pack, action: Action) -> tuple[str, ...]:
    """Return the tags that a fighter needs to take an action.

    Roles and Subtypes side by side are alternatives: an action by Leaders and Champions.
    """
    ranks = set(pack.game.subtypes)
    for gang_list in pack.lists.values():
        ranks.update(gang_list.roles)
    alternatives = [tag for tag in action.by if slug(tag) in ranks]
    required = tuple(tag for tag in action.by if tag not in alternatives)
    if not alternatives:
        return required
    return (" or ".join(alternatives), *required)


def matches(game: Game, fighter: Fighter, wanted: Iterable[str]) -> bool:
    """Return whether the fighter has these plain tags. For a pack's tags, ask a `Judge`."""
    return hold(wanted, tags(game, fighter))
