"""The forms for a territory, a skill, a scenario and a limit."""

import pytest

from app.storage.packs.repository import PackRepository


@pytest.fixture
def mine(window, packs):
    """Starts a pack. Call it for the rules as they are on disk."""
    packs.start("Mine", "Necromunda (2026")
    return lambda: PackRepository(window.folder / "packs").load("mine")


def test_the_territory_form(window, packs, mine):
    packs.section("Territories")
    packs.new("Territory", "Still")
    packs.enter("Income", "35")
    window.click("More", "When it is fought for")
    packs.enter("When it is fought for", "Fog")
    still = mine().territories["still"]
    assert (still.name, still.income, still.staked) == ("Still", 35, "Fog")


def test_the_skill_form(packs, mine):
    packs.section("Skills")
    packs.new("skill", "Sump Legs")
    packs.enter("Description", "Wades at full speed.")
    assert mine().skills["sump-legs"].text == "Wades at full speed."


def test_a_scenario_from_its_form_is_offered_and_pays(window, packs, kings, mine):
    packs.section("Scenarios")
    packs.new("scenario", "Heist")
    packs.enter("Deployment", "Opposite corners")
    window.click("Add an effect", "Gain money")
    packs.enter("Amount", "70")
    assert mine().scenarios["heist"].deployment == "Opposite corners"
    packs.section("About")
    window.click("Slag Kings")
    window.click("‹ House rules")
    window.open_gang("Slag Kings")
    window.click("Record a battle")
    window.click("Won")
    window.click("Settle up")
    window.wizard.pick("Scenario", "Heist")
    window.wizard.nothing_else_happened()
    window.wizard.go_on_to("Reassign Territory")
    window.wizard.pick("At stake", "Nothing")
    window.wizard.go_on_to("Receive Rewards")
    window.wizard.pick("Campaign phase", "Occupation")
    window.wizard.roll("Victory", 1, 2)
    window.wizard.finish()
    assert kings().money == 280 + 30 + 70


def test_a_limit_from_its_form_is_held_against_a_gang(window, packs, kings, mine):
    packs.section("Limits")
    packs.new("limit", "Old hands")
    packs.enter("Who", "Leader or Champion")
    packs.enter("At most", "1")
    packs.section("About")
    window.click("Slag Kings")
    window.click("‹ House rules")
    window.open_gang("Slag Kings")
    assert "Old hands" in window.text
    assert mine().limits["old-hands"].most == "1"
