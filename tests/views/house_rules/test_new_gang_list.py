"""A club organiser makes a gang list of their own."""

import re

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from app.storage.packs.repository import PackRepository
from app.views.house_rules import typed
from tests.driving_packs import PackDriver
from tests.storage.packs.test_pack_writing import WINTER


@pytest.fixture
def packs(window):
    return PackDriver(window)


@pytest.fixture
def wolves(window, packs):
    """Starts a pack. Call it for the rules as they are on disk."""
    packs.start("Ash Wolves", "Gang War", with_list=True)
    return lambda: PackRepository(window.folder / "packs").load("ash-wolves")


def copy_all(window, origin):
    window.click("Copy from…")
    window.fill("From", origin)
    window.click("Select all")
    window.click("Copy")


def test_another_packs_list_is_copied_with_all_that_it_needs(window, packs, wolves):
    packs.section("Roles")
    copy_all(window, "Ulfgar (Ulfgar)")
    packs.section("Prices")
    copy_all(window, "Ulfgar list (Ulfgar)")
    mine, theirs = wolves(), PackRepository().load("ulfgar")
    assert mine.lists["ash-wolves"].roles == theirs.lists["ulfgar"].roles
    assert mine.equipment["ash-wolves"].prices == theirs.equipment["ulfgar"].prices
    assert "ulfgar" not in mine.lists


def test_a_new_action_is_offered_after_the_battle_until_it_is_removed(window, packs, wolves):
    def steps():
        return wolves().sequences["post-battle"].steps

    usual = steps()
    packs.section("Tables")
    packs.new("table", "Wrecks")
    packs.section("Actions")
    packs.new("action", "Scavenge")
    window.click("Add an effect", "Roll on a table")
    assert wolves().actions["scavenge"].do[0].roll == "wrecks"
    assert wolves().actions["scavenge"].by == ("leader or champion",)
    assert (wolves().actions["scavenge"].step, steps()) == ("actions", usual)
    window.click("Offer it in", "After the battle: Post-battle actions")
    assert wolves().actions["scavenge"].step == ""
    assert "No step offers it." in window.text
    window.press("Ctrl+Z")
    window.click("This action", "Remove it")
    assert ("scavenge" in wolves().actions, steps()) == (False, usual)


def test_a_game_with_no_actions_gets_a_step_and_speaks_its_own_words(window, packs):
    packs.start("Mine", "Mordheim")
    assert "Warband lists" in window.column("Sections")
    assert "Territories" not in window.column("Sections")
    packs.section("Actions")
    packs.new("action", "Beg")
    assert "Takes the whole warband" in window.buttons
    window.click("Add an effect", "A warrior gains XP")
    steps = window.widget.workspace.packs.load("mine").sequences["post-battle"].steps
    assert steps[-2].do[0].actions == ("beg",)


def test_a_new_weapon_fills_a_slot_keeps_its_plus_and_asks_for_a_price(window, packs, wolves):
    packs.section("Weapon profiles")
    packs.paste(("Ash bow", "", '8"', 24, "+1", 3, -1, 1, "4+"))
    bow = wolves().items["ash-bow"]
    assert bow.slots == 1
    assert list(bow.profiles[0].values.values()) == [8, 24, "+1", 3, -1, 1, 4]
    assert [window.column("Weapon profiles", at)[-2] for at in (3, 8)] == ['24"', "4+"]
    assert "No list sells it yet" in window.text


def test_a_misspelt_item_on_a_price_list_is_pointed_out(window, packs, wolves):
    packs.section("Prices")
    packs.paste(("Flak armor", "10 credits"), ("Autogun", "15cr"))
    assert "“Flak armor” is now a new item. Did you mean “Flak armour”?" in window.text
    assert [it.price for it in wolves().equipment["ash-wolves"].prices.values()] == [10, 15]


def test_rows_stay_under_the_pointer_when_a_gap_is_flagged(window, packs, wolves):
    packs.section("Tables")
    packs.new("table", "Wrecks")
    row = packs.part("rows", 1)
    before = row.mapTo(window.widget, row.rect().topLeft())
    packs.type("Roll", "1-2")
    assert "No row covers 3." in window.text
    assert row.mapTo(window.widget, row.rect().topLeft()) == before


def test_a_gang_is_founded_from_the_packs_own_page(window, wolves):
    window.click("Found a gang…")
    window.submit({"Name": "Cinders"}, "Found it")
    gang = window.saved("Cinders")
    assert (gang.pack, gang.list_id) == ("ash-wolves", "ash-wolves")


def test_a_dropped_pack_is_installed_and_a_backup_outlasts_a_restart(window, packs, tmp_path):
    (path := tmp_path / "from Jo.toml").write_text(WINTER, "utf-8")
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(path)])
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.widget.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dragged, *held))
    window.settle()
    assert "Winter is installed." in window.text
    assert list(packs.files().values()) == [WINTER]
    packs.open("Winter")
    packs.enter("Budget", "1200")
    packs.enter("Budget", "1300")
    window.restart()
    packs.packs()
    (backup,) = (window.folder / "backups" / "packs" / "winter").iterdir()
    window.click("More for Winter", "Go back to a backup", backup.name[:16].replace(".", ":"))
    assert list(packs.files().values()) == [WINTER]


def test_a_new_list_suggests_names_and_its_copied_roles_buy_from_it(window, packs):
    packs.start("Mine", "Mordheim", with_list=True)
    packs.section("Roles")
    copy_all(window, "Witch Hunters")
    pack = PackRepository(window.folder / "packs").load("mine")
    mine = pack.lists["mine"]
    assert pack.names[mine.names].first
    assert {it.equipment for it in mine.roles.values()} == {None, ()}


def test_a_made_up_subtype_shows_which_side_of_the_ratio_it_is_on(window, packs, wolves):
    packs.section("Roles")
    packs.paste(("Howler", 50))
    packs.cell("Roles", "Howler", "Subtypes", "Shaman")
    assert "count it among “Leaders, Champions and Juves”" in window.text
    packs.cell("Roles", "Howler", "Subtypes", "Shaman, Ganger")
    assert "count it among" not in window.text


def test_what_a_row_stands_for_is_shown_and_typed_by_name(window, packs):
    packs.start("Mine", "Mordheim")
    editor = window.widget.page.editor
    for key, table in editor.raw["tables"].items():
        for at, row in enumerate(table["rows"]):
            if means := row.get("means"):
                place = ("tables", key, "rows", at, "means")
                text = typed.show(editor, place, means)
                assert not re.search("[a-z]-[a-z]", text)
                assert typed.read(editor, place, text) == ([means] if type(means) is str else means)


def test_tab_after_a_suggested_name_goes_on_to_its_price(window):
    packs = PackDriver(window)
    packs.start("Sump Rats", "Necromunda (2026", with_list=True)
    packs.section("Prices")
    window.click("+ Add")
    for text in ("Stub gun", "5"):
        window.type(text)
        window.press("Tab")
    assert "stub-gun = 5" in packs.files()["sump-rats.toml"]
