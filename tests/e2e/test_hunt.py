"""The demo's expedition goes hunting, in the window and from the command line."""

import json

import pytest

from app import cli
from app.bundled import RESOURCES
from app.storage import documents
from app.storage.packs.repository import PackRepository
from tests.builders import found

EXPEDITION = RESOURCES / "demo" / "the-bakambo-expedition.json"


def use_up_nothing(window):
    window.wizard.go_on_to("Object cards")
    window.click("None")


def test_a_rhinoceros_charges_an_elephant_dies_and_the_tusks_reach_the_stash(window):
    wizard, tracker = window.wizard, window.tracker
    window.add(documents.read_gang(EXPEDITION))
    window.click("Start a battle")
    wizard.pick("Opponent", "Only the animals")
    wizard.go_on_to("Wild animals")
    wizard.pick("Which animals?", "Elephant", "Rhinoceros")
    wizard.number("Elephant: how many", 1)
    wizard.number("Rhinoceros: how many", 1)
    wizard.finish()

    tracker.offer("Shoot or fight an animal…")
    wizard.pick("Which animal?", "Elephant")
    wizard.pick("Who attacks it?", "Sikh soldiers")
    window.fill("How many hits", 3)
    window.press("Return")
    assert "The chance of a kill is 72.2%, and of a charge 0%." in window.text
    wizard.roll("Rampaging", 4, 5, 1)
    wizard.pick("Startling", "Rhinoceros")
    wizard.roll("Rhinoceros is startled", 4)
    window.click("Done")
    assert tracker.models["Elephant"].place == "out"
    assert "Charges Sikh soldiers" in tracker.remark("Rhinoceros")
    assert "Attack dice: 5" in tracker.remark("Rhinoceros")

    tracker.next_phase()
    wizard.roll("charging straight at Sikh soldiers", 4, 5)
    wizard.pick('Does 9" reach Sikh soldiers?', "Yes")
    wizard.roll("figures caught", 5)
    wizard.roll("dies on 1-4", 1, 2, 5, 6, 4)
    wizard.roll("Subedar Gill", 3, 3)
    wizard.roll("pinning test", 2, 3)  # 5, +2 for Discipline, -3 for the dead, against 5+
    window.click("Done")
    sikhs = tracker.models["Sikh soldiers"]
    assert (sikhs.wounds, sikhs.tokens) == (9, {"pin": 1})

    tracker.next_phase()
    tracker.offer("Rally…", "Sikh soldiers")
    wizard.roll("rally test", 2, 2)
    window.click("Done")
    assert tracker.models["Sikh soldiers"].tokens == {}

    tracker.end("Bakambo Expedition win")
    window.click("Settle up")
    use_up_nothing(window)
    wizard.finish()
    window.restart()
    force = window.saved("Bakambo Expedition")
    assert [item.name for item in force.stash[12:]] == ["Elephant's Tusk"] * 2
    assert force.fighters[0].count == 12


@pytest.mark.parametrize(
    ("packs", "winner", "answer", "tusks"),
    [
        ((), "Bakambo Expedition", "Yes", 2),
        (("wildlife",), "Slavers", "No", 0),
    ],
)
def test_of_two_forces_only_an_expedition_that_wins_takes_the_spoils(
    window, packs, winner, answer, tusks
):
    wizard, tracker = window.wizard, window.tracker
    units = ("Baluchis", "irregular-infantry")
    slavers = found(PackRepository().load("kings"), "field-force", units, name="Slavers", budget=24)
    window.add(slavers.but(packs=packs), documents.read_gang(EXPEDITION))
    window.click("Start a battle")
    wizard.pick("Opponent", "Slavers")
    wizard.go_on_to("Wild animals")
    wizard.pick("Which animals?", "Elephant")
    wizard.number("Elephant: how many", 1)
    wizard.finish()
    tracker.select("Elephant")
    window.click("Killed", "By Baluchis")
    assert "Baluchis kills Elephant" in tracker.log
    tracker.end(f"{winner} win")
    for name in ("Slavers", "Bakambo Expedition"):
        window.click(f"Settle up {name}")
        wizard.nobody_fell()
        if name == "Bakambo Expedition":
            use_up_nothing(window)
        if name == winner:
            wizard.go_on_to("Spoils")
            assert wizard.question == f"Is {name} the expedition?"
            wizard.pick(wizard.question, answer)
        wizard.finish()
    assert window.saved("Slavers").stash == ()
    won = window.saved("Bakambo Expedition").stash[12:]
    assert [item.name for item in won] == ["Elephant's Tusk"] * tusks


def test_a_guests_unit_is_offered_twelve_figures(window):
    window.add(documents.read_gang(EXPEDITION))
    window.click("Start a battle")
    window.wizard.pick("Opponent", "A guest")
    window.wizard.number("Guest: their force value", 24)
    window.wizard.finish()
    window.click("+ Add a unit")
    window.submit({"Name": "Ruga Ruga"}, "Add")
    window.click("Close")
    assert window.tracker.models["Ruga Ruga"].wounds == 12


def test_the_demo_frees_points_for_another_unit(window):
    window.add(documents.read_gang(EXPEDITION))
    window.select("Sikh soldiers")
    window.click("More", "Disbanded")
    force = window.saved("Bakambo Expedition")
    assert (force.money, len(force.stash)) == (7, 12)


def test_the_print_dialog_speaks_no_other_games_words(window):
    window.add(documents.read_gang(EXPEDITION))
    window.click("Print…")
    assert "The disbanded too" in window.buttons
    assert not [it for it in window.buttons if "crew" in it or "equipment" in it]


def test_three_rifle_hits_kill_an_elephant_from_the_command_line(capsys):
    picks = ["--pick", "Elephant", "--pick", "Sikh", "--pick", "Modern rifle", "--pick", "3"]
    assert cli.main(["run", "hunt", str(EXPEDITION), *picks, "--dice", "4,5,1", "--json"]) == 0
    printed = capsys.readouterr()
    assert "Elephant takes 4 wounds, and is killed" in json.loads(printed.out)["log"]
    assert printed.err == ""
