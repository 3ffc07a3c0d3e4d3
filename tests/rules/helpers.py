"""Made-up fighters, items and rules, and short ways to read a gang."""

import tomllib

from app.models.base import slug
from app.models.fighter import Card, Fighter
from app.models.item import Item
from app.models.pack.pack import Pack
from app.rules.fighter import card_content, characteristics, equipment, profile_changes
from app.rules.gang import counters, hiring, legality, territories
from app.storage.migrations.packs import in_todays_words
from tests.playing import fight, play

PROFILE = {"M": 5, "WS": 4, "BS": 4, "S": 3, "T": 3, "W": 2, "I": 3, "A": 1, "Sv": 6}
PROFILE |= {"Ld": 6, "Cl": 6, "Wil": 6, "Int": 6}


def made_up(name, *subtypes, **fields):
    fields = {"role": "Drifter", "profile": PROFILE, **fields}
    return Fighter(id=slug(name), name=name, subtypes=subtypes, **fields)


def thing(name, value=0, **fields):
    return Item(id=slug(name), name=name, value=value, paid=value, **fields)


def joined(gang, *fighters):
    return gang.but(fighters=(*gang.fighters, *fighters))


def with_rig(gang):
    return joined(gang, made_up("Rig", type="Vehicle", base_cost=100, items=(thing("Ram", 20),)))


def with_money(gang, credits):
    return counters.set_counter(gang, "credits", credits)


def holding(gang, pack, *sources):
    for source in sources:
        gang = territories.gain(gang, pack, territories.copy_of(pack, source, source))
    return gang


def hurt(gang, pack, fighter, *injuries):
    for injury in injuries:
        before = gang.fighter(fighter)
        mark = profile_changes.injury(pack, injury, f"{injury}-{len(before.marks)}")
        gang = gang.with_fighter(profile_changes.add(before, mark))
    return gang


def second_card(gang, fighter, *left_out):
    """A card with the id "second" that leaves out the items with these names."""
    owner = gang.fighter(fighter)
    ids = tuple(item.id for item in owner.items if item.name in left_out)
    card = Card(id="second", name="Card 2", leaves_out=ids)
    return gang.with_fighter(equipment.with_card(owner, card))


def house_rules(pack, toml):
    """The pack with these entries added, or in place of those with the same id."""
    raw = in_todays_words(tomllib.loads(toml), {})
    added = Pack.model_validate({"id": "house", "name": "House", "game": pack.game, **raw})
    old, new = dict(pack), dict(added)
    return pack.but(
        **{key: old[key] | new[key] if isinstance(old[key], dict) else new[key] for key in raw}
    )


def names(things):
    return [each.name for each in things]


def item_id(gang, fighter, name):
    items = gang.fighter(fighter).items if fighter else gang.stash
    return next(item.id for item in items if item.name == name)


def stats(gang, fighter, card=""):
    fighter = gang.fighter(fighter)
    return characteristics.profile(gang, fighter, fighter.card(card))


def changed_stats(before, after, fighter):
    return dict(stats(after, fighter).items() - stats(before, fighter).items())


def skills(gang, fighter):
    return names(card_content.skills(gang, gang.fighter(fighter)))


def problems(gang, pack):
    return [problem.text for problem in legality.problems(gang, pack)]


def knowing(gang, pack, fighter, skill):
    return gang.with_fighter(hiring.learn(gang.fighter(fighter), hiring.skill(pack, skill)))


def out(*fighters, by=""):
    """Lines of the results grid."""
    return {fighter: {"end": "out", "by": by} for fighter in fighters}


def settle(pack, gang, enemy, battle=None, **answers):
    """The post-battle sequence; unless told, of a one-off battle that the gang won."""
    battle = battle or fight(gang, enemy)
    return play(pack, "post-battle", gang, battle=battle, here=(enemy,), **answers)
