"""A scenario. A battle keeps a copy of its own, so a change to the pack never alters it."""

from typing import Literal

from pydantic import Field

from app.models.base import Count, Frozen
from app.models.dice import Amount, Formula
from app.models.effects import Effect
from app.models.references import (
    CounterId,
    Many,
    NewTag,
)


class Selection(Frozen):
    """Custom, Random or Hybrid crew selection: so many picked, then so many drawn."""

    pick: Formula = "0"
    """How many the player picks."""
    draw: Formula = "0"
    """How many are then drawn by lot."""
    reserves: Formula = "0"
    """How many more arrive later."""
    defender: "Selection | None" = None
    """With none, every side chooses in the same way."""


class Tactics(Frozen):
    """How many tactics a side brings."""

    picks: Count = 0
    """With none, a gang brings all that it owns."""
    gap: int = Field(default=100, gt=0)
    """One more for each full so much that a side is behind the dearest."""
    by: Literal["crew", "rating"] = "crew"
    """What that gap is measured in."""


class Rationing(Frozen):
    """Ready markers that are few: one at random in round 1, then up to n in round n."""

    pays: tuple[Amount, ...] = Field(min_length=1)
    """What a win gives, by the most markers placed in one round: 1, 2, and so on."""
    counter: CounterId


class ScenarioSide(Frozen):
    """A part that gangs play in a scenario. Its id is then their tag."""

    name: str
    text: str = ""
    most: Count = 1
    """How many gangs can play it. With 0, any number."""
    crews: Selection | None = None
    """How they choose their crews, if not as the scenario says."""


class Scenario(Frozen):
    name: str
    text: str = ""
    sides: dict[str, ScenarioSide] = {}
    """With none, all gangs play alike."""
    setup: tuple[Effect, ...] = ()
    """What happens to each gang before the battle, once its part is known."""
    crews: Selection | None = None
    """How crews are chosen."""
    tactics: Tactics | None = None
    """In place of the pack's."""
    deployment: str = ""
    """A few words on where to set up."""
    roll_off: bool = False
    """The sides roll off to see who deploys first."""
    points_to_win: Count = 0
    """The Victory Points that end it."""
    markers: Rationing | None = None
    duel: bool = False
    """It ends as soon as one side has nobody left on the table."""
    tags: Many[NewTag] = ()
    """They hold for each gang in the battle."""
    questions: dict[str, str] = {}
    """Yes-or-no facts for the results grid. A yes becomes a tag."""
    counts: dict[str, str] = {}
    """Numbers to ask for before the rewards, which effects know as count.<id>.

    One with a deed's id starts at how often the side did that deed.
    """
    rewards: tuple[Effect, ...] = ()
    """Played for each gang after the battle."""
    provisional: bool = False
