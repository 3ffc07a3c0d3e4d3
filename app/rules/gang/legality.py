"""The rules that a gang breaks, each as a sentence that says what would mend it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.models.pack.pack import Limit, Pack
from app.rules.caching import backdrop, by_identity
from app.rules.fighter import characteristics, equipment, tags, totals
from app.rules.gang import groups, hiring, loads, trade
from app.rules.text import capital, counted

Fix = Literal["hire", "show", "stash", "succession", "owner"]


class BrokenRule(NamedTuple):
    key: str
    """What "Allow it" remembers. It changes when the breach grows."""
    text: str
    fix: Fix = "show"
    fighter: str = ""
    item: str = ""


class RoleLimit(NamedTuple):
    """How much of one limit a gang has used."""

    name: str
    have: int
    most: int


def problems(gang: Gang, pack: Pack) -> list[BrokenRule]:
    if gang.stage == "dissolved":
        return []
    found = list(composition(gang, pack))
    setting, roster = backdrop(gang), gang.roster
    pets: defaultdict[str, list[str]] = defaultdict(list)
    for each in roster:
        pets[each.owner].append(each.role_id)
    for fighter in roster:
        found += _of_fighter(setting, pack, fighter, *pets[fighter.id])
        found += _owner(gang, fighter)
    return [problem for problem in found if problem.key not in gang.allowed]


@by_identity
def _of_fighter(gang: Gang, pack: Pack, fighter: Fighter, *pets: str) -> list[BrokenRule]:
    """Those that depend on no other fighter, but for the roles of its Pets."""
    return [
        *_slots(gang, fighter),
        *_attachments(pack, fighter),
        *_access(gang, pack, fighter),
        *_numbers(gang, pack, fighter, pets),
        *_loads(gang, pack, fighter),
        *_cost(gang, fighter),
        *_figures(gang, fighter),
    ]


def allow(gang: Gang, problem: BrokenRule) -> Gang:
    return gang.but(allowed=(*gang.allowed, problem.key))


def leaders(gang: Gang, pack: Pack) -> list[Fighter]:
    return [it for it in gang.roster if tags.matches(gang.game, it, [pack.leadership.subtype])]


def lost_leader(gang: Gang, pack: Pack) -> Fighter | None:
    """The Leader whose death or retirement has left the gang with none."""
    if leaders(gang, pack) or gang.stage == "dissolved":
        return None
    followed = {each.promotion.succeeded for each in gang.fighters if each.promotion}
    former = [it for it in gang.fighters if tags.matches(gang.game, it, [pack.leadership.subtype])]
    return next((each for each in former[::-1] if each.id not in followed), None)


def _limits_in_force(gang: Gang, pack: Pack) -> dict[str, Limit]:
    limits = {**pack.limits, **pack.gang_list(gang.list_id).limits}
    led_by = frozenset().union(*(tags.tags(gang.game, leader) for leader in leaders(gang, pack)))
    return {
        key: limit for key, limit in limits.items() if limit and tags.hold(limit.led_by, led_by)
    }


def composition(gang: Gang, pack: Pack) -> Iterator[BrokenRule]:
    for key, limit in _limits_in_force(gang, pack).items():
        yield from _limit(gang, pack, key, limit)


def limits_on(gang: Gang, pack: Pack, recruit: Fighter) -> list[RoleLimit]:
    """Return the limits that a recruit would count against, the smallest first."""
    found = []
    for limit in _limits_in_force(gang, pack).values():
        if not tags.matches(gang.game, recruit, limit.who):
            continue
        have = _count(gang, limit.who)
        if (most := _most(gang, limit)) is not None:
            found.append(RoleLimit(limit.name, have, most))
        if limit.no_more_than is not None:
            found.append(RoleLimit(limit.name, have, _count(gang, limit.no_more_than)))
    return sorted(found, key=lambda limit: limit.most)


def _count(gang: Gang, who: tuple[str, ...]) -> int:
    return sum(fighter.kits for fighter in gang.roster if tags.matches(gang.game, fighter, who))


def _most(gang: Gang, limit: Limit) -> int | None:
    """Return how many the limit allows now, with what the gang has earned on top."""
    if limit.most is None:
        return None
    most = limit.most
    for counter, per in limit.more_per.items():
        most += gang.counters.get(counter, 0) // per
    if limit.more_with and _count(gang, limit.more_with):
        most += 1
    return most if limit.ceiling is None else min(most, limit.ceiling)


def no_room_for(gang: Gang, pack: Pack, role: str) -> str:
    """The limit that one more of this role would break, if any."""
    recruit = hiring.recruit(gang, pack, role, "", "recruit")
    return limit_passed(gang, hiring.hire(gang, recruit, 0), pack)


def limit_passed(gang: Gang, grown: Gang, pack: Pack) -> str:
    """The limit that the gang would break, or break further, by growing so."""
    known = {problem.key for problem in composition(gang, pack)}
    new = (it for it in composition(grown, pack) if it.key not in known and "/over/" in it.key)
    return next(
        (f"No room. {problem.text.split(':')[0]} are at their limit." for problem in new), ""
    )


def _limit(gang: Gang, pack: Pack, key: str, limit: Limit) -> Iterator[BrokenRule]:
    have, noun = _count(gang, limit.who), gang.game.words.gang
    drop = "remove" if gang.stage == "founding" else "retire"
    if have < limit.least:
        lost = lost_leader(gang, pack)
        if lost and tags.matches(gang.game, lost, limit.who):
            text = f"{lost.name} is gone, and nobody leads. Choose a successor."
            yield BrokenRule(f"{key}/{have}", text, "succession")
        else:
            text = f"{limit.name}: the {noun} has {have}, and needs {limit.least}. Hire more."
            yield BrokenRule(f"{key}/{have}", limit.lacking or text, "hire")
    most = _most(gang, limit)
    if most is not None and have > most:
        text = f"{limit.name}: the {noun} has {have}, and may have {most}."
        yield BrokenRule(f"{key}/over/{have - most}", f"{text} {drop.title()} {have - most}.")
    if limit.no_more_than is not None and have > (others := _count(gang, limit.no_more_than)):
        gap = have - others
        yield BrokenRule(
            f"{key}/over/{gap}",
            f"{limit.name} outnumber {limit.others} by {have} to {others}: "
            f"{drop} {gap} or hire {gap}.",
            "hire",
        )


def _slots(gang: Gang, fighter: Fighter) -> Iterator[BrokenRule]:
    limit = equipment.slot_limit(gang.game, fighter)
    for card in fighter.cards:
        used = equipment.slots_used(fighter, card)
        if limit is not None and used > limit:
            whose = f"{fighter.name}, {card.name}," if len(fighter.cards) > 1 else fighter.name
            yield BrokenRule(
                f"slots/{fighter.id}/{card.id}/{used}",
                f"{whose} fills {counted(used, 'weapon slot')} of {limit}. Put a weapon on "
                f"another card, or in the {gang.game.words.stash}.",
                fighter=fighter.id,
            )


def _attachments(pack: Pack, fighter: Fighter) -> Iterator[BrokenRule]:
    for weapon in fighter.items:
        fitted = [
            item
            for item in fighter.items
            if item.attached_to == weapon.id and item.kind == "accessory"
        ]
        if len(fitted) > pack.accessories:
            yield BrokenRule(
                f"accessories/{weapon.id}/{len(fitted)}",
                f"{fighter.name}’s {weapon.name} has {len(fitted)} accessories, and takes "
                f"{pack.accessories} at most. Take off {fitted[-1].name}.",
                "stash",
                fighter.id,
                fitted[-1].id,
            )
    for item in fighter.items:
        if item.attaches and all(item.attached_to != weapon.id for weapon in fighter.items):
            yield BrokenRule(
                f"loose/{item.id}",
                f"{fighter.name}’s {item.name} is on no weapon. Attach it, or take it away.",
                "stash",
                fighter.id,
                item.id,
            )


def may_carry(gang: Gang, pack: Pack, fighter: Fighter, item: Item) -> bool:
    """Custom items, a role's own gear and whatever has left the pack are the player's business."""
    role = hiring.role_of(gang, pack, fighter)
    own_gear = item.source in role.gear if role else item.fixed
    if item.kept or own_gear or item.source not in pack.items or gang.list_id not in pack.lists:
        return True
    if not trade.may_carry_category(gang, pack, fighter, item):
        return False
    own = trade.own_shops(gang, pack, fighter)
    if _sold_to(gang, pack, fighter, own, item.source):
        return True
    lifted_by = pack.game.listed_only.get(item.category)
    if lifted_by is not None and not (lifted_by and tags.matches(gang.game, fighter, lifted_by)):
        return _sold_to(gang, pack, fighter, own, item.like)
    if not own or gang.stage == "founding":
        return False
    markets = trade.open_shops(pack)
    return item.worth is not None or _sold_to(gang, pack, fighter, markets, item.source)


def _sold_to(gang: Gang, pack: Pack, fighter: Fighter, shops: tuple[str, ...], item: str) -> bool:
    offers = (pack.equipment[shop].prices.get(item) for shop in shops)
    return any(offer and trade.may_buy(gang, fighter, offer) for offer in offers)


def _access(gang: Gang, pack: Pack, fighter: Fighter) -> Iterator[BrokenRule]:
    for item in fighter.items:
        if not may_carry(gang, pack, fighter, item):
            yield BrokenRule(
                f"list/{fighter.id}/{item.id}",
                f"{fighter.name} has {item.name}, which is not on the {fighter.role}’s "
                "equipment list. Take it away.",
                "stash",
                fighter.id,
                item.id,
            )
        elif item.late:
            text = f"{fighter.name} could only buy {item.name} when hired. Return it."
            yield BrokenRule(f"late/{item.id}", text, fighter=fighter.id, item=item.id)


def _numbers(
    gang: Gang, pack: Pack, fighter: Fighter, pets: tuple[str, ...]
) -> Iterator[BrokenRule]:
    for shop in trade.own_shops(gang, pack, fighter):
        for source, offer in pack.equipment[shop].prices.items():
            if offer.most is not None:
                gear = pack.items[source]
                have = pets.count(gear.pet) + sum(item.source == source for item in fighter.items)
                if have > offer.most:
                    text = f"{fighter.name} has {have} × {gear.name}, and may have {offer.most}."
                    key = f"most/{fighter.id}/{source}/{have}"
                    yield BrokenRule(
                        key, f"{text} Give up {have - offer.most}.", fighter=fighter.id
                    )


def _loads(gang: Gang, pack: Pack, fighter: Fighter) -> Iterator[BrokenRule]:
    for key, load in loads.loads_of(gang.game, pack, fighter).items():
        names = [item.name for item in loads.held(load, fighter)]
        has = f"{capital(load.name)}: {fighter.name} has {len(names)}"
        if len(names) < load.least:
            text = f"{has}, and needs {load.least}. Buy {load.least - len(names)}."
        elif load.most is not None and len(names) > load.most:
            text = f"{has}, and may have {load.most}. Give up {len(names) - load.most}."
        elif load.different and len(set(names)) < len(names):
            text = f"{has}, and they must differ. Give one up."
        else:
            continue
        yield BrokenRule(f"load/{key}/{fighter.id}/{len(names)}", text, fighter=fighter.id)
    most = groups.largest(gang.game, fighter)
    if 1 < most < fighter.kits:
        text = f"{fighter.name} are {fighter.count}, and a group may be {most}. Split it."
        yield BrokenRule(f"group/{fighter.id}/{fighter.count}", text, fighter=fighter.id)


def _cost(gang: Gang, fighter: Fighter) -> Iterator[BrokenRule]:
    game, cost = gang.game, totals.cost(fighter)
    least, most = game.costs or (cost, cost)
    if not least <= cost <= most:
        yield BrokenRule(
            f"cost/{fighter.id}/{cost}",
            f"{capital(game.currency)}: {fighter.name} costs {cost:,}, and may cost {least:,} to "
            f"{most:,}. Change its {game.words.wargear.lower()}.",
            fighter=fighter.id,
        )


def _figures(gang: Gang, fighter: Fighter) -> Iterator[BrokenRule]:
    """A typed characteristic that the game does not allow is most often a slip of the finger."""
    for name in characteristics.overridden(fighter):
        column = gang.game.characteristics.get(name)
        if column and column.best is not None and column.worst is not None:
            value = characteristics.read(gang.game, fighter, name).value
            low, high = sorted((column.best, column.worst))
            odd = not low <= value <= high if isinstance(value, int) else value.isalpha()
            if odd and value != fighter.profile.get(name):
                yield BrokenRule(
                    f"figure/{fighter.id}/{name}/{value}",
                    f"{fighter.name}’s {column.name} is {column.show(value)}, and runs from "
                    f"{column.show(column.worst)} to {column.show(column.best)}. Type it again.",
                    fighter=fighter.id,
                )


def _owner(gang: Gang, pet: Fighter) -> Iterator[BrokenRule]:
    if tags.matches(gang.game, pet, ["pet"]) and all(it.id != pet.owner for it in gang.roster):
        text = f"{pet.name} has no owner. Give it to another {gang.game.words.fighter}."
        yield BrokenRule(f"owner/{pet.id}", text, "owner", pet.id)
