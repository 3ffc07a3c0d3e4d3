"""The numbers that gear, skills and injuries put on a 2026 card."""

import pytest

from app.models.item import Item
from app.models.operations import Buy
from app.rules.fighter import card_content, equipment, reminder_list
from tests.builders import buy, change, found
from tests.playing import play
from tests.rules.helpers import changed_stats, hurt, knowing, problems, skills, stats


def captain(pack, *items):
    """A Road Captain: M 5", S 3, T 3, I 3, A 2 and Sv 5+."""
    gang = found(pack, "orlock", ("Hask", "road-captain"), budget=2000)
    for item in items:
        gang = buy(gang, pack, item, "hask", "trading-post" if item != "dirt-bike" else "orlock")
    return gang


def card(gang, fighter="hask"):
    return card_content.content_of(gang, gang.fighter(fighter))


def saves(gang):
    lines = (line for line in card(gang).lines if line.heading == "Saves")
    return [term.name for line in lines for term in line.terms]


def weapons(gang, fighter="hask"):
    return [
        (" ".join(line.values), [trait.name for trait in line.traits])
        for line in card(gang, fighter).weapons
    ]


def why(gang, name, fighter="hask"):
    return next(stat.why for stat in card(gang, fighter).stats if stat.name == name)


@pytest.mark.parametrize(
    ("item", "changed"),
    [
        ("light-carapace-armour", {"Sv": "4+", "I": "2"}),
        ("heavy-carapace-armour", {"Sv": "3+", "I": "1"}),
        ("partial-servo-harness", {"S": "5", "T": "4", "M": '4"', "I": "2"}),
        ("full-servo-harness", {"S": "5", "T": "4"}),
        ("dirt-bike", {"M": '8"'}),
        ("mesh-armour", {}),
        ("stimm-slug-stash", {}),
    ],
)
def test_wargear_changes_the_profile(pack, item, changed):
    assert changed_stats(captain(pack), captain(pack, item), "hask") == changed


@pytest.mark.parametrize(
    ("items", "plain", "others"),
    [
        ([], "5+", []),
        (["mesh-armour"], "5+", ["4+ in close combat"]),
        (["refractor-field"], "5+", ["Invulnerable 5+"]),
        (["respirator"], "5+", ["Invulnerable 5+ against Gas"]),
        (["chainsword", "power-sword"], "5+", ["4+ in close combat"]),
        (["chainsword", "mesh-armour"], "5+", ["3+ in close combat"]),
        (["chainsword", "heavy-carapace-armour"], "3+", []),
    ],
)
def test_a_save_that_holds_only_sometimes_is_beside_the_plain_one(pack, items, plain, others):
    gang = captain(pack, *items)
    assert (card(gang).save, saves(gang)) == (plain, others)


def test_a_shield_parries_and_stops_shots(pack):
    gang = found(pack, "van-saar", ("Hask", "tek", "hystrar-pattern-energy-shield"))
    assert saves(gang) == ["5+ in close combat", "5+ against shooting"]


@pytest.mark.parametrize(
    ("house", "role", "mount", "move", "subtypes", "guns"),
    [
        ("cawdor", "bonepicker", "ridge-walker", '8"', "Mounted, Agile", []),
        ("van-saar", "subtek", "grav-cutter", '7"', "Mounted, Agile, Flying", []),
        ("goliath", "bully", "goliath-mauler", '7"', "Mounted", ['12" 24" 4 -1 2']),
        ("orlock", "greenhorn", "outrider-quad", '7"', "Mounted", ['6" 18" 5 -3 1']),
        (
            *("escher", "little-sister", "escher-cutter", '9"', "Mounted, Flying"),
            ['6" 24" 3 – 1', '6" 24" 6 -2 1'],
        ),
    ],
)
def test_a_mount_brings_its_move_subtypes_and_guns(pack, house, role, mount, move, subtypes, guns):
    gang = found(pack, house, ("Hask", role, mount))
    assert stats(gang, "hask")["M"] == move
    assert card(gang).subtitle.endswith(subtypes)
    assert [values for values, _ in weapons(gang)] == guns
    assert skills(gang, "hask") == ["Nerves of Steel", "Hit & Run"]
    [reminder] = reminder_list.reminders(gang)["Wargear"]
    assert "Dash" in reminder.text


@pytest.mark.parametrize(
    ("items", "line"),
    [
        (["lasgun", "hotshot-las-pack"], ('16" 24" 4 – 1', [])),
        (["lasgun", "focusing-crystal"], ('16" 24" 3 -1 1', ["Unstable"])),
    ],
)
def test_an_accessory_changes_its_weapon(pack, items, line):
    assert weapons(captain(pack, *items)) == [line]


def strength(gang):
    [line] = card(gang).weapons
    return line.values[card(gang).columns.index("Str")]


