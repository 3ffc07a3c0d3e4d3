from random import Random

import pytest

from app.models.operations import Buy, GainCounter, GiveXp, Hire, Move, Retire, Sell
from app.rules.fighter import totals
from app.rules.gang import departures, hiring
from tests.builders import change
from tests.playing import defaults, fight, play
from tests.rules.helpers import item_id, names, out, settle, with_money

MAUL = Buy(id="maul", item="maul", shop="goliath", fighter="bront")


@pytest.fixture
def battle(kings, roses):
    return fight(kings, roses, phase="occupation")


@pytest.fixture
def evening(pack, kings, roses, battle):
    """Bront is Hobbled, Tusk Enfeebled, and the win pays 50."""
    return settle(pack, kings, roses, battle, grid=out("bront", "tusk"), dice=[5, 3, 5, 5, 2, 3])


def answers_with(played, prompt, answer):
    return {**played.answers, played.question(prompt).key: answer}


def injuries(gang):
    return {each.id: names(each.injuries) for each in gang.fighters if each.injuries}


def test_a_run_waits_at_its_first_open_question_and_goes_on_from_there(pack, kings, roses, battle):
    paused = settle(pack, kings, roses, battle, grid=out("bront", "tusk"), dice=[5, 3])
    assert paused.progress.waiting.question.prompt == "Lasting Injury for Tusk"
    gang = settle(pack, kings, roses, battle, answers=paused.answers, dice=[5, 5, 2, 3]).gang
    assert (injuries(gang), gang.money) == ({"bront": ["Hobbled"], "tusk": ["Enfeebled"]}, 330)


def test_changing_one_answer_keeps_the_later_rolls(pack, kings, roses, battle, evening):
    answers = answers_with(evening, "for Bront", [6, 1])
    gang = settle(pack, kings, roses, battle, answers=answers, dice=[5]).gang
    assert (injuries(gang), gang.money) == ({"tusk": ["Enfeebled"]}, 330)


def test_a_roll_never_lands_on_another_fighter(pack, kings, roses, battle, evening):
    grid = evening.question("Who took part")
    answer = grid.with_cell(evening.answers[grid.key], "bront", end="")
    answers = answers_with(evening, "Who took part", grid.with_cell(answer, "krag", end="out"))
    played = settle(pack, kings, roses, battle, answers=answers, dice=[5, 1])
    assert injuries(played.gang) == {"krag": ["Eye Injury"], "tusk": ["Enfeebled"]}


@pytest.mark.parametrize("answer", [[7, 1], [5], "53", [True, True], {"a": 1}])
def test_an_answer_that_does_not_fit_is_asked_again(pack, kings, roses, battle, evening, answer):
    answers = answers_with(evening, "for Bront", answer)
    waiting = settle(pack, kings, roses, battle, answers=answers).progress.waiting
    assert (waiting.question.prompt, waiting.unfit) == ("Lasting Injury for Bront", answer)


def test_a_paused_run_takes_in_edits_made_during_the_pause(pack, kings, roses, battle, evening):
    gang = hiring.delete_fighter(with_money(kings, 100), kings.fighter("bront"))
    gang = hiring.hire(gang, hiring.recruit(gang, pack, "bully", "Dagg", "dagg"))
    gang = settle(pack, gang, roses, battle, answers=evening.answers).gang
    assert (injuries(gang), gang.money) == ({"tusk": ["Enfeebled"]}, 100 - 25 + 50)
    assert gang.fighter("dagg").xp == 1


def test_an_action_of_one_who_has_since_been_hurt_is_dropped_and_flagged(pack, kings):
    answers = play(pack, "post-cycle", kings, actions={"bront": "train", "tusk": "train"}).answers
    played = play(pack, "post-cycle", change(kings, "bront", state="recovery"), answers=answers)
    assert played.warnings == ["Some actions are no longer possible, and have been dropped."]
    assert [played.gang.fighter(each).xp for each in ("bront", "tusk")] == [13, 15]


def test_a_purchase_that_can_no_longer_be_paid_for_is_flagged_and_the_rest_stand(pack, kings):
    melta = Buy(id="melta", item="meltagun", shop="goliath")
    played = play(pack, "post-cycle", with_money(kings, 0), shop={"trading-post": [melta, MAUL]})
    assert "No longer possible: Meltagun costs 140 credits, and Slag Kings has 25." in played.log
    assert (played.gang.money, played.gang.stash) == (5, ())


def test_nothing_is_bought_for_or_taken_from_one_who_has_since_died(pack, kings):
    shotgun, boltgun = item_id(kings, "bront", "Shotgun"), item_id(kings, "krag", "Boltgun")
    trades = [
        MAUL,
        Sell(item=shotgun),
        Move(item=boltgun, fighter="bront"),
        Retire(fighter="bront"),
    ]
    gang = departures.leave(kings, "bront", "dead", gear_saved=False)
    played = play(pack, "post-cycle", gang, shop={"trading-post": trades})
    assert played.log.count("No longer possible") == 4
    assert (played.gang.fighters, played.gang.money) == (gang.fighters, 280 + 25)


def test_an_operation_that_has_been_done_already_is_not_done_again(pack, kings):
    shop = {"trading-post": [MAUL, Hire(id="dagg", role="bully", name="Dagg")]}
    once = play(pack, "post-cycle", kings, shop=shop).gang
    assert play(pack, "post-cycle", once, shop=shop).gang.fighters == once.fighters


def test_a_skipped_step_changes_nothing_and_is_logged(pack, kings, roses, battle, evening):
    played = settle(pack, kings, roses, battle, answers=evening.answers, skip=["rewards"])
    assert (played.gang.money, played.gang.fighter("krag").xp) == (280, 61)
    assert len(injuries(played.gang)) == 2
    assert "Receive Rewards: skipped" in played.gang.history[-1].lines


def test_any_step_before_a_battle_can_be_skipped(pack, kings, roses):
    steps = {step.id for step in pack.sequences["pre-battle"].steps}
    for step in steps:
        for skip in ({step}, steps - {step}, steps):
            played = play(pack, "pre-battle", kings, roses, skip=skip, asker=defaults(Random(1)))
            assert played.battle.name == "Slag Kings v Wild Roses"


def test_hand_edits_are_part_of_the_one_change(pack, kings, roses, battle, evening):
    adjust = {
        "rewards": [GainCounter(counter="credits", amount=-15), GiveXp(fighter="krag", amount=4)]
    }
    gang = settle(pack, kings, roses, battle, answers=evening.answers, adjust=adjust).gang
    assert (gang.money, gang.fighter("krag").xp) == (330 - 15, 61 + 1 + 4)
    assert [entry.counters["credits"] for entry in gang.history] == [35]


def test_hand_edits_apply_on_a_skipped_step_too(pack, kings):
    adjust = {"income": [GainCounter(counter="credits", amount=100)]}
    assert play(pack, "post-cycle", kings, skip=["income"], adjust=adjust).gang.money == 380


def test_one_retired_by_hand_after_a_battle_can_come_back_with_its_gear(pack, kings, roses):
    gang = settle(pack, kings, roses, adjust={"rewards": [Retire(fighter="bront")]}).gang
    assert totals.rating(departures.come_back(gang, "bront")[0]) == 720
