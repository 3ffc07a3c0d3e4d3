import pytest

from app.rules.battle import tracker
from app.rules.fighter import totals
from tests.builders import change
from tests.playing import fight, play
from tests.rules.helpers import (
    changed_stats,
    hurt,
    names,
    out,
    settle,
    skills,
    with_money,
    with_rig,
)


def each_roll(rows):
    """A case for each D66 result from a row's first to its last."""
    rolls = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
    return [(roll, *rest) for first, last, *rest in rows for roll in rolls if first <= roll <= last]


ENMITIES = [
    (12, 12, "Eternal Enmity", "active", {}, ["Hatred (Escher)"]),
    (13, 13, "Bitter Enmity", "active", {}, ["Hatred (Wild Roses)"]),
    (14, 14, "Personal Enmity", "active", {}, ["Hatred (Vex)"]),
]
INJURIES = [
    *ENMITIES,
    (15, 15, "Horrid Scars", "active", {}, ["Fearsome"]),
    (16, 16, "Impressive Scars", "active", {"Ld": "7"}, []),
    (21, 26, "Out Cold", "active", {}, []),
    (31, 46, "Grievous Wound", "recovery", {}, []),
    (51, 51, "Eye Injury", "recovery", {"BS": "5+"}, []),
    (52, 52, "Hand Injury", "recovery", {"WS": "5+"}, []),
    (53, 53, "Hobbled", "recovery", {"M": '3"'}, []),
    (54, 54, "Spinal Injury", "recovery", {"S": "2"}, []),
    (55, 55, "Enfeebled", "recovery", {"T": "3"}, []),
    (56, 56, "Head Injury", "recovery", {"Ld": "5"}, []),
    (63, 65, "Critical Injury", "critical", {}, []),
    (66, 66, "Memorable Death", "dead", {}, []),
]
DAMAGE = [
    *ENMITIES,
    (15, 16, "Percussive Repair", "active", {}, []),
    (21, 26, "Superficial", "active", {}, []),
    (31, 46, "Major", "recovery", {}, []),
    (51, 52, "Busted Sights", "recovery", {"BS": "5+"}, []),
    (53, 53, "Drive System Fault", "recovery", {"M": '4"'}, []),
    (54, 54, "Buckled Frame", "recovery", {"T": "2"}, []),
    (55, 56, "Engine Fracture", "recovery", {"W": "1"}, []),
    (63, 65, "Critical Damage", "critical", {}, []),
    (66, 66, "Catastrophic Explosion", "dead", {}, []),
]


@pytest.mark.parametrize(
    ("who", "roll", "name", "state", "changes", "rules"),
    [("bront", *row) for row in each_roll(INJURIES)] + [("rig", *row) for row in each_roll(DAMAGE)],
)
def test_fighters_take_lasting_injuries_and_vehicles_lasting_damage(
    pack, kings, roses, who, roll, name, state, changes, rules
):
    gang = with_rig(kings)
    played = settle(pack, gang, roses, grid=out(who, by="vex"), dice=divmod(roll, 10))
    after = played.gang
    assert f"): {name}" in played.log
    assert after.fighter(who).state == state
    assert (changed_stats(gang, after, who), skills(after, who)) == (changes, rules)
    assert names(after.fighter(who).injuries) == ([name] if changes or rules else [])


@pytest.mark.parametrize(("who", "start"), [("bront", 13), ("rig", 0)])
def test_a_lesson_learnt_gives_d3_xp(pack, kings, roses, who, start):
    gang = settle(pack, with_rig(kings), roses, grid=out(who), dice=[1, 1, 3]).gang
    assert (gang.fighter(who).xp, gang.fighter(who).state) == (start + 3 + 1, "active")


def test_personal_enmity_with_no_model_to_blame_is_bitter_enmity(pack, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[1, 4]).gang
    assert skills(gang, "bront") == ["Hatred (Wild Roses)"]


def test_personal_enmity_asks_for_the_name_of_a_guests_model(pack, kings):
    answers = {"grid": out("bront", by="guest"), "dice": [1, 4], "picks": {"Which model": "Mo"}}
    gang = play(pack, "post-battle", kings, battle=fight(kings), **answers).gang
    assert skills(gang, "bront") == ["Hatred (Mo)"]


