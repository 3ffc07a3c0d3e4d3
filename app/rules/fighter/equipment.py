"""Who owns an item, and which of the owner's cards show it."""

from collections.abc import Collection, Iterable
from itertools import count

from app.models.base import Refusal, slug
from app.models.fighter import Card, Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.models.item import Gear, Item
from app.rules.fighter import tags


def locate(gang: Gang, item_id: str) -> tuple[Item, Fighter | None]:
    """An item and its owner. One in the Stash has none."""
    for owner in (None, *gang.fighters):
        for item in held_by(gang, owner):
            if item.id == item_id:
                return item, owner
    raise Refusal(f"{gang.name} no longer has that item.")


def ids(gang: Gang) -> set[str]:
    """Of every fighter and item."""
    items = (item for owner in (None, *gang.fighters) for item in held_by(gang, owner))
    return {fighter.id for fighter in gang.fighters} | {item.id for item in items}


def held_by(gang: Gang, owner: Fighter | None) -> tuple[Item, ...]:
    return owner.items if owner else gang.stash


def with_attachments(items: Iterable[Item], item_id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item_id in (item.id, item.attached_to))


def take(gang: Gang, item_id: str) -> tuple[Gang, tuple[Item, ...]]:
    """Lift an item, and all that is attached to it, from wherever it is."""
    _, owner = locate(gang, item_id)
    taken = with_attachments(held_by(gang, owner), item_id)
    left = tuple(item for item in held_by(gang, owner) if item not in taken)
    if owner is None:
        return gang.but(stash=left), taken
    cards = owner.cards
    for item in taken:
        cards = tuple(show(card, item.id, shown=True) for card in cards)
    return gang.with_fighter(owner.but(items=left, cards=cards)), taken


def give(
    gang: Gang, items: Iterable[Item], fighter: str = "", cards: Collection[str] | None = None
) -> Gang:
    """Hand items to a fighter, on some of its cards or on all, or else put them in the Stash."""
    items = tuple(items)
    if not fighter:
        return gang.but(stash=(*gang.stash, *items))
    owner = gang.fighter(fighter)
    arriving = {item.id for item in items}
    loose = tuple(item.id for item in items if item.attached_to not in arriving)
    updated = tuple(
        card if cards is None or card.id in cards else card.but(leaves_out=card.leaves_out + loose)
        for card in owner.cards
    )
    return gang.with_fighter(owner.but(items=(*owner.items, *items), cards=updated))


def fits(attachment: Gear, weapon: Item) -> bool:
    named = {weapon.source, slug(weapon.name)}
    return (
        weapon.kind == "weapon"
        and weapon.category not in attachment.not_on
        and (not attachment.fits or bool(named & set(attachment.fits)))
    )


def mounts_for(attachment: Gear, items: Collection[Item]) -> list[Item]:
    """The weapons that an accessory or ammunition could go on, those with room first."""

    def occupied(weapon: Item) -> bool:
        return any(
            other.attached_to == weapon.id
            and (other.name == attachment.name or other.kind == attachment.kind == "accessory")
            for other in items
        )

    return sorted((item for item in items if fits(attachment, item)), key=occupied)


def attach(item: Item, owner: Fighter, weapon: str = "") -> Item:
    if not item.attaches:
        return item
    mounts = [each.id for each in mounts_for(item, owner.items)]
    if not mounts or (weapon and weapon not in mounts):
        raise Refusal(f"{owner.name} has no weapon that {item.name} fits.")
    return item.but(attached_to=weapon or mounts[0])


def move(
    gang: Gang,
    item_id: str,
    fighter: str = "",
    weapon: str = "",
    cards: Collection[str] | None = None,
) -> Gang:
    """Move an item to a fighter, or to the Stash. A weapon takes its attachments along."""
    item, owner = locate(gang, item_id)
    receiver = gang.fighter(fighter) if fighter else None
    same_owner = owner is not None and owner.id == fighter
    if (item.fixed or item.value < 0) and owner and not same_owner:
        raise Refusal(f"{item.name} is part of {owner.name}, and cannot be moved.")
    gang, taken = take(gang, item_id)
    moved = item.but(attached_to="", kept=item.kept and same_owner)
    moved = attach(moved, receiver, weapon) if receiver else moved
    riders = (each.but(kept=each.kept and same_owner) for each in taken if each.id != item_id)
    items = (moved, *riders)
    had, needs = (owner.kits if owner else 1), (receiver.kits if receiver else 1)
    if needs > had:
        for each in items:
            gang = _gather(gang, each, needs - had, fighter)
    for _ in range(had - needs):
        gang = give(gang, spares(gang, items))
    return give(gang, items, fighter, cards)


def _gather(gang: Gang, like: Item, wanted: int, fighter: str) -> Gang:
    """A group is equipped alike, so the Stash must have one for each further member."""
    same = [each for each in gang.stash if (each.name, each.value) == (like.name, like.value)]
    same.sort(key=lambda each: bool(each.attached_to))
    if len(same) < wanted:
        group = gang.fighter(fighter)
        raise Refusal(f"{group.name} are equipped alike, and need {group.kits} of {like.name}.")
    for each in same[:wanted]:
        gang, taken = take(gang, each.id)
        gang = give(gang, (it.but(attached_to="") for it in taken if it.id != each.id))
    return gang


def spares(gang: Gang, items: tuple[Item, ...]) -> tuple[Item, ...]:
    """Another member's. Its ids are the same on every replay, so a later answer can name them."""
    used = ids(gang)
    number = next(n for n in count(2) if all(f"{it.id}.{n}" not in used for it in items))
    new = {item.id: f"{item.id}.{number}" for item in items}
    return tuple(it.but(id=new[it.id], attached_to=new.get(it.attached_to, "")) for it in items)


def replace(gang: Gang, item: Item) -> Gang:
    _, owner = locate(gang, item.id)
    items = tuple(item if each.id == item.id else each for each in held_by(gang, owner))
    return gang.with_fighter(owner.but(items=items)) if owner else gang.but(stash=items)


def slot_limit(game: Game, fighter: Fighter) -> int | None:
    if fighter.slots is not None:
        return fighter.slots
    return next((kind.slots for kind in tags.kinds(game, fighter) if kind.slots is not None), None)


def slots_used(fighter: Fighter, card: Card) -> int:
    items = fighter.items_on(card)
    lighter = {it.attached_to: it.slots_become for it in items if it.slots_become is not None}
    return sum(min(item.slots, lighter.get(item.id, item.slots)) for item in items)


def show(card: Card, item_id: str, *, shown: bool) -> Card:
    others = tuple(each for each in card.leaves_out if each != item_id)
    return card.but(leaves_out=others if shown else (*others, item_id))


def with_card(fighter: Fighter, card: Card) -> Fighter:
    """The fighter with this card in place of the one with its id, or added at the end."""
    cards = {each.id: each for each in (*fighter.cards, card)}
    return fighter.but(cards=tuple(cards.values()))


def without_card(fighter: Fighter, card_id: str) -> Fighter:
    cards = tuple(card for card in fighter.cards if card.id != card_id)
    if not cards:
        raise Refusal(f"{fighter.name} needs at least one card.")
    return fighter.but(cards=cards)
