import pytest

from app.rules.fighter import card_content
from tests.builders import change, names
from tests.warbands import card, kit, run, settle, warband, with_hired_sword


@pytest.fixture
def hurt(company, litter):
    def hurt(*dice, gang=company, by="", **more):
        grid = {"otto": {"end": "out", "by": by}}
        return settle(gang, litter, grid=grid, dice=dice, **more)

    return hurt


WHOLE = "4 4 3 3 3 1 3 1 7"
RECOVERIES = [(4, face) for face in range(1, 7)] + [(5, face) for face in range(1, 6)]


@pytest.mark.parametrize(
    ("dice", "injury", "profile", "misses"),
    [
        ((2, 2), "Leg Wound", "3 4 3 3 3 1 3 1 7", 0),
        ((2, 3, 1), "Arm Wound", WHOLE, 0),
        ((2, 3, 2), "", WHOLE, 1),
        ((2, 4, 3), "Madness: Stupidity", WHOLE, 0),
        ((2, 4, 4), "Madness: Frenzy", WHOLE, 0),
        ((2, 5, 1), "Smashed Leg", WHOLE, 0),
        ((2, 5, 2), "", WHOLE, 1),
        ((2, 6), "Chest Wound", "4 4 3 3 2 1 3 1 7", 0),
        ((3, 1, 1), "Blinded in One Eye", "4 4 2 3 3 1 3 1 7", 0),
        ((3, 2), "Old Battle Wound", WHOLE, 0),
        ((3, 3), "Nervous Condition", "4 4 3 3 3 1 2 1 7", 0),
        ((3, 4), "Hand Injury", "4 3 3 3 3 1 3 1 7", 0),
        ((3, 5, 3), "", WHOLE, 3),
        *((dice, "", WHOLE, 0) for dice in RECOVERIES),
        ((6, 2), "Hardened", WHOLE, 0),
        ((6, 3), "Hardened", WHOLE, 0),
        ((6, 4), "Horrible Scars", WHOLE, 0),
    ],
)
def test_each_injury_leaves_its_mark(hurt, dice, injury, profile, misses):
    gang = hurt(*dice).gang
    otto = gang.fighter("otto")
    assert ("".join(names(otto.injuries)), card(gang, "otto")) == (injury, profile)
    assert (otto.state, otto.misses) == ("recovery" if misses else "active", misses)


@pytest.mark.parametrize("face", [1, 2, 3, 4, 5])
def test_11_to_15_is_death_and_the_kit_is_lost(hurt, face):
    gang = hurt(1, face).gang
    assert (gang.fighter("otto").state, kit(gang)) == ("dead", [])


@pytest.mark.parametrize("first", [(1, 6), (2, 1)])
def test_multiple_injuries_reroll_dead_captured_and_themselves(hurt, first):
    gang = hurt(*first, 2, 1, 1, 6, 1, 2, 1, 2, 2, 6, 4).gang
    assert names(gang.fighter("otto").injuries) == ["Leg Wound", "Horrible Scars"]


def test_losing_the_other_eye_retires_a_hero(hurt):
    once = hurt(3, 1, 3).gang
    assert hurt(3, 1, 1, gang=once).gang.fighter("otto").state == "active"
    assert hurt(3, 1, 4, gang=once).gang.fighter("otto").state == "retired"


def test_the_robbed_lose_all_their_kit(hurt):
    gang = hurt(3, 6).gang
    assert (kit(gang, "otto"), kit(gang)) == ([], [])


@pytest.mark.parametrize(
    ("face", "by", "hated"),
    [
        (3, "vask", "Vask"),
        (3, "rats/2", "the leader of The Litter"),
        (4, "vask", "the leader of The Litter"),
        (5, "vask", "The Litter"),
        (6, "vask", "all Clan Moulder"),
    ],
)
def test_bitter_enmity_names_who_is_hated(hurt, face, by, hated):
    gang = hurt(5, 6, face, by=by).gang
    assert names(card_content.skills(gang, gang.fighter("otto"))) == [f"Hatred ({hated})"]


