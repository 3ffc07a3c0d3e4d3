"""Wild animals in the tracker."""

import pytest

from app.storage.packs.repository import PackRepository
from tests.printing.printouts import pdf_pages
from tests.rules.games.kings.safari import expedition
from tests.views.battle.tracking import track


@pytest.fixture(scope="module")
def wildlife():
    return PackRepository().load("wildlife")


def test_animals_join_during_a_battle_and_their_cards_print_from_the_tracker(
    window, wildlife, pick_file, tmp_path
):
    tracker = track(window, wildlife, expedition(wildlife))
    tracker.offer("Add animals")
    window.wizard.pick("Which animals?", "Elephant", "Apes")
    window.wizard.number("Elephant: how many", 1)
    window.wizard.number("Apes: how many", 3)
    window.click("Done")
    printed = pick_file(tmp_path / "animals.pdf")
    window.click("Print their cards…")
    window.click("Save PDF")
    said = "\n".join(pdf_pages(printed)).lower()
    assert [it for it in ("elephant", "apes", "rhinoceros", "sikhs") if it in said] == [
        *("elephant", "apes")
    ]


def test_one_click_offers_the_startle_roll(window, wildlife):
    tracker, wizard = track(window, wildlife, expedition(wildlife)), window.wizard
    tracker.offer("Add animals")
    wizard.pick("Which animals?", "Elephant")
    wizard.number("Elephant: how many", 1)
    window.click("Done")
    tracker.offer("Startle")
    wizard.pick("Who fired", "Sikhs")
    wizard.pick("Startling", "Elephant")
    wizard.roll("Elephant is startled", 4)  # 4 - 1
    window.click("Done")
    assert "Charges Sikhs" in tracker.remark("Elephant")
    assert tracker.models["Elephant"].wounds == 4
