"""What only the table knows has no default in a wizard."""

from random import Random

import pytest

from app.models.base import Refusal
from app.rules.battle import lineup
from app.storage.packs.repository import PackRepository
from tests.builders import change
from tests.playing import DATE, defaults, fight, play
from tests.rules.games.kings.safari import Safari
from tests.warbands import reikland, rules


def waits_on(played):
    return played.progress.waiting and played.progress.waiting.question.prompt


def recorded(pack, gang, enemy, **answers):
    battle = fight(gang, enemy, phase="")
    return play(pack, "post-battle", gang, battle=battle, here=(enemy,), strict=True, **answers)


def test_a_recorded_battle_waits_for_its_scenario_and_then_for_its_casualties(pack, kings, roses):
    assert waits_on(recorded(pack, kings, roses)) == "Scenario"
    played = recorded(pack, kings, roses, picks={"Scenario": "Not recorded"})
    assert waits_on(played) == "Who took part, who fell, and what they did"


def test_the_grid_waits_until_the_side_job_is_stated(pack, kings, roses):
    played = recorded(pack, kings, roses, picks={"Scenario": "Not recorded"})
    grid = played.progress.waiting.question
    answer = grid.with_cell(grid.with_everyone(None, True), "krag", other_xp=1)
    assert not grid.fits(answer)
    assert grid.fits(grid.with_fact(answer, "side-job", False))


def test_the_captor_who_records_a_rescue_mission_is_asked_who_attacked(n23, irons, cats):
    cats = change(cats, cats.fighters[-1].id, state="captured", captor=irons.id)
    played = recorded(n23, irons, cats, picks={"Scenario": "Rescue Mission"})
    assert waits_on(played) == "Who attacks?"
    assert played.progress.waiting.question.usual == [cats.id]


def test_wyrdstone_hunt_waits_for_the_counters():
    gang = reikland()
    answers = {"picks": {"Scenario": "Wyrdstone Hunt"}, "grid": {gang.fighters[0].id: {}}}
    battle = fight(gang, phase="").with_side(lineup.guest("Guest", 100))
    answers["picks"]["Captives taken"] = 0
    played = play(rules("mordheim"), "post-battle", gang, battle=battle, strict=True, **answers)
    assert waits_on(played) == "Counters that your warriors carried at the end"


def test_the_actions_wait_until_each_fighter_has_one_or_is_given_none(pack, kings):
    page = play(pack, "post-cycle", kings, strict=True).progress.waiting.question
    assert not page.fits({})
    assert not page.fits({"krag": "train"})
    assert page.fits({fighter.id: "" for fighter in kings.fighters} | {"krag": "train"})


def test_a_hunt_waits_for_the_hits():
    safari = Safari(PackRepository().load("wildlife")).add("Elephant")
    assert (
        waits_on(safari.tried("hunt", picks={"Who attacks": "Sikhs"}, strict=True))
        == "How many hits"
    )


def test_an_order_to_fire_waits_for_its_target():
    safari = Safari(PackRepository().load("wildlife")).add("Elephant")
    fire = {"fighter": safari["Sikhs"].id, "picks": {"The order": "Fire"}}
    assert waits_on(safari.tried("order", strict=True, **fire)) == "At what?"


@pytest.mark.parametrize(("rating_gap", "extra"), [(0, 0), (199, 0), (200, 1)])
def test_a_guests_rating_is_asked_for_and_compared_with_mine(pack, kings, rating_gap, extra):
    rating = lineup.new_battle("battle", DATE, [kings]).side(kings.id).crew_value
    picks = {"crew value": 100, "Gang Rating": rating - rating_gap}
    skip = ["scenario"]
    battle = play(
        pack, "pre-battle", kings, picks=picks, skip=skip, asker=defaults(Random(1))
    ).battle
    assert len(battle.side("guest").tactics) == extra


def test_a_dissolved_gang_fights_no_battle(kings, roses):
    with pytest.raises(Refusal, match="Wild Roses is dissolved"):
        lineup.new_battle("battle", DATE, [kings, roses.but(stage="dissolved")])
