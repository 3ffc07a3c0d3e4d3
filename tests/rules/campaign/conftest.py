import pytest

from app.storage.packs.repository import PackRepository
from tests.club import HOUSES, Club, crew


@pytest.fixture(scope="session")
def shelf():
    return PackRepository()


@pytest.fixture
def club(shelf, pack):
    """Four gangs in the first Cycle of a 2026 campaign. Each one's id is its name in lower case."""
    gangs = [crew(pack, house, name) for name, house in HOUSES.items()]
    return Club(shelf, "necromunda-2026", gangs=gangs)
