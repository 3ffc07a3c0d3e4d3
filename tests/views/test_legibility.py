"""What a new player must be able to read, and where the keyboard is."""

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QRadioButton

from tests.finding import shown
from tests.views.test_every_screen import demo

KINGS = "Bakambo Expedition"


def test_a_form_grows_with_the_lines_that_a_game_adds(window):
    window.press("Ctrl+N")
    window.fill("Game", "The Men Who Would Be Kings")
    window.settle()
    assert all(it.height() >= it.sizeHint().height() for it in shown(window.dialog, QRadioButton))
    assert window.dialog.height() >= window.dialog.heightForWidth(window.dialog.width())


def test_a_ticked_box_shows_that_it_has_the_keyboard(window, kings):
    window.press("Ctrl+R")
    won = window.find("Won")
    before = won.grab().toImage()
    window.press("Tab", "Tab", "Tab")
    assert QApplication.focusWidget() is won
    assert won.grab().toImage() != before


@pytest.mark.parametrize("name", ["Crooktail’s Litter", KINGS])
def test_the_hints_in_a_made_up_item_fit_their_fields(window, name):
    window.add(demo(name))
    window.press("Ctrl+B")
    window.click("Make one up…")
    traits = window.find("Traits", QLineEdit)
    assert traits.fontMetrics().horizontalAdvance(traits.placeholderText()) < traits.width() - 24


def test_an_advancement_is_one_change(window):
    window.add(demo("Crooktail’s Litter"))
    window.wizard.record("A guest", "Drew")
    window.wizard.report_a_quiet_battle()
    window.wizard.number("Captives taken from Guest", 0)
    window.wizard.go_on_to("Experience")
    window.wizard.number("The opponent’s rating", 105)
    window.press("Return")
    window.wizard.roll("Advance for Skrit", 2, 5)
    window.wizard.pick("What does Skrit", "Weapon Skill")
    assert "WS 4 → 5" in window.text
    assert "Weapon Skill +1, WS" not in window.text


def test_a_sale_tells_the_gangs_money_from_the_price(window):
    window.add(demo("Slag Kings"))
    window.press("Ctrl+3")
    window.click("Sell Respirator")
    assert "In hand: 40 credits" in window.text


def test_a_made_up_unit_is_not_given_a_leaders_name(window):
    window.add(demo(KINGS))
    window.press("Ctrl+H")
    window.click("Make one up…")
    assert "Start from a listed role" in window.text
    window.type("Porters")
    assert window.find("Name", QLineEdit).text() == "Porters"


def test_the_rarer_house_rules_are_in_words(window, packs):
    packs.open("Mordheim")
    window.click("Everything else", "Game")
    assert window.find("Money", QComboBox).currentText() == "Gold crowns"
    assert window.find("Lost with the dead", QLineEdit).text() == "everything"
    window.click("Everything else", "Battle")
    assert "Trade Points" not in window.text
    window.click("Everything else", "Campaign")
    assert "Nothing is set here yet." in window.text


def test_a_scenarios_tags_are_typed_as_words_and_its_long_texts_can_be_read(window, packs):
    packs.open("Necromunda (2026 edition)", "Scenarios")
    assert window.find("Counts as", QLineEdit).text() == "own reputation"
    assert "Whoever wins the roll-off" in window.find("Deployment", QLineEdit).toolTip()
    packs.enter("Counts as", "own reputation, Night fight")
    assert '["own-reputation", "night-fight"]' in "".join(packs.files().values())
