"""A gang’s captives as a run begins."""

from contextlib import suppress

from app.models.base import Refusal
from app.models.fighter import CAPTURED
from app.models.gang import Gang
from app.rules.engine.play import Play
from app.rules.gang.captives import held, record_of


def with_true_captives(play: Play) -> Gang:
    """The gang, with its record of captives brought into line with their own gangs' rosters."""
    gang, load = play.gang, play.context.load
    homes: dict[str, Gang | None] = {each.id: each for each in play.gangs.others}
    if load:
        for home in {each.gang for each in gang.captives} - {"", *homes}:
            with suppress(Refusal):
                homes[home] = load(home)
    found = {each.id: each for each in held(gang, homes)}
    if play.run.name in play.pack.actions:
        for other in play.gangs.others:
            for fighter in other.roster:
                if fighter.state == CAPTURED and fighter.captor in ("", gang.id):
                    found.setdefault(fighter.id, record_of(other, fighter.id))
    same = tuple(found.values()) == gang.captives
    return gang if same else gang.but(captives=tuple(found.values()))
