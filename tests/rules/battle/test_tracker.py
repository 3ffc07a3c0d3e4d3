import pytest

from app.rules.battle import lineup, rounds, tracker
from tests.playing import DATE


@pytest.fixture
def rules(pack):
    return pack.battle


@pytest.fixture
def battle(rules, kings, roses):
    return rounds.begin(lineup.new_battle("battle", DATE, (kings, roses)), rules)


def test_a_round_is_priority_action_and_end(rules, battle):
    seen = []
    for _ in range(4):
        seen.append((battle.round, battle.phase))
        battle = rounds.next_phase(battle, rules)
    assert seen == [(1, "priority"), (1, "action"), (1, "end"), (2, "priority")]


def test_spending_a_marker_starts_the_action_phase_and_can_be_taken_back(rules, battle):
    battle = rounds.flip_marker(battle, rules, "krag")
    assert (battle.phase, battle.member("krag").marker) == ("action", "done")
    assert rounds.flip_marker(battle, rules, "krag").member("krag").marker == "ready"


def test_each_round_readies_only_those_on_the_table(rules, battle):
    battle = battle.with_member(battle.member("nail").but(place="reserve"))
    battle = tracker.flee(tracker.put_out(battle, rules, "mungo"), "bront")
    battle = rounds.flip_marker(battle, rules, "krag")
    battle = rounds.next_phase(rounds.next_phase(battle, rules), rules)
    ready = [each.id for each in battle.sides[0].members if each.marker == "ready"]
    assert ready == ["krag", "tusk", "slab"]


def test_a_model_with_no_wounds_left_is_injured_until_it_heals(rules, battle):
    battle = tracker.set_wounds(battle, rules, "krag", -2)
    assert (battle.member("krag").wounds, battle.member("krag").conditions) == (0, ("injured",))
    krag = tracker.set_wounds(battle, rules, "krag", 9).member("krag")
    assert (krag.wounds, krag.conditions) == (3, ())


def test_a_model_has_one_status_and_any_number_of_conditions(rules, battle):
    for status, condition in (("suppressed", "webbed"), ("engaged", "frenzy")):
        battle = tracker.set_status(battle, rules, "krag", status)
        battle = tracker.toggle_condition(battle, rules, "krag", condition)
    krag = battle.member("krag")
    assert (krag.status, krag.conditions) == ("engaged", ("webbed", "frenzy"))


def test_ammunition_runs_out_for_each_profile(battle):
    for weapon in ("Boltgun", "Stub gun", "Boltgun"):
        battle = tracker.toggle_ammo(battle, "krag", weapon)
    assert battle.member("krag").no_ammo == ("Stub gun",)


def test_a_model_taken_off_by_mistake_comes_back_unhurt(rules, battle):
    battle = tracker.put_out(battle, rules, "krag", "vex")
    assert battle.log[-1].text == "Vex takes Krag Out of Action"
    krag = rounds.arrive(tracker.roll_injury(battle, "krag", (6, 6), "Dead"), "krag").member("krag")
    assert (krag.place, krag.out_by, krag.injury_dice) == ("table", "", ())


def test_the_same_casualty_is_not_logged_twice(rules, battle):
    battle = tracker.put_out(battle, rules, "krag", "vex")
    assert tracker.put_out(battle, rules, "krag", "vex") == battle
    assert tracker.put_out(battle, rules, "krag").member("krag").out_by == ""
