"""Small rosters that would swell into too much."""

import pytest

from app.models.base import Refusal
from app.rosters.formats.files import roster_from_bytes
from app.rosters.tables.matching import import_roster
from tests.rosters.formats.rosters import army, as_json, ganger, pick, yaktribe

GUNS = {"name": "Stub gun", "qty": 99}


@pytest.mark.parametrize(
    ("cells", "refusal"),
    [
        ({"Equipment": ";".join(["99 x Stub gun"] * 200)}, "has too many.* 19,800, .* is 200"),
        ({"Equipment": "99 x Stub gun, Stub gun (x99), Maul x3"}, "has too many.* 201,"),
        ({"Equipment": "99 x Lasgun (99 x Infra-sight)"}, "has too many.* 9,900,"),
        ({"Injuries": "99 x Hobbled;" * 3}, "has too many.* 297,"),
        ({"Advancements": "99 x +9 WS"}, "has too many.* 207,"),
        ({"Count": "1000", "Equipment": "11 x Stub gun"}, "is too much.* 10,000 items"),
        ({"Count": "1000", "Notes": "x" * 1001}, "is too much.* 1,000,000 letters"),
        ({"Leader": "x" * 2001}, "column Leader, is too long: it has 2,001 letters"),
        ({"Notes": "x" * 20_001}, "column Notes, is too long.* may have 20,000"),
    ],
)
def test_a_row_over_a_limit_is_refused_by_its_number(one, cells, refusal):
    with pytest.raises(Refusal, match=f"^Row 2 of kings.csv.*{refusal}"):
        one("Bully", **cells)


def test_a_row_at_the_limits_is_imported_whole(one):
    equipment = "99 x Stub gun; 99 x Stub gun; 2 x Maul"
    _, fighter, _ = one("Bully", Equipment=equipment, Notes="x" * 20_000)
    assert (len(fighter.items), len(fighter.notes)) == (200, 20_000)


def test_many_rows_are_refused_at_the_one_that_passes_the_total(sheet):
    with pytest.raises(Refusal, match=r"Row 103 of kings\.csv is too much"):
        sheet("Name|Role|Equipment", *["Nail|Bully|99 x Stub gun"] * 200)


def test_a_very_wide_header_is_refused(sheet):
    with pytest.raises(Refusal, match=r"Row 1 of kings\.csv has 502 filled cells"):
        sheet("Name|Role" + "|Other" * 500, "Nail|Bully")


def unit_of(models, gear):
    parts = [pick("Frog", "model")] * models + [pick("Spear")] * gear
    return army(pick("Patrol", "unit", 5, *parts))


@pytest.mark.parametrize(
    ("tree", "refusal"),
    [
        (yaktribe(gangers=[ganger("Nail", "Bully", 5, *[GUNS] * 3)]), "“Nail” in .* 297,"),
        (yaktribe(gangers=[ganger("Nail", "Bully", 5, *[GUNS] * 200)]), "at Nail: “equipment”"),
        (yaktribe(stash=[GUNS] * 11), "“stash” has more than 1,000"),
        (yaktribe(gang_name="x" * 100_000), "“gang_name” has 100,000 letters"),
        (yaktribe(gang_notes="x" * 100_000), "“gang_notes” has 100,000 letters"),
        (unit_of(200, 200), "“Patrol” in .* is too much"),
        (army(pick("Horde", "unit", 5, number=1001)), "“Horde” in .* has 1,001 models"),
        (unit_of(1, 201), "“Frog” in .* 201,"),
    ],
)
def test_another_tools_file_has_the_same_limits(pack, tree, refusal):
    with pytest.raises(Refusal, match=refusal) as refused:
        import_roster(roster_from_bytes(as_json(tree), "big.json"), pack, "goliath", "Big")
    assert "big.json" in str(refused.value)
