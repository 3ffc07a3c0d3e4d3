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
    """Its own Subtypes, and those that come with equipment, such as Mounted."""
    items = fighter.items_on(card) if card else fighter.items
    lent = (subtype for item in items for subtype in item.subtypes)
    return tuple(dict.fromkeys((*fighter.subtypes, *lent)))


def kinds(game: Game, fighter: Fighter, card: Card | None = None) -> list[Kind]:
    """What the game says about the fighter's Type and each of its Subtypes."""
    own, found = game.types.get(slug(fighter.type)), game.kinds_of(subtypes(fighter, card))
    return [own, *found] if own else found


@by_identity
def tags(game: Game, fighter: Fighter) -> frozenset[str]:
    state = game.state(fighter.state)
    facts = {
        "alive": not state.gone,
        "available": state.acts,
        "injured": bool(fighter.injuries),
        "can-advance": bool(experience.due(game, fighter)) and not state.gone,
        "gains-xp": fighter.gains_xp,
        f"{slug(fighter.specialism)}-specialist": bool(fighter.specialism),
    }
    named = (fighter.type, fighter.role_id, fighter.state, *subtypes(fighter))
    facts |= {f"has-{each.source}": True for each in fighter.skills}
    facts |= {f"has-{each.source}": True for each in fighter.injuries}
    facts |= {f"carries-{each.source}": True for each in fighter.items}
    return frozenset(map(slug, named)) | {fact for fact, holds in facts.items() if holds}


def hold(wanted: Iterable[str], present: Set[str]) -> bool:
    """Whether every wanted tag holds. Each may read "not loner" or "leader or champion"."""

    def one(tag: str) -> bool:
        if tag.startswith("not "):
            return slug(tag.removeprefix("not ")) not in present
        return slug(tag) in present

    return all(any(map(one, clause.split(" or "))) for clause in wanted)


def takers(pack: Pack, action: Action) -> tuple[str, ...]:
    """Roles and Subtypes side by side are alternatives: an action by Leaders and Champions."""
    roles = (role for each in pack.lists.values() for role in each.roles)
    ranks = {*pack.game.subtypes, *roles}
    either = [tag for tag in action.by if slug(tag) in ranks]
    rest = tuple(tag for tag in action.by if tag not in either)
    return (" or ".join(either), *rest) if either else rest


def matches(game: Game, fighter: Fighter, wanted: Iterable[str]) -> bool:
    return hold(wanted, tags(game, fighter))
