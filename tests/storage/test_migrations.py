"""Files of an older format: the steps that they take, and the copy that is kept of each."""

import json
import shutil
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from app.models.base import Refusal
from app.models.pack.battle_rules import BattleRules
from app.rules.battle import summaries
from app.rules.campaign import log
from app.storage import documents, migrations
from app.storage.migrations import MigrationStep

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST, SECOND = SAMPLES / "format-1", SAMPLES / "format-2"
PLACES = {"ulfgar": "gangs", "battle": "battles", "campaign": "campaigns", "run": "runs"}


def shout(gang):
    gang["name"] = gang["name"].upper()


@pytest.fixture
def shouting(monkeypatch):
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, MigrationStep(2, "gang", shout)))


def in_library(home, name):
    path = home / PLACES[name] / f"{name}.json"
    path.parent.mkdir(parents=True)
    return shutil.copy(FIRST / path.name, path)


def test_a_step_is_taken_only_by_older_files_of_its_kind(shouting):
    assert documents.read(FIRST / "ulfgar.json").name == "WASTEBORN PACK"
    assert documents.read_as_sent(FIRST / "parcel.json").gang.name == "WASTEBORN PACK"
    assert documents.read(SECOND / "ulfgar.json").name == "Wasteborn Pack"
    assert documents.read(FIRST / "run.json").name == "post-battle"


def test_a_gang_that_the_index_knows_takes_its_steps_too(shouting, home, start):
    in_library(home, "ulfgar")
    start()
    assert start().gang("9a04f91d68cc").name == "WASTEBORN PACK"


def test_a_file_that_a_step_cannot_follow_is_refused_by_name(shouting):
    with pytest.raises(Refusal, match=r"odd\.json.*damaged"):
        documents.decode(b'{"format": 1, "kind": "gang", "name": 7}', Path("odd.json"))


@pytest.mark.parametrize("path", sorted(FIRST.glob("*.json")), ids=lambda path: path.stem)
def test_a_file_always_migrates_to_the_same_bytes(path):
    here, there = (documents.encode(documents.read_as_sent(path), path) for _ in range(2))
    assert here == there
    assert json.loads(here)["format"] == 2


@pytest.mark.parametrize("name", PLACES)
def test_an_older_file_is_copied_before_it_is_first_rewritten(home, start, name):
    path = in_library(home, name)
    original = path.read_bytes()
    library = start()
    library.flush()
    assert path.read_bytes() == original

    document = library.find(json.loads(original)["id"])
    for _ in range(2):
        library.commit("Edit", [document])
        library.flush()
    assert json.loads(path.read_bytes())["format"] == 2
    copies = (home / "backups" / "format 1" / PLACES[name]).iterdir()
    assert [copy.read_bytes() for copy in copies] == [original]


def test_an_older_file_that_cannot_be_copied_is_not_rewritten(home, start):
    path = in_library(home, "ulfgar")
    (home / "backups").write_text("In the way")
    library = start()
    library.commit("Rename", [library.gang("9a04f91d68cc").but(name="Other")])
    library.flush()
    assert library.saving
    assert path.read_bytes() == (FIRST / "ulfgar.json").read_bytes()


def test_a_journal_of_the_first_format_is_finished(home, start):
    content = urlsafe_b64encode((FIRST / "ulfgar.json").read_bytes()).decode()
    change = {"place": ["gangs", "ulfgar.json"], "was": "", "content": content}
    home.mkdir(exist_ok=True)
    (home / "journal-1-a.json").write_text(json.dumps({"format": 1, "changes": [change]}))
    assert start().gang("9a04f91d68cc") == documents.read(FIRST / "ulfgar.json")


def old_battle(*sides):
    battle = {"format": 1, "kind": "battle", "id": "b", "date": "2026-03-14", "pack": "ulfgar"}
    return documents.decode(json.dumps(battle | {"sides": sides}).encode(), Path("old.json"))


def test_an_old_summary_keeps_its_words():
    battle = old_battle({"id": "a", "name": "Wolves", "summary": ["Credits: 10 → 40"]})
    told = summaries.summary(battle, battle.side("a"), BattleRules())
    assert told.splitlines()[-1] == "Credits: 10 → 40"


def test_captivaters_xp_is_not_earned_twice_in_an_old_battle():
    captor = {"id": "sigrun", "name": "Sigrun", "tags": ["has-captivater"], "bonus_xp": 3}
    captive = {"id": "dorn", "name": "Dorn", "place": "out", "captured": True, "out_by": "sigrun"}
    battle = old_battle(
        {"id": "a", "name": "Wolves", "members": [captor]},
        {"id": "b", "name": "Irons", "members": [captive]},
    )
    assert battle.member("sigrun").bonus_xp == 2


def test_an_older_battles_details_keep_their_words_and_order_and_gain_kinds():
    raw = json.loads((FIRST / "battle.json").read_bytes())
    raw["details"] = {
        "Campaign": "Dust Falls, Cycle 2",
        "Side Job": "Loot",
        "Deployment": "Corners",
        "Crew": "Custom (10)",
        "Stake": "Old Ruins",
    }
    battle = documents.decode(json.dumps(raw).encode(), Path("battle.json"))
    assert [(one.heading, one.text) for one in battle.details] == list(raw["details"].items())
    kinds = [detail.kind for detail in battle.details]
    assert kinds == ["campaign", "note", "deployment", "crew", "stake"]
    assert [one.heading for one in log.without_campaign(battle).details] == [
        "Side Job",
        "Deployment",
        "Crew",
    ]
