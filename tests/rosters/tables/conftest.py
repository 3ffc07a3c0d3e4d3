import pytest

from tests.roster_texts import import_rows


@pytest.fixture
def sheet(pack):
    """Imports rows whose cells are parted by bars."""

    def imported(*lines, house="goliath", **more):
        rows = [line.split("|") for line in lines]
        return import_rows(rows, pack, house, "Slag Kings", source="kings.csv", **more)

    return imported


@pytest.fixture
def one(sheet):
    """Imports a single fighter with these cells, and gives the gang, the fighter and the notes."""

    def imported(role, house="goliath", **cells):
        header, row = ("Name", "Role", *cells), ("Krag", role, *cells.values())
        result = sheet("|".join(header), "|".join(row), house=house)
        return result.gang, result.gang.fighters[0], result.notes

    return imported
