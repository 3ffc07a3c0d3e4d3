"""The effects that fall on one fighter."""

from app.models.base import slug
from app.models.dice import parse
from app.models.effects import Effect
from app.models.fighter import Mark
from app.rules.battle import lineup
from app.rules.engine.asking import Procedure
from app.rules.engine.play import CLEANED, Play, fighter_choice, injury_choices
from app.rules.fighter import equipment, experience, profile_changes
from app.rules.gang import departures, hiring

VERBS = ("xp", "improve", "worsen", "state", "add", "remove")


def whom(play: Play) -> Procedure[str]:
    prompt = f"{play.cause}: which {play.gang.game.words.fighter}?"
    return (yield from play.ask.choose("whom", prompt, map(fighter_choice, play.gang.roster)))


def recollect(play: Play, wanted: tuple[str, ...]) -> Procedure[None]:
    """An action that is played on its own has no battle to say who did what, so it asks."""
    for key, deed in play.pack.battle.deeds.items():
        if play.battle is None and key in wanted and f"asked-{key}" not in play.facts.tags:
            play.facts.tags.add(f"asked-{key}")
            likely = [it.id for it in lineup.fit(play.gang)] if deed.when == "took-part" else []
            prompt = f"Who {deed.name[:1].lower()}{deed.name[1:]}?"
            choices = map(fighter_choice, play.gang.roster)
            for fighter in (yield from play.ask.choose_some(key, prompt, choices, usual=likely)):
                play.facts.of[fighter].add(key)


def perform(play: Play, effect: Effect) -> Procedure[None]:
    if not play.subject:
        chosen = yield from whom(play)
        with play.within(chosen, fighter=chosen):
            yield from perform(play, effect)
    elif effect.xp is not None:
        yield from _xp(play, effect.xp, effect.text or play.cause)
    elif name := effect.improve or effect.worsen:
        steps = yield from play.ask.roll(slug(name), f"{play.fighter.name}: {name}", effect.amount)
        mark = Mark(
            id=play.new_id("mark"),
            kind="advancement" if effect.improve else "injury",
            name=effect.text or f"{name} {steps} {'better' if effect.improve else 'worse'}",
            changes={name: steps if effect.improve else -steps},
        )
        play.update(profile_changes.add(play.fighter, mark))
    elif effect.state:
        set_state(play, effect.state, effect.text)
        if "amount" in effect.model_fields_set:
            misses = yield from play.ask.roll(
                "misses", f"Battles that {play.name} misses", effect.amount
            )
            play.update(play.fighter.but(misses=play.fighter.misses + max(0, misses)))
    elif effect.add:
        yield from _add(play, effect.add)
    elif effect.remove:
        yield from _remove(play, effect.remove)


def _xp(play: Play, dice: str, cause: str) -> Procedure[None]:
    if not play.fighter.gains_xp:
        return
    amount = yield from play.ask.roll("xp", f"XP for {play.fighter.name}", dice)
    play.update(experience.give_xp(play.fighter, amount))
    if parse(dice).sides:
        play.ask.explain(f"{amount:+} XP")
    else:
        play.note(f"{play.fighter.name}, {cause}: {amount:+} XP", "good")


def set_state(play: Play, state: str, cause: str = "") -> None:
    """After a battle, the gear of the dead waits for the sequence to say what becomes of it."""
    game, fighter = play.gang.game, play.fighter
    if game.state(fighter.state).gone:
        return
    state = play.no_milder(state)
    at_home = play.battle is None or CLEANED in play.facts.tags
    play.gang, _ = departures.set_state(play.gang, fighter.id, state, gear_saved=at_home)
    if cause:
        play.note(f"{cause}: {fighter.name} is {game.state(state).name}.", game.state(state).tone)
    elif game.state(state).fit and not game.state(fighter.state).fights:
        play.note(f"{fighter.name} is fit again.", "good")


def _add(play: Play, source: str) -> Procedure[None]:
    if source not in play.pack.injuries:
        play.update(hiring.learn(play.fighter, hiring.skill(play.pack, source)))
        return
    names = _enemies(play)
    names_attacker = "{attacker}" in "".join(play.pack.injuries[source].grants)
    if names_attacker and "attacker" not in names:
        unnamed = f"a model of {names['enemy']}" if names else "one model"
        names["attacker"] = yield from play.ask.text("attacker", "Which model did it?", unnamed)
    play.update(
        profile_changes.add(
            play.fighter, profile_changes.injury(play.pack, source, play.new_id("mark"), names)
        )
    )


def _enemies(play: Play) -> dict[str, str]:
    """Who hurt the fighter, as far as the battle knows."""
    battle = play.battle
    member = battle.find(play.subject) if battle else None
    if battle is None or member is None:
        return {}
    own = battle.side_of(member.id)
    side = battle.side_of(member.out_by) if member.out_by else own
    if side is own:
        side = next(iter(battle.enemies_of(own.id)), own)
    names = {"enemy": side.name, "enemy_list": side.list_name or f"gangs like {side.name}"}
    if attacker := battle.find(member.out_by):
        names["attacker"] = attacker.name
    return names


def _remove(play: Play, what: str) -> Procedure[None]:
    fighter = play.fighter
    if what != "injury":
        for item in fighter.items:
            lost = item.source == what or (what == "equipment" and not item.fixed)
            if lost and item in play.fighter.items:
                play.gang, _ = equipment.take(play.gang, item.id)
    elif fighter.injuries:
        prompt = f"Which does {fighter.name} shake off?"
        mark = yield from play.ask.choose("remove", prompt, injury_choices(play.gang, fighter))
        play.update(profile_changes.remove(play.gang.game, fighter, mark))
