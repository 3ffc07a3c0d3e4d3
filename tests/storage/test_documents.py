import errno
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.models.base import Refusal
from app.models.battle import Battle, Side
from app.models.operations import GainCounter, Retire, Transfer
from app.models.run import Run
from app.storage import documents
from tests.builders import change, slag_kings
from tests.storage.mangling import JSON, mangled_bytes, mangled_data


@pytest.fixture(scope="module")
def gang(pack):
    return slag_kings(pack)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("documents")


@pytest.fixture
def path(tmp_path, gang):
    path = tmp_path / "kings.json"
    documents.write(path, gang)
    return path


def refusal(path):
    before = path.read_bytes() if path.is_file() else None
    with pytest.raises(Refusal) as caught:
        documents.read_gang(path)
    assert (path.read_bytes() if path.is_file() else None) == before
    assert path.name in str(caught.value)
    return str(caught.value)


def test_a_gang_is_readable_json_with_its_format_first(path, gang):
    documents.write(path, gang.but(name="Шлак"))
    text = path.read_text("utf-8")
    assert text.startswith('{\n  "format": 2,\n  "kind": "gang",\n')
    assert '"name": "Шлак"' in text
    assert '"notes"' not in text


def test_a_battles_operations_survive_saving(path):
    operations = (GainCounter(counter="credits", amount=30), Retire(fighter="krag"))
    battle = Battle(
        id="b",
        date="2026-03-01",
        pack="p",
        winner="",
        sides=(Side(id="a", name="Slag Kings"),),
        transfers=(Transfer(id="t", side="a", text="Ransom", operations=operations),),
    )
    documents.write(path, battle)
    assert documents.read(path) == battle
    assert "it is a battle, not a gang" in refusal(path)


@given(text=st.text(), xp=st.integers(0, 10**9), cost=st.none() | st.integers(-99, 99))
def test_any_gang_comes_back_as_it_was(folder, gang, text, xp, cost):
    profile = {"M": text, "W": xp, "A": "3"}
    gang = change(gang, "krag", name=text, xp=xp, cost_override=cost, profile=profile)
    documents.write(folder / "gang.json", gang.but(notes=text))
    assert documents.read(folder / "gang.json") == gang.but(notes=text)


