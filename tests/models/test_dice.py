from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from pydantic import TypeAdapter

from app.models.dice import DiceError, parse, parse_formula, worked_out
from app.models.effects import Effect
from app.models.pack.sequences import Table

EXPRESSIONS = [
    ("D3", [3], lambda a: a),
    ("d6", [6], lambda a: a),
    ("D66", [6, 6], lambda a, b: 10 * a + b),
    ("2D6", [6, 6], lambda a, b: a + b),
    ("2d3X10", [3, 3], lambda a, b: (a + b) * 10),
    ("(D6+1)x10", [6], lambda a: (a + 1) * 10),
    ("D6+1*10", [6], lambda a: a + 10),
    ("D3-1", [3], lambda a: a - 1),
    ("10 - D6 - D3", [6, 3], lambda a, b: 10 - a - b),
    ("D3 × D6", [3, 6], lambda a, b: a * b),
    ("-D3", [3], lambda a: -a),
    ("3D6+D3x5", [6, 6, 6, 3], lambda a, b, c, d: a + b + c + d * 5),
    ("15", [], lambda: 15),
]


@pytest.mark.parametrize(("text", "sides", "total"), EXPRESSIONS)
def test_totals_odds_and_means_agree_with_brute_force(text, sides, total):
    dice = parse(text)
    throws = list(product(*(range(1, each + 1) for each in sides)))
    totals = [total(*faces) for faces in throws]

    assert [dice.total(faces) for faces in throws] == totals
    assert dice.odds() == {it: Fraction(n, len(throws)) for it, n in Counter(totals).items()}
    assert dice.mean() == Fraction(sum(totals), len(throws))
    assert dice.bounds() == (min(totals), max(totals))


@pytest.mark.parametrize(
    "text", ["", "D", "D1", "0D6", "2D6+", "(D6", "D6)", "2 D6", "D6/", "101D6", "D101", "1" * 201]
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(DiceError):
        parse(text)


def test_a_hundred_dice_have_exact_odds():
    odds = parse("100D6").odds()
    assert (len(odds), odds[101], sum(odds.values())) == (501, Fraction(100, 6**100), 1)


@pytest.mark.parametrize("text", ["D100xD100xD100", "100D100", "100D66", "D100x" * 19 + "D100"])
def test_odds_with_too_many_outcomes_are_refused(text):
    with pytest.raises(DiceError, match="too many outcomes"):
        parse(text).odds()


def test_typed_faces_must_be_on_the_dice():
    dice = parse("D6+D3")
    assert dice.fits([6, 3])
    assert not any(map(dice.fits, ([3, 6], [0, 1], [1], [1, 1, 1])))


def test_the_app_can_roll_every_face_and_no_other():
    random = Random(1)
    assert {tuple(parse("2D3").roll(random)) for _ in range(200)} == set(
        product((1, 2, 3), repeat=2)
    )


def test_a_total_can_be_typed_only_where_faces_do_not_matter():
    assert parse("2D6x10").only_the_sum_matters
    assert not parse("D66").only_the_sum_matters
    assert not parse("D6xD6").only_the_sum_matters


def test_a_typed_total_becomes_faces_with_that_sum():
    dice = parse("2D6x10")
    assert [dice.total(dice.faces_adding_to(pips)) for pips in range(2, 13)] == [
        *range(20, 130, 10)
    ]
    assert dice.faces_adding_to(1) is dice.faces_adding_to(13) is None


@pytest.mark.parametrize(("rows", "cause"), [(["1-5"], "no rows"), (["1-3", "3+"], "2 rows")])
def test_each_result_of_a_table_needs_exactly_one_row(rows, cause):
    with pytest.raises(ValueError, match=cause):
        Table(dice="D6", rows=[{"on": on} for on in rows])


def test_a_modified_roll_off_the_table_reads_its_nearest_end():
    table = Table(dice="D6", rows=[{"on": "4-6", "text": "high"}, {"on": "1-3", "text": "low"}])
    assert (table.row(-1).text, table.row(9).text) == ("low", "high")


@pytest.mark.parametrize("keys", [{}, {"gain": "credits", "xp": "1"}])
def test_an_effect_has_exactly_one_verb(keys):
    with pytest.raises(ValueError, match="exactly one"):
        TypeAdapter(Effect).validate_python(keys)


NUMBERS = {
    "reputation": 27,
    "enemy.rating": 900,
    "trade-bonus": 3,
    "xp": 4,
    "models(hero, not injured)": 2,
}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("min(5, 2 + reputation/10)", 4),
        ("max(0, 2 - reputation)", 0),
        ("trade-bonus - 1", 2),
        ("2 x xp", 8),
        ("xp x xp", 16),
        ("(enemy.rating - 1000) / 30", -4),
        ("10 x models(hero, not injured)", 20),
    ],
)
def test_a_formula_is_worked_out_and_rounds_down(formula, value):
    assert worked_out(formula, NUMBERS.__getitem__) == value


def test_a_formula_keeps_its_dice_and_shows_its_numbers_as_one_bonus():
    dice, bonus = parse_formula("D6x10 + 5 x xp - 1").given(NUMBERS.__getitem__).with_bonus_apart()
    assert (str(dice), bonus) == ("D6 × 10", 19)
