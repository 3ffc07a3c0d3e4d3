"""A wizard in progress."""

from typing import Literal

from pydantic import JsonValue

from app.models.base import Frozen

PRE_BATTLE, POST_BATTLE = "pre-battle", "post-battle"
"""The sequences that set a battle up and settle it, in any game."""


class Run(Frozen):
    """A wizard's saved place.

    Only the answers are kept. All else comes from replaying them on the gangs as they are.
    """

    format: Literal[2] = 2
    kind: Literal["run"] = "run"
    id: str
    date: str
    name: str
    """The sequence, action or table that is being played."""
    gangs: tuple[str, ...]
    fighter: str = ""
    battle: str = ""
    step: str = ""
    """The page that the player is on."""
    answers: dict[str, JsonValue] = {}
    older_rolls: tuple[str, ...] = ()
    """The keys of the dice that were rolled in an older format, whose questions may have moved."""
