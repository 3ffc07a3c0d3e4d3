"""How the animals move, and what their charges do."""

from fractions import Fraction
from random import Random

import pytest

from app.models.dice import parse
from app.rules.battle import offers, rounds
from tests.rules.games.kings.safari import STEADY

FREE, EDGE = "as the players choose", "toward the nearest table edge"


@pytest.mark.parametrize(
    ("kind", "dice", "way", "avoids"),
    [
        ("Elephant", [1, 2, 3], FREE, "jungle, rocky hills and scrub"),
        ("Rhinoceros", [2, 3], FREE, "jungle, water, rocky hills and scrub"),
        ("Water buffalo", [6, 6], FREE, "rocky hills"),
        ("Large game", [4] * 3, EDGE, "jungle, rocky hills, scrub, swamp or marsh and all troops"),
        ("Small game", [1, 1], EDGE, "jungle, swamp or marsh and all troops"),
    ],
)
def test_an_undisturbed_animal_moves_its_own_way(safari, kind, dice, way, avoids):
    told = safari.add(kind).turn(dice).battle.log[-1].text
    assert told == f'{kind}: moving {sum(dice)}" {way}, avoiding {avoids}'


def test_apes_move_8_inches_and_avoid_nothing(safari):
    assert safari.add("apes").turn().battle.log[-1].text == f'Apes: moving 8" {FREE}'


def test_the_animals_take_their_turn_after_the_players(safari):
    battle, guides = safari.add("elephant").battle, []
    for _ in range(4):
        guides.append((battle.round, offers.guide(battle, safari.pack)))
        battle = rounds.next_phase(battle, safari.pack.battle)
    assert guides == [(1, ""), (1, ""), (1, "animals-turn"), (2, "")]


def test_an_animal_that_comes_in_their_turn_moves_and_the_others_do_not_again(safari):
    safari.add("elephant").turn([1, 1, 1]).add("small-game")
    assert safari.turn([2, 2]).rolls == ["2D6"]


def test_a_reaction_lasts_for_one_turn(safari):
    safari.add("rhinoceros").hunt("Rhinoceros", "Modern rifle", 1, [6]).turn()
    assert (safari.rolls, safari.will("Rhinoceros")) == ([], "")
    assert "as the players choose" in safari.turn([1, 1]).log


def test_a_fleeing_animal_moves_straight_away_and_may_leave_the_table(safari):
    safari.add("rhinoceros").startle("Rhinoceros", 1).turn([4, 5], {"now?": "Off the table"})
    assert 'moving 9" straight away from Sikhs' in safari.log
    assert safari["Rhinoceros"].place == "fled"


def test_an_elephant_tramples_every_unit_in_its_path_and_each_then_tests(safari):
    sikhs = [2, 4, 1, 2, 3, 4, 5, 6, 1, 1, 6, 6]
    askaris = [1, 1, 3, 4, 3, 3, 3, 4]
    safari.add("elephant").startle("Elephant", 4)
    safari.turn([5, 5, 5, *sikhs, *askaris], {"in its path": ["Sikhs", "Askaris"]})
    assert 'charging Sikhs, the whole 15"' in safari.log
    assert (safari["Sikhs"].wounds, safari["Sikhs"].conditions) == (9, ("leaderless",))
    assert (safari["Askaris"].wounds, safari["Askaris"].tokens) == (11, {"pin": 1})
    assert safari["Elephant"].wounds == 4


@pytest.mark.parametrize("fleeing", [True, False])
def test_an_elephant_tramples_troops_in_its_path_even_when_it_is_not_charging(safari, fleeing):
    safari.add("elephant")
    if fleeing:
        safari.startle("Elephant", 1)
    safari.turn([1, 1, 1, 1, 1, 3, 3, *STEADY], {"in its path": ["Warriors"]})
    assert safari["Warriors"].wounds == 14


def test_the_size_of_the_unit_caps_the_figures_caught(safari):
    safari.add("elephant").startle("Elephant", 4, by="Gun").turn([1, 1, 1, 6, 6, 1, 1, 1, 1])
    assert safari.rolls == ["3D6", "2D6", "4D6"]
    assert (safari["Gun"].place, safari["Gun"].out_by) == ("out", safari["Elephant"].id)


def test_a_rhinoceros_charges_a_unit_within_6_inches_and_kills_on_1_to_4(safari):
    picks = {'within 6"': "Askaris"}
    safari.add("rhinoceros").turn([4, 5, 6, 1, 2, 3, 4, 5, 6, *STEADY], picks)
    assert 'charging Askaris, the whole 9"' in safari.log
    assert (safari["Askaris"].wounds, safari["Rhinoceros"].wounds) == (8, 5)


def test_a_charge_can_fall_short(safari):
    safari.add("rhinoceros").startle("Rhinoceros", 6).turn([1, 1], {"reach Sikhs": "No"})
    assert (safari["Sikhs"].wounds, safari.will("Rhinoceros")) == (12, "")


