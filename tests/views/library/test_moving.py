import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton

from app.models.base import Refusal
from app.storage import location, settings
from app.storage.library import Library
from app.views.library.before_window import ask_for_library
from tests.builders import slag_kings
from tests.finding import shown


@pytest.fixture
def synced(tmp_path, monkeypatch):
    monkeypatch.delenv("READYMARK_HOME")
    monkeypatch.setattr(location, "user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr(location, "user_documents_path", lambda: tmp_path / "documents")
    (folder := tmp_path / "synced").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    return folder


def test_the_next_start_opens_the_moved_library_and_the_old_one_stays(window, pack, synced):
    window.add(slag_kings(pack))
    window.menu("File", "Move the library…")
    window.click("Move and close")
    assert not window.widget.isVisible()
    moved = Library()
    assert (moved.folder, [it.name for it in moved.gangs()]) == (
        synced / "Readymark",
        ["Slag Kings"],
    )
    moved.close()
    assert len(list((window.folder / "gangs").glob("*.json"))) == 1


def test_a_library_that_is_there_already_is_used_and_not_overwritten(home, synced):
    for folder, name in ((home, "ours"), (synced / "Readymark", "theirs")):
        (folder / "gangs").mkdir(parents=True)
        (folder / "gangs" / f"{name}.json").touch()
    location.move(home, synced)
    assert [each.stem for each in (location.home() / "gangs").iterdir()] == ["theirs"]


def test_it_cannot_be_moved_into_itself(home, synced):
    with pytest.raises(Refusal, match="another folder"):
        location.move(home, home / "backups")


@pytest.fixture
def stocked(home, pack):
    library = Library(home)
    library.commit("Found", [slag_kings(pack)])
    library.close()
    return home


def names(library):
    library.close()
    return [listing.name for listing in library.gangs()]


@pytest.mark.parametrize("chosen", [".", "Readymark"])
def test_it_moves_into_an_empty_folder_that_the_player_made(stocked, synced, chosen):
    (synced / "Readymark").mkdir()
    (synced / "Readymark" / "desktop.ini").touch()
    assert location.move(stocked, synced / chosen) == synced / "Readymark"
    assert names(Library()) == ["Slag Kings"]
    assert [path.name for path in synced.iterdir()] == ["Readymark"]


def test_it_is_not_mixed_with_other_files(stocked, synced, tmp_path):
    (synced / "Readymark").mkdir()
    (synced / "Readymark" / "Readymark.exe").touch()
    with pytest.raises(Refusal, match="has other files in it"):
        location.move(stocked, synced)
    assert [path.name for path in synced.rglob("*")] == ["Readymark", "Readymark.exe"]
    assert location.home() == tmp_path / "documents" / "Readymark"


def test_work_waits_for_a_drive_that_is_unplugged(stocked, synced, tmp_path):
    location.move(stocked, synced)
    library = Library()
    gang = library.gang(library.gangs()[0].id)
    unplugged = synced.rename(tmp_path / "unplugged")
    library.commit("Rename", [gang.but(name="Zinc Kings")])
    library.flush()
    settings.save(library.folder, settings.Settings())
    assert "Is its drive connected?" in library.troubles()[0]
    assert not synced.exists()
    unplugged.rename(synced)
    library.close()
    assert names(Library()) == ["Zinc Kings"]


@pytest.mark.parametrize("answer", ["Try again", "Choose a folder…", "Quit"])
def test_a_missing_library_is_told_and_no_new_one_is_made(
    qapp, stocked, synced, tmp_path, monkeypatch, answer
):
    location.move(stocked, synced)
    unplugged = synced.rename(tmp_path / "unplugged")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(unplugged))
    with pytest.raises(Refusal) as missing:
        Library()
    seen = []

    def player():
        form = QApplication.activeModalWidget()
        buttons = {button.text(): button for button in shown(form, QPushButton)}
        buttons["Try again"].click()
        seen.extend(label.text() for label in shown(form, QLabel))
        seen.append(synced.exists())
        if answer == "Try again":
            unplugged.rename(synced)
        buttons[answer].click()

    QTimer.singleShot(0, player)
    library = ask_for_library(qapp, missing.value)
    assert f"The library “{synced / 'Readymark'}” is not there. Is its drive connected?" in seen
    assert seen[-1] is False
    assert (library and names(library)) == (None if answer == "Quit" else ["Slag Kings"])