def test_percussive_repair_removes_one_lasting_damage(pack, kings, roses):
    gang = hurt(with_rig(kings), pack, "rig", "busted-sights", "buckled-frame")
    picks = {"shake off": "Buckled Frame"}
    gang = settle(pack, gang, roses, grid=out("rig"), dice=[1, 5], picks=picks).gang
    assert names(gang.fighter("rig").injuries) == ["Busted Sights"]


def test_repeated_injuries_stack(pack, kings, roses):
    once = hurt(kings, pack, "bront", "hobbled")
    twice = settle(pack, once, roses, grid=out("bront"), dice=[5, 3]).gang
    assert changed_stats(kings, twice, "bront") == {"M": '2"'}


@pytest.mark.parametrize("state", ["critical", "captured"])
def test_a_second_injury_does_not_cure_the_first(pack, kings, state):
    gang = change(kings, "bront", state=state)
    bront = play(pack, "lasting-injury", gang, fighter="bront", dice=[5, 3]).gang.fighter("bront")
    assert (bront.state, names(bront.injuries)) == (state, ["Hobbled"])


def test_a_memorable_death_gives_the_attacker_1_xp(pack, kings, roses):
    played = settle(pack, kings, roses, grid=out("bront", by="ivy"), dice=[6, 6])
    assert played.other(roses).fighter("ivy").xp == 13 + 1


@pytest.mark.parametrize("face", range(1, 7))
def test_the_seriously_injured_succumb_on_1_or_2(pack, kings, roses, face):
    dice = [face, 3, 1] if face <= 2 else [face]
    gang = settle(pack, kings, roses, grid={"bront": {"end": "seriously-injured"}}, dice=dice).gang
    assert gang.fighter("bront").state == ("recovery" if face <= 2 else "active")


def test_an_injury_rolled_during_the_battle_is_applied_once(pack, kings, roses):
    battle = tracker.put_out(fight(kings, roses), pack.battle, "bront", "vex")
    battle = tracker.roll_injury(battle, "bront", (5, 3), "Hobbled")
    assert names(settle(pack, kings, roses, battle).gang.fighter("bront").injuries) == ["Hobbled"]


@pytest.mark.parametrize("who", ["bront", "rig"])
@pytest.mark.parametrize("captured", [1, 2])
@pytest.mark.parametrize(("face", "state"), [(1, "dead"), (5, "recovery"), (6, "recovery")])
def test_a_captive_is_executed_on_1_and_escapes_on_5(
    pack, kings, roses, who, captured, face, state
):
    gang = settle(pack, with_rig(kings), roses, grid=out(who), dice=[6, captured, face]).gang
    assert gang.fighter(who).state == state


@pytest.mark.parametrize("face", [2, 3, 4])
@pytest.mark.parametrize(
    ("way", "state", "paid"),
    [("pay", "recovery", 40), ("refuse", "dead", 0), ("wait", "captured", 0)],
)
def test_on_2_to_4_a_ransom_goes_to_the_captor_or_the_captive_dies(
    pack, kings, roses, face, way, state, paid
):
    played = settle(pack, kings, roses, grid=out("bront"), dice=[6, 1, face, 4], picks={"Pay": way})
    assert played.gang.fighter("bront").state == state
    assert (played.gang.money, played.other(roses).money) == (280 - paid, 485 + paid)


def test_a_ransom_cannot_be_paid_with_money_that_the_gang_lacks(pack, kings, roses):
    played = settle(pack, with_money(kings, 39), roses, grid=out("bront"), dice=[6, 1, 2, 4])
    assert played.question("Pay the ransom").open == ["refuse", "wait"]


def test_the_kit_of_the_dead_reaches_the_stash_if_a_model_was_left_on_the_table(pack, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[6, 6]).gang
    assert names(gang.stash) == ["Shotgun", "Fighting knife"]
    assert (totals.rating(gang), totals.wealth(gang)) == (720 - 85, 1000 - 45)


def test_the_kit_of_the_dead_is_lost_if_no_model_was_left_on_the_table(pack, kings, roses):
    grid = {each.id: {"end": "fled"} for each in kings.fighters} | out("bront")
    played = settle(pack, kings, roses, grid=grid, dice=[6, 6])
    assert (played.gang.stash, totals.wealth(played.gang)) == ((), 1000 - 85)
    assert "Bront’s kit is lost: Shotgun and Fighting knife." in played.log


def test_a_wrecked_vehicles_kit_is_lost_even_so(pack, kings, roses):
    assert settle(pack, with_rig(kings), roses, grid=out("rig"), dice=[6, 6]).gang.stash == ()
