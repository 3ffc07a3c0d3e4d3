import errno
import tomllib

from tests.storage.test_pack_writing import WINTER


def test_house_rules_are_kept_and_played_by_while_the_disk_is_full(
    window, packs, kings, break_disk
):
    kings()
    break_disk(errno.ENOSPC)
    packs.open("Necromunda (2026 edition)", "Roles")
    window.fill("List", "Goliath")
    packs.cell("Roles", "Forge Tyrant", "Cost", "150")
    packs.cell("Roles", "Forge Tyrant", "Cost", "155")
    window.click("‹ House rules")
    window.open_gang("Slag Kings")
    assert "the disk is full" in window.text and "Krag: cost 140 → 155" in window.text
    assert (packs.files(), kings().packs) == ({}, ())
    break_disk(None)
    window.click("Try again")
    (own,) = map(tomllib.loads, packs.files().values())
    assert own["lists"]["goliath"]["roles"]["forge-tyrant"] == {"cost": 155}
    assert kings().packs == (own["id"],)


def test_unsaved_house_rules_can_be_saved_elsewhere_and_installed_again(
    window, packs, winter, break_disk, stick, pick_file
):
    packs.open("Winter")
    break_disk(errno.EROFS)
    packs.enter("Budget", "1200")
    window.press("Ctrl+Q")
    window.click("Save elsewhere…")
    window.settle()
    assert not window.widget.isVisible() and "budget" not in winter()
    break_disk(None)
    window.start()
    pick_file(*stick.glob("*/winter.toml"))
    window.press("Ctrl+O")
    assert winter()["budget"] == 1200


def test_a_folder_of_rules_goes_and_comes_back_whole_whatever_the_disk_does(
    window, packs, break_disk
):
    files = {"pack.toml": WINTER.encode("utf-16"), "items.toml": b'[items.skis]\nname = "Skis"\n'}
    (folder := window.folder / "packs" / "winter").mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    packs.shelf()
    break_disk(errno.ENOSPC)
    window.click("More for Winter")
    window.choose("Remove")
    assert "Open Winter" not in window.buttons and folder.exists()
    break_disk(None)
    window.click("Try again")
    assert not folder.exists()
    window.press("Ctrl+Z")
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files


def test_undo_tells_of_a_pack_that_was_edited_elsewhere_and_offers_it_back(window, packs, winter):
    packs.open("Winter")
    packs.enter("Budget", "1200")
    (window.folder / "packs/winter.toml").write_text(f"budget = 700\n{WINTER}", "utf-8")
    window.menu("Edit", "Undo")
    assert "“winter” was changed by something else" in window.text and "budget" not in winter()
    window.click("Use the other")
    assert winter()["budget"] == 700 and "something else" not in window.text


def test_a_pack_from_outside_the_library_is_never_written(window, packs, tmp_path):
    (path := tmp_path / "lent.toml").write_text(WINTER, "utf-8")
    window.widget.desk.shelf.add(path)
    packs.open("Winter")
    packs.enter("Budget", "1200")
    assert "lent.toml” is not in the library" in window.text
    assert path.read_text("utf-8") == WINTER
