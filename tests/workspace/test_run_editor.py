"""Answering a run, and the ways out of it."""

from random import Random

import pytest

from app.models.base import Refusal
from app.rules.battle import lineup
from app.rules.engine.questions import DuelQuestion
from app.workspace.battle_editor import BattleEditor
from app.workspace.new_documents import new_run
from app.workspace.run_editor import RunEditor, context_for
from app.workspace.sequence_runner import SequenceRunner
from tests.playing import DATE, defaults

WAGES = """
id = "wages"
name = "Wages"
extends = "necromunda-2026"

[tables.wages]
name = "Wages"
dice = "D6"
rows = [
    { on = "1-3", text = "Poor", do = [{ gain = "credits", amount = 10 }] },
    { on = "4-6", text = "Fair", do = [{ gain = "credits", amount = 50 }] },
]
"""


def start(workspace, name, gang_id):
    workspace.start(name, gang_id)
    [run] = workspace.library.runs()
    editor = RunEditor(run, context_for(workspace, run), lambda: workspace.keep(editor.run))
    return editor


@pytest.fixture
def wages(workspace, kings):
    """A run of the Slag Kings that waits for one D6."""
    gang = workspace.library.gang(kings).but(packs=("wages",))
    file = workspace.library.packs_folder / "wages.toml"
    workspace.commit("Switch on Wages", [gang], packs={file: WAGES.encode()})
    return start(workspace, "wages", kings)


@pytest.fixture
def battle(workspace, kings, roses):
    return lineup.new_battle("clash", DATE, workspace.find_gangs([kings, roses]))


def roll(editor, face):
    editor.answer(editor.progress.waiting.question.key, [face])


def test_finishing_saves_the_gang_as_one_step(workspace, wages, kings, on_disk, went):
    roll(wages, 5)
    assert on_disk().gang(kings).money == 280
    wages.finish(workspace)
    assert on_disk().gang(kings).money == 280 + 50
    assert on_disk().runs() == []
    assert went == [kings]
    workspace.undo()
    assert on_disk().gang(kings).money == 280
    assert on_disk().runs() == [wages.run]


def test_an_answer_can_be_taken_back(workspace, wages, kings):
    roll(wages, 5)
    wages.undo()
    roll(wages, 2)
    wages.finish(workspace)
    assert workspace.library.gang(kings).money == 280 + 10


def test_a_run_with_an_open_question_cannot_be_finished(workspace, wages):
    with pytest.raises(Refusal, match="Nothing answers"):
        wages.finish(workspace)
    assert workspace.library.runs() == [wages.run]


def test_a_discarded_run_changes_nothing_and_undo_brings_it_back(workspace, wages, kings, on_disk):
    roll(wages, 5)
    wages.discard(workspace)
    assert on_disk().runs() == []
    assert on_disk().gang(kings).money == 280
    workspace.undo()
    assert on_disk().runs() == [wages.run]


def test_a_paused_run_keeps_its_answers(workspace, wages, on_disk):
    roll(wages, 5)
    wages.pause(workspace)
    assert [list(run.answers.values()) for run in on_disk().runs()] == [[[5]]]


def test_a_run_with_no_answers_is_not_kept(workspace, wages, on_disk):
    wages.pause(workspace)
    assert on_disk().runs() == []


def test_a_duel_replaces_an_entered_result_and_goes_with_its_run(workspace, wages, battle, went):
    duel = DuelQuestion(
        key="duel", prompt="Who wins?", choices=(), battle=battle.but(run=wages.run.id)
    )
    wages.answer("duel", ["krag"])
    wages.fight(workspace, duel)
    assert went == ["clash"]
    assert workspace.library.run(wages.run.id).answers == {}
    assert workspace.find_battle("clash") == duel.battle
    wages.discard(workspace)
    assert workspace.find_battle("clash") is None


def test_finishing_before_a_battle_opens_the_battle(workspace, kings, roses, on_disk, went):
    editor = start(workspace, "pre-battle", kings)
    editor.change(editor.run, defaults(Random(1)))
    editor.finish(workspace)
    [battle] = on_disk().battles()
    assert battle.sides[0].gang == kings
    assert went[-1] == battle.id


def test_a_roll_at_the_table_changes_only_the_battle(workspace, kings, battle, on_disk):
    workspace.commit("Start a battle", [battle])
    before = workspace.library.gang(kings)
    context = BattleEditor(workspace, "clash").setting()
    run = new_run("priority", kings, battle="clash")
    editor = RunEditor(run, context, asker=defaults(Random(1)))
    workspace.keep(editor.run)
    editor.finish_at_table(workspace)
    assert on_disk().battle("clash").priority in [side.id for side in battle.sides]
    assert on_disk().gang(kings) == before
    assert on_disk().runs() == []


def test_a_sequence_runner_plays_each_gang_and_saves_nothing(workspace, wages, kings, roses):
    class Sixes:
        script = None

        def asker(self, players, pack):
            return lambda question, page: [6]

    gangs = workspace.find_gangs([kings, roses])
    runner = SequenceRunner("wages", gangs, [workspace.packs.load("wages")] * 2, Sixes())
    runner.play()
    assert [gang.money for gang in runner.gangs] == [280 + 50, 485 + 50]
    assert workspace.library.gang(kings).money == 280
