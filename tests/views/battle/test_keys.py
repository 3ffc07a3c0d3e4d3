"""The tracker's list of keys, and its full screen."""

import pytest

from app.storage.packs.repository import PackRepository
from tests.builders import (
    hellcats,
    iron_lords,
)
from tests.views.battle.tracking import track


@pytest.fixture(scope="module")
def old():
    return PackRepository().load("necromunda-2023")


def test_the_tracker_has_a_list_of_keys_and_a_full_screen(window, old):
    tracker = track(window, old, iron_lords(old), hellcats(old))
    tracker.select("Grom")
    window.type("?")
    assert "Spend its marker" in window.text
    window.click("Close")
    window.menu("View", "Full screen")
    assert window.widget.isFullScreen()
    window.menu("View", "Full screen")
    assert not window.widget.isFullScreen()
