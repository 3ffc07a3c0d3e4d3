"""XP from the tracker and from the grid, and what a side is told."""

import pytest

from app.rules.battle import rounds, summaries, tracker
from app.rules.engine.pages import CopyableText
from tests.builders import change
from tests.playing import fight, play
from tests.rules.helpers import joined, made_up, names, out, settle

DOWN = "seriously-injured"


@pytest.fixture
def battle(kings, roses):
    return fight(kings, roses)


@pytest.fixture
def earned(pack, kings, roses):
    def xp(battle, fighter="bront", **answers):
        gang = settle(pack, kings, roses, battle, **answers).gang
        return gang.fighter(fighter).xp - kings.fighter(fighter).xp

    return xp


def test_six_fighters_earn_1_xp_each_in_one_change_with_nothing_to_answer(pack, kings, roses):
    gang = settle(pack, kings, roses).gang
    assert [each.xp for each in gang.fighters] == [62, 38, 14, 14, 2, 2]
    assert [entry.label for entry in gang.history] == ["Slag Kings beat Wild Roses"]


def test_a_gang_in_no_campaign_still_gains_xp_injuries_and_advancements(pack, kings, roses):
    gang = change(kings.but(mode="skirmish", territories=()), "nail", xp=3)
    gang = settle(pack, gang, roses, grid=out("nail"), dice=[5, 3], picks={"Roll for": "yes"}).gang
    nail = play(pack, "post-cycle", gang, dice=[2, 2], picks={"gain?": "cool"}).gang.fighter("nail")
    assert (nail.xp, names(nail.marks)) == (4, ["Hobbled", "Cool +1"])


def test_a_skirmish_leaves_no_lasting_injury_unless_the_player_asks(pack, kings, roses):
    nail = settle(pack, kings.but(mode="skirmish"), roses, grid=out("nail")).gang.fighter("nail")
    assert (nail.state, nail.marks) == ("active", ())


def test_a_reinforcement_that_never_arrives_earns_nothing(battle, earned):
    waiting = battle.with_member(battle.member("bront").but(place="reserve"))
    assert (earned(waiting), earned(rounds.arrive(waiting, "bront"))) == (0, 1)


def test_seriously_injuring_an_enemy_earns_1_even_if_it_gets_up(pack, battle, earned):
    battle = tracker.set_status(battle, pack.battle, "ivy", DOWN, "bront")
    assert earned(battle) == earned(tracker.set_status(battle, pack.battle, "ivy", "")) == 1 + 1


@pytest.mark.parametrize(
    ("kind", "xp"),
    [
        ({"subtypes": ("Ganger",)}, 2),
        ({"subtypes": ("Leader",)}, 3),
        ({"subtypes": ("Champion", "Brute")}, 3),
        ({"subtypes": ("Brute",)}, 3),
        ({"type": "Vehicle"}, 3),
    ],
)
def test_a_takedown_earns_2_and_1_more_for_a_big_one(pack, kings, roses, earned, kind, xp):
    battle = fight(kings, joined(roses, made_up("Victim").but(**kind)))
    assert earned(tracker.put_out(battle, pack.battle, "victim", "bront")) == 1 + xp


def test_finishing_off_an_enemy_earns_2_instead_of_the_1_for_downing_it(pack, battle, earned):
    battle = tracker.set_status(battle, pack.battle, "ivy", DOWN, "bront")
    assert earned(tracker.put_out(battle, pack.battle, "ivy", "bront")) == 1 + 2
    shared = tracker.put_out(battle, pack.battle, "ivy", "tusk")
    assert (earned(shared), earned(shared, "tusk")) == (1 + 1, 1 + 2)


@pytest.mark.parametrize("status", ["", "suppressed"])
def test_an_enemy_that_got_up_again_earns_both(pack, battle, earned, status):
    battle = tracker.set_status(battle, pack.battle, "ivy", DOWN, "bront")
    battle = tracker.set_status(battle, pack.battle, "ivy", status)
    assert earned(tracker.put_out(battle, pack.battle, "ivy", "bront")) == 1 + 1 + 2


