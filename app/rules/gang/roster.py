"""The roster: what the gang page, the printed sheet and the exports say about a gang."""

from typing import NamedTuple

from app.models.fighter import Fighter
from app.models.gang import Gang
from app.rules.fighter import card_content, experience, totals
from app.rules.text import capital


class GangFigure(NamedTuple):
    name: str
    value: int
    why: str = ""
    counter: str = ""
    """Its id, if it is a counter that the player can edit."""


class RosterLine(NamedTuple):
    name: str
    type: str
    cost: int
    xp: str
    next_advancement: str
    """The XP total that earns it."""
    state: str
    """Empty for a fighter that is fit."""
    injuries: str
    gone: bool


def figures(gang: Gang) -> list[GangFigure]:
    """Rating, money, Wealth, and then the other counters."""
    game, rating = gang.game, totals.rating(gang)
    shown = {
        key: GangFigure(counter.name, gang.counters.get(key, 0), counter=key)
        for key, counter in game.counters.items()
        if counter.shown
    }
    money = [shown.pop(game.money)] if game.money in shown else []
    why = game.rating.text or f"The cost of all {game.words.fighters} on the roster"
    parts = {
        capital(game.words.fighters): totals.roster_cost(gang),
        game.counter(game.money).name: gang.money,
        game.words.stash: totals.stash_value(gang),
    }
    explained = "\n".join(f"{name}: {value:,}" for name, value in parts.items())
    wealth = (
        [GangFigure(game.words.wealth, totals.wealth(gang), explained)] if game.words.wealth else []
    )
    return [GangFigure(game.words.rating, rating, why), *money, *wealth, *shown.values()]


def triumphs(gang: Gang) -> list[GangFigure]:
    """Each Triumph, with the gang's progress toward it."""
    found = []
    for triumph in (gang.game.triumphs if gang.triumphs is None else gang.triumphs).values():
        total, why = totals.measure(gang, triumph.measure), triumph.text
        if before := gang.tallied_before.get(triumph.measure, 0):
            why = f"{why} ({total:,} with those before it joined)"
        counter = triumph.measure if triumph.measure in gang.game.counters else ""
        found.append(GangFigure(triumph.name, total - before, why, counter))
    return found


def stash(gang: Gang) -> list[tuple[str, int]]:
    """Each item in the Stash with what is attached to it, and their value."""
    lots = [
        [item, *(each for each in gang.stash if each.attached_to == item.id)]
        for item in gang.stash
        if not item.attached_to
    ]
    items = [(" with ".join(it.name for it in lot), sum(it.value for it in lot)) for lot in lots]
    return items + [(f"{each.name} ({each.role})", totals.cost(each)) for each in gang.stored]


def state_text(gang: Gang, fighter: Fighter) -> str:
    name = gang.game.state(fighter.state).name
    return f"{name} ({fighter.misses})" if fighter.misses > 1 else name


def line(gang: Gang, fighter: Fighter) -> RosterLine:
    state = gang.game.state(fighter.state)
    return RosterLine(
        name=fighter.name,
        type=card_content.subtitle(fighter),
        cost=totals.cost(fighter),
        xp=str(fighter.xp) if fighter.gains_xp else "–",
        next_advancement=str(experience.next_threshold(gang.game, fighter) or "–"),
        state="" if state.fights and state.acts else state_text(gang, fighter),
        injuries=", ".join(term.name for term in card_content.injuries(gang, fighter)),
        gone=state.gone,
    )


def description(gang: Gang) -> str:
    return f"{gang.list_name} · {gang.game.name}, {gang.mode}"
