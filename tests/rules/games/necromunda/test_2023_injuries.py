"""Lasting Injuries, escape, the Doc, and how long a fighter is laid up."""

import pytest

from tests.builders import change, names
from tests.playing import fight, play
from tests.rules.helpers import changed_stats, hurt, out, settle, skills, with_money

DOWN = "seriously-injured"


@pytest.fixture
def roll(n23, irons):
    def injure(*dice, gang=irons):
        return play(n23, "lasting-injury", gang, fighter="dorn", dice=dice).gang

    return injure


@pytest.fixture
def after(n23, irons, cats):
    def post_battle(*dice, gang=irons, battle=None, grid=None, **answers):
        return settle(n23, gang, cats, battle, grid=grid or out("dorn"), dice=dice, **answers)

    return post_battle


@pytest.mark.parametrize(
    ("rolls", "state", "marks", "stats"),
    [
        ([12], "active", ["Impressive Scars"], {"Cl": "4+"}),
        ([13], "active", ["Horrid Scars"], {}),
        ([14], "active", ["Bitter Enmity"], {}),
        ([15, 16, 21, 26], "active", [], {}),
        ([31, 36], "convalescence", [], {}),
        ([41], "active", ["Old Battle Wound"], {}),
        ([42], "active", ["Partially Deafened"], {}),
        ([43], "convalescence", ["Humiliated"], {"Ld": "9+", "Cl": "6+"}),
        ([44], "recovery", ["Eye Injury"], {"BS": "5+"}),
        ([45], "recovery", ["Hand Injury"], {"WS": "5+"}),
        ([46], "recovery", ["Hobbled"], {"M": '3"'}),
        ([51], "recovery", ["Spinal Injury"], {"S": "3"}),
        ([52], "recovery", ["Enfeebled"], {"T": "3"}),
        ([53], "recovery", ["Head Injury"], {"Int": "9+", "Wil": "10+"}),
        ([61, 65], "critical", [], {}),
        ([66], "dead", [], {}),
    ],
)
def test_the_lasting_injury_table(irons, roll, rolls, state, marks, stats):
    for d66 in rolls:
        gang = roll(*divmod(d66, 10))
        assert (gang.fighter("dorn").state, names(gang.fighter("dorn").marks)) == (state, marks)
        assert changed_stats(irons, gang, "dorn") == stats


def test_a_lesson_learned_gives_d3_xp_and_convalescence(roll):
    dorn = roll(1, 1, 3).fighter("dorn")
    assert (dorn.xp, dorn.state) == (3, "convalescence")


@pytest.mark.parametrize("die", [2, 3, 4])
def test_scars_and_enmity_come_only_once(roll, die):
    assert len(roll(1, die, gang=roll(1, die)).fighter("dorn").marks) == 1


def test_being_deafened_tells_from_the_second_time_and_never_past_the_worst(irons, roll):
    gang, seen = irons, []
    for _ in range(4):
        gang = roll(4, 2, gang=gang)
        seen.append(changed_stats(irons, gang, "dorn").get("Ld"))
    assert seen == [None, "9+", "10+", "10+"]


def test_multiple_injuries_rolls_d3_more_without_the_worst_or_the_mildest(roll):
    dorn = roll(5, 4, 2, *[2, 1], *[5, 4], *[5, 5], *[6, 1], *[6, 6], *[4, 4], *[4, 3]).fighter(
        "dorn"
    )
    assert (names(dorn.marks), dorn.state) == (["Eye Injury", "Humiliated"], "recovery")


def test_a_bitter_enmity_names_the_gang(after):
    assert "Berserker (Hellcats)" in skills(after(1, 4).gang, "dorn")


def test_a_memorable_death_earns_the_attacker_1_xp(after, cats):
    assert after(6, 6, grid=out("dorn", by="lux")).other(cats).fighter("lux").xp == 1


def test_each_out_of_action_result_is_one_roll(after):
    gang = after(4, 4, 4, 5, grid={"dorn": {"end": "out", "injuries": 2}}).gang
    assert names(gang.fighter("dorn").marks) == ["Eye Injury", "Hand Injury"]


@pytest.mark.parametrize(("dice", "state"), [([3], "active"), ([2, 4, 4], "recovery")])
def test_the_seriously_injured_succumb_on_a_1_or_2(after, dice, state):
    assert after(*dice, grid={"dorn": {"end": DOWN}}).gang.fighter("dorn").state == state