def test_a_weapon_shows_the_strength_that_is_rolled(pack):
    assert strength(captain(pack, "maul")) == "4"
    assert strength(captain(pack, "maul", "full-servo-harness")) == "6"
    assert strength(hurt(captain(pack, "maul"), pack, "hask", "spinal-injury")) == "3"


@pytest.mark.parametrize(("weapon", "rolled"), [("two-handed-axe", "5"), ("maul", "4")])
def test_heavy_blows_is_for_heavy_weapons(pack, weapon, rolled):
    assert strength(knowing(captain(pack, weapon), pack, "hask", "heavy-blows")) == rolled


@pytest.mark.parametrize(
    ("skill", "trait", "gaining"),
    [
        ("hip-shooting", "Assault", [True, False, False]),
        ("backstab", "Backstab", [False, False, True]),
    ],
)
def test_a_skill_adds_a_trait_to_some_weapons(pack, skill, trait, gaining):
    gang = knowing(captain(pack, "autogun", "heavy-stubber", "axe"), pack, "hask", skill)
    assert [trait in traits for _, traits in weapons(gang)] == gaining


def test_only_the_las_weapons_of_van_saar_pierce_better(pack):
    gang = found(pack, "van-saar", ("Hask", "prime", "lasgun", "plasma-pistol"))
    assert [line.values[3] for line in card(gang).weapons] == ["-1", "-2"]


def test_frenzy_gives_one_attack_however_it_comes(pack):
    assert stats(knowing(captain(pack), pack, "hask", "berserker"), "hask")["A"] == "3"
    gang = found(pack, "cawdor", ("Hask", "word-keeper", "sheen-bird"))
    bird = gang.fighters[-1].id
    assert stats(gang, bird)["A"] == "3"
    assert stats(knowing(gang, pack, bird, "berserker"), bird)["A"] == "3"


def test_a_number_that_holds_only_sometimes_is_among_the_causes(pack, kings):
    assert stats(kings, "krag")["S"] == "3"
    assert "4 when charging" in why(kings, "S", "krag")
    gang = knowing(captain(pack), pack, "hask", "iron-jaw")
    assert "5 against close combat hits with no AP" in why(gang, "T")


def test_horrid_scars_give_the_real_skill(pack):
    gang = hurt(captain(pack), pack, "hask", "horrid-scars")
    reminders = dict(card_content.skills(gang, gang.fighter("hask")))
    assert "Willpower" in reminders["Fearsome"]


@pytest.mark.parametrize(
    ("weapon", "accessory", "fitting"),
    [
        ("long-las", "hotshot-las-pack", True),
        ("boltgun", "hotshot-las-pack", False),
        ("autogun", "focusing-crystal", False),
        ("autogun", "infra-sight", True),
        ("axe", "mono-sight", False),
        ("heavy-flamer", "suspensors", True),
        ("autogun", "suspensors", False),
    ],
)
def test_an_accessory_fits_only_its_own_weapons(pack, weapon, accessory, fitting):
    [held] = captain(pack, weapon).fighter("hask").items
    assert equipment.fits(pack.items[accessory], held) == fitting


def test_suspensors_fit_every_two_slot_weapon(pack):
    for key, gear in pack.items.items():
        if gear.slots == 2:
            held = Item(id=key, source=key, **dict(gear))
            assert equipment.fits(pack.items["suspensors"], held), gear.name


@pytest.mark.parametrize(
    ("items", "problem"),
    [
        (["heavy-bolter", "suspensors", "mono-sight"], "has 2 accessories, and takes 1 at most"),
        (["mesh-armour", "light-carapace-armour"], "Suits of armour: Hask has 2"),
        (["full-servo-harness", "servo-claw"], "Harnesses and servo-claws: Hask has 2"),
    ],
)
def test_gear_that_does_not_go_together(pack, items, problem):
    [found_problem] = problems(captain(pack, *items), pack)
    assert problem in found_problem


@pytest.mark.parametrize("items", [["mesh-armour", "refractor-field"], ["servo-claw"] * 2])
def test_gear_that_does(pack, items):
    assert problems(captain(pack, *items), pack) == []


@pytest.mark.parametrize(("state", "bought"), [("active", 1), ("recovery", 0)])
def test_connected_brings_one_trade_point_with_no_action(pack, state, bought):
    gang = change(knowing(captain(pack), pack, "hask", "connected"), "hask", state=state)
    orders = [Buy(id=name, item="long-las", shop="trading-post") for name in ("first", "second")]
    played = play(pack, "post-cycle", gang, actions={}, shop={"trading-post": orders})
    assert len(played.gang.stash) == bought


def test_a_pet_has_its_leash_on_its_card(pack):
    gang = found(pack, "van-saar", ("Hask", "prime", "cyberachnid"))
    assert skills(gang, gang.fighters[-1].id) == ["Clamber", "Fearsome", 'Leash (3")']


def test_a_template_range_is_not_read_as_toughness(pack):
    [(values, _)] = weapons(captain(pack, "hand-flamer"))
    assert values == "T – 3 – 1"
