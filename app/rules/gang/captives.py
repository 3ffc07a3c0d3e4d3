"""A gang's record of the fighters that it holds."""

from math import ceil

from app.models.battle import Battle, Member, Side
from app.models.fighter import CAPTURED
from app.models.gang import Captive, Gang
from app.rules.fighter import totals


def held(gang: Gang, home: dict[str, Gang | None]) -> list[Captive]:
    """A gang's captives, but for any that their own gang, if it is here, says are free."""

    def still(captive: Captive) -> bool:
        own = home.get(captive.gang)
        if own is None:
            return True
        fighter = own.find(captive.id)
        return fighter is not None and fighter.state == CAPTURED

    return list(filter(still, gang.captives))


def record_of(gang: Gang, fighter_id: str) -> Captive:
    fighter = gang.fighter(fighter_id)
    return Captive(
        id=fighter.id,
        name=fighter.name,
        gang=gang.id,
        gang_name=gang.name,
        value=totals.cost(fighter),
        outlaw="outlaw" in gang.standings,
    )


def without(gang: Gang, captive: str) -> Gang:
    return gang.but(captives=tuple(each for each in gang.captives if each.id != captive))


def captors(battle: Battle, member: Member) -> Side:
    """Ruling: whoever put it out, or else last downed it, or else won."""
    enemies = battle.enemies_of(battle.side_of(member.id).id)
    causes = filter(None, (member.out_by, *member.downed_by[::-1], battle.winner))
    return next((side for side in map(battle.side_of, causes) if side in enemies), enemies[0])


def price(value: int, percent: int) -> int:
    """Up to the next 5."""
    return ceil(value * percent / 500) * 5
