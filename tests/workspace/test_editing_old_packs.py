"""A pack in the retired words is edited in today's, with nothing lost or doubled."""

import tomllib

import pytest

from app.storage.library import Library
from app.storage.packs.repository import PackRepository
from app.views.house_rules import typed
from app.workspace.pack_editor import PackEditor
from app.workspace.workspace import Workspace

OLD_WORDS = """\
# Agreed at the club.
id = "old"
name = "Old"
extends = "necromunda-2023"

[limits.hangers-on]
most = 2
ceiling = 3

[loads.grenades]
name = "grenades"
categories = ["Grenades"]
most = 2

[items.buckler]
name = "Buckler"
alongside = "sword"
changes = { WS = 1 }

[injuries.limp]
name = "Limp"
grants = ["Walks badly"]

[actions.beg]
name = "Beg"
if = { number = "reputation", at_least = 5 }
do = [{ test = "D6", bonus = "territories", pass = [{ gain = "credits" }] }]
"""


@pytest.fixture
def edit(tmp_path):
    """Call it with a pack's text, for its editor."""
    workspace = Workspace(Library(tmp_path))

    def open_editor(text):
        (tmp_path / "packs").mkdir(exist_ok=True)
        (tmp_path / "packs" / "old.toml").write_text(text, "utf-8")
        workspace.packs.reread()
        return PackEditor(workspace, "old")

    yield open_editor
    workspace.close()


def on_disk(editor):
    editor.workspace.library.flush()
    return PackRepository(editor.workspace.packs.folder).load("old")


def test_an_edit_changes_nothing_else(edit):
    editor = edit(OLD_WORDS)
    before = editor.pack
    editor.put(("budget",), 1200)
    editor.put(("budget",), 1300)
    assert on_disk(editor).model_dump() == before.but(budget=1300).model_dump()
    text = editor.source.path.read_text("utf-8")
    assert text.startswith("# Agreed at the club.")
    assert tomllib.loads(text)["actions"]["beg"]["do"][0]["test"] == "D6 + territories"


def test_a_rewritten_rule_can_be_changed_and_removed(edit):
    editor = edit(OLD_WORDS)
    editor.put(("limits", "grenades", "most"), "3")
    editor.put(("items", "buckler", "also", 0), None)
    editor.put(("actions", "beg", "if"), None)
    pack = on_disk(editor)
    assert pack.limits["grenades"].most == "3"
    assert (pack.items["buckler"].also, pack.items["buckler"].changes) == ((), {})
    assert pack.actions["beg"].if_ == ()


def test_a_flat_figure_replaces_a_built_in_formula(edit):
    editor = edit(OLD_WORDS)
    place = ("limits", "hangers-on", "most")
    editor.put(place, typed.read(editor, place, "4"))
    assert on_disk(editor).limits["hangers-on"].most == "4"


def test_an_injury_keeps_its_shown_rules_when_it_is_given_a_skill(edit):
    editor = edit(OLD_WORDS)
    rules = editor.pack.injuries["bitter-enmity"].rules
    editor.put(("injuries", "bitter-enmity", "grants"), ["fearsome"])
    injury = on_disk(editor).injuries["bitter-enmity"]
    assert rules
    assert (injury.rules, injury.grants) == (rules, ("fearsome",))
