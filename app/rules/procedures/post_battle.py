"""The parts of a post-battle sequence that every game has."""

from app.models.effects import (
    MAX_TIMES,
    Effect,
    GainEffect,
)
from app.models.operations import GiveXp
from app.models.references import CounterId, Idle
from app.rules.battle import summaries
from app.rules.engine import effects, happenings, results_grid
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.pages import CopyableText
from app.rules.engine.play import CLEANED, Play, fighter_choice
from app.rules.engine.questions import Choice, no, yes
from app.rules.fighter import experience
from app.rules.gang import departures, hiring, recruits
from app.rules.text import listed


@procedure("lasting", "Asks a skirmish gang whether injuries last", gives=("friendly",))
def lasting(play: Play) -> Procedure[None]:
    """Lasting Injuries belong to campaign battles, so a skirmish gang is asked."""
    if play.gang.mode == "skirmish" and play.who("out-of-action or seriously-injured"):
        ways = no(text="It was a skirmish"), yes(text="As in a campaign")
        prompt = f"Roll for {play.gang.game.words.injuries}?"
        if not (yield from play.ask.whether("lasting", prompt, *ways, assumed="no")):
            play.facts.tags.add("friendly")


@procedure("scenario-rewards", "Plays the scenario's `rewards`")
def scenario_rewards(play: Play) -> Procedure[None]:
    """Later effects can ask for "pays-<counter>", so as to pay only where the scenario does not."""
    scenario = play.fought.scenario
    if scenario is None:
        return
    play.facts.tags |= {f"pays-{counter}" for counter in _gained(scenario.rewards)}
    with play.within("scenario", cause=scenario.name):
        for key, prompt in scenario.counts.items():
            done = sum(it.credited.get(key, 0) for it in play.fought.side(play.gang.id).members)
            known = done if key in play.pack.battle.deeds else None
            play.facts.counts[key] = yield from play.ask.number(
                key, prompt, assumed=known, most=MAX_TIMES
            )
        yield from effects.perform(play, scenario.rewards)


def _gained(rewards: tuple[Effect, ...]) -> set[str]:
    own = {effect.gain for effect in rewards if isinstance(effect, GainEffect)}
    return own.union(*(_gained(effect.nested) for effect in rewards))


@procedure("battle-xp", "Gives each fighter the XP for its deeds")
def battle_xp(play: Play) -> None:
    """The dead earn theirs too, unseen, in case the death is corrected."""
    alike: dict[str, list[str]] = {}
    for fighter_id, parts in play.facts.xp_earned.items():
        fighter, total = play.gang.find(fighter_id), sum(xp for _, xp in parts)
        if fighter and parts:
            play.update(experience.give_xp(fighter, total))
            if not play.gang.game.state(fighter.state).gone:
                reasons = "; ".join(f"{name} {xp:+}" for name, xp in parts)
                alike.setdefault(f"{total:+} XP ({reasons})", []).append(fighter.name)
    if alike:
        play.note("\n".join(f"{listed(names)}: {earned}" for earned, names in alike.items()))


@procedure("attacker-xp", "Gives XP to whoever put a dead fighter out of action")
def attacker_xp(play: Play, *, xp: int) -> None:
    """A death after the wrap-up, as in a Collapsed Dome, is not the attacker's doing."""
    member = play.battle.find(play.subject) if play.battle else None
    if play.battle is None or member is None or not member.out_by or CLEANED in play.facts.tags:
        return
    side, attacker = play.battle.side_of(member.out_by), play.battle.find(member.out_by)
    if attacker and attacker.fighter and "gains-xp" not in attacker.tags:
        return
    name = attacker.name if attacker else "The attacker"
    text = f"{name} gains {xp} XP for killing {member.name}"
    gains = [GiveXp(fighter=attacker.fighter, amount=xp)] if attacker and attacker.fighter else []
    play.send(side.id, text, *gains)
    play.note(f"{text}.")


@procedure(
    "clean-house",
    "Strikes the dead from the roster, and keeps or loses their kit",
    gives=(CLEANED,),
)
def clean_house(play: Play) -> Procedure[None]:
    """The gear of those who died in this sequence is saved only by a gang that held the field."""
    saved = results_grid.HELD_FIELD in play.facts.tags
    play.facts.tags.add(CLEANED)
    before = {each.id for each in play.gangs.start.roster} - {each.id for each in play.gang.roster}
    for fighter in [each for each in play.gang.fighters if each.id in before]:
        play.gang = departures.leave(play.gang, fighter.id, fighter.state, gear_saved=saved)
        saved_kit = listed(each.name for each in play.gang.fighter(fighter.id).bequests)
        kit = saved_kit or listed(item.name for item in fighter.items if not item.fixed)
        if not kit:
            play.note(f"{fighter.name} is struck from the roster.", "bad")
        elif play.gang.fighter(fighter.id).bequests:
            play.note(f"{fighter.name}’s kit goes to the {play.gang.game.words.stash}: {kit}.")
        else:
            play.note(f"{fighter.name}’s kit is lost: {kit}.", "bad")
    for fighter in play.gang.fighters:
        if recruits.is_hired_gun(play.gang.game, fighter):
            play.gang = hiring.delete_fighter(play.gang, fighter)
            play.note(f"{fighter.name} was hired for one battle, and leaves.")
    for pet in (each for each in play.gang.roster if each.owner in before):
        keepers = [
            fighter_choice(each)
            for each in play.gang.roster
            if not recruits.is_property(play.gang.game, each)
        ]
        stash = [Choice(key, it.name) for key, it in play.gang.game.states.items() if it.stored]
        ways = [Choice("nobody", "Nobody yet"), *stash[:1], *keepers]
        prompt = f"Who takes {pet.name} over?"
        chosen = yield from play.ask.choose(f"{pet.id}/owner", prompt, ways, assumed="nobody")
        if chosen != "nobody":
            play.update(pet.but(owner=chosen) if play.gang.find(chosen) else pet.but(state=chosen))


@procedure("report", "Sums up what changed, and marks the side as settled")
def report(play: Play, *, tally: Idle[CounterId] = "") -> None:
    battle = play.fought
    if tally:
        play.gain(tally, 1)
    battle = happenings.with_happenings(play, battle, [play.gang])
    battle = battle.but(transfers=(*battle.transfers, *play.outcome.transfers))
    for side in battle.players:
        if side.id == play.gang.id or not side.gang:
            text = summaries.summary(battle, side, play.pack.battle)
            play.page.entries.append(CopyableText(side.name, text))
