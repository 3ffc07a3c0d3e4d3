"""A player's pack for Mordheim that uses options, triggers, powers, a hireling and a cart."""

from app.storage.packs.repository import PackRepository
from tests.builders import found

PACK = """\
id = "lamplighters"
name = "Lamplighters"
extends = "mordheim"

[situations]
in-the-dark = "in the dark"

[game.saves]
save = { name = "Armour save", heading = "Sv" }
glow = { name = "Glow" }

[game.counters]
lamps = { name = "Lamps lit", fighter = true }

[game.types.cart]
name = "Cart"
wounds = "Hull"
characteristics = { Pace = { name = "Pace" }, Hull = { name = "Hull points" } }

[items.lamp-pole]
name = "Lamp pole"
kind = "weapon"
category = "Hand-to-hand weapons"
profiles = [{ values = { Str = "S+1" } }]

[items.oilskin]
name = "Oilskin"
category = "Armour"
sets = { save = 5, glow = 6 }
also = [{ if = "in-the-dark", changes = { save = 1 } }]

[items.burial-bond]
name = "Burial bond"
category = "Miscellaneous"
triggers = [{ when = "killed", do = [{ gain = "gold", amount = 30 }] }]

[equipment.lamp-store]
name = "Lamp store"
prices = { lamp-pole = 10, oilskin = 20, burial-bond = 5 }

[powers]
flare = { name = "Flare", difficulty = 7, text = "Blinds one model" }
snuff = { name = "Snuff", difficulty = 9, text = "Puts out a light" }

[power_sets.wick-lore]
name = "Wick Lore"
powers = ["flare", "snuff"]

[hired_guns.link-boy]
name = "Link Boy"
cost = 25
upkeep = 10
rating = 7
hired_by = "guild"
subtypes = ["Hired Sword"]
profile = { M = 4, WS = 2, BS = 2, S = 3, T = 3, W = 1, I = 4, A = 1, Ld = 6 }
gear = ["lamp-pole"]

[sequences.muster]
name = "Muster"
steps = [{ id = "muster", name = "Muster", do = [{ shop = "hire" }] }]

[lists.night-watch]
name = "Night Watch"
tags = ["guild"]
equipment = ["lamp-store"]

[lists.night-watch.options.ward]
name = "Ward"
least = 1
when = "founding"
choices.docks = { name = "Docks", cost = 20, adjusts = { hire-price = -5, price = -2 } }
choices.hill = { name = "Hill", changes = { Ld = 1 } }

[lists.night-watch.options.charter]
name = "Charter"
choices.sealed = { name = "Sealed", cost = 40, text = "The Count's own" }

[lists.night-watch.roles.warden]
name = "Warden"
cost = 60
subtypes = ["Leader", "Hero"]
profile = { M = 4, WS = 4, BS = 3, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 8 }
power_sets = ["wick-lore"]

[lists.night-watch.roles.trimmer]
name = "Trimmer"
cost = 30
subtypes = ["Hero"]
profile = { M = 4, WS = 3, BS = 3, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 7 }
triggers = [
  { when = "hurt", do = [{ gain = "gold", amount = "D6" }] },
  { when = "promoted", do = [{ gain = "lamps", amount = 3 }] },
]

[lists.night-watch.roles.trimmer.options.upbringing]
name = "Upbringing"
least = 1
when = "hiring"
choices.porter = { name = "Porter", cost = 15, changes = { S = 1 } }
choices.heir.name = "Heir"
choices.heir.triggers = [{ when = "hired", do = [{ gain = "gold", amount = 8 }] }]

[lists.night-watch.roles.beggar]
name = "Beggar"
cost = 10
subtypes = ["Henchman"]
profile = { M = 4, WS = 2, BS = 2, S = 3, T = 3, W = 1, I = 3, A = 1, Ld = 5 }
triggers = [{ when = "hired", do = [{ gain = "gold", amount = "D6" }] }]

[lists.night-watch.roles.oil-cart]
name = "Oil Cart"
cost = 50
type = "Cart"
profile = { Pace = 6, Hull = 3 }
"""


def install(library):
    """Write the pack into a library's folder, and return it as it is loaded."""
    folder = library / "packs"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "lamplighters.toml").write_text(PACK, "utf-8")
    return PackRepository(folder).load("lamplighters")


def night_watch(pack, **more):
    """Return a warband with 375 gold crowns left, that has picked no options."""
    return found(
        pack,
        "night-watch",
        ("Orla", "warden", "lamp-pole", "oilskin"),  # 60+10+20 = 90
        ("Tam", "trimmer", "burial-bond"),  # 30+5 = 35
        name="Wicks",
        budget=500,
        **more,
    )
