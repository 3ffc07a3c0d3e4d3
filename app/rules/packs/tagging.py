"""Misspelt tags. One that nobody has is no error to the rules: its rule just never applies."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from app.models.base import slug
from app.models.effects import Effect
from app.models.pack.pack import Pack
from app.rules.mistakes import Mistake, Place

FACTS = ("available", "alive", "injured", "won", "drew", "lost", "took-part", "out-of-action")
_ALIKE = 0.82
"""Procedures and players have tags of their own, so only a near miss is a mistake."""


def mistakes(pack: Pack, effects: Iterable[tuple[Place, Effect]]) -> Iterator[Mistake]:
    effects = list(effects)
    known = _known(pack, (effect for _, effect in effects))
    for place, clauses in _asked(pack, effects):
        words = (it.removeprefix("not ") for clause in clauses for it in clause.split(" or "))
        for word in words:
            tag = slug(word)
            # Those with a hyphen are built from others, as "was-captured" is.
            if tag not in known and "-" not in tag:
                for close in get_close_matches(tag, known, n=1, cutoff=_ALIKE):
                    yield Mistake(place, f"nobody is “{word}”. Did you mean “{close}”?")
    for place, effect in effects:
        yield from _never_together(pack, (*place, "who"), effect.who)
        yield from _never_together(pack, (*place, "if", "is"), effect.if_.is_ if effect.if_ else ())


def _never_together(pack: Pack, place: Place, clauses: Iterable[str]) -> Iterator[Mistake]:
    """A list means all of its tags, and a Leader gives up its old rank."""
    asked, leader = set(map(slug, clauses)), slug(pack.leadership.subtype)
    if leader in asked:
        for rank in sorted(asked.intersection(map(slug, pack.leadership.loses)) - _beside(pack)):
            either = f'For either, write "{leader} or {rank}".'
            yield Mistake(place, f"nobody is both “{leader}” and “{rank}”. {either}")


def _beside(pack: Pack) -> set[str]:
    """The Subtypes that a Leader can be hired with."""
    roles = (role for each in pack.lists.values() for role in each.roles.values())
    kinds = (set(map(slug, role.subtypes)) for role in roles)
    return {tag for own in kinds if slug(pack.leadership.subtype) in own for tag in own}


def _known(pack: Pack, effects: Iterable[Effect]) -> set[str]:
    game, battle = pack.game, pack.battle
    found = {*FACTS, *game.types, *game.subtypes, *game.states, *pack.standings, *pack.phases}
    found |= {*battle.statuses, *battle.conditions, *battle.tokens, *battle.deeds, *battle.flags}
    found |= {*battle.questions, *(effect.tag for effect in effects)}
    for roles in (pack.hired_guns, *(each.roles for each in pack.lists.values())):
        for key, role in roles.items():
            found |= {key, role.type, *role.subtypes}
    for each in pack.lists.values():
        found.update(each.tags)
    for phase in pack.campaign.phases.values():
        found.update(phase.tags)
    for scenario in pack.scenarios.values():
        found.update(scenario.tags, scenario.questions)
    for item in pack.items.values():
        found.update(item.subtypes)
    for advance in pack.advances.values():
        found.update(advance.gains)
    for promotion in pack.promotions.values():
        found.update(promotion.gains)
    return set(map(slug, found))


def _asked(
    pack: Pack, effects: list[tuple[Place, Effect]]
) -> Iterator[tuple[Place, Iterable[str]]]:
    for key, action in pack.actions.items():
        yield ("actions", key, "by"), action.by
        yield ("actions", key, "if", "is"), action.if_.is_ if action.if_ else ()
    for key, limit in pack.limits.items():
        yield ("limits", key, "who"), limit.who
    for name, each in pack.lists.items():
        for key, own in each.limits.items():
            yield ("lists", name, "limits", key, "who"), own.who if own else ()
    for place, effect in effects:
        yield (*place, "who"), effect.who
        yield (*place, "if", "is"), effect.if_.is_ if effect.if_ else ()
