"""Starting a gang, and ending its founding."""

from app.models.base import Refusal, new_id
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.models.pack.pack import Pack
from app.rules.fighter import characteristics, totals
from app.rules.gang import counters, territories
from app.rules.text import suggestion


def usual_budget(pack: Pack, list_id: str) -> int:
    own = pack.gang_list(list_id).budget
    return pack.budget if own is None else own


def holds_land(gang: Gang, pack: Pack) -> bool:
    """It has Territories, or its game and its list let it have some."""
    never = "territories" in pack.gang_list(gang.list_id).never
    return bool(gang.territories) or (bool(gang.game.words.territories) and not never)


def new_gang(
    pack: Pack,
    list_id: str,
    name: str,
    *,
    skirmish: bool = False,
    budget: int | None = None,
    from_paper: bool = False,
) -> Gang:
    if list_id not in pack.lists:
        raise Refusal(f"{pack.name} has no list “{list_id}”.{suggestion(list_id, pack.lists)}")
    budget = usual_budget(pack, list_id) if budget is None else budget
    start = {key: counter.start for key, counter in pack.game.counters.items() if counter.lasts}
    return Gang(
        id=new_id(),
        name=name,
        pack=pack.id,
        list_id=list_id,
        list_name=pack.lists[list_id].name,
        mode="skirmish" if skirmish else "campaign",
        stage="entering" if from_paper else "founding",
        budget=budget,
        counters={**start, pack.game.money: 0 if from_paper else budget},
        game=pack.game,
    )


def _paid_in_full(fighter: Fighter) -> Fighter:
    """It was charged nothing, yet its share of the budget comes back when it leaves."""
    items = tuple(item.but(paid=item.value) for item in fighter.items)
    return fighter.but(paid=fighter.base_cost * fighter.kits, items=items)


def finish_founding(gang: Gang, pack: Pack) -> Gang:
    """A campaign gang keeps what is left of its budget; a skirmish gang loses it."""
    if gang.stage not in ("founding", "entering"):
        return gang
    if gang.stage == "entering":
        # The Advancements that this XP earned are on the paper card already.
        gang = gang.but(fighters=tuple(each.but(advanced_to=each.xp) for each in gang.fighters))
        if gang.game.rebuilt:
            gang = gang.but(fighters=tuple(map(_paid_in_full, gang.fighters)))
    elif gang.mode == "skirmish":
        gang = counters.set_counter(gang, gang.game.money, 0)
    if gang.mode == "campaign":
        held = {each.source for each in gang.territories}
        homes = [
            territories.copy_of(pack, source, f"{gang.id}-{source}")
            for source, entry in pack.territories.items()
            if entry.permanent and source not in held
        ]
        gang = gang.but(territories=(*homes, *gang.territories))
    return gang.but(stage="active")


def with_packs(gang: Gang, packs: tuple[str, ...], pack: Pack) -> Gang:
    """Switch house rules on or off. `pack` is all of them merged. A counter that is switched
    off keeps its value, in case it comes back."""
    start = {key: counter.start for key, counter in pack.game.counters.items() if counter.lasts}
    return gang.but(packs=packs, game=pack.game, counters=start | gang.counters)


def set_budget(gang: Gang, budget: int) -> Gang:
    spent = gang.budget - gang.money
    if budget < spent:
        raise Refusal(f"{gang.name} has already spent {spent:,} {gang.game.currency}.")
    return counters.set_counter(gang.but(budget=budget), gang.game.money, budget - spent)


def keep_stated(before: Gang, after: Gang) -> Gang:
    """While a gang is entered from paper, a typed figure already holds its past. So adding an
    injury, an Advancement or an item leaves the figure as it was typed."""
    if before.stage != "entering":
        return after
    for old in before.fighters:
        new = after.find(old.id)
        if new is None or new is old:
            continue
        for name in characteristics.overridden(old):
            own = f"override-{name}"
            if [m for m in old.marks if m.id == own] == [m for m in new.marks if m.id == own]:
                stated = characteristics.read(before.game, old, name).value
                new = characteristics.override(after.game, new, name, stated)
        if new.advancements != old.advancements:
            new = new.but(xp=old.xp)
        if old.cost_override is not None and new.cost_override == old.cost_override:
            new = totals.override_cost(new, totals.cost(old))
        after = after.with_fighter(new)
    return after


def renumber_items(items: tuple[Item, ...], ids: dict[str, str]) -> tuple[Item, ...]:
    return tuple(
        item.but(id=ids[item.id], attached_to=ids.get(item.attached_to, "")) for item in items
    )


def renumber(fighter: Fighter, ids: dict[str, str]) -> Fighter:
    """The fighter with every id, and every mention of one, replaced."""
    promotion = fighter.promotion
    return fighter.but(
        id=ids[fighter.id],
        owner=ids.get(fighter.owner, fighter.owner),
        items=renumber_items(fighter.items, ids),
        cards=tuple(
            card.but(leaves_out=tuple(ids[item] for item in card.leaves_out if item in ids))
            for card in fighter.cards
        ),
        bequests=tuple(left.but(item=ids.get(left.item, left.item)) for left in fighter.bequests),
        promotion=promotion and promotion.but(succeeded=ids.get(promotion.succeeded, "")),
    )


def duplicate_gang(gang: Gang, name: str) -> Gang:
    owned = [item for fighter in gang.fighters for item in fighter.items]
    old = [each.id for each in gang.fighters] + [item.id for item in (*owned, *gang.stash)]
    ids = {each: new_id() for each in old}
    return gang.but(
        id=new_id(),
        name=name,
        fighters=tuple(renumber(fighter, ids) for fighter in gang.fighters),
        stash=renumber_items(gang.stash, ids),
        territories=tuple(each.but(id=new_id()) for each in gang.territories),
        allowed=tuple("/".join(ids.get(it, it) for it in key.split("/")) for key in gang.allowed),
        printed={},
        history=(),
    )
