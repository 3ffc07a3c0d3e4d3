import pytest

from tests.warbands import moulder, reikland


@pytest.fixture(scope="session")
def litter():
    return moulder()


@pytest.fixture(scope="session")
def company():
    return reikland()
