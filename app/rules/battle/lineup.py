"""Making a battle: its sides, its scenario and its details."""

from collections.abc import Iterable, Mapping

from app.models.base import MAX_NUMBER, Refusal
from app.models.battle import Battle, Member, Side
from app.models.fighter import Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.rules.caching import by_identity
from app.rules.fighter import card_content, tags, totals

GUEST = "guest"
MOST_SIDES = 4


def member(gang: Gang, fighter: Fighter, card: str = "") -> Member:
    return _member(gang.game, fighter, card)


@by_identity
def _member(game: Game, fighter: Fighter, card: str) -> Member:
    wounds = card_content.full_wounds(game, fighter, fighter.card(card))
    return Member(
        id=fighter.id,
        name=fighter.name,
        fighter=fighter.id,
        card=fighter.card(card).id,
        follows=fighter.owner,
        role=fighter.role,
        tags=tuple(sorted(tags.tags(game, fighter))),
        full_wounds=wounds,
        wounds=wounds,
    )


def members(gang: Gang, fighter: Fighter, card: str = "") -> list[Member]:
    """One for each model of a group. The first has the roster line's own id."""
    first = member(gang, fighter, card)
    if fighter.kits == 1:
        return [first]
    return [
        first.but(id=f"{first.id}/{n}" if n > 1 else first.id, name=f"{first.name} {n}")
        for n in range(1, fighter.kits + 1)
    ]


def fit(gang: Gang) -> list[Fighter]:
    return [each for each in gang.roster if gang.game.state(each.state).fights]


def side(gang: Gang, cards: Mapping[str, str] | None = None, reserves: Iterable[str] = ()) -> Side:
    """A gang's side, with these fighters on these cards, or else everyone who can fight.
    Each Pet comes if its owner does."""
    if cards is None:
        cards = {each.id: "" for each in fit(gang) if not each.owner}
    waiting = set(reserves)
    crew: list[Member] = []
    value = 0
    for fighter in fit(gang):
        leader = fighter.owner or fighter.id
        owner = gang.find(fighter.owner) if leader in cards else None
        if leader in cards and not (owner and fighter.id in owner.card(cards[leader]).leaves_out):
            card, place = cards.get(fighter.id, ""), "reserve" if leader in waiting else "table"
            crew += [each.but(place=place) for each in members(gang, fighter, card)]
            value += 0 if leader in waiting else _worth(gang, fighter, card)
    return Side(
        id=gang.id,
        name=gang.name,
        gang=gang.id,
        list_name=gang.list_name,
        crew_value=min(value, MAX_NUMBER),
        members=tuple(crew),
        away={it.id: it.state for it in gang.roster if not gang.game.state(it.state).fights},
        tactics=gang.tactics,
    )


def _worth(gang: Gang, fighter: Fighter, card: str) -> int:
    if gang.game.rating.cost:
        return totals.cost(fighter, fighter.card(card))
    return totals.rating_of(gang.game, fighter)


def guest(name: str, crew_value: int = 0) -> Side:
    return Side(id=GUEST, name=name or "Guest", crew_value=crew_value)


def mismatch(gang: Gang, game_id: str) -> str:
    """Why a gang of that game cannot be this one's opponent."""
    return (
        "" if gang.game.id == game_id else f"That is another game or edition, not {gang.game.name}."
    )


def new_battle(battle_id: str, date: str, gangs: Iterable[Gang], *guests: Side) -> Battle:
    first, *others = gangs
    for gang in (first, *others):
        if gang.stage == "dissolved":
            raise Refusal(f"{gang.name} is dissolved, and fights no more battles.")
    taken = {fighter.id for fighter in first.fighters} | {first.id}
    for other in others:
        if why := mismatch(first, other.game.id):
            raise Refusal(f"{other.name} cannot fight {first.name}. {why}")
        if others.count(other) > 1:
            raise Refusal(f"{other.name} can be only one of the opponents.")
        ids = {fighter.id for fighter in other.fighters} | {other.id}
        if ids & taken:
            raise Refusal(f"{other.name} is a copy of another gang’s file. Duplicate it instead.")
        taken |= ids
    sides = (*map(side, (first, *others)), *guests)
    if len(sides) == 1:
        sides += (guest("Guest"),)
    more = dict.fromkeys(each for it in (first, *others) for each in (it.pack, *it.packs))
    pack, *packs = more
    return Battle(id=battle_id, date=date, pack=pack, packs=tuple(packs), sides=sides)
