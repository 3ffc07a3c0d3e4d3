import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from app.cli import main
from app.storage import documents
from tests import builders


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def assumed(self):
        return [line for line in self.err.splitlines() if line.startswith("Assumed for ")]

    @property
    def complaints(self):
        return [line for line in self.err.splitlines() if line not in self.assumed]

    @property
    def gang(self):
        return self.json["gangs"][0]

    def fighter(self, name):
        gangs = self.json.get("gangs") or [self.json]
        return next(it for gang in gangs for it in gang["fighters"] if it["name"] == name)

    @property
    def refusal(self):
        assert self.status != 0
        assert self.out == ""
        [sentence] = self.err.splitlines()
        return sentence


@pytest.fixture(autouse=True)
def gang_files(tmp_path, monkeypatch, pack):
    monkeypatch.chdir(tmp_path)
    documents.write(Path("kings.json"), builders.slag_kings(pack))
    documents.write(Path("roses.json"), builders.wild_roses(pack))


@pytest.fixture
def cli(capsys):
    """The words of a command, and then its picks."""

    def call(words, *picks):
        words = words.split() if isinstance(words, str) else words
        status = main([*words, *(word for pick in picks for word in ("--pick", pick))])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def edit():
    def change(fighter="", **fields):
        gang = documents.read_gang(Path("kings.json"))
        gang = builders.change(gang, fighter, **fields) if fighter else gang.but(**fields)
        documents.write(Path("kings.json"), gang)

    return change


@pytest.fixture
def winter():
    Path("winter.toml").write_text(
        """
        id = "hard-winter"
        name = "Hard winter"
        extends = "necromunda-2026"
        game.counters.food = { name = "Food" }

        [tables.forage]
        dice = "D6"
        rows = [
          { on = "1-3", text = "Slim pickings", do = [{ gain = "food", amount = "2" }] },
          { on = "4-6", text = "A caravan", do = [{ gain = "credits", amount = "(D6+1)x10" }] },
        ]
        """
    )
