"""Taking one change from a gang, and making it again on another copy of that gang."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from app.models.campaign import FighterPatch, GangPatch
from app.models.fighter import DEAD, Fighter, Mark
from app.models.gang import Captive, Gang, Territory
from app.models.item import Item
from app.models.pack.pack import Pack
from app.rules.fighter import equipment
from app.rules.gang import counters, territories

_Thing = TypeVar("_Thing", bound=Fighter | Mark | Item | Territory | Captive)
_ROLE = ("role", "role_id", "subtypes", "primary", "secondary", "promotion", "specialism")


def _only(these: Iterable[_Thing], those: Iterable[_Thing]) -> tuple[_Thing, ...]:
    known = {each.id for each in those}
    return tuple(each for each in these if each.id not in known)


def between(before: Gang, after: Gang, pack: Pack) -> GangPatch:
    removed = [each.id for each in _only(before.fighters, after.fighters)]
    removed += [each.id for each in _only(before.stash, after.stash)]
    removed += [each.id for each in _only(before.territories, after.territories)]
    removed += [each.id for each in _only(before.captives, after.captives)]
    fighters = {}
    for now in after.fighters:
        if (was := before.find(now.id)) and was != now:
            fighters[now.id] = _fighter(was, now)
            removed += [each.id for each in _only(was.items, now.items)]
            removed += [each.id for each in _only(was.marks, now.marks)]
    won = _only(after.territories, before.territories)
    # A Territory brings its own boon wherever it is gained, so the counters leave that out.
    base = _with_lands(before, pack, won, removed)
    moved = {key: value - base.counters.get(key, 0) for key, value in after.counters.items()}
    return GangPatch(
        counters={key: amount for key, amount in moved.items() if amount},
        fighters=fighters,
        recruits=_only(after.fighters, before.fighters),
        stash=_only(after.stash, before.stash),
        territories=won,
        captives=_only(after.captives, before.captives),
        tactics=tuple(each for each in after.tactics if each not in before.tactics),
        received=tuple(each for each in after.received if each not in before.received),
        removed=tuple(removed),
    )


def _fighter(was: Fighter, now: Fighter) -> FighterPatch:
    role = {name: getattr(now, name) for name in _ROLE}
    promoted = any(getattr(was, name) != value for name, value in role.items())
    captor = now.captor, now.captor_name
    return FighterPatch(
        xp=now.xp - was.xp,
        state=now.state if now.state != was.state else "",
        captor=captor if captor != (was.captor, was.captor_name) else None,
        promoted=Fighter(id=now.id, name=now.name, **role) if promoted else None,
        advanced_to=now.advanced_to if now.advanced_to != was.advanced_to else 0,
        count=now.count - was.count,
        misses=now.misses - was.misses,
        marks=_only(now.marks, was.marks),
        skills=tuple(each for each in now.skills if each not in was.skills),
        items=_only(now.items, was.items),
    )


def _with_lands(gang: Gang, pack: Pack, won: Iterable[Territory], lost: Iterable[str]) -> Gang:
    for territory in won:
        gang = territories.gain(gang, pack, territory)
    for each in lost:
        gang = territories.lose(gang, pack, each)
    return gang


def apply(gang: Gang, pack: Pack, patch: GangPatch) -> Gang:
    """Whatever it names that has since left this copy is passed over."""
    gone, owned = set(patch.removed), equipment.ids(gang)
    gang = _with_lands(gang, pack, patch.territories, patch.removed)
    for key, amount in patch.counters.items():
        gang = counters.gain(gang, key, amount)
    # An item that only changed hands, and that this copy has sold, does not come back.
    barred = owned - gone | gone - owned
    fighters = tuple(
        _patched(each, patch.fighters.get(each.id, FighterPatch()), gone, barred)
        for each in gang.fighters
        if each.id not in gone
    )
    recruits = (
        each.but(items=_merged((), each.items, gone, barred))
        for each in _only(patch.recruits, fighters)
    )
    return gang.but(
        fighters=(*fighters, *recruits),
        stash=_merged(gang.stash, patch.stash, gone, barred),
        captives=_merged(gang.captives, patch.captives, gone),
        tactics=(*gang.tactics, *(each for each in patch.tactics if each not in gang.tactics)),
        received=tuple(dict.fromkeys((*gang.received, *patch.received))),
    )


def _merged(
    old: Iterable[_Thing],
    new: Iterable[_Thing],
    gone: Collection[str],
    barred: Collection[str] = (),
) -> tuple[_Thing, ...]:
    kept = tuple(each for each in old if each.id not in gone)
    return (*kept, *(each for each in _only(new, kept) if each.id not in barred))


def _patched(fighter: Fighter, patch: FighterPatch, gone: set[str], barred: set[str]) -> Fighter:
    if patch.promoted:
        fighter = fighter.but(**{name: getattr(patch.promoted, name) for name in _ROLE})
    if patch.captor:
        fighter = fighter.but(captor=patch.captor[0], captor_name=patch.captor[1])
    known = {each.name for each in fighter.skills}
    return fighter.but(
        xp=max(0, fighter.xp + patch.xp),
        state=fighter.state if fighter.state == DEAD else patch.state or fighter.state,
        advanced_to=max(fighter.advanced_to, patch.advanced_to),
        count=min(1000, max(1, fighter.count + patch.count)),
        misses=max(0, fighter.misses + patch.misses),
        marks=_merged(fighter.marks, patch.marks, gone),
        skills=(*fighter.skills, *(each for each in patch.skills if each.name not in known)),
        items=_merged(fighter.items, patch.items, gone, barred),
    )
