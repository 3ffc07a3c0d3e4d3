"""Looking up what a procedure's parameter names."""

from collections.abc import Mapping
from typing import TypeVar

from app.models.base import Refusal

_Entry = TypeVar("_Entry")


def entry_of(section: Mapping[str, _Entry], key: str, noun: str) -> _Entry:
    """Return an entry of the pack, or refuse. A pack with a wrong name here still plays."""
    if key not in section:
        raise Refusal(f"The rules have no {noun} called “{key}”.")
    return section[key]
