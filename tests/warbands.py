"""Warbands for tests. Each line is (name, role, count, item, item...)."""

from functools import cache

from app.models.base import slug
from app.models.fighter import Fighter
from app.models.operations import Hire
from app.rules.battle import lineup, rounds
from app.rules.fighter import characteristics
from app.rules.gang import founding, hiring, legality, operations, trade
from app.storage.packs.repository import PackRepository
from tests.builders import buy
from tests.playing import DATE, fight, play


@cache
def rules(pack="clan-moulder"):
    return PackRepository().load(pack)


def warband(list_id, *lines, name="Warband", budget=None, finished=True):
    pack = rules("clan-moulder" if list_id == "clan-moulder" else "mordheim")
    gang = founding.new_gang(pack, list_id, name, budget=budget)
    for warrior, role, count, *items in lines:
        order = Hire(id=slug(warrior), role=role, name=warrior, count=count)
        gang = operations.apply(gang, pack, order)
        for item in items:
            gang = purchase(gang, item, order.id)
    return founding.finish_founding(gang, pack) if finished else gang


def purchase(gang, item, warrior=""):
    """From the first list that has it, the warrior's own before the rest."""
    pack = rules(gang.pack)
    shops = (*trade.own_shops(gang, pack, gang.find(warrior)), *pack.equipment)
    shop = next(each for each in shops if item in pack.equipment[each].prices)
    return buy(gang, pack, item, warrior, shop)


def moulder(**more):
    """Twelve warriors, for 700 of 1,000. Rating 11 × 5 + 20 + 36 XP = 111."""
    return warband(
        "clan-moulder",
        ("Skrit", "packmaster", 1, "beastwhip", "thingcatcher"),  # 75+25+20 = 120
        ("Vask", "stormvermin", 1, "halberd"),  # 40+10 = 50
        ("Gnaw", "twistkin", 1, "great-claw"),  # 40+50 = 90
        ("Nib", "apprentice", 1, "beastwhip", "thingcatcher"),  # 20+25+20 = 65
        ("Clanrats", "clanrat", 2, "spear"),  # 2 × 30 = 60
        ("Rats", "giant-rat", 3),  # 45
        ("Wolves", "ratwolf", 2),  # 60
        ("Lump", "rat-ogre", 1),  # 210
        **{"name": "The Litter", "budget": 1000} | more,
    )


def reikland(**more):
    """Eight warriors, for 305 of 500. Rating 8 × 5 + 28 XP = 68."""
    return warband(
        "reikland",
        ("Kurt", "mercenary-captain", 1, "sword", "helmet"),  # 60+10+10 = 80
        ("Otto", "champion", 1, "sword"),  # 45
        ("Pim", "youngblood", 1),  # 15
        ("Spears", "warrior", 3, "spear"),  # 3 × 35 = 105
        ("Bows", "marksman", 2, "axe"),  # 2 × 30 = 60
        **{"name": "Free Company"} | more,
    )


STEPS = (
    *("injuries", "experience", "exploration", "wyrdstone", "veterans", "rare-items"),
    *("dramatis-personae", "recruits", "equipment", "rating", "experiment"),
)


def run(name, gang, *others, **more):
    return play(rules(gang.pack), name, gang, *others, **more)


def settle(gang, enemy, *steps, won=False, out=(), grid=None, battle=None, **more):
    """The results and the injuries, and then only these steps."""
    battle = battle or fight(gang, enemy, winner=(gang if won else enemy).id, phase="")
    grid = {model: {"end": "out"} for model in out} | (grid or {})
    skip = [step for step in STEPS[1:] if step not in steps]
    return run("post-battle", gang, battle=battle, here=[enemy], grid=grid, skip=skip, **more)


def table(gang, *others):
    """The first warband's first Recovery phase."""
    return rounds.begin(lineup.new_battle("battle", DATE, (gang, *others)), rules().battle)


def with_model(battle, model, **fields):
    return battle.with_member(battle.member(model).but(**fields))


def having(gang, **counters):
    return gang.but(counters=gang.counters | counters)


def taught(gang, warrior, *skills):
    for skill in skills:
        gang = gang.with_fighter(hiring.learn(gang.fighter(warrior), hiring.skill(rules(), skill)))
    return gang


def with_hired_sword(gang):
    ogre = Fighter(
        id="grug",
        name="Grug",
        role="Ogre Bodyguard",
        subtypes=("Hired Sword", "Ogre"),
        base_cost=80,
        upkeep=30,
        rating=25,
    )
    return gang.with_fighter(ogre)


def card(gang, warrior):
    return " ".join(characteristics.profile(gang, gang.fighter(warrior)).values())


def kit(gang, warrior=""):
    return [item.name for item in (gang.fighter(warrior).items if warrior else gang.stash)]


def broken(gang):
    return [problem.text for problem in legality.problems(gang, rules(gang.pack))]
