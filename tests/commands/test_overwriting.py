"""What `-o` and `--save-battle` may replace, and the backup that comes first."""

import shutil
from pathlib import Path

import pytest

from app.storage import documents

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
IMPORT = "import r.csv --list necromunda-2026/goliath -o"
INJURE = "run lasting-injury kings.json --dice 5,3 --pick Krag -o"
BEGIN = "run pre-battle kings.json roses.json --seed 7 --save-battle"


@pytest.fixture(autouse=True)
def other_files(gang_files):
    for name in ("campaign.json", "battle.json", "parcel.json", "hard-winter.toml"):
        shutil.copy(SAMPLES / name, name)
    shutil.copy("roses.json", "roses.txt")
    Path("r.csv").write_text("Name,Role\nKrag,Forge Tyrant\n")
    Path("cut.json").write_bytes(Path("roses.json").read_bytes()[:300])
    Path("newer.json").write_text('{"format": 3, "kind": "fleet"}')


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("print kings.json -o roses.json", "it holds the gang Wild Roses"),
        ("print kings.json -o cut.json", "it holds a gang"),
        ("print kings.json -o newer.json", "it holds a document"),
        ("print kings.json -o hard-winter.toml", "is not a .pdf file"),
        ("print campaign.json -o battle.json", "it holds a battle"),
        ("export kings.json -o roses.txt", "it holds the gang Wild Roses"),
        (f"{IMPORT} campaign.json", "it holds the campaign"),
        (f"{IMPORT} hard-winter.toml", "not a Readymark file"),
        (f"{INJURE} roses.json", "it holds another gang, Wild Roses"),
        (f"{INJURE} parcel.json", "it holds another gang, Wasteborn Pack"),
        (f"{INJURE} cut.json", "it holds another gang"),
        (f"{INJURE} battle.json", "it holds a battle"),
        ("run post-cycle kings.json roses.json -o roses.json -o kings.json", "another gang"),
        (f"{BEGIN} campaign.json", "it holds the campaign"),
        (f"{BEGIN} parcel.json", "it holds the gang Wasteborn Pack"),
    ],
)
def test_another_document_is_never_written_over(cli, words, cause):
    before = files()
    done = cli(words)
    assert done.status == 1
    assert cause in done.err
    assert files() == before


@pytest.mark.parametrize(
    ("words", "name", "told"),
    [
        (IMPORT, "roses.json", True),
        (IMPORT, "cut.json", True),
        (BEGIN, "battle.json", True),
        (INJURE, "kings.json", False),
    ],
)
def test_a_file_of_its_own_kind_is_replaced_after_a_backup(cli, words, name, told):
    before = Path(name).read_bytes()
    done = cli(f"{words} {name}")
    [copy] = Path("backups").glob("*/*.json")
    assert (done.status, copy.read_bytes()) == (0, before)
    assert Path(name).read_bytes() != before
    assert (str(copy) in done.err) == told


def test_nothing_is_replaced_without_its_backup(cli):
    Path("backups").write_text("In the way")
    before = files()
    assert "cannot be backed up" in cli(f"{IMPORT} roses.json").refusal
    assert files() == before


def test_a_file_of_a_library_is_backed_up_in_that_library(cli, home):
    (home / "gangs").mkdir(parents=True)
    target = shutil.copy("kings.json", home / "gangs")
    gang = documents.read(Path("kings.json"))
    assert cli([*INJURE.split(), target]).status == 0
    assert list(map(documents.read, (home / "backups" / gang.id).iterdir())) == [gang]


def test_an_empty_file_and_an_older_pdf_are_written_over(cli, qapp):
    Path("out").touch()
    assert [cli("print kings.json -o out").status for _ in range(2)] == [0, 0]
    assert Path("out").read_bytes().startswith(b"%PDF")
