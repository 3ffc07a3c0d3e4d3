"""Founding the next generation from an Enduring gang."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from random import Random

from app.models.base import Refusal, new_id
from app.models.campaign_rules import Bonus
from app.models.fighter import ACTIVE, CAPTURED, RETIRED, Fighter
from app.models.gang import Gang, Heritage, Memo
from app.models.pack.pack import Pack
from app.models.run import PRE_BATTLE
from app.rules.campaign import territory_pool
from app.rules.fighter import experience, successors, tags, totals
from app.rules.gang import counters, departures, founding, hiring, legality, territories


def veterans(old: Gang, pack: Pack) -> list[Fighter]:
    """Return those who can be rehired: not the Leader, and not the dead.

    A Pet comes with its owner, or else alone.
    """
    free = [fighter for fighter in old.roster if pack.leadership.subtype not in fighter.subtypes]
    free_ids = {fighter.id for fighter in free}
    return [fighter for fighter in free if fighter.owner not in free_ids]


def may_lead(old: Gang, pack: Pack) -> list[Fighter]:
    """Return the veterans who can lead the heir.

    Ruling: any Fighter that could have succeeded, whatever its claim.
    """
    able = successors.may_lead(old, pack)
    return [
        fighter
        for fighter in veterans(old, pack)
        if fighter in able
        and fighter.state != CAPTURED
        and any(tags.matches(old.game, fighter, who) for who in pack.leadership.heirs.values())
    ]


def with_pets(old: Gang, fighter: Fighter) -> list[Fighter]:
    return [fighter, *(pet for pet in old.roster if pet.owner == fighter.id)]


def price(old: Gang, fighter: Fighter) -> int:
    """Return what it costs to rehire a fighter with its Pets."""
    return sum(map(totals.cost, with_pets(old, fighter)))


def bonuses(old: Gang, pack: Pack) -> dict[str, Bonus]:
    """Return the bonus of each Triumph that the old gang won."""
    won = old.legacy.triumphs if old.legacy else ()
    return {key: pack.campaign.bonuses[key] for key in won if key in pack.campaign.bonuses}


def triumph_name(old: Gang, pack: Pack, triumph: str) -> str:
    known = old.game.triumphs.get(triumph) or pack.game.triumphs.get(triumph)
    return known.name if known else triumph.capitalize()


def new_id_of(gang: Gang, old_id: str) -> str:
    """Return the heir's id for something of the old gang's.

    The old gang lives on, so its heir needs ids of its own. These tell who is rehired.
    """
    return sha256(f"{gang.id}/{old_id}".encode()).hexdigest()[:12]


def not_yet_rehired(gang: Gang, old: Gang, pack: Pack) -> list[Fighter]:
    """Return the old gang's veterans who are not in its heir."""
    return [
        veteran for veteran in veterans(old, pack) if not gang.find(new_id_of(gang, veteran.id))
    ]


def found(
    old: Gang,
    pack: Pack,
    name: str,
    leader: str,
    *,
    budget: int,
    random: Random,
    triumph: str = "",
    rehired: Iterable[str] = (),
    xp: Mapping[str, int] | None = None,
    recruit: str = "",
    thrown: territory_pool.ThrownTerritories | None = None,
) -> Gang:
    """Found the heir of an Enduring gang, with the bonus of one Triumph.

    `leader`, `rehired` and the keys of `xp` are fighters of the old gang.
    """
    if old.legacy is None:
        raise Refusal(f"{old.name} was not marked Enduring at the wrap-up of a campaign.")
    if all(fighter.id != leader for fighter in may_lead(old, pack)):
        raise Refusal(f"Choose a {old.game.words.fighter} of {old.name} who may lead.")
    if triumph and triumph not in bonuses(old, pack):
        raise Refusal(f"{old.name} did not win that Triumph in {old.legacy.campaign}.")
    bonus = bonuses(old, pack).get(triumph, Bonus(text=""))
    gang = founding.new_gang(pack, old.list_id, name, budget=budget + bonus.budget)
    heritage = Heritage(gang=old.id, gang_name=old.name)
    gang = gang.but(pack=old.pack, packs=old.packs, reminders=old.reminders, heritage=heritage)
    for veteran_id in dict.fromkeys((leader, *rehired)):
        gang = rehire(gang, old, pack, veteran_id)
    if not triumph:
        return gang
    gang, shares = _share_xp(gang, bonus, xp or {})
    gang, gifts = _gifts(gang, pack, bonus, recruit, random, thrown)
    for counter, amount in bonus.counters.items():
        gang = counters.gain(gang, counter, amount)
    heritage = heritage.but(
        triumph=triumph_name(old, pack, triumph),
        text=bonus.text,
        budget=bonus.budget,
        counters=bonus.counters,
        xp=shares,
        gifts=gifts,
        memo=bonus.first_battle,
    )
    memos = [Memo(text=bonus.first_battle, when=PRE_BATTLE)] if bonus.first_battle else []
    return gang.but(heritage=heritage, memos=tuple(memos))


