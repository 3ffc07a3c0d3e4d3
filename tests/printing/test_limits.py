"""Gangs that are too much to print, but still show."""

import pytest

from app.models.base import Refusal
from app.models.fighter import Skill
from app.models.item import Item
from app.printing.card import screen_card
from app.rules.fighter import card_content
from tests.builders import change, slag_kings

ENDLESS = "x" * 100_000


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"name": ENDLESS}, "…” › name is too long: it has 100,000 letters, and may have 2,000"),
        ({"notes": ENDLESS}, "“Krag” › notes is too long.* may have 20,000"),
        ({"skills": (Skill(name="Luck", text=ENDLESS),)}, "“Krag” › “Luck” › text is too long"),
        ({"items": (Item(id="coin", name=ENDLESS),)}, "“Krag” › “x+…” › name is too long"),
        ({"skills": (Skill(name="Luck"),) * 201}, "“Krag” in “Slag Kings” has too many"),
        ({"skills": (Skill(name="Luck", text="x" * 20_000),) * 50}, "too much text to print"),
    ],
)
def test_a_fighter_over_a_limit_is_named_and_nothing_is_printed(
    pack, printed, pdf, fields, refusal
):
    with pytest.raises(Refusal, match=refusal):
        printed(change(slag_kings(pack), "krag", **fields))
    assert not pdf.exists()


def test_an_endless_gang_name_is_refused(pack, printed):
    with pytest.raises(Refusal, match="name is too long"):
        printed(slag_kings(pack).but(name=ENDLESS))


def test_the_battle_sheet_has_a_row_for_every_member_of_a_large_group(pack, printed):
    gang = change(slag_kings(pack), "nail", count=40)
    assert "Nail (40 of 40)" in "".join(printed(gang, cards="none", battle_sheet=True))


def test_the_card_on_the_screen_stops_growing_at_the_limits(pack):
    def height(letters):
        gang = change(slag_kings(pack), "krag", name="x" * letters, notes="y" * letters)
        return screen_card(card_content.content_of(gang, gang.fighter("krag")), 450).height

    assert height(1_000) < height(30_000) == height(100_000)
