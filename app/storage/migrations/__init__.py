"""Bringing the raw JSON of an older file up to the present format.

To add a step, write a function in a module of this package, and list it in `STEPS`:

    MigrationStep(2, "battle", battles.summaries_to_happenings),

The function changes one document in place. A key that had its default is absent from it. It reads
no clock, pack or other file, and makes no random id, so every laptop comes to the same result.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from app.storage.migrations import battles, gangs, runs

FORMAT = 2

RawDocument = dict[str, Any]


class MigrationStep(NamedTuple):
    """One change to one kind of document. A gang's steps also reach the gang in a parcel."""

    to_format: int
    kind: Literal["gang", "battle", "campaign", "run", "parcel"]
    change: Callable[[RawDocument], None]


STEPS: tuple[MigrationStep, ...] = (
    MigrationStep(2, "battle", battles.summaries_to_happenings),
    MigrationStep(2, "battle", battles.count_captives_as_deeds),
    MigrationStep(2, "battle", battles.give_details_kinds),
    MigrationStep(2, "gang", gangs.reword_copies),
    MigrationStep(2, "gang", gangs.allow_renamed_loads),
    MigrationStep(2, "battle", gangs.reword_copies),
    MigrationStep(2, "campaign", gangs.reword_copies),
    MigrationStep(2, "run", gangs.reword_copies),
    MigrationStep(2, "run", runs.note_rolls),
    MigrationStep(2, "parcel", gangs.reword_copies),
)
"""In the order in which they are taken."""


def migrate(document: RawDocument) -> None:
    """Take every step that is newer than the document's format, and mark it as up to date."""
    _take_steps(document, document["kind"], document["format"])


def _take_steps(document: RawDocument, kind: str, from_format: int) -> None:
    if kind == "parcel" and isinstance(document.get("gang"), dict):
        _take_steps(document["gang"], "gang", from_format)
    for step in STEPS:
        if step.kind == kind and step.to_format > from_format:
            step.change(document)
    document["format"] = FORMAT
