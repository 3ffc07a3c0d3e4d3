"""The less usual turns of an evening, each played to its end through the window."""

import csv

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from app.rules.battle import lineup, rounds
from app.rules.fighter import totals
from app.rules.gang import captives
from app.storage.packs.repository import PackRepository
from tests.builders import (
    buy,
    change,
    found,
    hellcats,
    iron_lords,
    named,
    names,
    slag_kings,
    wild_roses,
)


@pytest.fixture(scope="module")
def old():
    return PackRepository().load("necromunda-2023")


def track(window, pack, *gangs):
    window.add(*gangs)
    battle = rounds.begin(lineup.new_battle("battle", "2026-01-01", gangs), pack.battle)
    window.widget.workspace.commit("Start", [battle])
    window.widget.workspace.go(battle.id)
    window.settle()
    return window.tracker


def readied(tracker):
    return {name for name, it in tracker.models.items() if it.marker != "none"}


@pytest.mark.parametrize("page", ["Iron Lords", "Hellcats"])
@pytest.mark.parametrize(
    ("fate", "state", "money"),
    [
        # The Lords start with 485 less 5 for the stub gun, and the Hellcats with 630.
        ("Rescued", "active", (480, 630)),
        ("Ransomed", "active", (420, 690)),
        ("Traded", "active", (480, 630)),
        ("Sold", "sold", (480, 675)),  # Half of Dorn's 90
    ],
)
def test_a_captive_is_settled_from_either_gangs_page(window, old, page, fate, state, money):
    lords, cats = buy(iron_lords(old), old, "stub-gun"), hellcats(old)
    lords = change(lords, "dorn", state="captured", captor=cats.id, captor_name=cats.name)
    window.add(lords, cats.but(captives=(captives.record_of(lords, "dorn"),)))
    window.open_gang(page)
    window.click("Settle…")
    window.wizard.pick("What becomes of Dorn", fate)
    if fate == "Ransomed":
        window.fill("The ransom for Dorn", 60)
    if fate == "Traded":
        window.wizard.pick("In exchange for", "Stub gun")
    window.wizard.finish()
    lords, cats = window.saved("Iron Lords"), window.saved("Hellcats")
    assert (lords.fighter("dorn").state, cats.captives) == (state, ())
    assert (lords.money, cats.money) == money
    stashes = ([], ["Stub gun"]) if fate == "Traded" else (["Stub gun"], [])
    assert (names(lords.stash), names(cats.stash)) == stashes
    assert "Settle…" not in window.buttons


def test_three_gangs_play_a_2026_beatdown(window, pack):
    wizard, tracker = window.wizard, window.tracker
    pair = found(pack, "goliath", ("Rex", "forge-tyrant"), ("Ox", "bully"), name="Pit Pair")
    window.add(pair, wild_roses(pack), slag_kings(pack))
    window.click("Start a battle")
    wizard.pick("Opponent", "Wild Roses", "Pit Pair")
    wizard.pick("Campaign phase", "Occupation")
    wizard.pick("At stake", "Nothing")
    wizard.go_on_to("Scenario")
    wizard.pick("Scenario", "The Beatdown")
    wizard.go_on_to("Crews")
    for gang in ("Slag Kings", "Wild Roses", "Pit Pair"):
        wizard.roll(gang, 3)  # Seven, so everyone
    wizard.go_on_to("Gang Tactics")
    assert "Wild Roses are 205 behind, and take 2 more" in window.text  # 720 against 515
    assert "Pit Pair are 555 behind, and take 5 more" in window.text  # and against 165
    wizard.go_on_to("Deployment")
    for gang, face in {"Slag Kings": 6, "Wild Roses": 2, "Pit Pair": 1}.items():
        wizard.roll(gang, face)
    wizard.finish()

    assert len(readied(tracker)) == 3
    for name in {"Krag", "Vex", "Rex"} - readied(tracker):
        tracker.activate(name)
    for _ in range(3):
        tracker.next_phase()
    tracker.activate("Krag")
    tracker.activate("Ivy")
    for _ in range(3):
        tracker.next_phase()
    assert "Round 3" in window.text
    tracker.activate("Rex")
    assert readied(tracker) == set()  # Conceding is final
    tracker.activate("Krag")
    tracker.next_phase()

    before = window.saved("Slag Kings")
    window.click("Settle up Slag Kings")
    wizard.nothing_else_happened()
    wizard.go_on_to("Receive Rewards")
    wizard.roll("XP for Krag", 2)
    wizard.roll("Reputation", 2, 3)
    wizard.roll("Victory", 2, 3)
    wizard.finish()
    after = window.saved("Slag Kings")
    assert after.counters["reputation"] - before.counters["reputation"] == 5  # 2D3
    gained = [it.xp - named(before, it.name).xp for it in after.fighters]
    assert gained == [1 + 2, 1, 1, 1, 1, 1]  # D3 more for the only one Readied
    assert after.money - before.money == (2 + 3) * 10  # The campaign's credits stand
    assert window.text.count("Unfinished") == 2

    before = window.saved("Wild Roses")
    window.click("Settle up Wild Roses")
    window.click("XP for taking part goes only to the Readied")
    wizard.nothing_else_happened()
    wizard.go_on_to("Receive Rewards")
    wizard.roll("Loss or draw", 1)
    wizard.finish()
    gained = [it.xp - named(before, it.name).xp for it in window.saved("Wild Roses").fighters]
    assert gained == [2, 0, 2, 0, 0]  # Vex and Ivy: 1 for taking part, 1 as one of only two


