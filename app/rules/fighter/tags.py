"""Tags: how a pack says who a rule is about."""

from collections.abc import Iterable, Set

from app.models.base import slug
from app.models.effects import Action
from app.models.fighter import Card, Fighter
from app.models.game import Game, Kind
from app.models.pack.pack import Pack
from app.rules.caching import by_identity
from app.rules.fighter import experience


def subtypes(fighter: Fighter, card: Card | None = None) -> tuple[str, ...]:
    """Return the fighter's Subtypes, with those that come with equipment, such as Mounted."""
    items = fighter.items_on(card) if card else fighter.items
    lent = (subtype for item in items for subtype in item.subtypes)
    return tuple(dict.fromkeys((*fighter.subtypes, *lent)))


def kinds(game: Game, fighter: Fighter, card: Card | None = None) -> list[Kind]:
    """Return what the game says about the fighter's Type and each of its Subtypes."""
    of_subtypes = game.kinds_of(subtypes(fighter, card))
    of_type = game.types.get(slug(fighter.type))
    if of_type is None:
        return of_subtypes
    return [of_type, *of_subtypes]


@by_identity
def tags(game: Game, fighter: Fighter) -> frozenset[str]:
    """Return every tag that holds for the fighter."""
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
    found.update(map(slug, (fighter.type, fighter.role_id, fighter.state, *subtypes(fighter))))
    found.update(f"has-{skill.source}" for skill in fighter.skills)
    found.update(f"has-{injury.source}" for injury in fighter.injuries)
    found.update(f"carries-{item.source}" for item in fighter.items)
    return frozenset(found)


def hold(wanted: Iterable[str], present: Set[str]) -> bool:
    """Return whether every wanted tag holds. Each may read "not loner" or "leader or champion"."""

    def holds(tag: str) -> bool:
        if tag.startswith("not "):
            return slug(tag.removeprefix("not ")) not in present
        return slug(tag) in present

    return all(any(map(holds, clause.split(" or "))) for clause in wanted)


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
    """Return whether every wanted tag holds for the fighter."""
    return hold(wanted, tags(game, fighter))
