import os
import tomllib

import pytest
from PySide6.QtWidgets import QFileDialog

from tests import lamplighters
from tests.builders import slag_kings
from tests.driving_packs import PackDriver
from tests.storage.packs.test_pack_writing import WINTER


@pytest.fixture
def kings(window, pack):
    """Opens the Slag Kings. Call it for the gang as its file now has it."""
    window.add(slag_kings(pack))
    return lambda: window.saved("Slag Kings")


@pytest.fixture
def break_disk(home, monkeypatch):
    """Nothing more can be written in the library. Call it with None to mend the disk."""
    code, really_open = [None], type(home).open

    def opening(path, mode="r", *more, **options):
        if code[0] and "r" not in mode and path.is_relative_to(home):
            raise OSError(code[0], os.strerror(code[0]))
        return really_open(path, mode, *more, **options)

    monkeypatch.setattr(type(home), "open", opening)
    yield lambda given: code.__setitem__(0, given)
    code[0] = None


@pytest.fixture
def stick(tmp_path, monkeypatch, pick_file):
    """The folder that the player picks."""
    (folder := tmp_path / "stick").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    return folder


@pytest.fixture
def packs(window):
    return PackDriver(window)


@pytest.fixture
def winter(window, packs):
    """Writes a pack by hand. Call it for what its file now says."""
    path = window.folder / "packs" / "winter.toml"
    path.parent.mkdir(parents=True)
    path.write_text(WINTER, "utf-8")
    return lambda: tomllib.loads(path.read_text("utf-8"))


@pytest.fixture
def lamps(window):
    """Puts the Lamplighters pack in the library, and gives it."""
    pack = lamplighters.install(window.folder)
    window.widget.workspace.packs.reread()
    return pack


@pytest.fixture
def wicks(window, lamps):
    """Opens the Wicks. Call it for the warband as its file now has it."""
    window.add(lamplighters.night_watch(lamps))
    return lambda: window.saved("Wicks")
