"""What a club's organiser does in the window: later phases, forms, updates and imports."""

import pytest

from app.rules.gang import counters
from app.storage.packs.repository import PackRepository
from tests.builders import change, named, names, slag_kings, wild_roses
from tests.driving_packs import PackDriver
from tests.rosters.formats.test_files import FILES, REFUSED
from tests.views.campaign.test_campaign import add_territory, begin, saved


@pytest.fixture
def league(window, pack):
    window.add(slag_kings(pack), wild_roses(pack))
    begin(window, "Slag Kings", "Wild Roses")
    return window


@pytest.fixture
def packs(window):
    return PackDriver(window)


@pytest.fixture
def mine(window, packs):
    """Starts a pack. Call it for the rules as they are on disk."""
    packs.start("Mine", "Necromunda (2026")
    return lambda: PackRepository(window.folder / "packs").load("mine")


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
    window.click("Enter a battle…")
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
    assert mine().limits["old-hands"].most == 1


def test_an_update_is_accepted_by_one_gang_and_declined_by_another(window, packs, kings, pack):
    window.add(slag_kings(pack).but(name="Rivals"))
    packs.open("Necromunda (2026 edition)", "Roles")
    window.fill("List", "Goliath")
    packs.cell("Roles", "Forge Tyrant", "Cost", "150")
    window.click("‹ House rules")
    for gang, answer in (("Slag Kings", "Accept"), ("Rivals", "Decline")):
        window.open_gang(gang)
        window.click("Review…")
        window.click(answer)
    window.restart()
    window.open_gang("Rivals")
    assert "Review…" not in window.buttons
    costs = [named(window.saved(it), "Krag").base_cost for it in ("Slag Kings", "Rivals")]
    assert costs == [150, 140]


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_a_workbook_is_opened_previewed_and_imported(window, pick_file, tmp_path, form):
    pick_file(tmp_path / f"Slag Kings.{form}").write_bytes(FILES[form])
    window.menu("File", "Open…")
    assert "The sheet “Cover” is left out." in window.text
    assert window.files("gangs") == []
    window.click("Import")
    assert names(window.saved("Slag Kings").roster) == ["Krag", "Иван"]


@pytest.mark.parametrize(
    ("case", "name"),
    [
        ("large", "a.json"),
        ("bomb", "a.rosz"),
        ("entities", "a.ros"),
        ("workbook entities", "a.xlsx"),
    ],
)
def test_a_huge_file_or_xml_entities_are_refused_on_screen(window, pick_file, tmp_path, case, name):
    content, words = REFUSED[case]
    pick_file(tmp_path / name).write_bytes(content())
    window.menu("File", "Open…")
    assert words.removeprefix("over ") in window.text
    assert window.files("gangs") == []
