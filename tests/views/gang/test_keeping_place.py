"""The keyboard and the scroll stay where they were when the gang changes."""

from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from tests.builders import slag_kings
from tests.finding import shown


def test_the_campaign_tab_keeps_its_place_when_another_line_goes(window, pack):
    tactics = tuple(f"Ruse {number}" for number in range(10, 50))
    window.add(slag_kings(pack).but(tactics=tactics))
    window.tab("Campaign")
    window.settle()
    (area,) = shown(window.front, QScrollArea)
    focused = window.find("Remove Ruse 31", QAbstractButton)
    focused.setFocus()
    area.verticalScrollBar().setValue(400)
    window.click("Remove Ruse 30")
    assert "Remove Ruse 30" not in window.buttons
    assert QApplication.focusWidget() is focused
    assert area.verticalScrollBar().value() == 400


def test_a_button_that_has_moved_up_still_removes_its_own_line(window, pack):
    window.add(slag_kings(pack).but(tactics=("Ambush", "Feint", "Rush")))
    window.tab("Campaign")
    window.click("Remove Ambush")
    window.click("Remove Feint")
    assert window.saved("Slag Kings").tactics == ("Rush",)
