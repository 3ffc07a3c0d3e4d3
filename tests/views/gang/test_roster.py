from tests.builders import found, names

HIRED = ["Krag", "Mungo", "Bront", "Tusk", "Nail", "Slab"]


def test_a_heading_sorts_up_then_down_then_as_hired(window, kings):
    window.sort_by("Cost")
    assert window.column("Roster", 2) == ["40", "55", "85", "110", "155", "275"]
    window.sort_by("Cost")
    assert window.column("Roster") == ["Krag", "Mungo", "Tusk", "Bront", "Nail", "Slab"]
    window.sort_by("Cost")
    assert window.column("Roster") == HIRED


def test_a_sorted_roster_follows_an_edit_and_keeps_the_selection(window, kings):
    window.sort_by("Name")
    window.select("Tusk")
    window.edit_card("name", "Émile")
    assert window.column("Roster") == ["Bront", "Émile", "Krag", "Mungo", "Nail", "Slab"]
    assert window.card.name == "Émile"


def test_the_gone_stay_at_the_foot_however_it_is_sorted(window, kings):
    window.select("Bront")
    window.click("More", "Retired")
    assert window.column("Roster")[-1] == "Bront"
    for _ in range(3):
        window.sort_by("Name")
        assert window.column("Roster")[-1] == "Bront"


def test_find_narrows_the_roster_by_name_or_role(window, kings):
    window.press("Ctrl+F")
    window.type("BULLY")
    assert (window.column("Roster"), window.card.name) == (["Nail", "Slab"], "Nail")
    window.fill("Find a", "nobody")
    assert window.column("Roster") == []
    window.menu("Fighter", "Delete")
    window.fill("Find a", "")
    assert window.column("Roster") == names(kings().fighters) == HIRED


def test_a_recruit_is_shown_even_if_the_search_would_hide_it(window, kings):
    window.fill("Find a", "bruiser")
    window.click("+ Hire")
    window.hire("Bully", "Grit")
    window.click("Done")
    assert window.card.name == "Grit"


def test_the_roster_model_stays_sound_through_edits(window, kings, qtmodeltester):
    ordered = window.find("Roster").model()
    window.sort_by("Cost")
    for step in ("Duplicate", "Retire", "Delete"):
        window.select("Nail")
        window.menu("Fighter", step)
        qtmodeltester.check(ordered)
        qtmodeltester.check(ordered.sourceModel())
    window.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert window.column("Roster") == ["Slab", "Nail", "Bront", "Tusk", "Mungo", "Krag"]


def test_history_lists_the_newest_first_and_follows_undo(window, kings, qtmodeltester):
    window.edit_card("cost", "300")
    window.tab("History")
    qtmodeltester.check(window.find("History").model())
    assert window.column("History", 1) == ["Krag: cost 300", "Add Slag Kings"]
    assert window.column("History", 2) == ["745", "720"]
    window.press("Ctrl+Z")
    assert window.column("History", 1) == ["Add Slag Kings"]
    window.click("Only battles and sequences")
    assert window.column("History") == []
    qtmodeltester.check(window.find("History").model())


def test_the_library_lists_gangs_by_name(window, kings, pack, qtmodeltester):
    window.add(found(pack, name="Zealots"), found(pack, name="ash Wolves"))
    assert window.column("Library") == ["Necromunda 2026", "ash Wolves", "Slag Kings", "Zealots"]
    qtmodeltester.check(window.find("Library").model())
    window.open_gang("Zealots")
    assert window.title == "Zealots – Readymark"


def test_six_fighters_gain_xp_in_one_action(window, kings):
    before = kings()
    window.click("Give XP")
    window.click("Everyone")
    window.submit({"XP each": 2}, "Give")
    assert [it.xp for it in kings().fighters] == [63, 39, 15, 15, 3, 3]
    window.press("Ctrl+Z")
    assert kings() == before


def test_xp_for_nobody_asks_who(window, kings):
    window.click("Give XP")
    window.click("Nobody")
    window.click("Give")
    assert "Tick at least one" in window.text


def test_a_retired_fighter_comes_back_with_what_is_left_of_its_gear(window, kings):
    window.select("Bront")
    window.menu("Fighter", "Retire")
    assert window.find("Gang Rating").text() == "635"
    assert names(kings().stash) == ["Shotgun", "Fighting knife"]
    window.tab("Stash")
    window.click("Sell Shotgun")
    window.click("Sell")
    window.tab("Roster")
    window.click("More", "Active")
    assert names(kings().fighter("bront").items) == ["Fighting knife"]
    assert "Shotgun is gone" in window.text


def test_succession_starts_by_itself_and_says_why(window, kings):
    window.click("More", "Dead")
    assert "Mungo takes over from Krag as Forge Tyrant: the only one of" in window.text
    window.wizard.finish()
    assert kings().fighter("mungo").subtypes == ("Leader",)
    window.select("Krag")
    window.click("More", "Active")
    assert kings().fighter("mungo").role == "Forge Boss"


def test_a_succession_that_is_put_off_stays_as_a_problem(window, kings):
    window.click("More", "Dead")
    window.click("Finish later")
    assert "Krag is gone, and nobody leads." in window.text
    window.click("Succession…")
    window.wizard.finish()
    assert "nobody leads" not in window.text


def test_a_broken_rule_offers_its_fix_and_can_be_allowed(window, pack):
    bosses = [("Krag", "forge-tyrant"), ("Mungo", "forge-boss"), ("Hulda", "forge-boss")]
    window.add(found(pack, "goliath", *bosses))
    assert "by 2 to 1: retire 1 or hire 1." in window.text
    window.click("Hire…")
    window.hire("Bully", "Nail")
    window.click("Done")
    assert "by 2 to 1" not in window.text
    window.press("Ctrl+Z")
    window.click("Allow it")
    window.restart()
    assert "by 2 to 1" not in window.text
    window.tab("Campaign")
    window.click("Check them again")
    window.tab("Roster")
    assert "by 2 to 1" in window.text