def test_a_charge_that_kills_nobody_leads_to_no_tests(safari):
    safari.add("rhinoceros").startle("Rhinoceros", 6).turn([6, 6, 2, 5, 6])
    assert safari.rolls == ["2D6", "D6", "2D6"]


def test_a_charge_at_a_unit_that_has_gone_hits_nothing(safari):
    safari.add("rhinoceros").startle("Rhinoceros", 6).left("Sikhs", 0).turn([6, 6])
    assert safari.rolls == ["2D6"]


@pytest.mark.parametrize(("kind", "mean"), [("elephant", "7/2"), ("rhinoceros", "7/3")])
def test_the_figures_that_a_charge_kills_on_average(wildlife, kind, mean):
    attack = wildlife.wildlife.animals[kind].attack
    assert parse(attack.catches).mean() * Fraction(attack.kills_up_to, 6) == Fraction(mean)


def test_a_buffalo_hits_on_4_and_half_the_unit_rounded_up_strikes_back(safari):
    safari.add("water-buffalo").left("Water buffalo", 3).left("Sikhs", 7)
    safari.turn([6, 6, 3, 4, 5, 4, 5, 6, 1, 3, *STEADY], {'within 6"': "Sikhs"})
    assert "just into contact" in safari.log
    assert safari.rolls == ["2D6", "3D6", "4D6", "D6", "2D6", "2D6"]
    assert (safari["Sikhs"].wounds, safari["Water buffalo"].wounds) == (5, 2)
    assert safari.will("Water buffalo") == "Charges Sikhs"


def test_a_pinned_unit_has_half_its_figures_available(safari):
    safari.add("water-buffalo").pin("Sikhs")
    safari.turn([6, 6, *[1] * 4, *[1] * 3], {'within 6"': "Sikhs"})
    assert safari.rolls == ["2D6", "4D6", "3D6"]


def test_apes_attack_within_8_inches_on_4_and_the_whole_unit_fights_back(safari):
    safari.add("apes", 2).turn([3, 4, 5, 6, 6, 5, 1, 1, *STEADY], {'within 8"': "Gun"})
    assert (safari["Gun"].wounds, safari["Apes"].wounds) == (1, 3)
    assert "Gun: beaten" in safari.log


def test_apes_throw_a_die_for_each_wound_left(safari):
    picks = {'within 8"': "Sikhs", "Apes: attacking": "no"}
    safari.add("apes", 2).left("Apes", 3).turn([4, 5, 6, *STEADY], picks)
    assert safari["Sikhs"].wounds == 11


def test_a_stampede_takes_the_big_animals_along(safari):
    picks = {"Which": ["Stampede"], "Large game": 8, "Elephant": 2, "Hippopotamus": 1}
    safari.play("add-animals", picks=picks)
    wild = safari.battle.sides[-1]
    assert [(it.name, it.wounds) for it in wild.members] == [
        ("Large game", 8), ("Elephant", 4), ("Elephant 2", 4), ("Hippopotamus", 4),
    ]  # fmt: skip
    assert safari["Hippopotamus"].own_line.provisional
    safari.turn([1] * 11)
    assert all("nearest table edge" in it.text for it in safari.battle.log[-4:])


def test_a_guests_unit_joins_the_tracker_when_it_is_charged(safari):
    picks = {'within 6"': "A unit of Guest", "name": "Slavers", "Its figures": 10, "Leadership": 9}
    safari.add("rhinoceros").turn([6, 6, 2, 1, 1, 3, 3, 5, 5], picks)
    assert (safari["Slavers"].wounds, safari["Slavers"].tokens) == (8, {"pin": 1})


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_nothing_heals_and_the_dead_are_off_the_table(safari, seed):
    random = Random(seed)

    def anything(question, page):
        if hasattr(question, "open"):
            return random.sample(question.open, min(question.most, random.randint(1, 2)))
        if hasattr(question, "most"):
            return random.randint(question.least, min(question.most, question.least + 5))
        return question.default(random)

    safari.play("add-animals", asker=anything)
    for sequence in random.choices(["hunt", "startle", "animals-turn"], k=5):
        before = safari.battle
        safari.play(sequence, asker=anything)
        for was in before.members:
            now = safari.battle.member(was.id)
            assert 0 <= now.wounds <= was.wounds
            assert (now.wounds == 0) == (now.place == "out")
    assert len({it.id for it in safari.battle.members}) == len(safari.battle.members)


def test_the_figures_to_take_off_are_told_before_the_tests_that_follow(safari):
    log = safari.add("rhinoceros").turn([6, 6, 2, 1, 4, *STEADY], {"in sight": "Sikhs"}).log
    assert log.index("Sikhs: 2 figures lost, 10 left") < log.index("pinning test")
