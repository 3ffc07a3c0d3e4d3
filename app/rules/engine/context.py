"""All that a run needs besides its answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from app.models.battle import Battle
from app.models.campaign import Campaign
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.engine.declarations import Declaration
from app.rules.engine.questions import Choice


@dataclass(frozen=True)
class RunContext:
    """All that a run needs besides its answers."""

    procedures: Mapping[str, Declaration]
    """Those that a pack can call, by name."""
    pack: Pack
    gangs: tuple[Gang, ...]
    battle: Battle | None = None
    rivals: tuple[Choice, ...] = ()
    """Other gangs that could be fought."""
    load: Callable[[str], Gang] | None = None
    pack_of: Callable[[Gang], Pack] | None = None
    duel: Callable[[str], Battle | None] = lambda _: None
    """Finds a battle that was fought for one of the run's questions."""
    campaign: Campaign | None = None
    """The one that the run's gang is playing in."""
