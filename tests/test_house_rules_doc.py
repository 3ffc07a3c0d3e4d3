"""docs/house-rules.md is run as it is written."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from app import cli
from app.models.pack.pack import Pack
from app.rules.games.registry import PROCEDURES
from app.rules.packs import schema
from app.storage import documents
from app.storage.packs.repository import PackRepository
from tests.builders import slag_kings

PAGE = (Path(__file__).parents[1] / "docs" / "house-rules.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def models(model, found):
    found.add(model)
    for shape in schema.keys(model).values():
        while shape.inner:
            shape = shape.inner
        if shape.model and shape.model not in found:
            models(shape.model, found)
    return found


@pytest.fixture
def examples(tmp_path, monkeypatch):
    (folder := tmp_path / "examples").mkdir()
    for text in blocks("toml"):
        (folder / f"{tomllib.loads(text)['id']}.toml").write_text(text, "utf-8")
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("transcript", "".join(blocks("console")).split("$ readymark ")[1:])
def test_each_command_prints_what_the_page_shows(transcript, examples, pack, capsys):
    documents.write(examples / "gang.json", slag_kings(pack))
    command, _, shown = transcript.partition("\n")
    cli.main(shlex.split(command))
    pattern = ".*".join(map(re.escape, shown.strip().split("…")))
    assert re.fullmatch(pattern, capsys.readouterr().out.strip(), re.DOTALL)


def test_the_second_example_changes_what_the_page_says(examples):
    pack = PackRepository(examples).load("dry-season")
    prices = pack.equipment["sump-rats"].prices
    assert {key: it.price for key, it in prices.items()} == {"gaff-hook": 20}
    assert [it.id for it in pack.sequences["post-battle"].steps if it.skip] == ["dredging"]


def test_every_key_and_effect_is_named_beside_the_others_of_its_model():
    sections = [set(re.findall(r"`(\w+)", each)) for each in PAGE.split("\n### ")]
    missing = {
        model.__name__: min((schema.keys(model).keys() - it for it in sections), key=len)
        for model in models(Pack, set())
    }
    assert {name: keys for name, keys in missing.items() if keys} == {}


def test_every_procedure_is_listed_with_its_keys():
    page = (Path(__file__).parents[1] / "docs" / "procedures.md").read_text("utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \|.*\|(.*)\|$", page, re.MULTILINE)
    assert {name: re.findall(r"`(\w+)`", keys) for name, keys in rows} == {
        name: list(schema.arguments(name)) for name in PROCEDURES
    }
