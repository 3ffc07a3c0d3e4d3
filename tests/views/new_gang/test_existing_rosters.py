"""Entering a gang that already exists, from pasted rows or from paper."""

from PySide6.QtWidgets import QApplication

from app.rules.fighter import totals
from tests.builders import (
    names,
)


def test_pasted_rows_become_a_gang_in_the_library(window):
    window.menu("File", "Import a roster…")
    rows = "Name\tRole\tEquipment\nKrag\tforge tyrant\tBoltgun; Mesh armour\nNail\tBully\t"
    QApplication.clipboard().setText(rows)
    window.click("Paste rows")
    window.dialog.name.setFocus()
    window.press("Ctrl+A")
    window.type("Pasted Kings")
    window.click("Import")
    gang = window.saved("Pasted Kings")
    assert [totals.cost(it) for it in gang.fighters] == [140 + 55 + 40, 25]
    assert window.title == "Pasted Kings – Readymark"


def test_a_gang_from_paper_takes_its_reputation_and_stash_as_they_stand(window):
    window.menu("File", "Enter a gang I already play…")
    window.submit({"Name": "Old Dogs"}, "Enter it")
    for counter, value in {"Credits": 85, "Reputation": 7}.items():
        window.click(counter)
        window.submit({"Now": value}, "OK")
    window.tab("Stash")
    window.click("Buy…")
    window.submit({"Find an item": "Mesh armour"}, "Buy")
    window.click("Done")
    window.click("Finish entering")
    gang = window.saved("Old Dogs")
    assert (gang.money, gang.counters["reputation"]) == (85, 7)
    assert (names(gang.stash), totals.wealth(gang)) == (["Mesh armour"], 85 + 40)
