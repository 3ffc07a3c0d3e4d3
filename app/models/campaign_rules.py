"""What a campaign is, in one game. With none of it, a campaign is battles and standings."""

from typing import Literal

from pydantic import Field, field_validator

from app.models.base import Count, Frozen, Number
from app.models.references import (
    CounterId,
    HirelingId,
    Many,
    MeasureId,
    NewTag,
    SequenceId,
)

MAX_CYCLES = 99
MAX_DEALT = 20


class CampaignPhase(Frozen):
    """Its id is a tag of the battles fought in it."""

    name: str
    place: float = Field(default=1000, allow_inf_nan=False)
    """Phases run in this order, whatever their order in a file."""
    cycles: int = Field(ge=0, le=MAX_CYCLES)
    """How many it lasts."""
    text: str = ""
    tags: Many[NewTag] = ()
    """Further tags for its battles."""
    challenges: bool = True
    """Gangs challenge each other in it."""
    stakes: Literal["unclaimed", "held"] = "unclaimed"
    """The Territories that are offered first."""
    begins_with: SequenceId = ""
    """A sequence that each gang plays once, when the phase begins."""


class Bonus(Frozen):
    """What a Triumph gives the next generation, for one campaign."""

    text: str
    budget: Count = 0
    """More to spend at founding."""
    counters: dict[CounterId, Number] = {}
    """Added at the start."""
    territories: int = Field(default=0, ge=0, le=MAX_DEALT)
    """More to start with."""
    xp: Count = 0
    """Shared among those who are rehired."""
    xp_each: Count = 0
    """For each who is rehired."""
    recruits: Many[HirelingId] = ()
    """Roles, of which one joins free."""
    first_battle: str = ""
    """A reminder."""


class CampaignRules(Frozen):
    name: str = ""
    """What this kind of campaign is called, such as Dominion."""
    phases: dict[str, CampaignPhase] = {}
    after_cycle: SequenceId = ""
    """The sequence that each gang plays when a Cycle has ended."""
    pool: int = Field(default=0, ge=0, le=MAX_DEALT)
    """Unclaimed Territories for each player."""
    dealt: int = Field(default=0, ge=0, le=MAX_DEALT)
    """Territories that each gang starts with, besides any that is permanent."""
    rank: Many[MeasureId] = ("wins", "draws", "rating")
    """What the standings go by, in order."""
    tie: MeasureId = ""
    """What decides a Triumph between equals. If they are still level, they share it."""
    enduring: bool = False
    """A gang that finishes can be the start of a new one."""
    bonuses: dict[str, Bonus] = {}
    """By Triumph."""

    @field_validator("phases")
    @classmethod
    def _in_order(cls, phases: dict[str, CampaignPhase]) -> dict[str, CampaignPhase]:
        ordered = sorted(phases, key=lambda key: phases[key].place)
        return {key: phases[key].but(place=float(n)) for n, key in enumerate(ordered, 1)}
