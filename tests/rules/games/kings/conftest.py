import pytest

from app.storage.packs.repository import PackRepository
from tests.rules.games.kings.safari import Safari


@pytest.fixture(scope="session")
def wildlife():
    return PackRepository().load("wildlife")


@pytest.fixture
def safari(wildlife):
    return Safari(wildlife)
