"""What a file says, before any of it is matched to a pack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.models.gang import Gang


@dataclass(frozen=True)
class StatedRoster:
    """A roster as its file states it.

    A table has only rows. Another tool's file is put into rows too, and says more.
    """

    source: str
    rows: Sequence[Sequence[str]]
    remarks: Sequence[str] = ()
    """Sentences about whatever the reader left out or assumed."""
    tool: str = ""
    name: str = ""
    game: str = ""
    faction: str = ""
    total: int | None = None
    budget: int | None = None
    counters: Mapping[str, int] = field(default_factory=dict)
    """By their names: Credits, Reputation."""
    stash: Sequence[str] = ()
    territories: Sequence[str] = ()
    notes: str = ""
    own: Gang | None = None
    """The gang with the file's own columns and profiles, where it has enough to need no pack."""
