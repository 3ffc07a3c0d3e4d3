"""Who can be hired or bought, and which models are property."""

from random import Random

from app.models.base import slug
from app.models.fighter import Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.fighter import custom, tags
from app.rules.gang import groups, hiring, naming
from app.rules.text import numbered, plural


def is_pet(game: Game, fighter: Fighter) -> bool:
    return tags.matches(game, fighter, ["pet"])


def is_property(game: Game, fighter: Fighter) -> bool:
    """It can be sold, or kept in the Stash."""
    return tags.matches(game, fighter, ["pet or vehicle"])


def is_hired_gun(game: Game, fighter: Fighter) -> bool:
    return any(kind.one_battle for kind in tags.kinds(game, fighter))


def as_hired_gun(game: Game, fighter: Fighter) -> Fighter:
    names = [kind.name for kind in game.subtypes.values() if kind.one_battle]
    return fighter.but(subtypes=tuple(dict.fromkeys((*fighter.subtypes, *names[:1]))))


def subtypes_for(game: Game, type_name: str) -> list[str]:
    return [it.name for it in game.subtypes.values() if slug(it.only) in ("", slug(type_name))]


def staying_guns(gang: Gang, pack: Pack) -> list[str]:
    """The roles from outside the gang's list that join for good, as a Merc does."""
    guns = (hiring.recruit(gang, pack, key, "", "") for key in pack.hired_guns)
    return [each.role_id for each in guns if not is_hired_gun(gang.game, each)]


def has_members(game: Game, fighter: Fighter) -> bool:
    """It is a unit or a group, and its size can be changed."""
    return fighter.unit or fighter.count > 1 or groups.largest(game, fighter) > 1


def has_upkeep(game: Game, fighter: Fighter) -> bool:
    own = fighter.upkeep > 0 or fighter.rating is not None
    return own or any(kind.upkeep for kind in tags.kinds(game, fighter))


def fresh_name(gang: Gang, pack: Pack, fighter: Fighter, random: Random) -> str:
    """A unit or a group is called after its role, and anyone else has a name."""
    if not has_members(gang.game, fighter):
        return hiring.random_name(gang, pack, fighter.role_id, random)
    role = plural(fighter.role, gang.game.plurals) if fighter.kits > 1 else fighter.role
    if not fighter.unit:
        return naming.group_name(gang, role)
    taken = naming.names_in_use(gang)
    return next(name for name in numbered(role) if name not in taken)


def leader_name(gang: Gang, pack: Pack, random: Random) -> str:
    """For a unit. Empty if the list has no names left."""
    leaders = tuple(it.but(name=it.leader) for it in gang.fighters)
    names = pack.names.get(pack.gang_list(gang.list_id).names)
    taken = {word for each in leaders for word in each.name.split()}
    if names is None or taken.issuperset(names.first):
        return ""
    return hiring.random_name(gang.but(fighters=leaders), pack, "", random)


def made_up_pets(gang: Gang) -> list[Fighter]:
    return [each for each in custom.roles(gang) if is_pet(gang.game, each)]
