"""A wizard goes with the change that led to it, and comes back with it."""

from app.storage import documents
from tests.builders import wild_roses


def test_undoing_a_leaders_death_ends_the_succession(window, kings):
    window.click("More", "Dead")
    window.click("Finish later")
    window.press("Ctrl+Z")
    assert kings().fighter("krag").state == "active"
    assert ("A new Leader" in window.text, window.files("runs")) == (False, [])
    window.menu("Edit", "Redo")
    assert "A new Leader" in window.text


def test_undoing_a_finished_succession_and_then_the_death_leaves_nothing_paused(window, kings):
    window.click("More", "Dead")
    window.wizard.finish()
    window.press("Ctrl+Z", "Ctrl+Z")
    assert (kings().fighter("krag").state, window.files("runs")) == ("active", [])


def test_undoing_a_battle_takes_its_paused_settling_along(window, pack, kings):
    window.add(wild_roses(pack))
    window.wizard.record("Slag Kings", "Won")
    window.click("Skip this step")
    window.click("Finish later")
    (paused,) = map(documents.read, window.files("runs"))
    window.press("Ctrl+Z")
    assert window.files("battles") == window.files("runs") == []
    window.menu("Edit", "Redo")
    assert list(map(documents.read, window.files("runs"))) == [paused]
