"""Formulas, comparisons and the verbs that use them. Slag Kings rate 720, and Wild Roses 515."""

import pytest

from app.rules.battle import lineup
from tests.builders import slag_kings, wild_roses
from tests.playing import DATE, fight, play
from tests.rules.helpers import knowing, names

RULES = """
[game.counters.kills]
name = "Kills"
fighter = true

[rolls]
dig-roll = "The roll to dig"
[skills.lucky]
name = "Lucky"
rerolls = "dig-roll"
adjusts = { dig-roll = 1 }

[powers]
spark = { name = "Spark", difficulty = 6 }
blaze = { name = "Blaze", difficulty = 9 }
[power_sets.fire]
name = "Fire"
powers = ["spark", "blaze"]

[actions]
bribe = { name = "Bribe", step = "a", if = "credits >= 200", do = [{ lose = "credits", amount = 100 }] }
"""


@pytest.fixture
def do(club):
    def run(effects, change_gang=lambda gang, pack: gang, guest=False, **answers):
        pack = club(f'{RULES}[sequences.s]\nname = "S"\nsteps = [{{ id = "a", do = [{effects}] }}]')
        kings, roses = change_gang(slag_kings(pack), pack), wild_roses(pack)
        battle = lineup.new_battle("b", DATE, [kings]) if guest else fight(kings, roses)
        return play(pack, "s", kings, battle=battle, here=[roses], **answers)

    return run


UNDERDOG = (
    '{ gain = "credits", amount = "(enemy.rating - rating) / 10", if = "rating < enemy.rating" }'
)


def test_the_enemys_numbers_are_read_from_its_gang(do):
    assert do(UNDERDOG).gang.money == 280
    assert (
        do(
            '{ gain = "credits", amount = "enemy.rating / 100", if = "enemy.house-escher" }'
        ).gang.money
        == 285
    )


def test_a_guests_number_is_asked_for_once(do):
    played = do(UNDERDOG, guest=True, picks={"Guest: rating": 1000})
    assert played.gang.money == 280 + 28
    assert [asked.question.prompt for asked in played.asked].count("Guest: rating") == 1


def test_times_rolls_again_and_x_does_not(do):
    assert do('{ gain = "credits", amount = "D6 x fighters.bully" }', dice=[5]).gang.money == 290
    assert (
        do('{ gain = "credits", amount = "D6", per = "fighters.bully" }', dice=[5, 1]).gang.money
        == 286
    )


def test_who_can_compare_a_fighters_numbers(do):
    played = do(
        '{ fighters = "all", who = ["cost > 100", "not leader"], do = [{ gain = "kills", amount = 2 }] }'
    )
    kills = {fighter.name: fighter.counters for fighter in played.gang.fighters if fighter.counters}
    assert kills == {"Mungo": {"kills": 2}, "Tusk": {"kills": 2}}


def test_an_actions_if_is_judged_afresh_for_each_taker(do):
    played = do("{ actions = [] }", actions={"bront": "bribe", "tusk": "bribe"})
    assert played.gang.money == 180
    assert played.warnings == ["Tusk cannot take Bribe. Not open to the gang now."]


def test_a_named_roll_is_adjusted_and_can_be_made_again(do):
    dig = (
        '{ test = "D6", needs = 6, named = "dig-roll", pass = [{ gain = "credits", amount = 9 }] }'
    )
    played = do(
        dig,
        lambda gang, pack: knowing(gang, pack, "bront", "lucky"),
        dice=[1, 5],
        picks={"Lucky": "yes"},
    )
    assert played.gang.money == 289


def test_a_power_that_is_known_already_is_rolled_again(do):
    played = do(
        '{ fighters = "all", who = "leader", do = [{ learn = "fire", times = 2 }] }', dice=[2, 2, 1]
    )
    assert [(own.name, own.difficulty) for own in played.gang.fighter("krag").skills[-2:]] == [
        ("Blaze", 9),
        ("Spark", 6),
    ]


def test_a_fighter_becomes_another_role_and_keeps_its_gear(do):
    played = do('{ fighters = "all", who = "bully", do = [{ become = "bruiser" }] }')
    nail = played.gang.fighter("nail")
    assert (nail.role, names(nail.items)) == (
        played.gang.fighter("bront").role,
        ["Stub gun", "Cleaver"],
    )


def test_an_item_is_taken_from_the_enemy(do):
    played = do('{ take = "item", who = "leader" }', picks={"What is taken": "Needle rifle"})
    kings, roses = played.finished.gangs
    assert names(kings.stash) == ["Needle rifle"]
    assert names(roses.fighter("vex").items) == ["Power sword"]


def test_a_fighter_is_taken_captive(do):
    kings, roses = do('{ take = "fighter", who = "leader" }').finished.gangs
    assert (names(kings.captives), roses.fighter("vex").state) == (["Vex"], "captured")


def test_a_gangs_characteristic_is_its_leaders_and_a_category_is_carried(do):
    assert do('{ gain = "credits", amount = "Ld" }').gang.money == 280 + 8
    assert do('{ gain = "credits", amount = "enemy.models(took-part)" }').gang.money == 280 + 5
    assert do('{ gain = "credits", amount = "models.carries-grenades" }').gang.money == 280 + 1


def test_the_dead_are_counted_only_where_they_are_named(do):
    cull = '{ fighters = "all", who = "bully", do = [{ state = "dead" }] }'
    feast = '{ gain = "credits", amount = "10 x models(dead, not was-dead) + models.bully" }'
    assert do(f"{cull}, {feast}").gang.money == 280 + 20


def test_a_reroll_can_be_used_up(club):
    pack = club("""
        gang_rules.luck = { name = "Luck", rerolls = "tables.find", uses = 1 }
        tables.find = { dice = "D6", rows = [{ on = "1-5" }, { on = "6", do = [{ gain = "credits" }] }] }
        actions.dig = { name = "Dig", alone = true, do = [{ roll = "find", times = 2 }] }
    """)
    played = play(pack, "dig", slag_kings(pack), dice=[1, 6, 1], picks={"Luck": "yes"})
    assert played.gang.money == 281