@given(answers=st.dictionaries(st.text(), JSON, max_size=4))
def test_any_answers_come_back_as_they_were(folder, answers):
    run = Run(id="r", date="2026-03-01", name="post-battle", gangs=("a",), answers=answers)
    documents.write(folder / "run.json", run)
    assert documents.read(folder / "run.json") == run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_again_by_notepad_opens(path, gang, encoding):
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert documents.read_gang(path) == gang


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"\0" * 64, "not a text file"),
        (b'{\n"name": "Caf\xe9 Noir"}', "line 2 is not UTF-8"),
        (b"Name,Cost\nKrag,140\n", "not a Readymark file"),
        (b'{\n"format": 1,\n"kind": "ga', "cut off, at line 3"),
        (b'{"name": "Caf\xc3', "cut off"),
        (b'{\n"format": 1\n"kind": "gang"}', "damaged at line 3, column 1"),
        (b'{"format": 1} and more', "something follows its end"),
        (b'{"name": "left-pad"}', "not a Readymark file"),
        (b"[1, 2]", "not a Readymark file"),
        (b'{"format": 1, "kind": "recipe"}', "not a Readymark gang or battle"),
        (b'{"format": 7, "kind": "fleet"}', "format 7, from a newer Readymark"),
        (b'{"format": "1", "kind": "gang"}', "“format” must be a whole number from 1 to 2"),
        (b'{"format": 0, "kind": "gang"}', "“format” must be a whole number from 1 to 2"),
        (b'{"format": 3, "kind": "gang"}', "format 3, from a newer Readymark"),
        (b'{"xp": 1, "xp": 2}', '"xp" is given twice'),
        (b'{"format": 1, "kind": "gang", "name": "\\ud83d"}', "name: the text has a broken"),
        (b'{"format": 1, "kind": "gang", "\\ud83d": 1}', "a key has a broken"),
        pytest.param(b"[" * 100_000, "nested more than 40", id="endless"),
        pytest.param(
            b'{"format": 1, "kind": "gang", "a": ' + b"[" * 50 + b"]" * 50 + b"}",
            "nested more than 40",
            id="deep",
        ),
        pytest.param(b'{"format": ' + b"9" * 5000 + b"}", "far too long", id="long number"),
        pytest.param(b" " * 20_000_001, "larger than 20 MB", id="large"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(path, content, cause):
    path.write_bytes(content)
    assert cause in refusal(path)


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    assert "no such file" in refusal(tmp_path / "gone.json")
    assert "it is a folder" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"xp": "lots"}, "fighter 3 (Bront), xp: it must be a whole number, not “lots”."),
        ({"xp": -2}, "fighter 3 (Bront), xp: it must be at least 0, not -2."),
        ({"count": 5000}, "count: it must be at most 1,000, not 5000."),
        ({"name": None}, "fighter 3 (bront), name: it must be text in quotes, not null."),
        ({"note": "x"}, "note: there is no such key. Did you mean “notes”?"),
        ({"profile": {"M": []}}, "profile, M: it must be a whole number or text in quotes"),
        ({"cards": []}, "cards: it must not be empty."),
        ({"items": [{"id": "x"}]}, "(Bront), item 1 (x), name: this is missing."),
        ({"items": [{"id": "x", "name": "Axe", "kind": "wepon"}]}, "Did you mean “weapon”?"),
        ({"id": "krag"}, "“Bront” has the same id as something else"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(path, edit, words):
    data = json.loads(path.read_bytes())
    data["fighters"][2] |= edit
    path.write_text(json.dumps(data))
    assert words in refusal(path)


@given(st.data())
def test_a_mangled_file_opens_or_is_refused_in_plain_words(folder, gang, data):
    path = folder / "mangled.json"
    content = documents.encode(gang, path)
    edited = mangled_data(json.loads(content)).map(lambda each: json.dumps(each).encode())
    path.write_bytes(data.draw(mangled_bytes(content) | edited))
    try:
        opened = documents.read(path)
    except Refusal as refused:
        assert "mangled.json" in str(refused)
        assert "Input should" not in str(refused)
    else:
        assert documents.decode(documents.encode(opened, path), path) == opened


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path, gang, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match=r"kings\.json” cannot be saved: the disk is full"):
        documents.write(path, gang.but(name="Other"))
    assert documents.read(path) == gang
    assert list(path.parent.iterdir()) == [path]


def test_a_read_only_file_is_not_replaced(path, gang, monkeypatch):
    # File modes do not bind an administrator, so the system's answer is given here.
    monkeypatch.setattr(os, "access", lambda *given: False)
    with pytest.raises(Refusal, match="it is protected"):
        documents.write(path, gang.but(name="Other"))
    assert documents.read(path) == gang


def test_a_place_that_cannot_be_written_is_refused(tmp_path, gang):
    with pytest.raises(Refusal, match="no such file or folder"):
        documents.write(tmp_path / "gone" / "kings.json", gang)
    with pytest.raises(Refusal, match="it is a folder"):
        documents.write(tmp_path, gang)


@pytest.mark.parametrize(
    ("edit", "words"), [({"xp": -1}, r"\(Krag\), xp"), ({"name": "\ud83d"}, "broken character")]
)
def test_a_gang_that_could_not_be_opened_again_is_not_written(path, gang, edit, words):
    with pytest.raises(Refusal, match=words):
        documents.write(path, change(gang, "krag", **edit))
    assert documents.read(path) == gang


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Slag Kings", "Slag Kings"),
        ("Шлак", "Шлак"),
        ("../../up", "up"),
        ('a\\b: "c"?\n', "a b c"),
        ("con", "_con"),
        ("LPT1.old", "_LPT1.old"),
        ("Conmen", "Conmen"),
        (".hidden. ", "hidden"),
        ("???", "Unnamed"),
        ("я" * 300, "я" * 40),
    ],
)
def test_a_name_becomes_a_safe_file_name(name, stem):
    assert documents.file_name(name) == stem


def test_a_file_name_has_only_what_the_system_can_spell(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    assert [documents.file_name(it) for it in ("Café Noir", "Крысы")] == ["Caf Noir", "Unnamed"]
