"""Settling a captive's fate from a gang's page."""

import pytest

from app.rules.gang import captives
from app.storage.packs.repository import PackRepository
from tests.builders import (
    buy,
    change,
    hellcats,
    iron_lords,
    names,
)


@pytest.fixture(scope="module")
def old():
    return PackRepository().load("necromunda-2023")


@pytest.mark.parametrize("page", ["Iron Lords", "Hellcats"])
@pytest.mark.parametrize(
    ("fate", "state", "money"),
    [
        # The Lords start with 485 less 5 for the stub gun, and the Hellcats with 630.
        ("Rescued", "active", (480, 630)),
        ("Ransomed", "active", (420, 690)),
        ("Traded", "active", (480, 630)),
        ("Sold", "sold", (480, 675)),  # Half of Dorn's 90
    ],
)
def test_a_captive_is_settled_from_either_gangs_page(window, old, page, fate, state, money):
    lords, cats = buy(iron_lords(old), old, "stub-gun"), hellcats(old)
    lords = change(lords, "dorn", state="captured", captor=cats.id, captor_name=cats.name)
    window.add(lords, cats.but(captives=(captives.record_of(lords, "dorn"),)))
    window.open_gang(page)
    window.click("Settle…")
    window.wizard.pick("What becomes of Dorn", fate)
    if fate == "Ransomed":
        window.fill("The ransom for Dorn", 60)
    if fate == "Traded":
        window.wizard.pick("In exchange for", "Stub gun")
    window.wizard.finish()
    lords, cats = window.saved("Iron Lords"), window.saved("Hellcats")
    assert (lords.fighter("dorn").state, cats.captives) == (state, ())
    assert (lords.money, cats.money) == money
    stashes = ([], ["Stub gun"]) if fate == "Traded" else (["Stub gun"], [])
    assert (names(lords.stash), names(cats.stash)) == stashes
    assert "Settle…" not in window.buttons
