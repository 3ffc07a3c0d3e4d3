"""Choosing who fights, and with which cards."""

from app.models.battle import Side
from app.models.dice import Formula
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.scenario import Selection
from app.rules.battle import lineup
from app.rules.engine import battle_setup, scenario_setup
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play, fighter_choice
from app.rules.engine.questions import Choice
from app.rules.fighter import tags
from app.rules.gang import recruits
from app.rules.text import listed


@procedure("selection", "Sets how crews are selected")
def selection(
    play: Play,
    *,
    pick: Formula = "0",
    draw: Formula = "0",
    reserves: Formula = "0",
    defender: Selection | None = None,
) -> None:
    play.setup.selection = Selection(pick=pick, draw=draw, reserves=reserves, defender=defender)


@procedure("crews", "Picks each side's crew")
def crews(play: Play) -> Procedure[None]:
    method = play.setup.selection
    yield from scenario_setup.settle(play)
    if method and method.defender and not battle_setup.has_parts(play):
        yield from battle_setup.choose_attacker(play)
    for gang in play.gangs.all:
        battle = battle_setup.battle_of(play)
        part = battle.side(gang.id).part
        with play.within(gang.id):
            crew = yield from _crew(
                play, gang, battle_setup.selection_for(play, battle.side(gang.id))
            )
        old = battle.side(gang.id)
        play.battle = battle.with_side(crew.but(part=part, flags=old.flags))
    for each in battle_setup.battle_of(play).players:
        if not each.gang and not each.crew_value:
            if theirs := battle_setup.selection_for(play, each):
                how = battle_setup.describe_selection(theirs.but(defender=None))
                play.note(f"{each.name} choose from their own cards: {how}.")
            valued = yield from battle_setup.ask_value(
                play, each, play.fought.side(play.gang.id).crew_value
            )
            play.battle = play.fought.with_side(valued)


def _crew(play: Play, gang: Gang, method: Selection | None) -> Procedure[Side]:
    def extra(fighter: Fighter) -> bool:
        return any(kind.extra for kind in tags.kinds(gang.game, fighter))

    able = [each for each in lineup.fit_fighters(gang) if not extra(each) and not each.owner]
    away = [
        fighter_choice(each, gang.game.state(each.state).name)
        for each in gang.roster
        if each not in lineup.fit_fighters(gang) and not extra(each)
    ]
    method = method or Selection(pick=str(len(able)))
    picks = yield from play.ask.roll("picks", f"{gang.name}: how many are picked", method.pick)
    draws = yield from play.ask.roll("draws", f"{gang.name}: how many are drawn", method.draw)
    spare = yield from play.ask.roll("spare", f"{gang.name}: Reinforcements", method.reserves)
    cards: dict[str, str] = {}
    if picks > 0:
        exact = draws > 0
        picked = yield from play.ask.choose_some(
            "pick",
            f"{gang.name}: pick {'' if exact else 'up to '}{picks}",
            (*map(fighter_choice, able), *away),
            least=picks if exact else 1,
            most=picks,
            assumed=[each.id for each in able] if len(able) <= picks else None,
        )
        for fighter in map(gang.fighter, picked):
            cards[fighter.id] = yield from _card(play, fighter, by_chance=False)
    rest = [each for each in able if each.id not in cards] if draws > 0 or spare > 0 else []
    # One card for each model first, so that extra cards never raise its chance.
    deck = {}
    for fighter in rest:
        deck[fighter.id] = yield from _card(play, fighter, by_chance=True)
    drawn = yield from play.ask.draw("draw", f"{gang.name}: draw", map(fighter_choice, rest), draws)
    left = (fighter_choice(each) for each in rest if each.id not in drawn)
    waiting = yield from play.ask.draw("reserves", f"{gang.name}: Reinforcements", left, spare)
    cards |= {fighter: deck[fighter] for fighter in (*drawn, *waiting)}
    helpers = [
        each
        for each in lineup.fit_fighters(gang)
        if extra(each) and not recruits.is_pet(gang.game, each)
    ]
    if helpers:
        coming = yield from play.ask.choose_some(
            "extra",
            f"{gang.name}: these come outside the crew limit",
            map(fighter_choice, helpers),
            assumed=[each.id for each in helpers],
        )
        for fighter in map(gang.fighter, coming):
            cards[fighter.id] = yield from _card(play, fighter, by_chance=picks <= 0)
    crew = lineup.side(gang, cards, waiting)
    starting = [each.name for each in crew.members if each.place == "table"]
    unit = gang.game.currency if gang.game.rating.cost else play.pack.battle.words.value
    worth = f"{crew.crew_value:,} {unit}"
    play.note(f"{gang.name} field {listed(starting) or 'nobody'}: {worth}.", "good")
    if reserves := [each.name for each in crew.members if each.place == "reserve"]:
        play.note(f"In reserve: {listed(reserves)}.")
    play.facts.tags.add(f"{battle_setup.CREW_CHOSEN}{gang.id}")
    return crew


def _card(play: Play, fighter: Fighter, *, by_chance: bool) -> Procedure[str]:
    choices = [
        Choice(card.id, card.name, ", ".join(item.name for item in fighter.items_on(card)))
        for card in fighter.cards
    ]
    prompt = f"{fighter.name}’s card" + (", in case it is drawn" if by_chance else "")
    if by_chance or len(choices) == 1:
        return (yield from play.ask.draw(f"{fighter.id}/drawn-card", prompt, choices, 1))[0]
    return (yield from play.ask.choose(f"{fighter.id}/card", prompt, choices, usual=choices[0].id))
