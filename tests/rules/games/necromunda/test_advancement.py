import pytest

from app.rules.fighter import experience, profile_changes, totals
from tests.builders import change, found
from tests.playing import play
from tests.rules.helpers import PROFILE, changed_stats, joined, made_up, names, problems, skills

GAIN = "gain?"


def advance(pack, gang, fighter, *dice, **picks):
    prompts = {"gain": GAIN, "skill": "Which skill?", "set": "Skill Set", "kind": "specialism"}
    picks = {prompts[key]: pick for key, pick in picks.items()}
    return play(pack, "advance", gang, fighter=fighter, dice=dice, picks=picks)


def two_dice(total):
    return total // 2, total - total // 2


@pytest.fixture
def due(kings):
    return change(kings, "bront", xp=19)


def test_one_advancement_is_due_for_each_threshold_above_the_starting_xp(kings):
    assert experience.due(kings.game, kings.fighter("nail").but(xp=300)) == [
        *(4, 7, 10, 13, 19, 25, 31, 37, 49, 61, 73),
        *(85, 97, 109, 121, 133, 157, 181, 205, 229),
    ]
    assert [experience.due(kings.game, each) for each in kings.fighters] == [[]] * 6


@pytest.mark.parametrize(
    ("xp", "rank"),
    [
        (12, "Rookie"),
        (13, "Gang Member"),
        (37, "Gang Exemplar"),
        (85, "Gang Hero"),
        (133, "Gang Legend"),
        (229, "Legend of the Underhive"),
    ],
)
def test_a_rank_comes_with_xp(kings, xp, rank):
    assert experience.rank(kings.game, kings.fighter("nail").but(xp=xp)) == rank


CHARACTERISTICS = [
    (2, "leadership", {"Ld": "7"}, 5),
    (2, "intelligence", {"Int": "7"}, 5),
    (3, "cool", {"Cl": "8"}, 5),
    (3, "willpower", {"Wil": "6"}, 5),
    (6, "initiative", {"I": "4"}, 10),
    (6, "movement", {"M": '5"'}, 10),
    (9, "weapon-skill", {"WS": "3+"}, 15),
    (9, "ballistic-skill", {"BS": "3+"}, 15),
    (10, "strength", {"S": "4"}, 20),
    (10, "toughness", {"T": "5"}, 20),
    (11, "wounds", {"W": "2"}, 20),
    (11, "attacks", {"A": "2"}, 20),
    (11, "save", {"Sv": "5+"}, 20),
]
SKILLS = {"random-primary": 2, "chosen-primary": 5, "random-secondary": 5}
SKILLS |= {"chosen-secondary": 7, "any-skill": 12}


@pytest.mark.parametrize("total", range(2, 13))
def test_a_roll_offers_its_row_and_every_lower_one(pack, due, total):
    rows = SKILLS | {key: on for on, key, *_ in CHARACTERISTICS}
    offered = advance(pack, due, "bront", *two_dice(total)).question(GAIN).open
    assert set(offered) == {key for key, on in rows.items() if on <= total}


@pytest.mark.parametrize(("total", "key", "changes", "cost"), CHARACTERISTICS)
def test_an_advancement_adds_to_the_cost_and_spends_nothing(pack, due, total, key, changes, cost):
    gang = advance(pack, due, "bront", *two_dice(total), gain=key).gang
    assert (changed_stats(due, gang, "bront"), totals.rating(gang)) == (changes, 720 + cost)
    assert (gang.money, experience.xp_text(gang.game, gang.fighter("bront"))) == (280, "19 / 25")
    assert experience.due(gang.game, gang.fighter("bront")) == []


@pytest.mark.parametrize(
    ("key", "skill", "offered", "cost"),
    [
        ("chosen-primary", "Iron Jaw", 6, 10),
        ("chosen-secondary", "Marksman", 12, 15),
        ("any-skill", "Dodge", 36, 30),
    ],
)
def test_a_chosen_skill_comes_from_the_fighters_sets(pack, due, key, skill, offered, cost):
    played = advance(pack, due, "bront", 6, 6, gain=key, skill=skill)
    assert len(played.question("Which skill?").open) == offered
    assert (skills(played.gang, "bront"), totals.rating(played.gang)) == ([skill], 720 + cost)


