"""What was once offered to files, packs and scripts stays. The records only ever grow."""

import re
from pathlib import Path

import pytest

from tests.offered import REQUIRED, offered

RECORDS = sorted(Path(__file__).parent.glob("samples/*/offered.txt"))
MIGRATED = {
    "format-1": {(owner, "format") for owner in ("Gang", "Battle", "Campaign", "Run", "Parcel")}
    | {("Side", "summary"), ("Battle", "details")},
}
"""The keys of each format that a migration rewrites, so that no model needs to read them."""


@pytest.fixture(params=RECORDS, ids=lambda path: path.parent.name)
def then(request):
    lines = (line.split("\t") for line in request.param.read_text("utf-8").splitlines())
    migrated = MIGRATED.get(request.param.parent.name, set())
    return {
        owner: {word for word in words if (owner, re.split("[=:!]", word)[0]) not in migrated}
        for owner, *words in lines
    }


def test_no_key_default_procedure_flag_or_id_is_taken_away(then):
    now = offered()
    assert then.keys() - now.keys() == set()
    kept = {(owner, word) for owner, words in now.items() for word in words}
    kept |= {(owner, word.partition("=")[0] + REQUIRED) for owner, word in kept}
    assert {(owner, word) for owner, words in then.items() for word in words} - kept == set()


def test_no_key_becomes_required(then):
    added = ((owner, word) for owner, words in offered().items() for word in words)
    demanded = [(owner, word) for owner, word in added if word.endswith(REQUIRED) and owner in then]
    assert [(owner, word) for owner, word in demanded if word not in then[owner]] == []
