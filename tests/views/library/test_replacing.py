"""What the window replaces is backed up first, and is never another document."""

import errno

import pytest

from app.models.base import Refusal
from app.models.campaign import Campaign
from app.models.run import Run
from app.storage import documents
from app.storage.packs import pack_sharing, pack_store
from app.storage.packs.repository import PackRepository
from tests.builders import wild_roses
from tests.playing import fight


def versions(kind, gang):
    """The library's version of a document, and another one."""
    if kind == "gang":
        return gang.but(notes="mine"), gang.but(notes="theirs")
    if kind == "campaign":
        mine = Campaign(id="war", name="Sump war", pack=gang.pack, game=gang.game)
        return mine, mine.but(budget=5)
    mine = fight(gang)
    if kind == "run":
        mine = Run(id="paused", date="2026-03-01", name="post-cycle", gangs=(gang.id,))
    return mine, mine.but(date="2020-01-01")


@pytest.fixture(params=["gang", "battle", "campaign", "run"])
def offered(request, window, kings, pick_file, tmp_path):
    """Opens another version of a document that has already been changed since the start."""
    mine, theirs = versions(request.param, kings())
    for version in (theirs, mine):
        window.widget.workspace.commit("Change", [version])
    window.widget.workspace.library.flush()
    documents.write(pick_file(tmp_path / "theirs.json"), theirs)
    window.press("Ctrl+O")
    return window.widget.workspace.library.find(mine.id)


def test_replace_mine_backs_mine_up(window, offered):
    window.click("Replace mine")
    library = window.widget.workspace.library
    library.flush()
    assert library.find(offered.id) != offered
    assert offered in map(documents.read, library.backups(offered.id))


def test_mine_stays_if_it_cannot_be_backed_up(window, offered, break_disk):
    break_disk(errno.ENOSPC)
    window.click("Replace mine")
    assert "is not replaced, because it cannot be backed up" in window.text
    assert window.widget.workspace.library.find(offered.id) == offered
    break_disk(None)


def test_a_copy_is_not_saved_over_another_gang(window, kings, pack, pick_file, tmp_path):
    roses = wild_roses(pack)
    documents.write(path := pick_file(tmp_path / "roses.json"), roses)
    window.press("Ctrl+S")
    assert "it holds another gang, Wild Roses" in window.text
    assert documents.read(path) == roses


def test_a_copy_replaces_its_own_gang_after_a_backup(window, kings, pick_file, tmp_path):
    older = kings().but(notes="only on the stick")
    documents.write(path := pick_file(tmp_path / "kings.json"), older)
    window.press("Ctrl+S")
    assert documents.read(path) == kings()
    assert older in map(documents.read, window.widget.workspace.library.backups(older.id))


def test_an_export_is_not_saved_over_a_gang(window, kings, pick_file, tmp_path):
    documents.write(path := pick_file(tmp_path / "kings.txt"), kings())
    window.widget.library_actions.export(kings(), ".txt")
    assert "it holds the gang Slag Kings" in window.text
    assert documents.read(path) == kings()


def test_a_pack_is_shared_only_over_a_version_of_itself(winter, home, tmp_path):
    shelf, path = PackRepository(home / "packs"), tmp_path / "shared.toml"
    path.write_text('id = "summer"\nname = "Summer"\n')
    with pytest.raises(Refusal, match="it holds another pack, Summer"):
        pack_sharing.share(shelf, winter()["id"], path)
    path.write_text(older := f'id = "{winter()["id"]}"\nname = "Older"\n')
    pack_sharing.share(shelf, winter()["id"], path)
    assert [copy.read_text() for copy in home.glob("backups/packs/*/*")] == [older]
    assert "Older" not in path.read_text("utf-8")


def test_a_packs_file_that_is_replaced_is_put_away(winter, home):
    file = home / "packs" / "winter.toml"
    assert pack_store.replaced(PackRepository(home / "packs"), file, b"other") == {
        file: b"other",
        home / "packs" / ".removed" / "winter.toml": file.read_bytes(),
    }