def test_a_captive_is_ransomed_with_its_kit_or_sold_without(hurt, litter):
    taken = hurt(6, 1, by="vask")
    gang, captors = taken.gang, taken.other(litter)
    assert (gang.fighter("otto").state, names(captors.captives)) == ("captured", ["Otto"])
    picks = {"What becomes": "Ransomed", "The ransom": 40}
    home = run("captive", gang, fighter="otto", here=[captors], picks=picks)
    assert (home.gang.money, home.other(captors).money) == (155, 340)
    assert (home.gang.fighter("otto").state, kit(home.gang, "otto")) == (
        "active",
        ["Dagger", "Sword"],
    )
    sold = run("captive", captors, here=[gang], picks={"What becomes": "Sold"}, dice=[4])
    assert (sold.gang.money, kit(sold.gang), sold.gang.captives) == (320, ["Sword"], ())
    assert sold.other(gang).fighter("otto").state == "sold"


@pytest.mark.parametrize(
    ("list_id", "leader", "fate", "lines", "xp"),
    [
        ("undead", "vampire", "Raised as a Zombie", 2, 20),
        ("cult-of-the-possessed", "magister", "Sacrificed", 1, 21),
    ],
)
def test_some_captors_have_their_own_use_for_a_captive(company, list_id, leader, fate, lines, xp):
    enemy = warband(list_id, ("Boss", leader, 1))
    taken = settle(company, enemy, out=["otto"], dice=[6, 1])
    done = run(
        "captive",
        taken.gang,
        fighter="otto",
        here=[taken.other(enemy)],
        picks={"What becomes": fate},
    )
    captors = done.other(enemy)
    assert (len(captors.roster), captors.fighter("boss").xp) == (lines, xp)
    assert done.gang.fighter("otto").state == "dead"


def test_a_win_in_the_pits_is_50_gold_and_2_xp(hurt):
    gang = hurt(6, 5, picks={"the pits": "Won"}).gang
    assert (gang.money, gang.fighter("otto").xp, len(kit(gang, "otto"))) == (245, 10, 2)


def test_a_loss_in_the_pits_is_a_roll_of_11_to_35_and_no_weapons(hurt):
    gang = hurt(6, 5, 3, 6, 6, 6, 3, 4, picks={"the pits": "Lost"}).gang
    assert (names(gang.fighter("otto").injuries), kit(gang, "otto")) == (["Hand Injury"], [])


def test_surviving_against_the_odds_is_1_xp(hurt):
    assert hurt(6, 6).gang.fighter("otto").xp == 9


def test_each_fallen_henchman_dies_on_1_or_2(company, litter):
    gang = settle(company, litter, out=["spears", "spears/2", "spears/3"], dice=[2, 3, 1]).gang
    assert (gang.fighter("spears").count, gang.fighter("spears").state, kit(gang)) == (
        1,
        "active",
        [],
    )
    gang = settle(company, litter, out=["bows", "bows/2"], dice=[1, 1]).gang
    assert gang.fighter("bows").state == "dead"


def test_a_henchmans_death_can_be_corrected(company, litter):
    gang = settle(company, litter, out=["spears/2"], dice=[1]).gang
    mended = run("correct", gang, picks={"Which result": "Spears: one died"}).gang
    assert (gang.fighter("spears").count, mended.fighter("spears").count) == (2, 3)


@pytest.mark.parametrize(("face", "state"), [(2, "dead"), (3, "active")])
def test_a_hired_sword_rolls_a_henchmans_injury(company, litter, face, state):
    gang = settle(with_hired_sword(company), litter, out=["grug"], dice=[face]).gang
    assert gang.fighter("grug").state == state


def test_each_battle_sat_out_counts_off_one(company, litter):
    gang = settle(change(company, "otto", state="recovery", misses=2), litter).gang
    assert (gang.fighter("otto").state, gang.fighter("otto").misses) == ("recovery", 1)
    assert settle(gang, litter).gang.fighter("otto").state == "active"


@pytest.mark.parametrize(("face", "fights"), [(1, False), (2, True)])
def test_an_old_battle_wound_keeps_a_hero_out_on_a_1(hurt, litter, face, fights):
    begun = run("pre-battle", hurt(3, 2).gang, litter, dice=[3, 4, face])
    assert bool(begun.battle.find("otto")) == fights
    assert (
        settle(begun.gang, litter, battle=begun.battle.but(winner="")).gang.fighter("otto").state
        == "active"
    )


def test_a_mad_hero_starts_each_battle_frenzied(hurt, litter):
    battle = run("pre-battle", hurt(2, 4, 6).gang, litter, dice=[3, 4]).battle
    assert [it.name for it in battle.members if "frenzy" in it.conditions] == ["Otto"]
