"""Buying and selling."""

from math import ceil
from typing import NamedTuple

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Gear, Item
from app.models.operations import Buy
from app.models.pack.pack import Offer, Pack
from app.rules.fighter import equipment, tags, totals
from app.rules.gang import counters, hiring, loads


class Ware(NamedTuple):
    """An item on one equipment list."""

    source: str
    gear: Gear
    shop: str
    offer: Offer
    pair_price: int | None = None
    """What the same list asks for a pair."""


def own_shops(gang: Gang, pack: Pack, fighter: Fighter | None = None) -> tuple[str, ...]:
    """The lists that a fighter's role buys from; with no fighter, all of the gang's own."""
    gang_list = pack.gang_list(gang.list_id)
    if fighter is None and gang_list.stash is not None:
        return gang_list.stash
    if fighter is None:
        by_role = (shop for role in gang_list.roles.values() for shop in role.equipment or ())
        return tuple(dict.fromkeys((*gang_list.equipment, *by_role)))
    role = hiring.role_of(gang, pack, fighter)
    return gang_list.equipment if role is None or role.equipment is None else role.equipment


def is_own(gang: Gang, pack: Pack, shop: str) -> bool:
    gang_list = pack.gang_list(gang.list_id)
    by_role = any(shop in (role.equipment or ()) for role in gang_list.roles.values())
    return by_role or shop in gang_list.equipment


def open_shops(pack: Pack) -> tuple[str, ...]:
    return tuple(key for key, shop in pack.equipment.items() if shop.open)


def wares(pack: Pack, shop: str) -> list[Ware]:
    prices = pack.equipment[shop].prices if shop in pack.equipment else {}
    return [ware(pack, shop, source) for source in prices]


def ware(pack: Pack, shop: str, source: str) -> Ware:
    if shop not in pack.equipment or source not in pack.equipment[shop].prices:
        raise Refusal(f"“{source}” is no longer on that equipment list.")
    gear, prices = pack.items[source], pack.equipment[shop].prices
    pair = prices.get(gear.pair)
    return Ware(source, gear, shop, prices[source], pair.price if pair else None)


def ammunition_for(pack: Pack, weapon: Ware) -> list[Ware]:
    return [
        each
        for each in wares(pack, weapon.shop)
        if each.gear.kind == "ammunition" and weapon.source in each.gear.fits
    ]


def may_buy(gang: Gang, fighter: Fighter | None, offer: Offer) -> bool:
    """The id of the gang's list counts as a tag."""
    return fighter is None or tags.hold(offer.only, tags.tags(gang.game, fighter) | {gang.list_id})


def may_carry_category(gang: Gang, pack: Pack, fighter: Fighter | None, gear: Gear) -> bool:
    if fighter is None:
        return True
    barring = (hiring.role_of(gang, pack, fighter), *tags.kinds(pack.game, fighter))
    return not any(each and gear.category in each.never_carries for each in barring)


def first_of_pair(ware: Ware, fighter: Fighter | None) -> Item | None:
    """Return the item that this one would make a pair with."""
    held = fighter.items if fighter and ware.pair_price is not None else ()
    return next((item for item in held if item.source == ware.source), None)


def asking_price(ware: Ware, fighter: Fighter | None) -> int:
    """Before any dice. A second Mutation costs double, and a second pistol completes a brace."""
    if ware.pair_price is not None and first_of_pair(ware, fighter):
        return ware.pair_price - ware.offer.price
    has_one = fighter is not None and any(
        item.category == ware.gear.category and item.value for item in fighter.items
    )
    return ware.offer.price * (ware.offer.further if has_one else 1)


def list_price(gang: Gang, pack: Pack, source: str) -> int:
    """On the gang's own lists if it is there, and otherwise the lowest anywhere."""
    for shops in (own_shops(gang, pack), pack.equipment):
        offers = (pack.equipment[shop].prices.get(source) for shop in shops)
        if prices := [offer.price for offer in offers if offer]:
            return min(prices)
    return pack.items[source].worth or 0


def value_of(gang: Gang, pack: Pack, bought: Ware, fighter: Fighter | None = None) -> int:
    """An item that is on the gang's own list is worth that price, wherever it was bought."""
    if is_own(gang, pack, bought.shop):
        return asking_price(bought, fighter)
    for shop in own_shops(gang, pack, fighter):
        if offer := pack.equipment[shop].prices.get(bought.source):
            return offer.price
    return bought.offer.price


