"""The name that the Hire dialog offers."""

from PySide6.QtWidgets import QLineEdit

from tests.builders import (
    names,
)


def test_a_recruit_is_offered_a_name_that_can_be_kept(window, kings):
    before = names(kings().fighters)
    window.click("+ Hire")
    window.fill("Find a role", "Bully")
    offered = window.find("Name", QLineEdit).text()
    window.click("Hire")
    window.click("Done")
    assert offered not in ("", "Bully", *before)
    assert names(kings().fighters) == [*before, offered]
