"""What the Buy dialog lists, and what it says about each item."""

from collections import Counter
from collections.abc import Callable

from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Gear, Item
from app.models.pack.pack import Offer, Pack
from app.rules.fighter import card_content, custom
from app.rules.gang import hiring, legality, loads, recruits, trade
from app.rules.gang.trade import Ware

MADE_UP = "/made-up"
"""Stands for a list of what the player has made up. No pack's id has a slash."""


def made_up(gang: Gang) -> dict[str, Item | Fighter]:
    items = {f"item/{each.name}": each for each in custom.items(gang)}
    return {**items, **{f"pet/{each.role}": each for each in recruits.made_up_pets(gang)}}


def on_list(gang: Gang, pack: Pack, shop: str) -> list[Ware]:
    """Those of one kind together, and what goes on a weapon last."""
    if shop == MADE_UP:
        return [_made_up_ware(key, thing) for key, thing in made_up(gang).items()]
    wares = trade.wares(pack, shop)
    order = list(dict.fromkeys(ware.gear.category for ware in wares))
    return sorted(wares, key=lambda it: (it.gear.attaches, order.index(it.gear.category)))


def _made_up_ware(key: str, thing: Item | Fighter) -> Ware:
    if isinstance(thing, Fighter):
        pet = Gear(name=thing.role, category="Pet", pet=key)
        return Ware(key, pet, MADE_UP, Offer(price=thing.base_cost))
    gear = thing.but(category=thing.category or thing.kind.capitalize())
    return Ware(key, gear, MADE_UP, Offer(price=thing.value))


def sample(gang: Gang, pack: Pack, ware: Ware) -> Item | Fighter:
    """What the gang would get."""
    if ware.shop == MADE_UP:
        return made_up(gang)[ware.source]
    if ware.gear.pet:
        return hiring.recruit(gang, pack, ware.gear.pet, "", "-")
    return hiring.item(pack, ware.source, "")


def _name(pack: Pack, gear: Gear) -> str:
    fits = [pack.items[each].name for each in gear.fits if each in pack.items]
    on = f" ({fits[0]})" if gear.kind == "ammunition" and fits else ""
    return gear.name + "*" * (gear.slots > 1) + on


def _only_for(offer: Offer) -> str:
    return ", ".join(offer.only).replace("-", " ")


def names(pack: Pack, wares: list[Ware]) -> dict[str, str]:
    """By source. Namesakes are told apart by whom they are for."""
    found = {ware.source: _name(pack, ware.gear) for ware in wares}
    times = Counter(found.values())
    for ware in wares:
        if times[found[ware.source]] > 1 and ware.offer.only:
            found[ware.source] += f" ({_only_for(ware.offer)})"
    return found


def rarity(offer: Offer, common: int = 0) -> str:
    """`common` is the rarity that Common items count as in this shop."""
    needs = offer.rarity or common
    if offer.illegal:
        return f"Illegal {needs}" if needs else "Illegal"
    return f"Rare {needs}" if needs else "Common"


def price(ware: Ware, fighter: Fighter | None) -> str:
    asked = f"{trade.asking_price(ware, fighter):,}"
    return f"{asked} + {ware.offer.dice}" if ware.offer.dice else asked


def columns(
    wares: list[Ware], heading: str, fighter: Fighter | None, common: int
) -> dict[str, Callable[[Ware], str]]:
    """The figures that this list has, by heading. With no heading for it, no price is shown."""
    found: dict[str, Callable[[Ware], str]] = {}
    if common or any(ware.offer.rarity or ware.offer.illegal for ware in wares):
        found["Rarity"] = lambda ware: rarity(ware.offer, common)
    if heading:
        found[heading] = lambda ware: price(ware, fighter)
    if any(ware.offer.points for ware in wares):
        found["TP"] = lambda ware: str(ware.offer.points)
    return found


def caution(gang: Gang, pack: Pack, fighter: Fighter | None, ware: Ware) -> str:
    """The rule that buying it would break. The player may buy it all the same."""
    if fighter is None or ware.shop == MADE_UP:
        return ""
    if not trade.may_carry_category(gang, pack, fighter, ware.gear):
        return f"{ware.gear.category} are not for the {fighter.role}."
    item = hiring.item(pack, ware.source, "", ware.offer.price)
    if not (
        trade.may_buy(gang, fighter, ware.offer) and legality.may_carry(gang, pack, fighter, item)
    ):
        return f"{ware.gear.name} is not for the {fighter.role}."
    if trade.first_of_pair(ware, fighter):
        return ""
    return loads.why_full(gang.game, pack, fighter, item)


def about(gang: Gang, ware: Ware) -> str:
    text = card_content.term(gang, ware.gear.name, ware.gear.text).text.rstrip(". ")
    facts = [text and f"{text}."]
    if ware.gear.slots > 1:
        facts.append(f"Fills {ware.gear.slots} weapon slots.")
    if ware.offer.further > 1:
        times = "twice" if ware.offer.further == 2 else f"{ware.offer.further} times"
        facts.append(f"After the first, each costs {times} as much.")
    if ware.offer.only:
        facts.append(f"Only for: {_only_for(ware.offer)}.")
    if ware.gear.provisional or ware.offer.provisional:
        facts.append("Provisional: no source confirms it.")
    return " ".join(filter(None, facts))


def profile(gang: Gang, thing: Item | Fighter) -> list[list[str]]:
    """A row of headings and the rows under it, or nothing."""
    if isinstance(thing, Fighter):
        stats = card_content.content_of(gang, thing).stats
        return [[each.name for each in stats], [each.text for each in stats]]
    lines = list(card_content.weapon_lines(gang, thing))
    named = len(lines) > 1
    rows = [
        [*[mode.name] * named, *line.values, ", ".join(it.name for it in line.traits)]
        for line, mode in zip(lines, thing.profiles, strict=True)
    ]
    return [[*[""] * named, *gang.game.columns, "Traits"], *rows] if rows else []
