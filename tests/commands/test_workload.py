"""Packs whose effects multiply."""

from pathlib import Path

import pytest

TOO_MUCH = "it can multiply to more than 10,000 effects, the most that one run may take."


def table(name, effect):
    rows = f'{{ on = "1" }}, {{ on = "2-6", do = [{effect}] }}'
    return f'[tables.{name}]\ndice = "D6"\nrows = [{rows}]\n'


def write(*parts):
    heading = 'id = "deep"\nname = "Deep"\nextends = "necromunda-2026"\n'
    Path("deep.toml").write_text(heading + "".join(parts))


def coins(times):
    return f'{{ gain = "credits", times = "{times}" }}'


def rolls(name, times):
    return f'{{ roll = "{name}", times = "{times}" }}'


def test_three_tables_of_a_hundred_are_reported_once_and_the_pack_still_plays(cli):
    write(table("a", rolls("b", 100)), table("b", rolls("c", 100)), table("c", coins(100)))
    checked = cli("check deep.toml")
    assert (checked.status, checked.out) == (1, f"“deep.toml”, tables.b: {TOO_MUCH}\n")
    assert cli("odds a --pack deep.toml").refusal == f"Deep, tables.a: {TOO_MUCH}"
    assert cli("odds c --pack deep.toml --json").json["gains"] == {"credits": "250/3"}
    assert cli("run c kings.json --pack deep.toml --dice 2 --json").status == 0


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (table("a", coins(10_001)), "tables.a"),
        (table("a", rolls("a", 100)), "tables.a"),
        (table("a", rolls("b", "D100x2")) + table("b", coins(50)), "tables.a"),
        (f'[actions.dig]\nname = "Dig"\ndo = [{coins(6000)}, {coins(6000)}]', "actions.dig"),
        (
            '[sequences.dig]\nname = "Dig"\nsteps = ['
            f'{{ id = "one", do = [{coins(6000)}] }}, {{ id = "two", do = [{coins(6000)}] }}]',
            "sequences.dig",
        ),
    ],
)
def test_whatever_passes_the_limit_is_reported_at_its_place(cli, text, place):
    write(text)
    assert cli("check deep.toml").out == f"“deep.toml”, {place}: {TOO_MUCH}\n"


@pytest.mark.parametrize("effect", [coins(10_000), rolls("a", 1)])
def test_a_table_within_the_limit_passes(cli, effect):
    write(table("a", effect))
    assert cli("check deep.toml").status == 0


def test_odds_count_every_one_of_more_than_a_hundred_times(cli):
    write(table("a", coins(600)))
    assert cli("odds a --pack deep.toml --json").json["gains"] == {"credits": "500"}


def test_a_text_that_is_too_long_to_print_is_reported(cli):
    write(f'[skills.luck]\nname = "{"x" * 2001}"')
    assert "skills.luck.name: it has 2,001 letters" in cli("check deep.toml").out
