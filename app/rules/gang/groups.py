"""Several models on one roster line, which are equipped alike and share their XP."""

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.models.item import Item
from app.rules.fighter import equipment, tags
from app.rules.gang import counters, founding


def largest(game: Game, fighter: Fighter) -> int:
    return max((kind.group or 1 for kind in tags.kinds(game, fighter)), default=1)


def kit_for(gang: Gang, fighter: Fighter, more: int) -> tuple[list[Item], list[Item]]:
    """What so many new members need: the items that the Stash has, and those to be bought."""
    stored: list[Item] = []
    bought: list[Item] = []
    for item in [each for each in fighter.items if each.value or not each.fixed] * more:
        alike = (it for it in gang.stash if it.name == item.name and it not in stored)
        if spare := next(alike, None):
            stored.append(spare)
        else:
            bought.append(item)
    return stored, bought


def resize_price(gang: Gang, fighter: Fighter, count: int) -> int:
    """Each new member pays for its hire, its XP, and whatever kit the Stash cannot supply."""
    more = max(0, fighter.but(count=count).kits - fighter.kits)
    per_xp = sum(kind.veteran_price for kind in tags.kinds(gang.game, fighter))
    _, bought = kit_for(gang, fighter, more)
    kit = sum(item.value for item in bought)
    return max(0, more * (fighter.base_cost + per_xp * fighter.xp) + kit)


def resize(gang: Gang, fighter: Fighter, count: int, price: int | None = None) -> Gang:
    """Those who leave are refunded during founding. Later, their kit goes to the Stash."""
    resized, gear = fighter.but(count=count), sum(item.paid for item in fighter.items)
    if (more := resized.kits - fighter.kits) >= 0:
        price = resize_price(gang, fighter, count) if price is None else price
        gang = counters.pay(gang, price, f"Adding to {fighter.name}")
        stored, _ = kit_for(gang, fighter, more)
        gang = gang.but(stash=tuple(_without(gang.stash, stored)))
        outlay = counters.due_from(gang, price) + sum(item.paid for item in stored)
        return gang.with_fighter(resized.but(paid=max(0, fighter.paid + outlay - more * gear)))
    paid = fighter.paid * resized.kits // fighter.kits
    if gang.stage == "founding":
        gang = counters.gain(gang, gang.game.money, fighter.paid - paid - more * gear)
    if gang.stage == "active":
        kit = tuple(item for item in fighter.items if not item.fixed)
        for _ in range(-more):
            gang = equipment.give(gang, equipment.spares(gang, kit))
    return gang.with_fighter(resized.but(paid=paid))


def _without(items: tuple[Item, ...], taken: list[Item]) -> list[Item]:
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
    at = [each.id for each in gang.fighters].index(fighter.id)
    return gang.but(fighters=(*gang.fighters[:at], *lines, *gang.fighters[at + 1 :]))