def buy(gang: Gang, pack: Pack, order: Buy) -> Gang:
    """Buy an item with its extras: all of it or, if the money is short, none."""
    main = ware(pack, order.shop, order.item)
    owner = gang.fighter(order.fighter) if order.fighter else None
    if why := why_too_late(gang, pack, owner, main):
        raise Refusal(why)
    price = asking_price(main, owner) if order.price is None else order.price
    if main.gear.pet:
        if owner is None:
            raise Refusal(f"A {main.gear.name} needs an owner.")
        pet = hiring.recruit(gang, pack, main.gear.pet, order.name or main.gear.name, order.id)
        return hiring.hire(gang, pet.but(owner=owner.id, base_cost=main.offer.price), price)

    def bought(what: Ware, item_id: str, paid: int) -> Item:
        item = hiring.item(pack, what.source, item_id, value_of(gang, pack, what, owner))
        return item.but(
            bought_from=what.shop,
            paid=paid,
            listed=what.offer.price,
            provisional=item.provisional or what.offer.provisional,
        )

    items = [bought(main, order.id, price)]
    for position, source in enumerate(order.extras):
        extra = ware(pack, order.shop, source)
        item = bought(extra, f"{order.id}-{position}", extra.offer.price)
        items.append(item.but(attached_to=order.id))
    gang = acquire(gang, items, order.fighter, order.weapon, order.cards)
    if first := first_of_pair(main, owner):
        gang, (second, *_) = equipment.take(gang, order.id)
        pair = bought(ware(pack, order.shop, main.gear.pair), first.id, first.paid + second.paid)
        gang = equipment.replace(gang, pair)
    return gang


def why_too_late(gang: Gang, pack: Pack, fighter: Fighter | None, ware: Ware) -> str:
    """Say why an item that comes only with the hiring cannot be bought, if it cannot.

    A roster that is being entered from paper has had its history already.
    """
    gear = ware.gear
    if not gear.at_hiring or gang.stage == "entering":
        return ""
    if fighter is None:
        return f"{gear.name} can only be bought for a new {gang.game.words.fighter}."
    item = hiring.item(pack, ware.source, "", ware.offer.price)
    if full := loads.why_full(gang.game, pack, fighter, item):
        return full
    owed = loads.must_buy(gang.game, pack, fighter)
    if _seasoned(gang, pack, fighter) and not (owed and owed == gear.category):
        return f"{fighter.name} could only buy {gear.name} when hired."
    return ""


def _seasoned(gang: Gang, pack: Pack, fighter: Fighter) -> bool:
    role = hiring.role_of(gang, pack, fighter)
    return gang.stage == "active" and role is not None and fighter.xp > role.xp


def acquire(
    gang: Gang,
    items: list[Item],
    fighter: str = "",
    weapon: str = "",
    cards: tuple[str, ...] | None = None,
) -> Gang:
    """Pay for an item and its attachments, from a list or made up on the spot."""
    main, *extras = items
    count = 1
    if fighter:
        owner = gang.fighter(fighter)
        main, count = equipment.attach(main, owner, weapon), owner.kits
    what = " with ".join(item.name for item in items)
    gang = counters.pay(gang, count * sum(item.paid for item in items), what)
    owned = [item.but(paid=counters.due_from(gang, item.paid)) for item in (main, *extras)]
    return equipment.give(gang, owned, fighter, cards)


def _fetches(pack: Pack, value: int, roll: int) -> int:
    return max(pack.selling.least, ceil(value * pack.selling.percent / 100) - roll)


def sale_price(gang: Gang, pack: Pack, item_id: str, roll: int = 0) -> int:
    """From its value with its attachments, never from what was paid. Halves round up."""
    _, owner = equipment.locate(gang, item_id)
    sold = equipment.with_attachments(equipment.held_by(gang, owner), item_id)
    return _fetches(pack, sum(item.value for item in sold), roll) * (owner.kits if owner else 1)


def sell(gang: Gang, item_id: str, price: int) -> Gang:
    item, owner = equipment.locate(gang, item_id)
    if item.fixed and owner:
        raise Refusal(f"{item.name} is part of {owner.name}, and cannot be sold.")
    if item.paid < 0:
        return refund(gang, item_id)
    gang, _ = equipment.take(gang, item_id)
    return counters.gain(gang, gang.game.money, price)


def model_price(pack: Pack, fighter: Fighter, roll: int = 0) -> int:
    """What a Pet or a Vehicle sells for, like any other piece of equipment."""
    return _fetches(pack, totals.cost(fighter), roll)


def sell_model(gang: Gang, fighter: Fighter, price: int) -> Gang:
    others = tuple(each for each in gang.fighters if each.id != fighter.id)
    return counters.gain(gang.but(fighters=others), gang.game.money, price)


def refund(gang: Gang, item_id: str) -> Gang:
    """Take back a purchase, for what was really paid."""
    _, owner = equipment.locate(gang, item_id)
    gang, taken = equipment.take(gang, item_id)
    if gang.game.rebuilt and owner and gang.game.state(owner.state).gone:
        return gang
    paid = sum(item.paid for item in taken) * (owner.kits if owner else 1)
    if paid < 0:
        return counters.pay(gang, -paid, f"Giving up {taken[0].name}")
    return counters.gain(gang, gang.game.money, paid)


def discard(gang: Gang, item_id: str) -> Gang:
    """Remove an item. During founding, the money comes back. A saving is always paid back."""
    refunds = gang.stage == "founding" or gang.game.rebuilt
    if refunds or equipment.locate(gang, item_id)[0].paid < 0:
        return refund(gang, item_id)
    return equipment.take(gang, item_id)[0]


def explain(pack: Pack, item: Item) -> str:
    shop = pack.equipment.get(item.bought_from)
    facts = [f"Worth {item.value:,}", f"bought for {item.paid:,}" if item.paid else ""]
    facts += [f"from the {shop.name}" if shop else "", "provisional" if item.provisional else ""]
    return ", ".join(filter(None, facts))
