"""A gang’s captives as a run begins."""

from contextlib import suppress

from app.models.base import Refusal
from app.models.fighter import CAPTURED
from app.models.gang import Gang
from app.rules.engine.play import Play
from app.rules.gang.captives import held, record_of


def with_true_captives(play: Play) -> Gang:
    """Return the gang, with its record of captives brought into line with their own rosters."""
    gang = play.gang
    captives = {captive.id: captive for captive in held(gang, _home_gangs(play))}
    if play.run.name in play.pack.actions:
        for other in play.gangs.others:
            for fighter in other.roster:
                if fighter.state == CAPTURED and fighter.captor in ("", gang.id):
                    captives.setdefault(fighter.id, record_of(other, fighter.id))
    if tuple(captives.values()) == gang.captives:
        return gang
    return gang.but(captives=tuple(captives.values()))


def _home_gangs(play: Play) -> dict[str, Gang | None]:
    """Return the run's other gangs, and any more that the captives come from and can be read."""
    homes: dict[str, Gang | None] = {other.id: other for other in play.gangs.others}
    if play.context.load:
        for gang_id in {captive.gang for captive in play.gang.captives} - {"", *homes}:
            with suppress(Refusal):
                homes[gang_id] = play.context.load(gang_id)
    return homes
