import errno
import os
import tomllib
from pathlib import Path

import pytest

from tests.storage.packs.test_pack_writing import WINTER

SKIS = '[items.skis]\nname = "Skis"\n'


@pytest.fixture
def folder_pack(window):
    (folder := window.folder / "packs" / "winter").mkdir(parents=True)
    (folder / "pack.toml").write_text(WINTER, "utf-8")
    (folder / "items.toml").write_text(SKIS, "utf-8")
    return folder


def remove_winter(window, packs):
    packs.packs()
    window.click("More for Winter")
    window.choose("Remove")
    window.settle()


def protect(monkeypatch, path):
    """As chmod would, if the tests were not run by root."""
    monkeypatch.setattr(os, "access", lambda asked, _: Path(asked) != path)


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
    packs.packs()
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
    assert "“winter.toml” was changed by something else" in window.text and "budget" not in winter()
    window.click("Use the other")
    assert winter()["budget"] == 700 and "something else" not in window.text


def test_a_pack_from_outside_the_library_is_never_written(window, packs, tmp_path):
    (path := tmp_path / "lent.toml").write_text(WINTER, "utf-8")
    window.widget.workspace.packs.add(path)
    packs.open("Winter")
    packs.enter("Budget", "1200")
    assert "lent.toml” is not in the library" in window.text
    assert path.read_text("utf-8") == WINTER


def test_a_pack_that_cannot_be_removed_holds_up_no_gang(
    window, packs, kings, folder_pack, monkeypatch
):
    protect(monkeypatch, folder_pack)
    remove_winter(window, packs)
    assert f"Cannot write “packs{os.sep}winter" in window.text
    window.open_gang("Slag Kings")
    window.edit_card("name", "Krag II")
    assert kings().fighters[0].name == "Krag II"
    assert not any(window.folder.glob("journal-*"))
    window.press("Ctrl+Z", "Ctrl+Z")
    assert not window.widget.workspace.library.saving


def test_undo_takes_back_an_edit_to_a_protected_pack(window, packs, winter, monkeypatch):
    packs.open("Winter")
    protect(monkeypatch, window.folder / "packs/winter.toml")
    packs.enter("Budget", "1200")
    assert "winter.toml”: it is protected" in window.text
    window.menu("Edit", "Undo")
    assert "protected" not in window.text and not window.widget.workspace.library.saving


def test_changes_that_a_second_copy_made_to_a_built_in_pack_are_not_written_over(window, packs):
    packs.open("Necromunda (2026 edition)")
    theirs = 'id = "theirs"\nname = "Theirs"\nextends = "necromunda-2026"\nbudget = 1234\n'
    (path := window.folder / "packs/necromunda-2026 (my changes).toml").parent.mkdir(parents=True)
    path.write_text(theirs, "utf-8")
    packs.enter("Budget", "900")
    assert "Theirs was made outside this window" in window.text
    assert path.read_text("utf-8") == theirs


@pytest.mark.skipif(os.name == "nt", reason="Windows needs special rights to make a link")
def test_a_linked_pack_is_edited_through_its_link_and_never_removed(
    window, packs, folder_pack, tmp_path
):
    folder_pack.symlink_to(club := folder_pack.rename(tmp_path / "club"))
    packs.open("Winter")
    packs.enter("Budget", "1200")
    remove_winter(window, packs)
    assert "Delete the link yourself" in window.text
    assert tomllib.loads((club / "pack.toml").read_text("utf-8"))["budget"] == 1200


def test_a_pack_broken_by_hand_is_still_saved_elsewhere_on_quitting(
    window, packs, folder_pack, break_disk, stick
):
    packs.open("Winter")
    (folder_pack / "late.txt").write_text("[oops", "utf-8")
    break_disk(errno.ENOSPC)
    packs.enter("Budget", "1200")
    (folder_pack / "late.txt").rename(folder_pack / "late.toml")
    packs.packs()
    window.press("Ctrl+Q")
    window.click("Save elsewhere…")
    (saved,) = stick.glob("*/*.toml")
    assert tomllib.loads(saved.read_text("utf-8"))["budget"] == 1200


def test_the_other_version_of_one_file_of_a_folder_goes_back_in_its_place(
    window, packs, folder_pack
):
    packs.open("Winter")
    packs.enter("Budget", "1200")
    (folder_pack / "pack.toml").write_text(by_hand := f"# Jo\n{WINTER}", "utf-8")
    window.menu("Edit", "Undo")
    window.click("Use the other")
    texts = {path.name: path.read_text("utf-8") for path in folder_pack.iterdir()}
    assert texts == {"pack.toml": by_hand, "items.toml": SKIS}


def test_what_is_left_of_a_removed_folder_is_not_taken_for_a_pack(window, packs, folder_pack):
    (folder_pack / "README.md").write_text("Ask Jo", "utf-8")
    remove_winter(window, packs)
    assert "not a pack" not in window.text and (folder_pack / "README.md").exists()


def test_a_pack_lent_from_the_library_can_be_edited_again_and_again(window, packs, winter):
    packs.packs()
    window.widget.workspace.packs.add(window.folder / "packs/winter.toml")
    packs.open("Winter")
    for budget in (1200, 1300):
        packs.enter("Budget", str(budget))
        assert winter()["budget"] == budget


def test_changes_to_a_built_in_pack_come_back_from_elsewhere_as_its_changes(
    window, packs, break_disk, stick, pick_file
):
    packs.open("Necromunda (2026 edition)")
    break_disk(errno.ENOSPC)
    packs.enter("Budget", "1234")
    window.press("Ctrl+Q")
    window.click("Save elsewhere…")
    window.settle()
    break_disk(None)
    window.start()
    pick_file(*stick.glob("*/*.toml"))
    window.press("Ctrl+O")
    assert list(packs.files()) == ["necromunda-2026 (my changes).toml"]
