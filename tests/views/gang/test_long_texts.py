"""Texts over their limit: refused when typed, and kept when a file already has them."""

from PySide6.QtWidgets import QApplication

from tests.builders import change, slag_kings


def test_a_pasted_name_that_is_too_long_is_refused_in_its_form(window, kings):
    window.click("More", "Rename…")
    QApplication.clipboard().setText("x" * 2001)
    window.press("Ctrl+V", "Return")
    assert "is too long: it has 2,001 letters, and may have 2,000." in window.text
    assert kings().fighter("krag").name == "Krag"


def test_a_name_that_is_too_long_is_refused_on_the_card(window, kings):
    window.edit_card("name", "x" * 2001)
    assert "name is too long" in window.text
    assert kings().fighter("krag").name == "Krag"


def test_a_stored_gang_with_endless_notes_opens_whole_and_can_be_changed(window, pack):
    window.add(change(slag_kings(pack), "krag", notes="x" * 100_000))
    window.restart()
    window.edit_card("xp", "7")
    krag = window.saved("Slag Kings").fighter("krag")
    assert (krag.xp, len(krag.notes)) == (7, 100_000)
