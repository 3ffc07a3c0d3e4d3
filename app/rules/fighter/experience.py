"""XP, and the Advancements that it earns."""

from app.models.base import MAX_NUMBER
from app.models.fighter import Fighter
from app.models.game import Game, Kind


def thresholds(game: Game, fighter: Fighter | None = None) -> list[int]:
    kinds = game.kinds_of(fighter.subtypes) if fighter else []
    for kind in kinds:
        if kind.thresholds is not None:
            return sorted(kind.thresholds)
    return sorted(xp for rank in game.ranks for xp in rank.xp)


def _spenders(game: Game, fighter: Fighter) -> list[Kind]:
    return [kind for kind in game.kinds_of(fighter.subtypes) if kind.spends_at is not None]


def spends_at(game: Game, fighter: Fighter) -> int | None:
    """In games that spend XP: the least that buys this fighter anything."""
    return min((kind.spends_at or 0 for kind in _spenders(game, fighter)), default=None)


def must_spend(game: Game, fighter: Fighter) -> bool:
    """A Ganger must, until it is also a Specialist."""
    spenders = _spenders(game, fighter)
    return bool(spenders) and all(kind.must_spend for kind in spenders)


def due(game: Game, fighter: Fighter) -> list[int]:
    """The XP totals that the fighter has passed without yet taking their Advancement."""
    if not fighter.gains_xp:
        return []
    if (least := spends_at(game, fighter)) is not None:
        return [fighter.xp] if fighter.xp >= least else []
    return [xp for xp in thresholds(game, fighter) if fighter.advanced_to < xp <= fighter.xp]


def next_threshold(game: Game, fighter: Fighter) -> int | None:
    if must_spend(game, fighter) and fighter.gains_xp:
        least = spends_at(game, fighter) or 0
        return least if fighter.xp < least else None
    reached = max(fighter.xp, fighter.advanced_to)
    return next((xp for xp in thresholds(game, fighter) if xp > reached and fighter.gains_xp), None)


def xp_text(game: Game, fighter: Fighter) -> str:
    if not fighter.gains_xp:
        return "–"
    coming = next_threshold(game, fighter)
    return f"{fighter.xp} / {coming}" if coming else str(fighter.xp)


def rank(game: Game, fighter: Fighter) -> str:
    reached = [each.name for each in game.ranks[:1]]
    reached += [each.name for each in game.ranks if min(each.xp, default=0) <= fighter.xp]
    return reached[-1] if reached and fighter.gains_xp else ""


def total_xp(fighter: Fighter) -> int:
    """Spent XP too, in games that spend it."""
    return fighter.xp + sum(mark.xp for mark in fighter.marks)


def give_xp(fighter: Fighter, amount: int) -> Fighter:
    if not fighter.gains_xp:
        return fighter
    return fighter.but(xp=min(MAX_NUMBER, max(0, fighter.xp + amount)))
