"""What an animal's card says."""

import pytest

from app.rules.battle import stat_checks
from tests.rules.games.kings.safari import Safari


@pytest.mark.parametrize(
    ("kind", "avoids"),
    [
        ("Elephant", "jungle, rocky hills, scrub"),
        ("Rhinoceros", "jungle, water, rocky hills, scrub"),
        ("Water buffalo", "rocky hills"),
        ("Large game", "jungle, rocky hills, scrub, swamp or marsh, all troops"),
        ("Small game", "jungle, swamp or marsh, all troops"),
    ],
)
def test_an_animals_card_says_what_it_avoids(wildlife, kind, avoids):
    member = Safari(wildlife).add(kind)[kind]
    face = stat_checks.card_of(
        stat_checks.stand_in_gang(wildlife.game, member), wildlife.battle, member
    )
    said = ", ".join(term.name for line in face.lines for term in line.terms)
    assert avoids in said.lower().replace(" and ", ", ")