def rehire(gang: Gang, old: Gang, pack: Pack, fighter: str) -> Gang:
    """Hire a veteran at the cost on its old roster line, with all that it had.

    It starts fit. The first who may lead is promoted.
    """
    veteran = next((free for free in veterans(old, pack) if free.id == fighter), None)
    if veteran is None:
        raise Refusal(f"{old.fighter(fighter).name} cannot be rehired.")
    if gang.find(new_id_of(gang, fighter)):
        raise Refusal(f"{veteran.name} has been rehired already.")
    coming = with_pets(old, veteran)
    old_ids = [model.id for model in coming]
    old_ids += [item.id for model in coming for item in model.items]
    new_ids = {old_id: new_id_of(gang, old_id) for old_id in old_ids}
    gang = counters.pay(gang, price(old, veteran), f"Rehiring {veteran.name}")
    for model in coming:
        gang = gang.with_fighter(_as_rehired(model, new_ids))
    if legality.leaders(gang, pack) or veteran not in may_lead(old, pack):
        return gang
    heir = gang.fighter(new_ids[veteran.id])
    old_leaders = (past for past in old.fighters[::-1] if pack.leadership.subtype in past.subtypes)
    return gang.with_fighter(successors.promote(gang, pack, heir, next(old_leaders, heir)))


def _as_rehired(veteran: Fighter, new_ids: dict[str, str]) -> Fighter:
    twin = founding.renumber(veteran, new_ids)
    # What was paid adds up to the cost, so that striking the line out refunds just that.
    cost_covers_items = sum(item.value for item in twin.items) * twin.kits <= totals.cost(twin)
    items = tuple(item.but(paid=item.value if cost_covers_items else 0) for item in twin.items)
    return twin.but(
        items=items,
        paid=totals.cost(twin) - twin.kits * sum(item.paid for item in items),
        owner=twin.owner if veteran.owner in new_ids else "",
        state=ACTIVE,
        misses=0,
        captor="",
        captor_name="",
        bequests=(),
    )


def _share_xp(gang: Gang, bonus: Bonus, xp: Mapping[str, int]) -> tuple[Gang, dict[str, int]]:
    """Share the bonus XP among the rehired. Ruling: the new Leader is one of them."""
    shares = {new_id_of(gang, key): amount for key, amount in xp.items() if amount > 0}
    if sum(shares.values()) > bonus.xp or any(share > bonus.xp_each for share in shares.values()):
        raise Refusal(f"There is {bonus.xp} XP to share, and {bonus.xp_each} at most for each.")
    for key, amount in shares.items():
        fighter = gang.find(key)
        if fighter is None or not fighter.gains_xp:
            raise Refusal("The XP goes only to those who are rehired, and who can gain it.")
        gang = gang.with_fighter(experience.give_xp(fighter, amount))
    return gang, shares


def _gifts(
    gang: Gang,
    pack: Pack,
    bonus: Bonus,
    recruit: str,
    random: Random,
    thrown: territory_pool.ThrownTerritories | None,
) -> tuple[Gang, tuple[str, ...]]:
    """Give the bonus's Territories and its recruit. Return the gang, and their ids."""
    gifts = []
    for territory in territory_pool.draw(pack, bonus.territories, random, thrown=thrown):
        gang = territories.gain(gang, pack, territory)
        gifts.append(territory.id)
    if bonus.recruits:
        role = recruit if recruit in bonus.recruits else bonus.recruits[0]
        name = hiring.random_name(gang, pack, role, random)
        fighter = hiring.recruit(gang, pack, role, name, new_id())
        gang = hiring.hire(gang, fighter, 0)
        gifts.append(fighter.id)
    return gang, tuple(gifts)


def lapse(gang: Gang, pack: Pack) -> Gang:
    """Take back an heir's bonus, which is for one campaign.

    Ruling: what its credits and its XP bought is kept.
    """
    heritage = gang.heritage
    if heritage is None or not heritage.triumph:
        return gang
    for counter, amount in heritage.counters.items():
        gang = counters.gain(gang, counter, -amount)
    for fighter in gang.fighters:
        if fighter.id in heritage.xp:
            gang = gang.with_fighter(experience.give_xp(fighter, -heritage.xp[fighter.id]))
    for gift in heritage.gifts:
        gang = territories.lose(gang, pack, gift)
        if any(fighter.id == gift for fighter in gang.roster):
            gang = departures.set_state(gang, gift, RETIRED)[0]
    return gang.but(
        heritage=Heritage(gang=heritage.gang, gang_name=heritage.gang_name),
        memos=tuple(memo for memo in gang.memos if memo.text != heritage.memo),
    )
