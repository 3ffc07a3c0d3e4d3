"""A gang's record of the fighters that it holds."""

from math import ceil

from app.models.battle import Battle, Member, Side
from app.models.fighter import CAPTURED
from app.models.gang import Captive, Gang
from app.rules.fighter import totals


def held(gang: Gang, home: dict[str, Gang | None]) -> list[Captive]:
    """Return a gang's captives, but for any that their own gang, if it is here, says are free."""
    return [captive for captive in gang.captives if _still_held(captive, home.get(captive.gang))]


def record_of(gang: Gang, fighter_id: str) -> Captive:
    """Return the record that a captor keeps of one of this gang's fighters."""
    fighter = gang.fighter(fighter_id)
    return Captive(
        id=fighter.id,
        name=fighter.name,
        gang=gang.id,
        gang_name=gang.name,
        value=totals.cost(fighter),
        outlaw="outlaw" in gang.standings,
    )


def _still_held(captive: Captive, own_gang: Gang | None) -> bool:
    if own_gang is None:
        return True
    fighter = own_gang.find(captive.id)
    return fighter is not None and fighter.state == CAPTURED


def without(gang: Gang, captive: str) -> Gang:
    """Return the gang without its record of this captive."""
    return gang.but(captives=tuple(other for other in gang.captives if other.id != captive))


def captors(battle: Battle, member: Member) -> Side:
    """Return the side that captures a model.

    Ruling: whoever put it out, or else last downed it, or else won.
    """
    enemies = battle.enemies_of(battle.side_of(member.id).id)
    for cause in (member.out_by, *reversed(member.downed_by), battle.winner):
        if cause and battle.side_of(cause) in enemies:
            return battle.side_of(cause)
    return enemies[0]


def captive_price(value: int, percent: int) -> int:
    """Return a percentage of a captive's value, rounded up to a multiple of 5."""
    return ceil(value * percent / 500) * 5
