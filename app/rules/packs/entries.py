"""A gang's custom fighters and items, as entries of a pack."""

from pydantic import BaseModel

from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Gear, Item
from app.models.pack.pack import Role
from app.rules.fighter import custom
from app.rules.mistakes import Place
from app.rules.packs.editing import free_id, get, provisional, put
from app.rules.packs.merging import Raw


def _entry(model: BaseModel) -> Raw:
    return model.model_dump(mode="json", exclude_defaults=True)


def with_role(raw: Raw, gang: Gang, fighter: Fighter) -> tuple[Raw, Gang]:
    """The role as it was hired, on the gang's list. Every fighter of it now belongs to that."""
    recruit = next((it for it in custom.roles(gang) if it.role == fighter.role), fighter)
    sets = get(raw, ("skill_sets",), {})
    role = Role(
        name=recruit.role,
        cost=recruit.base_cost,
        type=recruit.type,
        subtypes=recruit.subtypes,
        profile=recruit.profile,
        xp=recruit.xp if recruit.gains_xp else False,
        primary=tuple(each for each in recruit.primary if each in sets),
        secondary=tuple(each for each in recruit.secondary if each in sets),
        slots=recruit.slots,
        figures=fighter.count if fighter.unit else None,
    )
    entry = _entry(role) | ({} if recruit.gains_xp else {"xp": False})
    place = ("lists", gang.list_id, "roles")
    key = free_id(role.name, get(raw, place, {}))
    alike = (it for it in gang.fighters if not it.role_id and it.role == fighter.role)
    for each in alike:
        gang = gang.with_fighter(each.but(role_id=key))
    return put(_listed(raw, gang), (*place, key), entry), gang


def with_item(raw: Raw, gang: Gang, item: Item) -> tuple[Raw, Gang]:
    """The item, with its value as its price on the gang's own equipment list."""
    raw, key = _listed(raw, gang), free_id(item.name, get(raw, ("items",), {}))
    gear = Gear(**{name: getattr(item, name) for name in Gear.model_fields})
    shop = next(iter(get(raw, ("lists", gang.list_id, "equipment"), [])), "")
    if not shop:
        shop = free_id(gang.list_name, get(raw, ("equipment",), {}))
        raw = put(raw, ("equipment", shop), {"name": f"{gang.list_name} list"})
        raw = put(raw, ("lists", gang.list_id, "equipment"), [shop])
    raw = put(
        put(raw, ("items", key), _entry(gear)), ("equipment", shop, "prices", key), item.value
    )

    def linked(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(
            each.but(source=key, bought_from=shop, listed=item.value)
            if not each.source and each.name == item.name
            else each
            for each in items
        )

    fighters = tuple(each.but(items=linked(each.items)) for each in gang.fighters)
    return raw, gang.but(fighters=fighters, stash=linked(gang.stash))


def _listed(raw: Raw, gang: Gang) -> Raw:
    place = ("lists", gang.list_id)
    return raw if get(raw, place) else put(raw, place, {"name": gang.list_name})


def stand_in(raw: Raw, gang: Gang, fighter: Fighter) -> Place:
    """The first provisional entry that the fighter's card draws on, if there is one."""
    places: list[Place] = [("lists", gang.list_id, "roles", fighter.role_id)]
    places += [("hired_guns", fighter.role_id)]
    for item in fighter.items:
        places += [("items", item.source), ("equipment", item.bought_from, "prices", item.source)]
    marked = set(provisional(raw))
    return next((each for each in places if each in marked), ())
