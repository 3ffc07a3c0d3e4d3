"""`run` with gangs that play by different packs."""

from pathlib import Path

import pytest

from app.storage import documents
from tests.builders import change
from tests.rules.helpers import knowing
from tests.ulfgar import irons, rules, wolves


@pytest.fixture(autouse=True)
def rivals(gang_files):
    """Only the Goliaths' file says that Grom is a captive."""
    documents.write(Path("wolves.json"), knowing(wolves(), rules(), "orm", "sic-em"))
    home = change(irons("necromunda-2023"), "grom", state="captured")
    documents.write(Path("irons.json"), home)


@pytest.mark.parametrize(
    ("words", "picks", "credits", "reputation"),
    [
        ("forage --dice 5,3", [], 60, 1),
        ("pillage --dice 1", ["raze"], 0, 2),
        ("reaving --dice 3,4,2,1", ["Toke"], 40, 2),
    ],
)
def test_the_ulfgar_tables_play_by_their_ids(cli, words, picks, credits, reputation):
    played = cli(f"run {words} wolves.json --json", *picks)
    assert played.gang["counters"]["credits"] == 255 + credits
    assert (played.gang["counters"]["reputation"], played.complaints) == (reputation, [])


def test_pillaged_goods_are_taken_by_name_within_their_limits(cli):
    played = cli("run pillage wolves.json --dice 5,3 --json", "Shotgun", "take lasgun", "Autogun")
    assert (played.gang["stash"], played.gang["counters"]["credits"]) == (
        ["Shotgun", "Lasgun"],
        255,
    )
    assert "Autogun is worth 15, and 0 is left to take." in played.err


def test_the_rite_on_its_own_asks_who_fought_and_who_took_anyone_out(cli):
    played = cli("run rite-of-glory wolves.json --json", "took out=Sigrun")
    assert [played.fighter(it)["xp"] for it in ("Halvard", "Sigrun", "Soot")] == [1, 2, 0]


@pytest.mark.parametrize(
    ("picks", "halvard", "grom"),
    [
        (["Won"], "active", "dead"),
        (["Grom wins"], "dead", "active"),
    ],
)
def test_a_challenge_settles_both_files(cli, picks, halvard, grom):
    played = cli("run challenge wolves.json irons.json --json", *picks)
    assert [played.fighter(it)["state"] for it in ("Halvard", "Grom")] == [halvard, grom]
    assert ("Boltgun" in played.gang["stash"], played.complaints) == (grom != "active", [])


def test_a_challenge_needs_a_captive(cli):
    assert "You hold no captive." in cli("run challenge wolves.json").refusal


def test_each_gang_keeps_its_own_rules_in_the_others_sequence(cli):
    played = cli("run pre-battle irons.json wolves.json --seed 1 --json")
    assert "Ashmane Pack never take on Hired Guns." in played.json["log"]


def test_a_merc_is_hired_after_the_battle(cli):
    played = cli("run post-battle wolves.json --json", "drew", "hire merc named Vask")
    assert (played.fighter("Vask")["role"], played.complaints) == ("Merc", [])


def test_a_skills_action_is_played_once_for_a_fighter_that_has_it(cli):
    log = cli("run sic-em wolves.json irons.json --dice 6,6 --json", "Ember").json["log"]
    assert log.count("Ember: takes two actions at once") == 1
    assert "Nobody on the table can use Captivater" in cli("run captivater wolves.json").refusal


def test_a_roll_of_the_trackers_changes_a_saved_battle(cli):
    both = "wolves.json irons.json --save-battle b.json"
    cli(f"run pre-battle {both} --seed 1")
    cli(f"run injury-dice {both} --battle b.json --dice 6", "Toke")
    assert documents.read(Path("b.json")).member("toke").place == "out"


def test_odds_are_exact_for_a_built_in_house_pack(cli):
    assert cli("odds forage --pack ulfgar --json").json["gains"] == {"credits": "265/6"}
