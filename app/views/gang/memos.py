"""Reminders that wait for a later battle or sequence."""

from app.models.gang import Memo
from app.models.pack.pack import Pack
from app.workspace.gang_editor import GangEditor


def comes_up(pack: Pack, memo: Memo) -> str:
    """The name of the sequence or the step that it waits for."""
    steps = {step.id: step.name for each in pack.sequences.values() for step in each.steps}
    sequence = pack.sequences.get(memo.when)
    return sequence.name if sequence else steps.get(memo.when) or "Later"


def dismiss(editor: GangEditor, position: int) -> None:
    memos = editor.gang.memos
    left = memos[:position] + memos[position + 1 :]
    editor.change(f"Dismiss “{memos[position].text}”", lambda gang: gang.but(memos=left))
