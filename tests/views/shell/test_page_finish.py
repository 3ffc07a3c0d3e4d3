"""The campaign page, House rules and Dice and odds fit the screen and speak their game's words."""

import pytest

from tests.driving_packs import PackDriver
from tests.inspecting import faults, never_tabbed_to
from tests.views.campaign.test_campaign import enter_a_battle

NECROMUNDA = ("gang", "fighter", "credit", "Territory", "Territories", "Cycle")
GAMES = {
    "Necromunda (2026": (("Slag Kings", "Wild Roses"), ("warband", "warrior", "field force")),
    "Mordheim": (("Brandt", "Crooktail"), NECROMUNDA),
    "The Men Who": (("Bakambo",), (*NECROMUNDA, "warband", "warrior")),
}


def campaign_screens(window, game):
    window.menu("File", "Add the demo")
    window.click("+ New campaign")
    window.fill("Game", game)
    for member in GAMES[game][0]:
        window.click(member)
    window.submit({"Name": "Long Road", "Guests": "Strays"}, "Begin it")
    yield "Overview"
    enter_a_battle(window)
    yield "Enter a battle"
    window.fill("Result", "A draw")
    if game.startswith("Necromunda"):
        window.fill("At stake", "Nothing")
    window.click("Log it")
    for tab in ("Battles", "Players", "Overview"):
        window.tab(tab)
        yield tab
    for form in ("Grant or take", "Add players", "Set-up", "Triumphs", "Wrap up"):
        window.click("Arbitrator", form)
        yield form
        window.click("Cancel")


def house_rules_screens(window, game):
    packs = PackDriver(window)
    packs.start("Ours", game)
    for section in window.column("Sections"):
        packs.section(section)
        yield section


@pytest.mark.parametrize("screens", [campaign_screens, house_rules_screens])
@pytest.mark.parametrize("game", GAMES)
def test_each_screen_is_finished(window, screens, game):
    found = {
        name: [*faults(window.front, GAMES[game][1]), *never_tabbed_to(window)]
        for name in screens(window, game)
    }
    assert {name: it for name, it in found.items() if it} == {}


@pytest.mark.parametrize("page", ["House rules", "Dice and odds"])
def test_the_pages_for_every_game_are_finished(window, page):
    window.menu("View", page)
    assert faults(window.front) == []
    assert never_tabbed_to(window) == []
