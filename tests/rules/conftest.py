import pytest

from app.storage.packs.repository import PackRepository
from tests.builders import hellcats, iron_lords, slag_kings, wild_roses


@pytest.fixture
def kings(pack):
    return slag_kings(pack)


@pytest.fixture
def roses(pack):
    return wild_roses(pack)


@pytest.fixture(scope="session")
def n23():
    return PackRepository().load("necromunda-2023")


@pytest.fixture
def irons(n23):
    return iron_lords(n23)


@pytest.fixture
def cats(n23):
    return hellcats(n23)
