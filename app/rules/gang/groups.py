"""Several models on one roster line, which are equipped alike and share their XP."""

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.models.item import Item
from app.models.pack.pack import Pack
from app.rules.fighter import equipment, tags
from app.rules.gang import counters, founding, hiring


def largest(game: Game, fighter: Fighter) -> int:
    """Return the most members that a roster line like this may have."""
    return max((kind.group or 1 for kind in tags.kinds(game, fighter)), default=1)


def kit_for(gang: Gang, fighter: Fighter, more: int) -> tuple[list[Item], list[Item]]:
    """Return what so many new members need: the items that the Stash has, and those to buy."""
    kit = [item for item in fighter.items if item.value or not item.fixed]
    stored: list[Item] = []
    bought: list[Item] = []
    for item in kit * more:
        alike = (spare for spare in gang.stash if spare.name == item.name and spare not in stored)
        if found := next(alike, None):
            stored.append(found)
        else:
            bought.append(item)
    return stored, bought


def resize_price(gang: Gang, pack: Pack, fighter: Fighter, count: int) -> int:
    """Return what new members cost: their hire, their XP, and any kit that the Stash lacks."""
    more = max(0, fighter.but(count=count).kits - fighter.kits)
    per_xp = sum(kind.veteran_price for kind in tags.kinds(gang.game, fighter))
    _, bought = kit_for(gang, fighter, more)
    kit = sum(item.value for item in bought) + more * sum(own.cost for own in fighter.taken)
    fee = hiring.fee(gang, pack, fighter.but(count=1))
    return max(0, more * (fee + per_xp * fighter.xp) + kit)


def resize(gang: Gang, fighter: Fighter, count: int, price: int) -> Gang:
    """Change the number of models in a group or a unit. The price is for any that join."""
    resized = fighter.but(count=count)
    if resized.kits < fighter.kits:
        return _shrink(gang, fighter, resized)
    return _grow(gang, fighter, resized, price)


def _paid_for_kit(fighter: Fighter) -> int:
    return sum(item.paid for item in fighter.items) + sum(own.paid for own in fighter.taken)


def _grow(gang: Gang, fighter: Fighter, resized: Fighter, price: int) -> Gang:
    """Pay for new members, and equip them from the Stash as far as it goes."""
    joining = resized.kits - fighter.kits
    gang = counters.pay(gang, price, f"Adding to {fighter.name}")
    stored, _ = kit_for(gang, fighter, joining)
    gang = gang.but(stash=tuple(_without(gang.stash, stored)))
    outlay = counters.amount_due(gang, price) + sum(item.paid for item in stored)
    paid = fighter.paid + outlay - joining * _paid_for_kit(fighter)
    return gang.with_fighter(resized.but(paid=max(0, paid)))


def _shrink(gang: Gang, fighter: Fighter, resized: Fighter) -> Gang:
    """Let members go. During founding they are refunded. Later, their kit goes to the Stash."""
    leaving = fighter.kits - resized.kits
    paid = fighter.paid * resized.kits // fighter.kits
    if gang.stage == "founding":
        refund = fighter.paid - paid + leaving * _paid_for_kit(fighter)
        gang = counters.gain(gang, gang.game.money, refund)
    elif gang.stage == "active":
        kit = tuple(item for item in fighter.items if not item.fixed)
        for _ in range(leaving):
            gang = equipment.give(gang, equipment.spares(gang, kit))
    return gang.with_fighter(resized.but(paid=paid))


def _without(items: tuple[Item, ...], taken: list[Item]) -> list[Item]:
    """Return the items that were not taken. Whatever was attached to a taken one comes loose."""
    gone = {item.id for item in taken}
    left = (item for item in items if item.id not in gone)
    return [item.but(attached_to="") if item.attached_to in gone else item for item in left]


def split(gang: Gang, fighter: Fighter, count: int, name: str, new_id: str) -> Gang:
    """Give so many members a line of their own, just below, with their kit and their XP."""
    if not 0 < count < fighter.kits:
        raise Refusal(f"{fighter.name} are only {fighter.kits}, so {count} cannot leave them.")
    ids = {item.id: f"{new_id}-{place}" for place, item in enumerate(fighter.items)}
    paid = fighter.paid * count // fighter.count
    parted = founding.renumber(fighter, ids | {fighter.id: new_id})
    lines = (
        fighter.but(count=fighter.count - count, paid=fighter.paid - paid),
        parted.but(name=name, count=count, paid=paid),
    )
    at = [line.id for line in gang.fighters].index(fighter.id)
    return gang.but(fighters=(*gang.fighters[:at], *lines, *gang.fighters[at + 1 :]))
