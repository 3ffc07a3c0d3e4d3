"""Recording a battle that was played without the tracker."""

import pytest
from PySide6.QtWidgets import QComboBox

from app.storage import documents
from tests.builders import slag_kings, wild_roses
from tests.finding import shown
from tests.inspecting import faults


@pytest.fixture
def recording(window, pack):
    window.add(wild_roses(pack), slag_kings(pack))
    window.press("Ctrl+R")
    window.fill("Opponent", "Wild Roses")


def asked(window):
    return [it.accessibleName() for it in shown(window.dialog, QComboBox)]


def recorded(window):
    (battle,) = map(documents.read, window.files("battles"))
    return battle


def test_four_sides_and_the_one_that_won(window, recording):
    assert asked(window) == ["Opponent", "Opponent 2"]
    window.fill("Opponent 2", "A guest")
    window.fill("Opponent 3", "A guest")
    window.fill("Guest 3’s gang", "Sump Rats")
    window.click("Lost")
    window.fill("Winner", "Sump Rats")
    assert faults(window.dialog) == []
    window.click("Settle up")
    battle = recorded(window)
    assert [it.name for it in battle.sides] == ["Slag Kings", "Wild Roses", "Guest 2", "Sump Rats"]
    assert battle.side(battle.winner).name == "Sump Rats"
    window.wizard.report_a_quiet_battle()
    window.wizard.go_on_to("Reassign Territory")
    window.wizard.pick("At stake", "Nothing")
    window.wizard.go_on_to("Receive Rewards")
    window.wizard.pick("Campaign phase", "Occupation")
    window.click("Roll the rest of this step")
    window.wizard.finish()
    assert window.saved("Slag Kings").history[-1].label.startswith("Sump Rats beat")


def test_an_opponent_is_refused_twice_and_can_be_taken_off(window, recording):
    window.fill("Opponent 2", "Wild Roses")
    window.fill("Opponent 3", "A guest")
    window.click("Lost")
    window.fill("Winner", "Guest 3")
    window.click("Settle up")
    assert "Wild Roses can be only one of the opponents." in window.text
    window.fill("Opponent 2", "Nobody else")
    assert asked(window) == ["Opponent", "Opponent 2"]
    window.click("Settle up")
    battle = recorded(window)
    assert (len(battle.sides), battle.side(battle.winner).name) == (2, "Wild Roses")
