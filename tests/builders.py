"""Short ways to make gangs for tests."""

from app.models.base import new_id, slug
from app.models.operations import Buy
from app.rules.gang import founding, hiring, trade


def found(pack, house="goliath", *fighters, name="Slag Kings", budget=1000, finished=True):
    """Each fighter is (name, role, item, item...), and its id is the slug of its name."""
    gang = founding.new_gang(pack, house, name, budget=budget)
    for fighter, role, *items in fighters:
        gang = hiring.hire(gang, hiring.recruit(gang, pack, role, fighter, slug(fighter)))
        for item in items:
            gang = buy(gang, pack, item, slug(fighter))
    return founding.finish_founding(gang, pack) if finished else gang


def buy(gang, pack, item, fighter="", shop=None, **more):
    shop = shop or trade.own_shops(gang, pack, gang.find(fighter))[0]
    return trade.buy(gang, pack, Buy(id=new_id(), item=item, shop=shop, fighter=fighter, **more))


def change(gang, fighter, **fields):
    return gang.with_fighter(gang.fighter(fighter).but(**fields))


def slag_kings(pack, **more):
    """Rating 720, with 280 credits left."""
    return found(
        pack,
        "goliath",
        ("Krag", "forge-tyrant", "boltgun", "power-hammer", "mesh-armour"),  # 140+55+40+40 = 275
        ("Mungo", "forge-boss", "stub-cannon", "maul"),  # 100+35+20 = 155
        ("Bront", "bruiser", "shotgun", "fighting-knife"),  # 45+35+5 = 85
        ("Tusk", "bruiser", "combat-shotgun", "frag-grenades"),  # 45+35+30 = 110
        ("Nail", "bully", "stub-gun", "cleaver"),  # 25+5+25 = 55
        ("Slab", "bully", "stub-gun", "fighting-knife", "stub-gun"),  # 25+5+5+5 = 40
        **more,
    )


def wild_roses(pack, **more):
    """Rating 515, with 485 credits left."""
    return found(
        pack,
        "escher",
        ("Vex", "gang-queen", "needle-rifle", "power-sword"),  # 135+45+40 = 220
        ("Sable", "gang-matriarch", "lasgun", "stiletto-knife"),  # 100+15+25 = 140
        ("Ivy", "gang-sister", "lasgun"),  # 40+15 = 55
        ("Jinx", "gang-sister", "autogun", "fighting-knife"),  # 40+20+5 = 65
        ("Wren", "little-sister", "laspistol", "fighting-knife"),  # 25+5+5 = 35
        name="Wild Roses",
        **more,
    )


def iron_lords(pack, **more):
    """For the 2023 edition. Rating 515, with 485 credits left."""
    return found(
        pack,
        "goliath",
        ("Grom", "forge-tyrant", "boltgun", "furnace-plates"),  # 135+55+5 = 195
        ("Hask", "forge-boss"),  # 100
        ("Dorn", "bruiser", "shotgun", "furnace-plates"),  # 55+30+5 = 90
        ("Brak", "bruiser", "stub-gun"),  # 55+5 = 60
        ("Pug", "bully"),  # 35
        ("Runt", "bully"),  # 35
        name="Iron Lords",
        **more,
    )


def hellcats(pack, **more):
    """For the 2023 edition. Rating 370, with 630 credits left."""
    return found(
        pack,
        "escher",
        ("Nyx", "gang-queen", "lasgun"),  # 125+5 = 130
        ("Mara", "gang-matriarch"),  # 100
        ("Fern", "sister", "lasgun", "mesh-armour"),  # 50+5+15 = 70
        ("Lux", "sister"),  # 50
        ("Pip", "little-sister"),  # 20
        name="Hellcats",
        **more,
    )


def named(gang, name):
    return next(each for each in gang.fighters if each.name == name)


def names(things):
    return [each.name for each in things]
