"""Hitting and startling an animal."""

from fractions import Fraction

import pytest

from app.rules.battle import offers
from app.rules.games.kings import animals, rampage
from tests.rules.games.kings.safari import STEADY

AWAY, CHARGE, STAY = "Flees from Sikhs", "Charges Sikhs", "Stands still"


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [
        ("Field gun", [2, 4, 6, 8, 10, 12]),
        ("Modern rifle", [1, 2, 3, 4, 5, 6]),
        ("Machine gun", [1, 2, 3, 4, 5, 6]),
        ("Rocket", [1, 0, 0, 0, 0, 0]),
        ("Obsolete rifle", [0, 1, 1, 2, 2, 3]),
        ("Foot bows", [0, 1, 1, 2, 2, 3]),
        ("Melee weapon", [0, 1, 1, 2, 2, 3]),
        ("Antiquated musket", [0, 0, 1, 1, 1, 2]),
        ("Rag tag muskets", [0, 0, 1, 1, 1, 2]),
    ],
)
def test_the_weapon_sets_the_dice_for_one_to_six_hits(safari, weapon, dice):
    def rolled(hits):
        asked = safari.tried(
            "hunt", picks={"Who": "Sikhs", "With what": weapon, "How many": hits}
        ).asked
        table = (it.question for it in asked if "Rampaging" in it.question.prompt)
        return sum(len(roll.dice.sides) for roll in table)

    safari.add("elephant")
    assert [rolled(hits) for hits in range(1, 7)] == dice


@pytest.mark.parametrize("animal", ["Elephant", "Rhinoceros", "Water buffalo"])
@pytest.mark.parametrize(
    ("die", "wounds", "reaction"),
    [(1, 0, AWAY), (2, 1, AWAY), (3, 1, CHARGE), (4, 2, AWAY), (5, 2, CHARGE), (6, 3, STAY)],
)
def test_one_die_reads_the_table_as_it_stands(safari, animal, die, wounds, reaction):
    hit = safari.add(animal).hunt(animal, "Modern rifle", 1, [die])[animal]
    assert (hit.full_wounds - hit.wounds, safari.will(animal)) == (wounds, reaction)


@pytest.mark.parametrize(
    ("weapon", "hits", "dice", "left", "reaction"),
    [
        ("Modern rifle", 2, [3, 5], 2, AWAY),
        ("Field gun", 1, [6, 3], 1, AWAY),
        ("Obsolete rifle", 2, [5], 3, CHARGE),
        ("Rocket", 1, [5], 5, CHARGE),
        ("Rocket", 1, [6], 5, STAY),
        ("Rocket", 3, [], 5, AWAY),
    ],
)
def test_several_dice_send_it_away_and_rockets_never_wound(
    safari, weapon, hits, dice, left, reaction
):
    safari.add("rhinoceros").hunt("Rhinoceros", weapon, hits, dice)
    assert (safari["Rhinoceros"].wounds, safari.will("Rhinoceros")) == (left, reaction)


def test_a_dead_animal_has_no_reaction_and_is_hunted_no_more(safari):
    safari.add("elephant").startle("Elephant", 4).hunt("Elephant", "Modern rifle", 3, [4, 5, 1])
    assert (safari["Elephant"].place, safari.will("Elephant")) == ("out", "")
    assert offers.for_battle(safari.battle, safari.pack).keys() == {"add-animals"}


@pytest.mark.parametrize("hits", [0, 2])
def test_hits_too_few_for_a_die_are_a_miss_which_startles(safari, hits):
    safari.add("elephant").hunt("Elephant", "Antiquated musket", hits, [6])
    assert (safari["Elephant"].wounds, safari.will("Elephant")) == (4, CHARGE)


def test_a_miss_from_out_of_range_startles_nothing(safari):
    safari.add("elephant").hunt("Elephant", "Modern rifle", 0, picks={"in range": []})
    assert safari.will("Elephant") == ""


def test_a_hit_on_one_animal_can_startle_the_others_but_not_itself(safari):
    safari.add("elephant").add("rhinoceros")
    safari.hunt("Elephant", "Modern rifle", 1, [6, 4], picks={"in range": ["Rhinoceros"]})
    assert [it.name for it in safari.last.question("in range").choices] == ["Rhinoceros"]
    assert (safari.will("Elephant"), safari.will("Rhinoceros")) == (STAY, CHARGE)


def test_the_latest_reaction_replaces_an_earlier_one(safari):
    safari.add("elephant").hunt("Elephant", "Modern rifle", 1, [3])
    assert safari.startle("Elephant", 1, by="Askaris").will("Elephant") == "Flees from Askaris"


