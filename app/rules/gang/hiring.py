"""Fighters joining a gang."""

from random import Random

from app.models.base import Refusal, new_id, slug
from app.models.fighter import ACTIVE, Fighter, Skill
from app.models.gang import Gang
from app.models.item import Item
from app.models.pack.pack import Names, Pack, Role
from app.rules.fighter import totals
from app.rules.gang import counters, founding, naming


def role_of(gang: Gang, pack: Pack, fighter: Fighter) -> Role | None:
    return _roles(gang, pack).get(fighter.role_id)


def _roles(gang: Gang, pack: Pack) -> dict[str, Role]:
    return pack.hired_guns | pack.gang_list(gang.list_id).roles


def skill(pack: Pack, source: str) -> Skill:
    entry = pack.skills[source]
    return Skill(name=entry.name, text=entry.text, source=source)


def item(pack: Pack, source: str, item_id: str, value: int = 0) -> Item:
    gear = pack.items[source].but(also_called=())
    return Item(**dict(gear), id=item_id, source=source, value=value)


def recruit(gang: Gang, pack: Pack, role_id: str, name: str, fighter_id: str) -> Fighter:
    """A fighter fresh from the list, not yet in the gang."""
    role = _roles(gang, pack).get(role_id)
    if role is None:
        raise Refusal(f"{gang.list_name} no longer has the role “{role_id}”.")
    return Fighter(
        id=fighter_id,
        name=name,
        role=role.name,
        role_id=role_id,
        type=role.type,
        subtypes=role.subtypes,
        count=role.figures or 1,
        unit=role.figures is not None,
        profile=role.profile,
        slots=role.slots,
        base_cost=role.cost,
        xp=int(role.xp),
        gains_xp=role.xp is not False,
        advanced_to=int(role.xp),
        primary=role.primary,
        secondary=role.secondary,
        skills=tuple(skill(pack, each).but(origin="role") for each in role.skills),
        items=tuple(
            item(pack, source, f"{fighter_id}-{position}").but(fixed=True)
            for position, source in enumerate(role.gear)
        ),
        provisional=role.provisional,
    )


def hire(gang: Gang, fighter: Fighter, price: int | None = None) -> Gang:
    """Pay for a fighter, from the list or made up on the spot, and add it to the roster."""
    price = fighter.base_cost * fighter.kits if price is None else price
    gang = counters.pay(gang, price, f"Hiring {fighter.name}")
    for heir in gang.roster:
        regency = heir.promotion
        old = gang.find(regency.succeeded) if regency and regency.regent else None
        if old and old.role_id == fighter.role_id:
            gang = gang.with_fighter(heir.stepped_down())
    return gang.with_fighter(fighter.but(paid=counters.due_from(gang, price)))


def random_name(gang: Gang, pack: Pack, role_id: str, random: Random) -> str:
    """A name in the style of the list that nobody in the gang has yet."""
    gang_list = pack.gang_list(gang.list_id)
    names, role = pack.names.get(gang_list.names, Names()), gang_list.roles.get(role_id)
    beast = role is not None and (role.type != "Fighter" or "Beast" in role.subtypes)
    taken = {word for fighter in gang.fighters for word in fighter.name.split()}
    firsts = [name for name in (names.beasts if beast else names.first) if name not in taken]
    lasts = [] if beast else [name for name in names.last if name not in taken]
    if not firsts:
        stem = role.name if role else "Recruit"
        return naming.free_numbered(stem, naming.names_in_use(gang), len(gang.fighters) + 1)
    return f"{random.choice(firsts)} {random.choice(lasts or [''])}".strip()


def duplicate_fighter(gang: Gang, fighter: Fighter, name: str) -> Gang:
    """Another just like it, paid for at its full cost."""
    ids = {old: new_id() for old in (fighter.id, *(item.id for item in fighter.items))}
    twin = founding.renumber(fighter, ids).but(name=name, promotion=None, bequests=())
    items = tuple(item.but(paid=counters.due_from(gang, item.value)) for item in twin.items)
    twin = twin.but(items=items, state=ACTIVE)
    gang = counters.pay(gang, totals.cost(twin), f"Another {fighter.role} like {fighter.name}")
    paid = counters.due_from(gang, totals.cost(twin)) - twin.kits * sum(it.paid for it in items)
    return gang.with_fighter(twin.but(paid=max(0, paid)))


def delete_fighter(gang: Gang, fighter: Fighter) -> Gang:
    """Strike out the line, and its Pets'. During founding, the money comes back."""
    leaving = [each for each in gang.fighters if fighter.id in (each.id, each.owner)]
    if gang.stage == "founding" or gang.game.rebuilt:
        # A gang that is rebuilt had the money back when the line left its roster.
        owed = (each for each in leaving if each in gang.roster or not gang.game.rebuilt)
        gang = counters.gain(gang, gang.game.money, sum(map(counters.outlay, owed)))
    return gang.but(fighters=tuple(each for each in gang.fighters if each not in leaving))


def starting_skills_due(gang: Gang, pack: Pack, fighter: Fighter) -> int:
    """By what it was hired as: a promotion neither adds a pick nor takes one away."""
    was = fighter.promotion or fighter
    if role := _roles(gang, pack).get(was.role_id):
        picks = role.picks
    else:
        earned = {subtype for mark in fighter.marks for subtype in mark.gains}
        kinds = gang.game.kinds_of(each for each in was.subtypes if each not in earned)
        picks = max((kind.picks for kind in kinds), default=0)
    return max(0, picks - sum(each.origin == "start" for each in fighter.skills))


def fixed_skills_due(gang: Gang, pack: Pack, fighter: Fighter) -> dict[str, bool]:
    """Each set that it has yet to take a fixed skill from, and whether it must."""
    role = _roles(gang, pack).get((fighter.promotion or fighter).role_id)
    picks = role.optional_picks | role.fixed_picks if role else {}
    taken = [each.source for each in fighter.skills if each.origin == "fixed"]
    return {
        key: role is not None and key in role.fixed_picks
        for key, count in picks.items()
        if sum(source in pack.skill_sets[key].skills for source in taken) < count
    }


def specialism_due(pack: Pack, fighter: Fighter) -> bool:
    specialist = "specialist" in map(slug, fighter.subtypes)
    return specialist and bool(pack.specialisms) and not fighter.specialism


def learn(fighter: Fighter, new: Skill) -> Fighter:
    if knows(fighter, new.name):
        return fighter
    return fighter.but(skills=(*fighter.skills, new))


def knows(fighter: Fighter, name: str) -> bool:
    return any(slug(each.name) == slug(name) for each in fighter.skills)


def forget(fighter: Fighter, old: Skill) -> Fighter:
    return fighter.but(
        skills=tuple(each for each in fighter.skills if each != old),
        specialism="" if old.origin == "specialism" else fighter.specialism,
    )


def specialise(pack: Pack, fighter: Fighter, specialism: str) -> Fighter:
    entry = pack.specialisms[specialism]
    kept = tuple(each for each in fighter.skills if each.origin != "specialism")
    fighter = fighter.but(specialism=entry.name, skills=kept)
    return learn(fighter, skill(pack, entry.skill).but(origin="specialism"))
