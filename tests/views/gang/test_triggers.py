"""What an edit on the gang page sets off."""

from app.rules.gang import hiring
from tests.builders import names
from tests.lamplighters import night_watch


def hire_a_beggar(window):
    window.press("Ctrl+H")
    window.hire("Beggar", "Rags")


def test_a_trigger_that_asks_nothing_is_undone_with_its_edit(window, wicks):
    window.press("Ctrl+H")
    window.fill("Find a role", "Trimmer")
    window.click("Upbringing", "Heir")
    window.submit({"Name": "Bo"}, "Hire")
    window.click("Done")
    assert wicks().money == 375 - 30 + 8
    window.press("Ctrl+Z")
    assert (names(wicks().fighters), wicks().money) == (["Orla", "Tam"], 375)
    window.menu("Edit", "Redo")
    assert wicks().money == 375 - 30 + 8


def test_a_trigger_that_rolls_opens_as_a_wizard(window, wicks):
    hire_a_beggar(window)
    assert window.dialog is None
    window.wizard.roll("Beggar", 4)
    window.click("Finish")
    assert wicks().money == 375 - 10 + 4
    assert window.files("runs") == []


def test_an_unanswered_trigger_waits_and_goes_when_its_edit_is_undone(window, wicks):
    hire_a_beggar(window)
    window.click("Finish later")
    assert "Rags: On being hired" in window.text
    window.press("Ctrl+Z")
    assert window.files("runs") == []
    assert wicks().money == 375


def test_an_injury_sets_off_a_trigger(window, wicks):
    window.select("Tam")
    window.click("Injury", "Leg Wound")
    window.wizard.roll("Trimmer", 2)
    window.click("Finish")
    assert wicks().money == 375 + 2


def test_a_new_subtype_is_a_promotion(window, wicks):
    window.select("Tam")
    window.click("More", "Role and profile…")
    window.click("Large")
    window.click("Save")
    assert wicks().fighter("tam").counters == {"lamps": 3}


def test_the_gear_of_the_dead_plays_its_trigger_from_the_stash(window, lamps):
    gang = night_watch(lamps)
    window.add(gang.but(game=gang.game.but(buried=())))
    window.select("Tam")
    window.click("More", "Dead")
    gang = window.saved("Wicks")
    assert (names(gang.stash), gang.money) == (["Burial bond"], 375 + 30)


def test_a_roster_from_paper_sets_off_nothing(window, lamps):
    window.add(night_watch(lamps).but(stage="entering"))
    hire_a_beggar(window)
    window.click("Done")
    assert window.files("runs") == []
    assert names(window.saved("Wicks").fighters) == ["Orla", "Tam", "Rags"]


def test_neither_adding_a_gang_nor_splitting_a_group_hires_anybody(window, lamps):
    gang = night_watch(lamps)
    beggars = hiring.recruit(gang, lamps, "beggar", "Rags", "rags").but(count=3)
    window.add(hiring.hire(gang, beggars))
    window.select("Rags")
    window.click("More", "Split…")
    window.click("Split")
    assert len(window.saved("Wicks").fighters) == 4
    assert window.files("runs") == []
