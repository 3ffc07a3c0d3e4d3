"""Reminders that wait for a later battle or sequence."""

from app.models.gang import Memo
from app.models.pack.pack import Pack
from app.workspace.gang_editor import GangEditor


def comes_up(pack: Pack, memo: Memo) -> str:
    """Return the name of the sequence or the step that a memo waits for."""
    if memo.when in pack.sequences:
        return pack.sequences[memo.when].name
    step_names: dict[str, str] = {}
    for sequence in pack.sequences.values():
        step_names |= {step.id: step.name for step in sequence.steps}
    return step_names.get(memo.when) or "Later"


def dismiss(editor: GangEditor, position: int) -> None:
    memos = editor.gang.memos
    left = memos[:position] + memos[position + 1 :]
    editor.change(f"Dismiss “{memos[position].text}”", lambda gang: gang.but(memos=left))
