from fractions import Fraction as F

import pytest
from pydantic import TypeAdapter

from app.models.effects import Effect
from app.models.pack.pack import Pack
from app.rules import clauses
from app.rules.odds.expected_value import GangFacts, outlook, rows, table_outlook
from app.rules.odds.spreads import Measure
from app.rules.odds.wording import decimal, percent, words


def gain(amount, counter="credits", **more):
    return {"gain": counter, "amount": amount, **more}


def table(dice="D6", **rows):
    return {
        "dice": dice,
        "rows": [{"on": on[1:].replace("_", "-"), "do": do} for on, do in rows.items()],
    }


def hurt(count):
    return {"fighters": "random", "count": count, "who": "available", "do": [{"roll": "injury"}]}


RAZE = {"choose": [{"name": "Raze", "do": [gain(1, "reputation")]}, {"name": "Leave"}]}
TABLES = {
    "injury": table(_1_6=[gain(1000), {"xp": 1}]) | {"injury": True},
    "hunt": table(
        _1=[], _2=[gain("(D3+1)x10")], _3_4=[gain("(2D3+1)x10")], _5_6=[gain("(D6+1)x15")]
    ),
    "raid": table(
        _1_2=[hurt("D3"), {"lose": "reputation", "amount": "D3-1"}],
        _3_4=[gain("D6x10"), hurt(1), gain(1, "reputation")],
        _5_6=[gain("2D6x10"), hurt("D3"), gain("D3-1", "reputation")],
    ),
    "loot": table(_1=[RAZE], _2_4=[gain("(D3+1)x10")], _5_6=[{"shop": "take", "worth": 45}]),
    "again": table(_1_5=[gain(10)], _6=[{"roll": "again", "times": 2}]),
    "ping": table(_1_3=[gain(6)], _4_6=[{"roll": "pong"}]),
    "pong": table(_1_3=[], _4_6=[{"roll": "ping"}]),
    "endless": table(_1_6=[gain(1), {"roll": "endless", "times": 2}]),
}
COUNTERS = {
    "credits": {"name": "Credits"},
    "reputation": {"name": "Reputation", "floor": 1},
    "turf": {"name": "Turf", "instead": {"roll": "loot"}},
    "echo": {"name": "Echo", "instead": [gain(1), gain(1, "echo")]},
}
GAME = {"id": "club", "name": "Club", "money": "credits", "counters": COUNTERS}
PACK = Pack(id="club", name="Club", game=GAME, tables=TABLES)

FIGHTER = {"available", "fought", "gains-xp"}
GANG = [*[FIGHTER] * 5, FIGHTER | {"killer"}, {"available", "fought", "killer", "wolf"}]


def knowing(gang=GANG, **numbers):
    return GangFacts(
        count=lambda who: sum(clauses.hold(who, it) for it in gang), number=numbers.get
    )


def expect(*effects, known=None, pack=PACK):
    return outlook(pack, TypeAdapter(list[Effect]).validate_python(effects), known or GangFacts())


@pytest.mark.parametrize(
    ("effect", "mean", "bounds"),
    [
        ({"roll": "hunt"}, F(265, 6), (0, 105)),
        ({"roll": "raid"}, 35, (0, 120)),
        ({"roll": "loot"}, 15, (0, 40)),
        ({"roll": "hunt", "reroll": ["1-4"]}, F(135, 2), (30, 105)),
        ({"roll": "hunt", "reroll": ["1+"]}, F(265, 6), (0, 105)),
        (gain(2, "turf"), 30, (0, 80)),
        ({"lose": "turf"}, 0, (0, 0)),
        (gain("D6", times="D3"), 7, (1, 18)),
        (gain("D3-2"), F(1, 3), (0, 1)),
        ({"lose": "credits", "amount": "D6"}, F(-7, 2), (-6, -1)),
        (gain(10, per="reputation"), 2000, (2000, 2000)),
        (gain("D3", per="reputation"), 400, (200, 600)),
        (gain(1, times="150"), 150, (150, 150)),
        ({"test": "D6", "needs": 3, "pass": [gain(6)]}, 4, (0, 6)),
        ({"test": "D6 + seekers", "needs": 3, "pass": [gain(6)]}, 5, (0, 6)),
        ({"test": "D6 + seekers", "needs": 2, "fail": [gain(6)]}, 0, (0, 0)),
        (gain(5, **{"if": "seekers >= 2"}), 0, (0, 0)),
        (gain(5, **{"if": "seekers > 0"}), 5, (5, 5)),
        ({"fighters": "all", "who": "killer", "do": [gain(5)]}, 10, (10, 10)),
        ({"fighters": "random", "do": [gain(7, **{"if": "killer"})]}, 2, (0, 7)),
        (
            {"choose": [{"name": "A", "do": [gain(2)]}, {"name": "B", "do": [gain("D3")]}]},
            2,
            (1, 3),
        ),
        ({"roll": "again"}, F(25, 2), None),
        ({"roll": "ping"}, 4, None),
        (gain("100D100"), 5050, (100, 10_000)),
    ],
)
def test_the_mean_is_exact(effect, mean, bounds):
    credits = expect(effect, known=knowing(reputation=200, seekers=1))["credits"]
    assert (credits.mean, credits.bounds, credits.depends) == (mean, bounds, False)


