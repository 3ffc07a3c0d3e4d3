"""Edits, undo and paused runs."""

import pytest

from app.models.base import Refusal
from app.storage.library import Library
from app.workspace.workspace import Workspace

WINTER = b'id = "winter"\nname = "Hard Winter"\nextends = "necromunda-2026"\nbudget = 800\n'


def rename(workspace, gang_id, name):
    workspace.edit(gang_id, f"Rename to {name}", lambda gang: gang.but(name=name))


def names(library):
    return [listing.name for listing in library.gangs()]


def test_an_edit_reaches_the_disk_and_the_history(workspace, kings, on_disk):
    rename(workspace, kings, "Ash Kings")
    saved = on_disk().gang(kings)
    assert saved.name == "Ash Kings"
    assert [entry.label for entry in saved.history] == [
        "Found the Slag Kings",
        "Rename to Ash Kings",
    ]


def test_an_edit_that_changes_nothing_is_no_step(workspace, kings):
    rename(workspace, kings, "Slag Kings")
    assert [step.label for step in workspace.undo_stack.done] == ["Found the Slag Kings"]


def test_a_refused_edit_changes_nothing(workspace, kings):
    def refuse(gang):
        raise Refusal("Not today.")

    before = workspace.library.gang(kings)
    with pytest.raises(Refusal, match="Not today"):
        workspace.edit(kings, "Try", refuse)
    assert workspace.library.gang(kings) == before


def test_undo_takes_the_edits_of_two_gangs_back_in_order(workspace, kings, roses, on_disk):
    rename(workspace, kings, "Ash Kings")
    rename(workspace, roses, "Black Roses")
    workspace.undo()
    assert names(on_disk()) == ["Ash Kings", "Wild Roses"]
    workspace.undo()
    assert names(on_disk()) == ["Slag Kings", "Wild Roses"]
    workspace.redo()
    assert names(on_disk()) == ["Ash Kings", "Wild Roses"]


def test_two_gangs_and_a_pack_are_undone_and_redone_as_one(workspace, kings, roses, on_disk):
    library = workspace.library
    file = library.packs_folder / "winter.toml"
    gangs = [library.gang(gang_id).but(packs=("winter",)) for gang_id in (kings, roses)]
    workspace.commit("Play a hard winter", gangs, packs={file: WINTER})

    workspace.undo()
    assert not file.exists()
    assert [on_disk().gang(gang_id).packs for gang_id in (kings, roses)] == [(), ()]
    with pytest.raises(Refusal, match="There is no pack “winter”"):
        workspace.packs.load("winter")

    workspace.redo()
    assert file.read_bytes() == WINTER
    for gang_id in (kings, roses):
        assert workspace.pack(on_disk().gang(gang_id)).budget == 800


def test_a_new_edit_leaves_nothing_to_redo(workspace, kings):
    rename(workspace, kings, "Ash Kings")
    workspace.undo()
    rename(workspace, kings, "Rust Kings")
    workspace.redo()
    assert names(workspace.library) == ["Rust Kings"]


def test_a_paused_run_goes_on_after_a_restart(workspace, kings, home):
    workspace.start("post-cycle", kings, answers={"a question": [3]})
    [paused] = workspace.library.runs()
    workspace.close()

    again = Workspace(Library(home))
    again.start("post-cycle", kings)
    assert again.library.runs() == [paused]
    assert paused.answers == {"a question": [3]}
    again.close()


def test_each_gang_has_a_run_of_its_own(workspace, kings, roses):
    workspace.start("post-cycle", kings)
    workspace.start("post-cycle", roses)
    assert {run.gangs for run in workspace.library.runs()} == {(kings,), (roses,)}


def test_a_paused_run_goes_and_comes_back_with_its_gang(workspace, kings, on_disk):
    workspace.start("post-cycle", kings)
    workspace.undo()
    assert (on_disk().gangs(), on_disk().runs()) == ([], [])
    workspace.redo()
    assert [run.gangs for run in on_disk().runs()] == [(kings,)]


def test_a_change_its_undo_and_its_redo_are_announced(workspace, kings, told):
    seen = []
    workspace.changed.subscribe(lambda: seen.extend(names(workspace.library)))
    rename(workspace, kings, "Ash Kings")
    workspace.undo()
    workspace.redo()
    assert seen == ["Ash Kings", "Slag Kings", "Ash Kings"]
    assert told == ["Undone: Rename to Ash Kings", "Redone: Rename to Ash Kings"]


def test_a_new_gang_is_shown(went, kings):
    assert went == [kings]
