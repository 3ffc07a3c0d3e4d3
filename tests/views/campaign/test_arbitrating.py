"""What an Arbitrator does in the later phases of a campaign."""

import pytest

from app.rules.gang import counters
from tests.builders import change, names, slag_kings, wild_roses
from tests.views.campaign.test_campaign import add_territory, begin, enter_a_battle, saved


@pytest.fixture
def league(window, pack):
    window.add(slag_kings(pack), wild_roses(pack))
    begin(window, "Slag Kings", "Wild Roses")
    return window


def held(window, gang):
    return names(window.saved(gang).territories)


def end_cycles(window, *numbers):
    for number in numbers:
        window.click(f"End Cycle {number}")


def test_the_arbitrator_gives_swaps_and_removes_a_territory(league):
    add_territory(league)
    league.tab("Territories")
    league.click("Change Sump Gate", "Give it to Wild Roses")
    assert "Sump Gate" in held(league, "Wild Roses")
    league.click("Change Sump Gate", "Swap it for", "Another…")
    league.submit({"Name": "Old Lift"}, "Add")
    assert held(league, "Wild Roses")[2:] == ["Old Lift"]
    league.click("Change Old Lift", "Put it in the pool")
    assert len(held(league, "Wild Roses")) == 2
    assert "Old Lift" in names(saved(league).territories)
    league.click("Change Old Lift", "Take it out of the campaign")
    assert not {"Sump Gate", "Old Lift"} & set(names(saved(league).territories))


def test_a_cycle_that_has_been_played_cannot_be_cut(league):
    end_cycles(league, 1, 2)
    league.click("Arbitrator", "Set-up and Cycles…")
    league.submit({"Occupation": 1}, "Change it")
    assert "Cycle 2 has been played already, in Occupation." in league.text
    league.submit({"Occupation": 2}, "Change it")
    assert "Cycle 3 of 6, Downtime" in league.text


def test_downtime_has_no_challenges_and_250_credits_to_spend_or_lose(league):
    end_cycles(league, 1, 2, 3)
    assert "Cycle 4 of 7, Downtime" in league.text
    assert "Challenge by Slag Kings" not in league.buttons
    for _ in range(3):
        league.click("Let Slag Kings off")
    league.click("Play Downtime for Slag Kings")
    league.click("Hire…")
    league.hire("Bully", "Rivet")
    league.click("Done")
    league.wizard.finish()
    kings = league.saved("Slag Kings")
    assert (kings.money, kings.roster[-1].name) == (280, "Rivet")
    league.open_gang("Sump Road")
    assert "Play Downtime for Slag Kings" not in league.buttons


def test_takeover_pays_2d6_and_two_reputation_and_a_lost_territory_costs_one(window, pack):
    window.add(counters.set_counter(slag_kings(pack), "reputation", 5), wild_roses(pack))
    begin(window, "Slag Kings", "Wild Roses")
    add_territory(window)
    window.tab("Territories")
    window.click("Change Sump Gate", "Give it to Slag Kings")
    window.tab("Overview")
    end_cycles(window, 1, 2, 3, 4)
    assert "Cycle 5 of 7, Takeover" in window.text
    before = {it: window.saved(it).counters for it in ("Wild Roses", "Slag Kings")}
    enter_a_battle(window)
    window.submit({"Result": "Wild Roses won", "At stake": "Sump Gate"}, "Log it")
    for gang, faces, gains in (("Wild Roses", (6, 5), [110, 2]), ("Slag Kings", (4,), [40, -1])):
        window.open_gang("Sump Road")
        window.click(f"Settle up {gang}")
        if gang == "Wild Roses":  # The first to settle up says what was played.
            window.wizard.pick("Scenario", "Not recorded")
        window.wizard.nothing_else_happened()
        window.wizard.go_on_to("Receive Rewards")
        window.wizard.roll("", *faces)
        window.wizard.finish()
        after = window.saved(gang).counters
        assert [after[it] - before[gang][it] for it in ("credits", "reputation")] == gains
    assert "Sump Gate" in held(window, "Wild Roses")


def test_a_player_passes_and_then_leaves(league):
    league.click("Slag Kings pass")
    assert "Challenge by Slag Kings" not in league.buttons
    league.tab("Players")
    league.click("Slag Kings leave")
    assert names(saved(league).playing) == ["Wild Roses"]
    assert held(league, "Slag Kings") == ["Settlement"]


def test_the_page_and_the_markdown_file_say_who_holds_whose_captive(
    window, pack, pick_file, tmp_path
):
    roses = wild_roses(pack)
    captor = {"captor": roses.id, "captor_name": roses.name}
    window.add(change(slag_kings(pack), "nail", state="captured", **captor), roses)
    begin(window, "Slag Kings", "Wild Roses")
    assert "of Slag Kings, held by Wild Roses" in window.text
    path = pick_file(tmp_path / "forum.md")
    window.click("Report", "Save as Markdown…")
    assert "| Nail | Slag Kings | Wild Roses |" in path.read_text("utf-8")


def test_a_powerbrokers_heir_picks_its_free_hanger_on(league):
    league.click("Arbitrator", "Wrap up…")
    tick = league.find("Powerbroker: Slag Kings")
    if not tick.isChecked():
        league.click_on(tick)
    league.click("End the campaign")
    league.click("Found the heir of Slag Kings")
    fields = {"New Leader": "Bront", "Triumph": "Powerbroker", "Free recruit": "Slopper"}
    league.submit(fields, "Found it")
    heir = league.saved("Slag Kings II")
    assert ([it.role for it in heir.roster], heir.money) == (["Forge Tyrant", "Slopper"], 1000 - 85)
