"""Playing with no mouse."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea, QTableView

from app.storage.packs.repository import PackRepository
from app.views.house_rules.fields import FieldLine
from app.views.widgets.focus_ring import FocusRing
from tests.builders import found, hellcats, iron_lords
from tests.finding import caption, shown
from tests.views.battle.test_tracker import open_battle
from tests.views.test_every_screen import demo


def focused():
    widget = QApplication.focusWidget()
    return widget.accessibleName() or caption(widget)


def in_view():
    return not QApplication.focusWidget().visibleRegion().isEmpty()


def tab_to(window, name):
    for _ in range(100):
        window.press("Tab")
        if focused() == name:
            return
    pytest.fail(f"Tab does not reach “{name}”")


@pytest.fixture
def tracker(window):
    pack = PackRepository().load("necromunda-2023")
    return open_battle(window, pack, iron_lords(pack), hellcats(pack))


def test_tab_follows_the_page_even_after_a_part_is_built_again(window, kings):
    window.press("Down")
    window.find("+ Hire").setFocus()
    reached = []
    while "More" not in reached and len(reached) < 20:
        window.press("Tab")
        widget = QApplication.focusWidget()
        reached.append(widget.accessibleName() or widget.text())
    assert reached[0] == "Give XP"
    assert reached[-4:] == ["Find a fighter", "Roster", "+ Card", "More"]


def test_keys_reach_the_tabs_and_the_library(window, kings, pack):
    window.add(found(pack, finished=False).but(id="new", name="Ash Wolves"))
    window.press("Ctrl+T")
    assert "It has no fighters to fight with." in window.text
    window.press("Ctrl+Tab")
    assert "Each fighter on the Roster tab has its card here." in window.text
    window.press("F6", "Down", "Return")
    assert window.title == "Slag Kings – Readymark"


def test_shift_tab_goes_back_the_way_that_tab_came(window, packs):
    packs.open("Mordheim", "Items")
    window.find("‹ House rules").setFocus()
    there, back = [], []
    for key, way in (("Tab", there), ("Shift+Backtab", back)):
        for _ in range(20):
            way.append(QApplication.focusWidget())
            window.press(key)
        way.append(QApplication.focusWidget())
    assert window.find("Items", QTableView) in there[:-1]
    assert back == there[::-1]


def test_a_list_has_a_ring_while_tab_is_on_it_but_not_after_a_click(window, kings):
    window.select("Krag")
    assert shown(window.front, FocusRing) == []
    tab_to(window, "Roster")
    assert [it.parent() for it in shown(window.front, FocusRing)] == [
        window.find("Roster", QTableView)
    ]
    window.press("Tab")
    assert shown(window.front, FocusRing) == []


def test_tab_scrolls_to_the_end_of_a_long_form_from_outside_it(window, packs):
    packs.open("Necromunda (2026", "Tables")
    window.select("Lasting Injury", "Tables")
    window.settle()
    window.find("‹ House rules").setFocus()
    window.press("Shift+Backtab")
    assert (focused(), in_view()) == ("More", True)


def test_cards_are_scrolled_by_key(window):
    window.add(demo("Slag Kings"))
    window.press("Ctrl+2")
    tab_to(window, "Scrolling area")
    window.press("PgDown")
    (area,) = shown(window.front, QScrollArea)
    assert area.verticalScrollBar().value() > 0


def test_a_control_that_is_built_again_keeps_the_keyboard(window):
    window.add(demo("Brandt’s Free Company"))
    window.press("Ctrl+4")
    tab_to(window, "Knows the catacombs")
    ticks = []
    for _ in range(2):
        window.press("Space")
        ticks.append(window.find("Knows the catacombs").isChecked())
    assert ticks == [True, False]


def test_a_button_that_goes_leaves_the_keyboard_on_its_page(window, pack):
    window.add(demo("Slag Kings").but(stage=found(pack, finished=False).stage))
    tab_to(window, "Finish founding")
    window.press("Return")
    assert "Finish founding" not in window.buttons
    assert window.widget.page.isAncestorOf(QApplication.focusWidget())


def test_a_new_effect_is_ready_to_be_typed_in(window, packs, winter):
    packs.open("Winter", "Tables")
    tab_to(window, "Add an effect")
    window.press("Space")
    window.choose("Gain money")
    window.type("D6x10")
    window.press("Return")
    assert winter()["tables"]["forage"]["rows"][0]["do"] == [{"gain": "credits", "amount": "D6x10"}]


@pytest.mark.parametrize("key", ["Return", "Space", "F2"])
def test_a_cell_opens_with_its_value(window, packs, winter, key):
    packs.open("Winter", "Roles")
    window.fill("List", "Goliath")
    window.select("Forge Tyrant", "Roles")
    window.press("Right", key, "End")
    window.type("0")
    window.press("Return")
    assert winter()["lists"]["goliath"]["roles"]["forge-tyrant"] == {"cost": 1400}
    assert focused() == "Roles"


def test_arrows_step_through_the_tables_of_dice_and_odds(window, kings):
    window.press("Ctrl+Shift+D")
    tab_to(window, "Table")
    window.press("Down", "Down")
    assert (focused(), QApplication.focusWidget().currentIndex()) == ("Table", 2)


def test_enter_presses_the_button_that_tab_is_on(window, kings):
    window.press("F2")
    window.type("Gorm")
    tab_to(window, "Cancel")
    window.press("Return")
    assert not window.dialog
    assert "Gorm" not in window.column("Roster")


def test_the_arrows_choose_a_model_wherever_tab_has_gone(window, tracker):
    second = list(tracker.models)[1]
    tab_to(window, "‹ Library")
    window.press("Down", "Space")
    assert [name for name, it in tracker.models.items() if it.marker == "done"] == [second]


def test_r_rolls_wherever_tab_has_gone(window, tracker):
    window.press("R")
    tab_to(window, "Roll the rest")
    window.press("R")
    assert "Hellcats" in window.wizard.question


def test_f6_leaves_a_page_that_hides_the_library(window, tracker):
    window.press("F6")
    assert (focused(), in_view()) == ("Library", True)


def test_undo_leaves_the_keyboard_in_view(window, packs):
    packs.open("Necromunda (2026", "Tables")
    window.select("Lasting Injury", "Tables")
    window.settle()
    window.find("‹ House rules").setFocus()
    window.press(*["Shift+Backtab"] * 4, "Return")
    window.choose("A fighter gains XP")
    window.press("Ctrl+Z")
    window.settle()
    assert in_view()
    assert focused()


def test_enter_after_rolling_the_rest_keeps_the_dice(window, tracker):
    window.press("R")
    tab_to(window, "Roll the rest")
    window.press("Return", "Return")
    assert not window.dialog
    assert "take Priority" in tracker.log


def test_enter_is_not_for_a_button_that_has_the_keyboard_by_itself(window, kings):
    window.press("F2")
    window.type("Gorm")
    window.find("Cancel").setFocus()
    window.press("Return")
    assert "Gorm" in window.column("Roster")


def test_enter_imports_the_roster_that_was_just_read(window):
    QApplication.clipboard().setText("Name\tRole\nBob\tForge Tyrant\n")
    window.press("Ctrl+I")
    tab_to(window, "Paste rows")
    window.press("Return", "Return")
    assert window.column("Roster") == ["Bob"]


def test_enter_goes_on_after_rolling_the_rest_of_a_step(window, kings, monkeypatch):
    monkeypatch.setattr("app.workspace.run_editor.Random", lambda: Random(5))
    window.wizard.record("A guest", "Won", guest="Strays")
    window.wizard.pick("Scenario", "Not recorded")
    window.wizard.casualty("Krag")
    window.wizard.nothing_else_happened()
    while not window.find("Roll the rest of this step").isEnabled():
        window.click("Next ›")
    position = window.widget.page.current
    tab_to(window, "Roll the rest of this step")
    window.press("Return", "Return")
    assert window.widget.page.current > position


def test_escape_goes_back_to_the_models(window, tracker):
    tab_to(window, "‹ Library")
    window.press("Esc", "Space")
    assert [it.marker for it in tracker.models.values()].count("done") == 1


def test_home_goes_to_the_first_gang_of_the_library(window, kings):
    window.add(demo("Wild Roses"))
    window.press("F6", "Home", "Return")
    assert window.title == "Slag Kings – Readymark"


def test_a_click_on_a_tab_marks_no_button_and_the_roster_gets_the_arrows_back(window, kings):
    window.select("Krag")
    window.tab("Stash")
    assert not window.find("Buy…").hasFocus()
    window.tab("Roster")
    assert focused() == "Roster"


def test_a_new_row_is_selected_alone_even_with_shift_held(window, packs, winter):
    packs.open("Winter", "Items")
    window.click("+ Add")
    window.type("Ice axe")
    window.press("Shift+Backtab")
    assert len({it.row() for it in window.find("Items", QTableView).selectedIndexes()}) == 1
    assert "ice-axe" in winter()["items"]


def test_a_grids_complaint_goes_when_the_form_below_is_typed_in(window, packs, winter):
    packs.open("Winter", "Roles")
    window.fill("List", "Goliath")
    packs.cell("Roles", "Forge Tyrant", "Cost", "abc")
    assert "Cost: " in window.text
    shown(window.front, FieldLine)[0].setFocus()
    window.type("a")
    assert "Cost: " not in window.text