@pytest.mark.parametrize(
    ("unit", "weapon"),
    [("Sikhs", "modern-rifle"), ("Askaris", "obsolete-rifle"), ("Gun", "field-gun")],
)
def test_the_weapon_on_the_units_card_is_offered_first(safari, unit, weapon):
    tried = safari.add("elephant").tried("hunt", picks={"Who attacks": unit})
    assert tried.question("With what").assumed == [weapon]


@pytest.mark.parametrize(
    ("animal", "chances"),
    [
        ("elephant", ["13/36", "13/18", "1171/1296"]),
        ("water-buffalo", ["13/36", "13/18", "1171/1296"]),
        ("rhinoceros", ["5/36", "1/2", "337/432"]),
    ],
)
def test_the_chance_to_kill_with_two_to_four_dice(wildlife, animal, chances):
    table, rifle = wildlife.tables["rampage"], wildlife.wildlife.weapons["modern-rifle"]
    wounds = wildlife.wildlife.animals[animal].wounds
    assert [str(rampage.kill_chance(table, rifle, n, wounds)) for n in (2, 3, 4)] == chances


def test_one_die_averages_a_wound_and_a_half(wildlife):
    table, rifle = wildlife.tables["rampage"], wildlife.wildlife.weapons["modern-rifle"]
    wounds = [rampage.blow(table, rifle, [face]).wounds for face in range(1, 7)]
    assert Fraction(sum(wounds), 6) == Fraction(3, 2)


@pytest.mark.parametrize(
    ("left", "weapon", "hits", "kill", "charge"),
    [
        (4, "Modern rifle", 1, "0%", "33.3%"),
        (2, "Modern rifle", 1, "50%", "16.7%"),
        (4, "Modern rifle", 3, "72.2%", "0%"),
        (1, "Rocket", 1, "0%", "33.3%"),
    ],
)
def test_the_chances_are_shown_before_the_roll(safari, left, weapon, hits, kill, charge):
    safari.add("elephant").left("Elephant", left)
    tried = safari.tried("hunt", picks={"Who": "Sikhs", "With what": weapon, "How many": hits})
    assert tried.progress.waiting
    assert f"a kill is {kill}, and of a charge {charge}." in tried.log


@pytest.mark.parametrize(
    ("animal", "where", "within", "reactions", "charge"),
    [
        ("Elephant", None, 12, [AWAY, AWAY, AWAY, CHARGE, AWAY, CHARGE], "33.3%"),
        ("Rhinoceros", None, 8, [AWAY, AWAY, AWAY, CHARGE, AWAY, CHARGE], "33.3%"),
        ("Water buffalo", "In the open", 6, [AWAY, AWAY, AWAY, AWAY, CHARGE, AWAY], "16.7%"),
        ("Water buffalo", "In terrain", 6, [AWAY, AWAY, AWAY, AWAY, AWAY, CHARGE], "16.7%"),
    ],
)
def test_startling_gives_a_reaction_and_no_wounds(safari, animal, where, within, reactions, charge):
    picks = {"Where is": where} if where else {}
    safari.add(animal)
    found = [safari.startle(animal, die, picks=picks).will(animal) for die in range(1, 7)]
    assert found == reactions
    assert safari[animal].wounds == safari[animal].full_wounds
    assert safari.last.question("in range").choices[0].text == f'Within {within}"'
    assert f"charges {charge} of the time" in safari.log


def test_a_startle_roll_can_be_tried_with_no_animals_on_the_table(safari):
    safari.play("startle", picks={"Which animals": ["Rhinoceros"], "Who fired": "Sikhs"}, dice=[6])
    assert safari.will("Rhinoceros") == CHARGE


def test_an_order_to_fire_leads_on_to_the_startle_roll_or_the_hunt(safari):
    safari.add("elephant")
    fire = {"The order": "Fire"}
    safari.play("order", fighter="askaris", picks=fire | {"in range": ["Elephant"]}, dice=[4])
    assert safari.will("Elephant") == "Charges Askaris"
    safari.play("order", fighter="sikhs", picks=fire | {"At what": "Elephant"}, dice=[4])
    assert (safari["Elephant"].wounds, safari.will("Elephant")) == (2, AWAY)
    safari.play("order", fighter="warriors", picks={"The order": "Move"})
    assert len(safari.last.asked) == 1


