"""The rules that a gang breaks, each as a sentence that says what would mend it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.models.base import Value
from app.models.fighter import Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.models.item import Item
from app.models.pack.pack import Limit, Pack
from app.rules.caching import by_identity
from app.rules.fighter import characteristics, equipment, tags, totals
from app.rules.gang import groups, hiring, loads, trade
from app.rules.text import capital, counted

Fix = Literal["hire", "show", "stash", "succession", "owner"]


class BrokenRule(NamedTuple):
    """A rule that a gang breaks. `fix` is what the player is offered to mend it."""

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
    """Return every rule that the gang breaks, but for those that the player has allowed."""
    if gang.stage == "dissolved":
        return []
    found = list(composition(gang, pack))
    roster = gang.roster
    pet_roles: defaultdict[str, list[str]] = defaultdict(list)
    for fighter in roster:
        pet_roles[fighter.owner].append(fighter.role_id)
    founding = gang.stage == "founding"
    for fighter in roster:
        pets = pet_roles[fighter.id]
        found += _of_fighter(gang.game, pack, gang.list_id, founding, fighter, *pets)
        found += _ownerless_pet(gang, fighter)
    return [problem for problem in found if problem.key not in gang.allowed]


@by_identity
def _of_fighter(
    game: Game, pack: Pack, list_id: str, founding: bool, fighter: Fighter, *pet_roles: str
) -> list[BrokenRule]:
    """Return the broken rules that depend on no other fighter, but for the roles of its Pets.

    It is not given the gang, which every edit replaces, so that its result can be remembered.
    """
    return [
        *_full_slots(game, fighter),
        *_extra_accessories(pack, fighter),
        *_loose_attachments(fighter),
        *_forbidden_items(game, pack, list_id, founding, fighter),
        *_too_many_copies(pack, list_id, fighter, pet_roles),
        *_wrong_loads(game, pack, fighter),
        *_oversized_group(game, fighter),
        *_cost_out_of_range(game, fighter),
        *_odd_characteristics(game, fighter),
    ]


def allow(gang: Gang, problem: BrokenRule) -> Gang:
    """Wave a broken rule through, until the breach grows."""
    return gang.but(allowed=(*gang.allowed, problem.key))


def _is_leader(gang: Gang, pack: Pack, fighter: Fighter) -> bool:
    return tags.matches(gang.game, fighter, [pack.leadership.subtype])


def leaders(gang: Gang, pack: Pack) -> list[Fighter]:
    """Return the Leaders on the roster."""
    return [fighter for fighter in gang.roster if _is_leader(gang, pack, fighter)]


def lost_leader(gang: Gang, pack: Pack) -> Fighter | None:
    """Return the Leader whose death or retirement has left the gang with none."""
    if leaders(gang, pack) or gang.stage == "dissolved":
        return None
    succeeded = {heir.promotion.succeeded for heir in gang.fighters if heir.promotion}
    for fighter in reversed(gang.fighters):
        if _is_leader(gang, pack, fighter) and fighter.id not in succeeded:
            return fighter
    return None


def _limits_in_force(gang: Gang, pack: Pack) -> dict[str, Limit]:
    """Return the pack's limits and the list's, but for those that need another Leader."""
    limits = {**pack.limits, **pack.gang_list(gang.list_id).limits}
    led_by = frozenset().union(*(tags.tags(gang.game, leader) for leader in leaders(gang, pack)))
    return {
        key: limit for key, limit in limits.items() if limit and tags.hold(limit.led_by, led_by)
    }


def composition(gang: Gang, pack: Pack) -> Iterator[BrokenRule]:
    """Yield each limit on its numbers that the gang is over or under."""
    for key, limit in _limits_in_force(gang, pack).items():
        yield from _limit(gang, pack, key, limit)


def limits_on(gang: Gang, pack: Pack, recruit: Fighter) -> list[RoleLimit]:
    """Return the limits that a recruit would count against, the smallest first."""
    found = []
    for limit in _limits_in_force(gang, pack).values():
        if not tags.matches(gang.game, recruit, limit.who):
            continue
        have = _count(gang, limit.who)
        most = _most(gang, limit)
        if most is not None:
            found.append(RoleLimit(limit.name, have, most))
        if limit.no_more_than is not None:
            found.append(RoleLimit(limit.name, have, _count(gang, limit.no_more_than)))
    return sorted(found, key=lambda limit: limit.most)


def _count(gang: Gang, who: tuple[str, ...]) -> int:
    """Count the models on the roster that have these tags."""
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
    if limit.ceiling is not None:
        most = min(most, limit.ceiling)
    return most


def no_room_for(gang: Gang, pack: Pack, role: str) -> str:
    """Say which limit one more of this role would break, if any."""
    recruit = hiring.recruit(gang, pack, role, "", "recruit")
    return limit_passed(gang, hiring.hire(gang, recruit, 0), pack)


def limit_passed(gang: Gang, grown: Gang, pack: Pack) -> str:
    """Say which limit the gang would break, or break further, by growing so."""
    known = {problem.key for problem in composition(gang, pack)}
    for problem in composition(grown, pack):
        if problem.key not in known and "/over/" in problem.key:
            limit_name = problem.text.split(":")[0]
            return f"No room. {limit_name} are at their limit."
    return ""


def _limit(gang: Gang, pack: Pack, key: str, limit: Limit) -> Iterator[BrokenRule]:
    """Yield each way in which the gang breaks one limit."""
    have = _count(gang, limit.who)
    has = f"{limit.name}: the {gang.game.words.gang} has {have}"
    drop = "remove" if gang.stage == "founding" else "retire"
    if have < limit.least:
        lost = lost_leader(gang, pack)
        if lost and tags.matches(gang.game, lost, limit.who):
            text = f"{lost.name} is gone, and nobody leads. Choose a successor."
            yield BrokenRule(f"{key}/{have}", text, "succession")
        else:
            text = limit.lacking or f"{has}, and needs {limit.least}. Hire more."
            yield BrokenRule(f"{key}/{have}", text, "hire")
    most = _most(gang, limit)
    if most is not None and have > most:
        excess = have - most
        text = f"{has}, and may have {most}. {drop.title()} {excess}."
        yield BrokenRule(f"{key}/over/{excess}", text)
    if limit.no_more_than is not None:
        others = _count(gang, limit.no_more_than)
        excess = have - others
        if excess > 0:
            yield BrokenRule(
                f"{key}/over/{excess}",
                f"{limit.name} outnumber {limit.others} by {have} to {others}: "
                f"{drop} {excess} or hire {excess}.",
                "hire",
            )


def _full_slots(game: Game, fighter: Fighter) -> Iterator[BrokenRule]:
    limit = equipment.slot_limit(game, fighter)
    if limit is None:
        return
    for card in fighter.cards:
        used = equipment.slots_used(fighter, card)
        if used > limit:
            whose = fighter.name
            if len(fighter.cards) > 1:
                whose += f", {card.name},"
            yield BrokenRule(
                f"slots/{fighter.id}/{card.id}/{used}",
                f"{whose} fills {counted(used, 'weapon slot')} of {limit}. Put a weapon on "
                f"another card, or in the {game.words.stash}.",
                fighter=fighter.id,
            )


def _extra_accessories(pack: Pack, fighter: Fighter) -> Iterator[BrokenRule]:
    accessories = [item for item in fighter.items if item.kind == "accessory"]
    for weapon in fighter.items:
        fitted = [item for item in accessories if item.attached_to == weapon.id]
        if len(fitted) > pack.accessories:
            yield BrokenRule(
                f"accessories/{weapon.id}/{len(fitted)}",
                f"{fighter.name}’s {weapon.name} has {len(fitted)} accessories, and takes "
                f"{pack.accessories} at most. Take off {fitted[-1].name}.",
                "stash",
                fighter.id,
                fitted[-1].id,
            )


def _loose_attachments(fighter: Fighter) -> Iterator[BrokenRule]:
    item_ids = {item.id for item in fighter.items}
    for item in fighter.items:
        if item.attaches and item.attached_to not in item_ids:
            text = f"{fighter.name}’s {item.name} is on no weapon. Attach it, or take it away."
            yield BrokenRule(f"loose/{item.id}", text, "stash", fighter.id, item.id)


def may_carry(gang: Gang, pack: Pack, fighter: Fighter, item: Item) -> bool:
    """Return whether the equipment lists let a fighter have an item."""
    return _may_carry(gang.game, pack, gang.list_id, gang.stage == "founding", fighter, item)


def _may_carry(
    game: Game, pack: Pack, list_id: str, founding: bool, fighter: Fighter, item: Item
) -> bool:
    def sold_in(shops: tuple[str, ...], source: str) -> bool:
        offers = (pack.equipment[shop].prices.get(source) for shop in shops)
        return any(offer and trade.is_offered_to(game, list_id, fighter, offer) for offer in offers)

    # Custom items, a role's own gear and whatever has left the pack are the player's business.
    role = hiring.roles_for(pack, list_id).get(fighter.role_id)
    own_gear = item.source in role.gear if role else item.fixed
    if item.kept or own_gear or item.source not in pack.items or list_id not in pack.lists:
        return True
    if trade.never_carries(pack, list_id, fighter, item.category):
        return False
    own_shops = trade.role_shops(pack, list_id, fighter)
    if sold_in(own_shops, item.source):
        return True
    lifted_by = pack.game.listed_only.get(item.category)
    if lifted_by is not None and not (lifted_by and tags.matches(game, fighter, lifted_by)):
        return sold_in(own_shops, item.like)
    if not own_shops or founding:
        return False
    return item.worth is not None or sold_in(trade.open_shops(pack), item.source)


def _forbidden_items(
    game: Game, pack: Pack, list_id: str, founding: bool, fighter: Fighter
) -> Iterator[BrokenRule]:
    for item in fighter.items:
        if not _may_carry(game, pack, list_id, founding, fighter, item):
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


def _too_many_copies(
    pack: Pack, list_id: str, fighter: Fighter, pet_roles: tuple[str, ...]
) -> Iterator[BrokenRule]:
    for shop in trade.role_shops(pack, list_id, fighter):
        for source, offer in pack.equipment[shop].prices.items():
            if offer.most is None:
                continue
            gear = pack.items[source]
            have = pet_roles.count(gear.pet) + sum(item.source == source for item in fighter.items)
            if have > offer.most:
                yield BrokenRule(
                    f"most/{fighter.id}/{source}/{have}",
                    f"{fighter.name} has {have} × {gear.name}, and may have {offer.most}. "
                    f"Give up {have - offer.most}.",
                    fighter=fighter.id,
                )


def _wrong_loads(game: Game, pack: Pack, fighter: Fighter) -> Iterator[BrokenRule]:
    for key, load in loads.loads_of(game, pack, fighter).items():
        names = [item.name for item in loads.held(load, fighter)]
        have = len(names)
        has = f"{capital(load.name)}: {fighter.name} has {have}"
        if have < load.least:
            text = f"{has}, and needs {load.least}. Buy {load.least - have}."
        elif load.most is not None and have > load.most:
            text = f"{has}, and may have {load.most}. Give up {have - load.most}."
        elif load.different and len(set(names)) < have:
            text = f"{has}, and they must differ. Give one up."
        else:
            continue
        yield BrokenRule(f"load/{key}/{fighter.id}/{have}", text, fighter=fighter.id)


def _oversized_group(game: Game, fighter: Fighter) -> Iterator[BrokenRule]:
    most = groups.largest(game, fighter)
    if 1 < most < fighter.kits:
        text = f"{fighter.name} are {fighter.count}, and a group may be {most}. Split it."
        yield BrokenRule(f"group/{fighter.id}/{fighter.count}", text, fighter=fighter.id)


def _cost_out_of_range(game: Game, fighter: Fighter) -> Iterator[BrokenRule]:
    if not game.costs:
        return
    least, most = game.costs
    cost = totals.cost(fighter)
    if not least <= cost <= most:
        yield BrokenRule(
            f"cost/{fighter.id}/{cost}",
            f"{capital(game.currency)}: {fighter.name} costs {cost:,}, and may cost {least:,} to "
            f"{most:,}. Change its {game.words.wargear.lower()}.",
            fighter=fighter.id,
        )


def _odd_characteristics(game: Game, fighter: Fighter) -> Iterator[BrokenRule]:
    """Yield each typed characteristic that the game does not allow: most often, a slip."""
    for name in characteristics.overridden(fighter):
        column = game.characteristics.get(name)
        if column is None or column.best is None or column.worst is None:
            continue
        value = characteristics.read(game, fighter, name).value
        low, high = sorted((column.best, column.worst))
        if _is_odd(value, low, high) and value != fighter.profile.get(name):
            yield BrokenRule(
                f"figure/{fighter.id}/{name}/{value}",
                f"{fighter.name}’s {column.name} is {column.show(value)}, and runs from "
                f"{column.show(column.worst)} to {column.show(column.best)}. Type it again.",
                fighter=fighter.id,
            )


def _is_odd(value: Value, low: int, high: int) -> bool:
    """Return whether a value is a number out of range, or a word."""
    if isinstance(value, str):
        return value.isalpha()
    return not low <= value <= high


def _ownerless_pet(gang: Gang, fighter: Fighter) -> Iterator[BrokenRule]:
    is_pet = tags.matches(gang.game, fighter, ["pet"])
    if is_pet and all(other.id != fighter.owner for other in gang.roster):
        text = f"{fighter.name} has no owner. Give it to another {gang.game.words.fighter}."
        yield BrokenRule(f"owner/{fighter.id}", text, "owner", fighter.id)
