from pathlib import Path

import pytest

from app.bundled import RESOURCES
from app.commands import show
from app.models.fighter import Skill
from app.rules.gang import hiring, legality
from app.storage import documents
from app.storage.packs.repository import PackRepository
from tests import demos
from tests.warbands import reikland, rules

SAMPLE = Path(__file__).parents[1] / "samples" / "gang-format-1.json"


def test_json_has_the_totals_and_each_fighter_as_on_its_card(cli):
    shown = cli("show kings.json --json").json
    krag = shown.pop("fighters")[0]
    assert shown == {
        "name": "Slag Kings",
        "rating": 720,
        "wealth": 1000,
        "counters": {"credits": 280, "reputation": 1},
        "stash": [],
        "problems": [],
    }
    headings, values = "M WS BS S T W I A Sv Ld Cl Wil Int", '4" 3+ 3+ 3 4 3 4 3 5+ 8 8 7 8'
    boltgun, hammer = krag.pop("weapons")
    assert (boltgun["name"], hammer["name"]) == ("Boltgun", "Power hammer")
    assert boltgun["profiles"][0]["traits"] == ["Ammo (3+)", "Rapid Fire (1)"]
    assert krag == {
        "save": "5+",
        "name": "Krag",
        "role": "Forge Tyrant",
        "subtypes": ["Leader"],
        "count": 1,
        "cost": 275,
        "xp": 61,
        "state": "active",
        "characteristics": dict(zip(headings.split(), values.split(), strict=True)),
        "equipment": ["Boltgun", "Power hammer", "Mesh armour"],
        "skills": ["Inspiring"],
        "spells": [],
        "injuries": [],
    }


def test_the_dead_are_listed_and_count_for_nothing(cli, edit):
    edit("nail", state="dead")
    shown = cli("show kings.json --json")
    assert (shown.fighter("Nail")["state"], shown.fighter("Nail")["cost"]) == ("dead", 0)
    assert shown.json["rating"] == 720 - 55
    assert "Off the roster: Nail (Bully, Dead)" in cli("show kings.json").out


def test_the_roster_reads_as_text(cli):
    lines = cli("show kings.json").out.splitlines()
    assert lines[1] == "Gang Rating 720 · Credits 280 · Wealth 1,000 · Reputation 1"
    assert lines[3] == "Krag · Forge Tyrant · Leader · 275 credits · XP 61 / 73"
    assert lines[6] == "  Equipment: Boltgun, Power hammer, Mesh armour"


def test_check_passes_a_legal_gang_and_fails_one_with_two_leaders(cli, edit):
    assert cli("check kings.json").status == 0
    edit("mungo", subtypes=("Leader",))
    checked = cli("check kings.json")
    assert checked.status == 1
    assert "Leaders: the gang has 2, and may have 1." in checked.out


def test_a_gang_whose_pack_is_missing_shows_but_neither_checks_nor_plays(cli, edit):
    edit(pack="lost")
    shown, checked = cli("show kings.json --json"), cli("check kings.json")
    assert shown.json["rating"] == 720
    assert "no pack “lost”" in shown.err
    assert checked.status == 1
    assert "no pack “lost”" in checked.out
    assert "no pack “lost”" in cli("run train kings.json").refusal


def test_check_finds_the_mistakes_of_a_pack(cli, winter):
    path = Path("winter.toml")
    assert cli("check winter.toml").status == 0
    assert cli(["check", str(RESOURCES / "packs" / "necromunda-2026")]).status == 0
    path.write_text(path.read_text().replace('"credits"', '"credit"'))
    checked = cli("check winter.toml")
    assert checked.status == 1
    assert "“credit”" in checked.out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show nowhere.json", "no such file"),
        ("check nowhere.toml", "no such file"),
        ("show .", "it is a folder"),
        ("show kings.json --pack winter", "no pack “winter”"),
        ("--pack winter.toml show kings.json", "no such file"),
        ("shwo kings.json", "Did you mean “show”?"),
        ("show", "FILE"),
        ("show kings.json --jsn", "--jsn"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(cli, words, cause):
    assert cause in cli(words).refusal


def test_help_has_examples(cli):
    assert "readymark show kings.json" in cli("--help").out
    assert "--pick Won" in cli("run --help").out


@pytest.mark.parametrize("path", demos.gangs(), ids=lambda path: path.stem)
def test_a_demo_gang_is_finished_and_legal(path):
    gang = documents.read_gang(path)
    pack = PackRepository().for_gang(gang)
    assert gang.stage == "active"
    assert legality.problems(gang, pack) == []
    assert not any(hiring.starting_skills_due(gang, pack, each) for each in gang.fighters)
    assert not any(hiring.specialism_due(pack, each) for each in gang.fighters)


@pytest.mark.parametrize("path", demos.gangs(), ids=lambda path: path.stem)
def test_a_demo_gang_can_fight_a_rival_of_its_game_or_else_a_guest(cli, path):
    gangs = demos.gangs()
    rivals = [it for it in gangs if it != path and gangs[it].game.id == gangs[path].game.id]
    sides = [str(each) for each in (path, *rivals[:1])]
    crews = cli(["run", "pre-battle", *sides, "--seed", "1", "--json"]).json["crews"]
    assert len(crews) == len(sides) and all(crews)


def test_a_gang_saved_in_format_1_opens_whole():
    gang = documents.read_gang(SAMPLE)
    krag, mudguts, hulda, bront, *_ = gang.fighters
    assert (len(gang.fighters), gang.money, len(gang.history)) == (9, 40, 1)
    assert [(skill.name, skill.origin) for skill in krag.skills] == [("Unstoppable", "start")]
    assert mudguts.owner == krag.id
    assert [len(hulda.items_on(card)) for card in hulda.cards] == [2, 2]
    assert (bront.specialism, bront.items[1].attached_to) == ("Heavy", bront.items[0].id)
    assert [item.name for item in gang.stash] == ["Respirator", "Fighting knife"]
    assert [each.name for each in gang.territories] == ["Settlement", "Mine Workings"]
    assert len(gang.tactics) == 3


def test_the_text_lists_a_casters_spells():
    gang = reikland()
    caster = hiring.learn(gang.fighters[0], Skill(name="Hearts of Steel", origin="spell"))
    assert "  Spells: Hearts of Steel" in show.as_text(gang.with_fighter(caster), rules())