def test_large_game_always_moves_away_from_gunfire_but_not_from_spears(safari):
    safari.add("large-game", 6).add("small-game", 6)
    assert safari.play("startle", picks={"Who fired": "Warriors"}).will("Large game") == ""
    safari.play("startle", picks={"Who fired": "Sikhs"})
    assert (safari.will("Large game"), safari.will("Small game")) == (AWAY, "")


@pytest.mark.parametrize(
    ("kind", "picks", "wounds", "killed"),
    [
        ("Small game", {}, 5, 5),
        ("Large game", {"Range": "Long"}, 2, 2),
        ("Large game", {"Range": "Long", "Cover": "Hard cover"}, 1, 1),
        ("Apes", {}, 5, 2),
    ],
)
def test_apes_and_game_lose_a_wound_for_each_standard_casualty(safari, kind, picks, wounds, killed):
    herd = safari.add(kind, 6).hunt(kind, "Antiquated musket", 5, picks=picks)[kind]
    assert (herd.full_wounds - herd.wounds, animals.killed(herd)) == (wounds, killed)
    assert (safari.rolls, herd.tokens) == ([], {})


@pytest.mark.parametrize(
    ("kind", "count", "left", "dice", "lost"),
    [
        ("Elephant", 1, 4, [3, 4, 5, 6], 2),
        ("Elephant", 1, 2, [4, 5], 1),
        ("Rhinoceros", 1, 5, [1, 3, 4, 5, 6], 2),
        ("Water buffalo", 1, 4, [3, 4, 5, 6], 2),
        ("Apes", 2, 3, [3, 4, 5], 2),
        ("Large game", 3, 3, [4, 5, 6], 2),
        ("Small game", 3, 3, [4, 5, 6], 1),
    ],
)
def test_an_animal_defends_with_a_die_for_each_wound_left(safari, kind, count, left, dice, lost):
    safari.add(kind, count).left(kind, left).hunt(kind, "Melee weapon", 0, [*dice, *STEADY])
    assert safari["Sikhs"].wounds == 12 - lost


def test_melee_losses_bring_a_pinning_test_though_the_animal_is_gone(safari):
    safari.add("elephant").hunt("Elephant", "Melee weapon", 4, [6, 6, 5, 5, 1, 1, 3, 3, 3, 4])
    assert safari["Elephant"].place == "out"
    assert (safari["Sikhs"].wounds, safari["Sikhs"].tokens) == (10, {"pin": 1})


def test_animals_never_take_pinning_tests(safari):
    assert offers.for_model(safari.add("apes").battle, safari.pack, safari["Apes"]) == {}


def test_a_miss_is_told_before_the_startle_roll_and_only_once(safari):
    lines = safari.add("rhinoceros").hunt("Rhinoceros", "Obsolete rifle", 1, [4]).log.splitlines()
    assert lines[-4] == "Rhinoceros is missed: 1 hit is too few for a die"
    assert lines[-1] == "Rhinoceros will charge straight at Sikhs"
    assert len(set(lines)) == len(lines)


def test_a_reaction_outlasts_a_change_to_its_words(safari):
    safari.add("rhinoceros").startle("Rhinoceros", 4)
    safari.pack = safari.pack.but(battle=safari.pack.battle.but(intents={"charge": "Goes for"}))
    assert safari.will("Rhinoceros") == "Goes for Sikhs"
    assert safari.turn([6, 6, 1, 4, *STEADY])["Sikhs"].wounds == 11


def test_an_order_to_attack_leads_on_to_the_fight_with_an_animal(safari):
    picks = {"The order": "Attack", "What does it reach": "Elephant", "How many hits": 3}
    # The move; three hits make one die on the table; four attack dice, of which two hit.
    dice = [2, 4, 5, 6, 1, 4, *STEADY]
    safari.add("elephant").play("order", fighter="warriors", picks=picks, dice=dice)
    assert (safari["Elephant"].wounds, safari["Warriors"].wounds) == (2, 14)


def test_an_attack_on_other_troops_startles_nothing(safari):
    safari.add("elephant").add("large-game")
    safari.play("order", fighter="warriors", picks={"The order": "Attack"}, dice=[2])
    assert "Startling" not in safari.log
    assert safari.will("Large game") == ""


def test_a_herd_is_offered_by_its_heads_and_a_big_animal_by_its_wounds(safari):
    safari.add("apes", 4).add("elephant").left("Apes", 5).left("Elephant", 3)
    choices = safari.tried("hunt").question("Which animal").choices
    assert [it.text for it in choices] == ["3 of 4 left", "3 of 4 wounds"]
