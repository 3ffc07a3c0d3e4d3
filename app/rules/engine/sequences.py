"""Finding the sequence that a run plays."""

from collections.abc import Collection

from app.models.base import Refusal
from app.models.carrier import MOMENTS
from app.models.effects import (
    CallEffect,
    RollEffect,
)
from app.models.pack.pack import Pack
from app.models.pack.sequences import Sequence, Step
from app.rules.text import capital, suggestion

TRIGGERED = {moment: f"when-{moment}" for moment in MOMENTS}
"""The id of the sequence that plays each moment's triggers."""


def _of_triggers(moment: str) -> Sequence:
    """Return what is played for a fighter to whom something has happened outside a wizard."""
    name = f"On being {moment}"
    fire = CallEffect(call="triggers").but(with_={"when": moment})
    return Sequence(
        name=name, hidden=True, steps=(Step(id=TRIGGERED[moment], name=name, do=(fire,)),)
    )


BUILT_IN = {
    "test": Sequence(
        name="Test", at_table=True, steps=(Step(id="test", do=(CallEffect(call="test"),)),)
    ),
    "correct": Sequence(
        name="Correct a result",
        hidden=True,
        steps=(
            Step(
                id="correct",
                name="Correct a result",
                text="This is a new change: everything since is kept.",
                do=(CallEffect(call="correct"),),
            ),
        ),
    ),
    **{TRIGGERED[moment]: _of_triggers(moment) for moment in MOMENTS},
}
"""Sequences that every gang has, whatever its pack."""


def section_of(pack: Pack, name: str) -> tuple[str, str]:
    """The section of the pack, and the id there. An id that several sections have is the first's,
    unless the name says which, as `tables/advance` does."""
    sections: dict[str, Collection[str]] = {
        "sequences": [*pack.sequences, *BUILT_IN],
        "skills": [key for key, skill in pack.skills.items() if skill.action],
        "actions": pack.actions,
        "tables": pack.tables,
    }
    for section, ids in sections.items():
        if (key := name.removeprefix(f"{section}/")) in ids:
            return section, key
    known = [*pack.sequences, *pack.actions, *pack.tables]
    raise Refusal(
        f"{pack.name} has no sequence, action or table “{name}”.{suggestion(name, known)}"
    )


def sequence_for(pack: Pack, name: str) -> Sequence:
    """An action or a table is played as a sequence of one step."""
    section, name = section_of(pack, name)
    if section == "sequences":
        return pack.sequences.get(name) or BUILT_IN[name]
    if section == "skills" and (action := pack.skills[name].action):
        aim = CallEffect(call="target").but(with_={"who": list(action.target)})
        do = (aim, *action.do) if action.target else action.do
        title = action.name or pack.skills[name].name
        step = Step(id=name, name=title, text=action.text, do=do)
        return Sequence(name=title, steps=(step,), at_table=True)
    entry = pack.actions[name] if section == "actions" else pack.tables[name]
    title = entry.name or capital(name.replace("-", " "))
    do = () if section == "actions" else (RollEffect(roll=name),)
    return Sequence(name=title, steps=(Step(id=name, name=title, do=do),), hidden=True)