@pytest.mark.parametrize(
    "effect",
    [
        {"choose": [{"name": "Bribe", "pay": 10}, {"name": "Refuse"}]},
        {"shop": "buy"},
        {"call": "duel"},
        gain(5, per="reputation"),
        gain(5, **{"if": "won"}),
        {"test": "D6 + seekers", "pass": [gain(6)]},
        {"test": "D100xD100xD100xD100", "pass": [gain(6)]},
        {"fighters": "all", "do": [gain(5)]},
        {"fighters": "chosen", "count": 2, "optional": True, "do": [gain(5)]},
        {"roll": "endless"},
        gain(1, "echo"),
    ],
)
def test_what_is_not_up_to_the_dice_depends_beside_the_known_part(effect):
    credits = expect(gain(20), effect)["credits"]
    assert (credits.mean, credits.depends) == (20, True)


def test_only_the_counter_that_hangs_on_a_choice_depends():
    found = expect({"roll": "loot"})
    assert not found["credits"].depends
    assert found["reputation"].depends
    assert found[Measure.ITEMS].depends


@pytest.mark.parametrize(("fighters", "mean"), [(6, F(5, 3)), (2, F(13, 9)), (1, 1), (0, 0)])
def test_no_more_are_hurt_than_take_part(fighters, mean):
    found = expect({"roll": "raid"}, known=knowing([FIGHTER] * fighters))
    assert found[Measure.INJURY_ROLLS].mean == mean
    assert found["reputation"].mean == F(1, 3)


def test_an_injury_table_is_looked_into_only_when_it_is_asked_for():
    assert not expect({"roll": "injury"})[Measure.XP]
    assert table_outlook(PACK, "injury")[Measure.XP].mean == 1


def test_each_row_has_its_chance():
    assert [chance for _, chance in rows(PACK, "hunt")] == [F(1, 6), F(1, 6), F(1, 3), F(1, 3)]


def test_a_thicket_of_tables_that_roll_on_each_other_comes_to_an_end():
    names = [f"t{number}" for number in range(25)]
    thicket = table(_1_5=[gain(1)], _6=[{"roll": name} for name in names])
    pack = Pack(id="club", name="Club", game=GAME, tables=dict.fromkeys(names, thicket))
    assert expect({"roll": "t0"}, pack=pack)["credits"].depends


GLORY = {"fighters": "all", "who": "fought", "do": [{"xp": 1}, {"xp": 1, "if": "killer"}]}


@pytest.mark.parametrize(
    ("effects", "line"),
    [
        ([{"roll": "hunt"}], "44 credits on average. No risk."),
        ([{"roll": "raid"}], "35 credits on average, 1 to 3 injury rolls."),
        ([GLORY], "7 XP across 6 fighters."),
        ([gain("D6"), {"lose": "reputation"}], "3.5 credits on average."),
        ([{"add_item": "axe"}, hurt("D3-1")], "1 item, up to 2 injury rolls."),
        ([{"shop": "sell"}], ""),
        ([gain(5), {"call": "duel"}], ""),
        ([], ""),
    ],
)
def test_a_tile_says_what_an_action_pays_and_risks(effects, line):
    assert words(PACK.game, expect(*effects, known=knowing())) == line


def test_rounding_never_makes_a_chance_certain_or_impossible():
    chances = [0, F(1, 10**9), F(1, 216), F(1, 6), F(1, 2), F(9996, 10_000), 1 - F(1, 10**9), 1]
    assert " ".join(map(percent, chances)) == "0% <0.01% 0.46% 16.7% 50% 99.96% >99.99% 100%"
    assert [decimal(it) for it in (F(-1, 3), F(1000), F(-1, 1000))] == ["-0.33", "1,000", "0"]