@pytest.mark.parametrize(
    ("result", "webbed", "needs"),
    [
        ("won", False, 4),
        ("drew", False, 5),
        ("lost", False, 6),
        ("won", True, 6),
        ("lost", True, 6),
    ],
)
def test_escape_is_harder_after_a_defeat_or_a_web_but_a_6_always_does(
    after, irons, cats, result, webbed, needs
):
    battle = fight(irons, cats, winner={"won": irons.id, "drew": "", "lost": cats.id}[result])
    battle = battle.with_member(battle.member("dorn").but(conditions=("webbed",) * webbed))
    captured = [5] if webbed else [5, 6]
    free, held = (after(*captured, die, battle=battle) for die in (needs, needs - 1))
    assert (free.gang.fighter("dorn").state, free.other(cats).captives) == ("active", ())
    assert held.gang.fighter("dorn").state == "captured"
    assert [(it.name, it.value) for it in held.other(cats).captives] == [("Dorn", 90)]


@pytest.mark.parametrize(("dice", "state"), [([3, 1], "active"), ([4, 4], "recovery")])
def test_both_cost_this_action_but_only_recovery_the_next_battle(after, dice, state):
    played = after(*dice, grid=out("hask"))
    assert "hask" not in played.question("Post-battle Actions").allowed
    assert played.gang.fighter("hask").state == state


def test_recovery_ends_with_the_wrap_up_of_the_battle_that_was_missed(n23, irons, cats):
    played = settle(n23, change(irons, "hask", state="recovery"), cats)
    hask = played.gang.fighter("hask")
    assert (hask.state, hask.xp) == ("active", 0)
    assert "trade" in played.question("Post-battle Actions").allowed["hask"]


@pytest.mark.parametrize(("die", "acts"), [(1, False), (2, True)])
def test_an_old_battle_wound_flares_up_on_a_1(n23, irons, cats, die, acts):
    played = settle(n23, hurt(irons, n23, "hask", "old-battle-wound"), cats, dice=[die])
    assert ("hask" in played.question("Post-battle Actions").allowed) == acts


@pytest.mark.parametrize(
    ("dice", "state", "marks"),
    [
        ([1], "dead", []),
        ([2, 5, 5, 6, 1, 6, 6, 4, 3], "recovery", ["Humiliated"]),
        ([5, 2, 1], "recovery", []),
        ([6], "recovery", []),
    ],
)
def test_a_medical_escort_costs_2d6_x_10(after, dice, state, marks):
    gang = after(
        6, 1, 3, 4, *dice, actions={"hask": "medical-escort"}, picks={"Pay for": "pay"}
    ).gang
    dorn = gang.fighter("dorn")
    assert (gang.money, dorn.state, names(dorn.marks)) == (485 - 70, state, marks)


def test_a_patient_whose_fee_cannot_be_paid_dies(after, irons):
    gang = after(6, 1, 3, 4, gang=with_money(irons, 60), actions={"hask": "medical-escort"}).gang
    assert (gang.money, gang.fighter("dorn").state) == (60, "dead")


@pytest.mark.parametrize("dice", [[6, 6], [6, 1]])
@pytest.mark.parametrize(("held", "stash"), [(True, ["Shotgun"]), (False, [])])
def test_the_deads_kit_but_for_armour_is_saved_by_holding_the_field(after, dice, held, stash):
    gang = after(*dice, facts={"held-field": held}).gang
    assert (gang.fighter("dorn").state, names(gang.stash)) == ("dead", stash)


def test_the_kit_of_one_who_dies_at_the_docs_is_always_saved(after):
    answers = {"actions": {"hask": "medical-escort"}, "picks": {"Pay for": "pay"}}
    assert names(after(6, 1, 1, 1, 1, facts={"held-field": False}, **answers).gang.stash) == [
        "Shotgun"
    ]


def test_the_lowest_leadership_target_succeeds(after, irons):
    gang = change(irons, "dorn", subtypes=("Champion",))
    gang = after(6, 6, gang=gang, grid=out("grom")).gang
    assert (gang.fighter("hask").role, gang.fighter("dorn").role) == ("Forge Tyrant", "Bruiser")
