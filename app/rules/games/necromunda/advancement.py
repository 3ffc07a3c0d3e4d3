"""Rolling for Advancements, and the promotions that come with them."""

from app.models.dice import Formula
from app.models.effects import MAX_TIMES
from app.models.pack.pack import Advance
from app.rules.engine import fighter_effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.fighter import experience, profile_changes
from app.rules.gang import advancements, hiring


@procedure("advance", "Rolls an Advancement for each threshold that is due")
def advance(play: Play, *, dice: Formula) -> Procedure[None]:
    """One for each threshold that is due or, when none is, one granted by the Arbitrator."""
    fighter = play.subject or (yield from fighter_effects.whom(play))
    game = play.gang.game
    for xp in experience.due(game, play.gang.fighter(fighter)) or [0]:
        with play.within(f"at-{xp}", fighter=fighter):
            promotion = advancements.promotion_at(play.gang, play.pack, play.fighter, xp)
            if promotion is None or promotion.rolls:
                yield from _roll(play, dice)
            if promotion:
                mark = advancements.promotion_mark(
                    play.fighter, promotion, play.new_id("promotion")
                )
                add = profile_changes.add(play.fighter, mark)
                play.update(
                    add if promotion.rolls else profile_changes.advance(game, play.fighter, mark)
                )
                play.note(f"{play.fighter.name}, at {xp} XP: {promotion.name}.", "good")
                if not promotion.rolls:
                    yield from _specialism(play)


def _specialism(play: Play) -> Procedure[None]:
    if hiring.specialism_due(play.pack, play.fighter):
        choices = [
            Choice(key, each.name, play.pack.skills[each.skill].name)
            for key, each in play.pack.specialisms.items()
        ]
        chosen = yield from play.ask.choose(
            "specialism", f"{play.fighter.name}’s specialism", choices
        )
        play.update(hiring.specialise(play.pack, play.fighter, chosen))


def _roll(play: Play, dice: str) -> Procedure[None]:
    game, pack, fighter = play.gang.game, play.pack, play.fighter
    total = yield from play.ask.roll("advance", f"Advancement for {fighter.name}", dice)
    play.ask.explain(f"{total}: take that result, or any lower one")
    choices = [
        Choice(
            key,
            it.name,
            f"+{it.cost} {game.currency}",
            advancements.why_not(play.gang, pack, fighter, it),
        )
        for key, it in sorted(pack.advances.items(), key=lambda pair: -pair[1].on)
        if it.on <= total
    ]
    chosen = yield from play.ask.choose("choice", f"What does {fighter.name} gain?", choices)
    yield from take(play, chosen)


def take(play: Play, advance: str, xp: int | None = None) -> Procedure[None]:
    skill, pack = "", play.pack
    if pack.advances[advance].skill:
        with play.within(advance):
            skill = yield from _skill(play, pack.advances[advance])
    mark = play.new_id("mark")
    play.update(advancements.take(play.gang.game, pack, play.fighter, advance, mark, skill, xp))


def _skill(play: Play, advance: Advance) -> Procedure[str]:
    pack, fighter = play.pack, play.fighter
    sets = advancements.skill_sets(play.gang, pack, fighter, advance)
    if advance.skill == "chosen":
        choices = [
            Choice(skill, pack.skills[skill].name, pack.skill_sets[each].label)
            for each in sets
            for skill in advancements.unlearnt(play.gang, pack, fighter, each)
        ]
        return (yield from play.ask.choose("skill", "Which skill?", choices))
    choices = [Choice(each, pack.skill_sets[each].label) for each in sets]
    chosen = yield from play.ask.choose("set", "From which Skill Set?", choices)
    skill_set, left = (
        pack.skill_sets[chosen],
        advancements.unlearnt(play.gang, pack, fighter, chosen),
    )
    if len(left) == 1:
        return left[0]
    for _ in range(MAX_TIMES):
        face = yield from play.ask.roll(
            chosen, f"{skill_set.name} skill", f"D{len(skill_set.skills)}"
        )
        skill = skill_set.skills[face - 1]
        play.ask.explain(
            pack.skills[skill].name + ("" if skill in left else ": known, so roll again")
        )
        if skill in left:
            return skill
    return left[0]
