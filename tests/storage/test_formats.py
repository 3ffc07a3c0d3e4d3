"""What each format stored must open, whole, for ever. The samples are never made afresh."""

import json
from pathlib import Path

import pytest

from app.rules.engine.context import RunContext
from app.rules.engine.replay import replay
from app.rules.games.registry import PROCEDURES
from app.storage import documents
from app.storage.packs.repository import PackRepository

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST = SAMPLES / "format-1"


def within(stored, loaded):
    if isinstance(stored, dict):
        return all(key in loaded and within(value, loaded[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(loaded) and all(map(within, stored, loaded))
    return stored == loaded


def without_reworded(stored):
    """Leave out what test_old_gangs.py tries in play: effects, and what `alongside` held back."""
    if isinstance(stored, list):
        return list(map(without_reworded, stored))
    if not isinstance(stored, dict):
        return stored
    left_out = {"rewards", "alongside", "changes" if stored.get("alongside") else ""}
    return {
        "rules" if key == "grants" else key: without_reworded(value)
        for key, value in stored.items()
        if key not in left_out
    }


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.rglob("*.json")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_sample_opens_with_all_that_it_stored(path):
    loaded = documents.read_as_sent(path).model_dump(mode="json")
    stored = json.loads(path.read_bytes())
    if stored["format"] == 1:
        stored = without_reworded(stored) | {"format": 2}
    for side in stored.get("sides", []):
        if summary := side.pop("summary", None):
            side["happenings"] = [{"text": line} for line in summary]
    if isinstance(details := stored.get("details"), dict):
        stored["details"] = [{"heading": name, "text": text} for name, text in details.items()]
    assert within(stored, loaded)


def test_a_paused_wizard_goes_on_with_its_dice():
    run, battle, *gangs = (
        documents.read(FIRST / f"{name}.json") for name in ("run", "battle", "ulfgar", "goliath")
    )
    shelf = PackRepository()
    setting = RunContext(PROCEDURES, shelf.for_gang(gangs[0]), tuple(gangs), battle)

    def answer(question, page):
        """Its Turf and its free goods were passed by, and are now asked about."""
        return ["gain-1"] if question.prompt == "The winner's Turf" else question.usual

    progress = replay(run, setting, answer)
    # It was paused in a Reaving, after 4 and 3 for the plunder.
    assert ("credits", "Plunder +70") in progress.play.page.causes


def test_a_pack_of_the_first_format_has_no_mistakes():
    assert PackRepository().mistakes(FIRST / "hard-winter.toml") == []
