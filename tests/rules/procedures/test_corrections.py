import pytest

from app.models.operations import Sell
from app.rules.fighter import totals
from app.rules.gang import departures, legality, operations
from tests.builders import buy
from tests.playing import fight, play
from tests.rules.helpers import item_id, names, out, settle, stats, with_money


def correct(pack, gang, result, picks=None, dice=()):
    """Correct a result of the gang's first battle."""
    picks = {"What is to be": gang.history[0].id, "Which result": result, **(picks or {})}
    return play(pack, "correct", gang, picks=picks, dice=dice)


NONE = {"What should": "No injury at all"}
OTHER = {"What should": "Another result"}


@pytest.fixture
def hobbled(pack, kings, roses):
    """Bront is Hobbled, and the win paid 50 credits."""
    battle = fight(kings, roses, phase="occupation")
    return settle(pack, kings, roses, battle, grid=out("bront"), dice=[5, 3, 2, 3]).gang


def test_a_correction_is_a_new_noted_change_that_keeps_everything_since(pack, hobbled):
    since = buy(hobbled, pack, "maul", "bront")
    gang = correct(pack, since, "Bront: Hobbled", NONE | {"Note": "Misread die"}).gang
    bront = gang.fighter("bront")
    assert (bront.injuries, bront.state, bront.xp) == ((), "active", 14)
    assert (names(bront.items)[-1], gang.money) == ("Maul", 280 + 50 - 20)
    assert gang.history[-1].label == "Correct “Bront: Hobbled” (Slag Kings beat Wild Roses)"
    assert "Note for the history: Misread die" in gang.history[-1].lines


def test_an_injury_can_become_another(pack, hobbled):
    gang = correct(pack, hobbled, "Bront: Hobbled", OTHER, dice=[5, 1]).gang
    assert (stats(gang, "bront")["M"], stats(gang, "bront")["BS"]) == ('4"', "5+")
    assert gang.fighter("bront").state == "recovery"


def test_the_right_injurys_recovery_may_be_over_by_now(pack, hobbled):
    later = play(pack, "post-cycle", hobbled).gang
    picks = OTHER | {"Is Bront In Recovery?": "over"}
    bront = correct(pack, later, "Bront: Hobbled", picks, dice=[5, 1]).gang.fighter("bront")
    assert (names(bront.injuries), bront.state) == (["Eye Injury"], "active")


def test_recovery_from_a_later_battle_is_kept(pack, hobbled, roses):
    later = play(pack, "post-cycle", hobbled).gang
    later = settle(pack, later, roses, grid=out("bront"), dice=[5, 3]).gang
    bront = correct(pack, later, "Bront: Hobbled", NONE).gang.fighter("bront")
    assert (names(bront.injuries), bront.state) == (["Hobbled"], "recovery")


def test_a_result_is_corrected_once(pack, hobbled):
    gang = correct(pack, hobbled, "Credits +50", {"It should": 30}).gang
    again = play(pack, "correct", gang, picks={"What is to be": gang.history[0].id})
    closed = [it.name for it in again.question("Which result").choices if it.closed]
    assert (gang.money, closed) == (280 + 30, ["Credits +50"])


def test_money_that_has_been_spent_cannot_be_taken_back(pack, hobbled):
    played = correct(pack, with_money(hobbled, 10), "Credits +50", {"It should": 20})
    assert played.gang.money == 0
    assert played.warnings == ["20 of that has been spent since, and cannot be taken back."]


def test_xp_is_corrected_by_the_difference(pack, hobbled):
    assert correct(pack, hobbled, "Tusk: +1 XP", {"It should": 3}).gang.fighter("tusk").xp == 16


def test_a_missed_injury_can_be_added(pack, hobbled):
    picks = OTHER | {"Whose?": "Tusk"}
    gang = correct(pack, hobbled, "An injury that was missed", picks, dice=[5, 5]).gang
    assert names(gang.fighter("tusk").injuries) == ["Enfeebled"]


def test_the_xp_of_a_lesson_learnt_goes_with_it(pack, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[1, 1, 3]).gang
    assert correct(pack, gang, "Bront: Lesson Learnt", NONE).gang.fighter("bront").xp == 14


@pytest.mark.parametrize("held", [True, False])
def test_a_revived_leader_leads_again_with_all_its_gear(pack, kings, roses, held):
    gang = settle(
        pack, kings, roses, grid=out("krag"), facts={"held-field": held}, dice=[6, 6]
    ).gang
    gang = correct(pack, gang, "Krag: Memorable Death", NONE).gang
    assert names(legality.leaders(gang, pack)) == ["Krag"]
    assert (gang.fighter("mungo").role, totals.rating(gang), gang.stash) == ("Forge Boss", 720, ())


def test_a_revival_says_what_is_gone(pack, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[6, 6]).gang
    gang = operations.apply(gang, pack, Sell(item=item_id(gang, "", "Shotgun")))
    played = correct(pack, gang, "Bront: Memorable Death", NONE)
    assert played.warnings == ["Shotgun is gone: it has been sold or discarded."]
    assert names(played.gang.fighter("bront").items) == ["Fighting knife"]


def test_correcting_a_critical_injury_undoes_the_death_that_came_of_it(pack, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[6, 3]).gang
    gang = correct(pack, play(pack, "post-cycle", gang).gang, "Bront: Critical Injury", NONE).gang
    assert (gang.fighter("bront").state, totals.rating(gang)) == ("active", 720)


def test_correcting_an_old_injury_does_not_undo_a_death_from_a_later_one(pack, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[6, 3]).gang
    gang, _ = departures.set_state(gang, "bront", "active")
    gang = settle(pack, gang, roses, grid=out("bront"), dice=[6, 4]).gang
    gang = correct(pack, play(pack, "post-cycle", gang).gang, "Bront: Critical Injury", NONE).gang
    assert gang.fighter("bront").state == "dead"
