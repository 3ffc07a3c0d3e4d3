"""What an Advancement can buy for one fighter."""

from app.models.fighter import Fighter, Mark
from app.models.game import Game
from app.models.gang import Gang
from app.models.pack.pack import Advance, Pack, RankUp
from app.rules.fighter import characteristics, experience, profile_changes, tags
from app.rules.gang import hiring


def skill_sets(pack: Pack, fighter: Fighter, advance: Advance) -> list[str]:
    """The sets that it may draw on, and that still hold a skill that it lacks. A made-up
    fighter with no sets of its own may draw on any."""
    own = {"primary": fighter.primary, "secondary": fighter.secondary}.get(advance.sets)
    sets = own if own is not None and (fighter.primary or fighter.secondary) else pack.skill_sets
    return [each for each in sets if each in pack.skill_sets and unlearnt(pack, fighter, each)]


def unlearnt(pack: Pack, fighter: Fighter, skill_set: str) -> list[str]:
    skills = {each: pack.skills[each] for each in pack.skill_sets[skill_set].skills}
    return [
        each
        for each, entry in skills.items()
        if not hiring.knows(fighter, entry.name) and tags.matches(pack.game, fighter, entry.who)
    ]


def why_not(game: Game, pack: Pack, fighter: Fighter, advance: Advance) -> str:
    if advance.skill:
        return "" if skill_sets(pack, fighter, advance) else "No such skill is left to learn."
    if not advance.improve:
        return ""
    if advance.improve not in game.characteristics:
        return "Not on the card."
    column = game.characteristics[advance.improve]
    taken = sum(mark.changes.get(advance.improve, 0) for mark in fighter.advancements)
    kinds = tags.kinds(game, fighter)
    limits = (column.most_advances, *(kind.most_advances for kind in kinds))
    most = min((limit for limit in limits if limit is not None), default=None)
    if most is not None and taken >= most:
        return f"It has had the most that it can: {most}."
    maxima = (fighter.maxima, *(kind.maxima for kind in kinds))
    best = next((each[advance.improve] for each in maxima if advance.improve in each), column.best)
    own = characteristics.read(game, fighter.but(items=()), advance.improve).value
    room = characteristics.step(column.but(best=best), own, 1) != own
    return "" if room else f"{column.show(own)} is the limit."


def open_to(game: Game, pack: Pack, fighter: Fighter) -> dict[str, Advance]:
    return {key: it for key, it in pack.advances.items() if tags.matches(game, fighter, it.who)}


def xp_price(game: Game, pack: Pack, fighter: Fighter, advance: str) -> int:
    entry = pack.advances[advance]
    flat = any(kind.flat_prices for kind in tags.kinds(game, fighter))
    repeats = 0 if flat else sum(mark.source == advance for mark in fighter.advancements)
    return entry.xp + repeats * entry.repeat


def take(
    game: Game,
    pack: Pack,
    fighter: Fighter,
    advance: str,
    mark_id: str,
    skill: str = "",
    xp: int | None = None,
) -> Fighter:
    """`xp` is what is spent on it, if that is not the usual price."""
    if xp is None and experience.must_spend(game, fighter):
        xp = experience.spends_at(game, fighter)
    xp = xp_price(game, pack, fighter, advance) if xp is None else xp
    mark = profile_changes.advancement(pack, advance, mark_id)
    loses = tuple(each for each in mark.loses if each in fighter.subtypes)
    mark = mark.but(xp=xp, loses=loses)
    if skill:
        learnt = hiring.skill(pack, skill).but(mark=mark_id)
        fighter, mark = hiring.learn(fighter, learnt), mark.but(name=learnt.name, text=mark.name)
    return profile_changes.advance(game, fighter, mark)


def promotion_at(game: Game, pack: Pack, fighter: Fighter, xp: int) -> RankUp | None:
    due = (
        it for it in pack.promotions.values() if xp >= it.at and tags.matches(game, fighter, it.who)
    )
    return next(due, None)


def promotion_mark(fighter: Fighter, promotion: RankUp, mark_id: str) -> Mark:
    return Mark(
        id=mark_id,
        kind="advancement",
        name=promotion.name,
        cost=promotion.cost,
        gains=tuple(each for each in promotion.gains if each not in fighter.subtypes),
        loses=tuple(each for each in promotion.loses if each in fighter.subtypes),
    )


def spends_xp(game: Game) -> bool:
    return not game.ranks


def xp_cost(game: Game, pack: Pack, fighter: Fighter, advance: str) -> int:
    """One that must roll pays the same, whatever it gets."""
    if experience.must_spend(game, fighter):
        return experience.spends_at(game, fighter) or 0
    return xp_price(game, pack, fighter, advance)


def missed_promotion(game: Game, pack: Pack, fighter: Fighter) -> RankUp | None:
    """One whose XP total has had its Advancement, so that no roll will bring it any more."""
    if not fighter.gains_xp or game.state(fighter.state).gone:
        return None
    return promotion_at(game, pack, fighter, fighter.advanced_to)


def fixed_picks(gang: Gang, pack: Pack, fighter: Fighter) -> dict[str, bool]:
    """Each set that it can still take a fixed skill from, and whether it must."""
    if gang.game.state(fighter.state).gone:
        return {}
    due = hiring.fixed_skills_due(gang, pack, fighter)
    return {key: must for key, must in due.items() if unlearnt(pack, fighter, key)}


def has_to_pick(gang: Gang, pack: Pack, fighter: Fighter) -> bool:
    """A skill or a specialism that came with its hire is still to be chosen."""
    return (
        hiring.starting_skills_due(gang, pack, fighter) > 0
        or hiring.specialism_due(pack, fighter)
        or any(fixed_picks(gang, pack, fighter).values())
    )
