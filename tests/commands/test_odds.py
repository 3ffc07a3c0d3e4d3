from pathlib import Path

import pytest


def test_dice_give_their_outcomes_and_mean_as_fractions(cli):
    odds = cli("odds 2d3*10 --json").json
    assert odds["outcomes"] == {"20": "1/9", "30": "2/9", "40": "1/3", "50": "2/9", "60": "1/9"}
    assert odds["mean"] == "40"
    text = cli("odds D6").out
    assert text.startswith("D6: 3.5 on average (7/2), 1 to 6")
    assert text.splitlines()[5].split() == ["3", "16.7%", "66.7%", "1/6"]


def test_a_table_gives_each_row_and_each_counter(cli, winter):
    odds = cli("odds forage --pack winter.toml --json").json
    assert odds["outcomes"] == {"1-3": "1/2", "4-6": "1/2"}
    assert odds["gains"] == {"credits": "45/2", "food": "1"}
    text = cli("--pack winter.toml odds forage").out
    assert "A caravan" in text
    assert "Credits  +22.5  (45/2)  0 to 70" in text


def test_an_action_says_what_depends_and_what_does_not(cli, winter):
    with Path("winter.toml").open("a") as file:
        file.write("""
        [actions.barter]
        name = "Barter"
        do = [{ roll = "forage" }, { shop = "sell" }, { xp = "D3" }]
        """)
    assert cli("odds barter --pack winter.toml --json").json == {
        "outcomes": {},
        "gains": {"credits": "depends", "food": "1"},
        "others": {"xp": "2", "items": "depends"},
        "known": {"credits": "45/2"},
    }


def test_a_built_in_table_needs_its_pack_only_if_the_packs_differ(cli):
    assert "--pack necromunda-2026" in cli("odds lasting-injury").refusal
    assert cli("odds lasting-injury --pack necromunda-2026 --json").json["outcomes"]["66"] == "1/36"
    assert cli("odds train --json").json["others"] == {"xp": "2"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("101D6", "100 dice at most"),
        ("100D100", "too many outcomes"),
        ("2D6+", "a number or a die is missing"),
        ("D6%2", "“%” is out of place"),
        ("lasting-injry --pack necromunda-2026", "Did you mean “lasting-injury”?"),
    ],
)
def test_what_has_no_odds_is_refused(cli, words, cause):
    assert cause in cli(f"odds {words}").refusal


def test_an_action_that_opens_a_later_test_gives_that_tests_chances(cli):
    chances = [line.split()[-1] for line in cli("odds find-a-buyer").out.splitlines()[2:]]
    assert chances == ["(2/3)", "(5/6)", "(1)"]