def test_reinforcements_arrive_in_the_end_phase_or_by_hand(window, pack):
    kings, roses = slag_kings(pack), wild_roses(pack)
    window.add(kings, roses)
    battle = lineup.new_battle("battle", "2026-01-01", (kings, roses))
    battle = battle.with_side(lineup.side(kings, reserves=("tusk", "nail", "slab")))
    window.widget.workspace.commit("Start", [rounds.begin(battle, pack.battle)])
    window.widget.workspace.go(battle.id)
    window.settle()
    tracker = window.tracker

    def waiting():
        return [name for name, it in tracker.models.items() if it.place == "reserve"]

    assert readied(tracker).isdisjoint({"Tusk", "Nail", "Slab"})
    tracker.next_phase()
    tracker.next_phase()
    window.wizard.roll("Slag Kings: Reinforcements", 2)
    window.wizard.pick("Slag Kings: who arrives?", "Tusk", "Slab")
    window.click("Done")
    assert waiting() == ["Nail"]
    tracker.next_phase()
    assert {"Tusk", "Slab"} <= readied(tracker)
    tracker.select("Nail")
    window.click("Arrive")
    assert waiting() == []


def test_a_wrecked_vehicle_takes_lasting_damage_and_is_worth_1_xp_more(window, pack):
    rig = found(pack, "van-saar", ("Rig", "ash-wastes-arachni-rig"), name="Cold Coils")
    kings = slag_kings(pack)
    tracker, wizard = track(window, pack, rig, kings), window.wizard
    tracker.wound("Rig")
    assert tracker.models["Rig"].wounds == 3
    tracker.set_status("Rig", "Seriously Injured", by="Krag")
    tracker.put_out("Rig", by="Krag")
    tracker.end("Slag Kings win")
    window.click("Settle up Cold Coils")
    wizard.nothing_else_happened()
    assert "Lasting Damage" in window.text
    wizard.roll("Rig", 5, 3)
    wizard.go_on_to("Reassign Territory")
    wizard.pick("At stake", "Nothing")
    wizard.go_on_to("Receive Rewards")
    wizard.pick("Campaign phase", "Occupation")
    wizard.roll("Loss or draw", 1)
    wizard.finish()
    wreck = window.saved("Cold Coils").fighter("rig")
    assert (wreck.state, names(wreck.injuries)) == ("recovery", ["Drive System Fault"])
    window.click("Settle up Slag Kings")
    wizard.nothing_else_happened()
    wizard.go_on_to("Receive Rewards")
    wizard.roll("Victory", 1, 1)
    wizard.finish()
    assert window.saved("Slag Kings").fighter("krag").xp - kings.fighter("krag").xp == 1 + 2 + 1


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


def test_the_file_menu_exports_three_ways(window, kings, pick_file, tmp_path):
    for entry, ending in {"CSV": "csv", "Markdown": "md", "plain text": "txt"}.items():
        path = pick_file(tmp_path / f"kings.{ending}")
        window.menu("File", f"Export as {entry}…")
        assert all(name in path.read_text("utf-8-sig") for name in names(kings().fighters))
    rows = csv.DictReader((tmp_path / "kings.csv").read_text("utf-8-sig").splitlines())
    assert [it["Role"] for it in rows][:2] == ["Forge Tyrant", "Forge Boss"]


def test_a_deleted_gang_comes_back_with_its_portrait(window, kings, pick_file, tmp_path):
    photo = QImage(900, 600, QImage.Format.Format_RGB32)
    photo.fill("teal")
    photo.save(str(path := pick_file(tmp_path / "krag.png")))
    window.click("More", "Portrait…")
    portrait = kings().fighter("krag").portrait
    path.unlink()
    window.menu("Gang", "Delete")
    window.restart()
    window.menu("File", "Deleted gangs…")
    window.click("Bring it back")
    assert window.card.portrait == portrait != ""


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


def test_the_tracker_has_a_list_of_keys_and_a_full_screen(window, old):
    tracker = track(window, old, iron_lords(old), hellcats(old))
    tracker.select("Grom")
    window.type("?")
    assert "Spend its marker" in window.text
    window.click("Close")
    window.menu("View", "Full screen")
    assert window.widget.isFullScreen()
    window.menu("View", "Full screen")
    assert not window.widget.isFullScreen()


def test_a_battle_takes_three_opponents_at_most(window, pack):
    for name in ("Ash", "Bile", "Coal", "Dross", "Ember"):
        window.add(found(pack, "goliath", (f"{name} Boss", "forge-tyrant"), name=name))
    window.click("Start a battle")
    window.wizard.pick("Opponent", "Ash", "Bile", "Coal", "Dross")
    assert "3 of up to 3" in window.text


def test_a_recruit_is_offered_a_name_that_can_be_kept(window, kings):
    before = names(kings().fighters)
    window.click("+ Hire")
    window.fill("Find a role", "Bully")
    offered = window.find("Name", QLineEdit).text()
    window.click("Hire")
    window.click("Done")
    assert offered not in ("", "Bully", *before)
    assert names(kings().fighters) == [*before, offered]