def test_a_random_secondary_skill_is_rolled_on_a_chosen_set(pack, due):
    gang = advance(pack, due, "bront", 2, 3, 4, gain="random-secondary", set="Shooting").gang
    assert (skills(gang, "bront"), totals.rating(gang)) == (["Marksman"], 730)


def test_a_random_skill_that_is_known_is_rolled_again(pack):
    gang = change(found(pack, "goliath", ("Kid", "forge-born")), "kid", xp=7)
    gang = advance(pack, gang, "kid", 1, 1, 4, 6, gain="random-primary").gang
    assert (skills(gang, "kid"), totals.rating(gang)) == (["Iron Jaw", "Unstoppable"], 35 + 5)


def test_a_characteristic_at_its_limit_cannot_be_advanced(pack, due):
    gang = change(due, "bront", profile=PROFILE | {"Sv": 3})
    assert "save" not in advance(pack, gang, "bront", 6, 6).question(GAIN).open


def test_a_fighter_with_nothing_to_gain_does_not_hold_up_the_next(pack, due):
    sage = made_up("Sage", xp=4, profile=PROFILE | {"Ld": 10, "Int": 10}, primary=("lost",))
    gang = joined(due.but(fighters=(sage,)), *due.fighters)
    gang = play(pack, "post-cycle", gang, dice=[1, 1, 1, 2], picks={GAIN: "cool"}).gang
    assert names(gang.fighter("bront").advancements) == ["Cool +1"]


def test_xp_from_training_earns_its_roll_in_the_same_sequence(pack, kings):
    answers = {"actions": {"nail": "train"}, "dice": [2, 2, 1, 2], "picks": {GAIN: "cool"}}
    gang = play(pack, "post-cycle", change(kings, "nail", xp=5), **answers).gang
    assert changed_stats(kings, gang, "nail") == {"Cl": "8"}


@pytest.fixture
def promoted(pack, kings):
    return advance(pack, change(kings, "nail", xp=13, advanced_to=10), "nail", kind="Medic").gang


def test_at_13_xp_a_prospect_becomes_a_specialist_ganger_instead_of_rolling(promoted):
    nail = promoted.fighter("nail")
    assert (nail.subtypes, skills(promoted, "nail")) == (("Ganger", "Specialist"), ["Medicate"])
    assert (totals.cost(nail), experience.due(promoted.game, nail)) == (55 + 15, [])


def test_a_promotion_that_is_removed_falls_due_again_and_takes_its_skill(promoted):
    nail = promoted.fighter("nail")
    nail = profile_changes.remove(promoted.game, nail, nail.advancements[0].id)
    assert (nail.subtypes, nail.skills, nail.specialism) == (("Prospect",), (), "")
    assert (totals.cost(nail), experience.due(promoted.game, nail)) == (55, [13])


def test_at_37_xp_a_ganger_rolls_and_then_becomes_a_champion_which_can_break_the_balance(pack):
    fighters = [("Krag", "forge-tyrant"), ("Mungo", "forge-boss"), ("Bront", "bruiser")]
    gang = change(found(pack, "goliath", *fighters), "bront", xp=37, advanced_to=31)
    gang = advance(pack, gang, "bront", 1, 2, gain="cool").gang
    bront = gang.fighter("bront")
    assert (bront.subtypes, totals.cost(bront)) == (("Champion", "Specialist"), 45 + 5)
    assert skills(gang, "bront") == ["Inspiring"]
    assert "by 2 to 1" in problems(gang, pack)[0]


def test_a_skill_goes_with_the_advancement_that_taught_it(pack, due):
    bront = advance(pack, due, "bront", 6, 6, gain="any-skill", skill="Dodge").gang.fighter("bront")
    bront = profile_changes.remove(due.game, bront, bront.advancements[0].id)
    assert (bront.skills, experience.due(due.game, bront)) == ((), [19])
