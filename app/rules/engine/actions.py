"""The `actions` effect: one page that gives each fighter an action."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from app.models.base import Refusal
from app.models.effects import Action, Effect
from app.models.fighter import Fighter
from app.rules.engine.asking import Procedure
from app.rules.engine.play import Play, RunawayStep, fighter_choice
from app.rules.engine.questions import ActionsQuestion, Choice
from app.rules.fighter import tags
from app.rules.odds import expected_value, openings, wording

Perform = Callable[[Play, Iterable[Effect]], Procedure[None]]


def why_closed(play: Play, action: Action) -> str:
    if action.closed:
        return action.closed
    if not play.holds(action.if_):
        return action.why_not or f"Not open to the {play.gang.game.words.gang} now."
    return "" if play.who("available", *tags.takers(play.pack, action)) else "Nobody can take it."


def prospects(play: Play, key: str) -> str:
    """What an action pays and risks, worked out from the pack as it is now."""
    action = play.pack.actions[key]
    known = expected_value.GangFacts(lambda who: len(play.who(*who)), play.holds, play.number)
    if action.do:
        return wording.words(play.gang.game, expected_value.outlook(play.pack, action.do, known))
    if chances := openings.opened_by(play.pack, key, play.number):
        return f"{float(chances[0]):.0%} with one, {float(chances[1]):.0%} with two."
    return ""


def _offer(play: Play, key: str, closed: str) -> Choice:
    action = play.pack.actions[key]
    lines = (
        action.text,
        "" if closed else prospects(play, key),
        "Provisional." if action.provisional else "",
    )
    return Choice(key, action.name, " ".join(filter(None, lines)), closed)


def _taker(play: Play, fighter: Fighter) -> Choice:
    state = play.gang.game.state(fighter.state)
    return fighter_choice(fighter, "" if state.acts else state.name)


def actions(play: Play, offered: tuple[str, ...], perform: Perform) -> Procedure[None]:
    """Everyone is given an action at once. The actions then happen in the pack's order."""
    known = {key: play.pack.actions[key] for key in offered}
    closed = {key: why_closed(play, action) for key, action in known.items()}
    limits = {key: action.most for key, action in known.items() if action.most is not None}
    by = {key: tags.takers(play.pack, action) for key, action in known.items()}
    page = ActionsQuestion(
        prompt=play.cause,
        choices=tuple(_offer(play, key, closed[key]) for key in known),
        fighters=tuple(_taker(play, each) for each in play.gang.roster),
        allowed={
            fighter.id: tuple(
                key for key in known if not closed[key] and tags.hold(by[key], play.tags(fighter))
            )
            for fighter in play.who("available")
        },
        limits=limits | play.pack.gang_list(play.gang.list_id).action_limits,
        alone=tuple(key for key, action in known.items() if action.alone),
    )
    if not page.undecided({}):
        page = replace(page, assumed={})
    answer = yield from play.ask.question("actions", page)
    given = page.read(answer)
    if isinstance(answer, dict) and len(given) < len(list(filter(None, answer.values()))):
        play.note("Some actions are no longer possible, and have been dropped.", "warning")
    for key, action in known.items():
        takers = [each.id for each in play.gang.roster if given.get(each.id) == key]
        if action.alone and takers:
            takers = [""]
        for fighter in takers:
            yield from take_action(play, key, fighter, perform)


def take_action(play: Play, key: str, fighter: str, perform: Perform) -> Procedure[None]:
    """With no fighter, the whole gang takes it."""
    action, facts = play.pack.actions[key], play.facts.of[fighter]
    if "acted" in facts:
        play.note(f"{play.gang.fighter(fighter).name} has no time for {action.name}.", "warning")
        return
    facts.add("acted")
    play.facts.took[key] += 1
    play.record("news", action.name, fighter=fighter, about=action.name)
    stock = play.take_stock()
    with play.within(f"{key}/{fighter or 'gang'}", fighter=fighter, cause=action.name):
        try:
            yield from perform(play, action.do)
        except RunawayStep:
            raise
        except Refusal as refusal:
            play.note(str(refusal), "warning")
    play.take_stock(stock)