def test_correcting_the_attacker_moves_the_xp(pack, battle, earned):
    for attacker in ("bront", "tusk"):
        battle = tracker.set_status(battle, pack.battle, "ivy", DOWN, attacker)
        battle = tracker.put_out(battle, pack.battle, "jinx", attacker)
    assert (earned(battle), earned(battle, "tusk")) == (1, 1 + 1 + 2)


def test_taking_out_a_friend_earns_nothing(pack, battle, earned):
    assert earned(tracker.put_out(battle, pack.battle, "nail", "bront"), dice=[2, 1]) == 1


def test_each_assist_earns_1_but_an_objective_only_once_a_battle(pack, battle, earned):
    for deed in ("assist", "objective") * 2:
        battle = tracker.count_deed(battle, pack.battle, "bront", (deed,))
    assert earned(battle) == 1 + 2 + 1
    assert earned(battle, grid={"bront": {"deeds": {"objective": 3}}}) == 1 + 2 + 1


def test_the_grid_overrules_the_tracker(pack, battle, earned):
    battle = tracker.put_out(battle, pack.battle, "ivy", "bront")
    battle = tracker.put_out(battle, pack.battle, "bront", "vex")
    cells = {"end": "", "deeds": {"takedown": 0, "downed": 2}, "other_xp": 4}
    assert earned(battle, grid={"bront": cells}) == 1 + 2 + 4
    assert earned(battle, grid={"bront": {"took_part": False}}) == 0


def test_the_first_gangs_grid_credits_the_second_gangs_attackers(pack, kings, roses):
    grid = out("krag", by="ivy") | {"nail": {"end": DOWN, "by": "ivy"}}
    first = settle(pack, kings, roses, grid=grid, dice=[6, 2, 1])
    assert [side.settled for side in first.battle.sides] == [True, False]

    second = settle(pack, roses, first.gang, first.battle)
    assert second.gang.fighter("ivy").xp == 13 + 1 + 3 + 1
    assert [side.settled for side in second.battle.sides] == [True, True]


def test_the_result_that_one_side_has_settled_up_with_cannot_be_contradicted(pack, kings, roses):
    battle = settle(pack, kings, roses).battle
    result = settle(pack, roses, kings, battle).question("Result")
    assert result.open == [kings.id]
    assert result.choices[0].closed == "Slag Kings have settled up with another result."


def test_a_guest_gets_a_summary_too(pack, kings):
    answers = {"grid": out("bront", by="guest"), "dice": [6, 1, 2, 4], "picks": {"Pay": "pay"}}
    page = play(pack, "post-battle", kings, battle=fight(kings), **answers).progress.pages[-1]
    own, guests = (it.text.splitlines() for it in page.entries if isinstance(it, CopyableText))
    assert {
        "Bront: Out of Action",
        "Credits: 280 → 240",
        "Bront: Captured, Held for ransom, ransom of 40 credits paid, +1 XP, In Recovery",
    } < set(own)
    assert guests == [
        "Slag Kings beat Guest (2026-03-14)",
        "",
        "Guest",
        "One model took out Bront",
        "Ransom for Bront: 40 credits from Slag Kings",
    ]


def test_a_guest_hears_of_a_casualty_whose_attacker_was_not_named(pack, kings):
    played = play(pack, "post-battle", kings, battle=fight(kings), grid=out("bront"), dice=[2, 1])
    assert played.progress.pages[-1].entries[-1].text.endswith("Bront of Slag Kings: Out of Action")


def test_a_summary_says_so_when_nobody_fell(pack, battle):
    told = summaries.summary(battle, battle.sides[0], pack.battle)
    assert told.splitlines()[-2:] == ["Slag Kings", "No casualties recorded."]
