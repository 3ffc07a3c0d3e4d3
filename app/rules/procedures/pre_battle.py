"""The parts of a pre-battle sequence that every game has."""

from app.models.battle import Side
from app.models.references import FlagId, Idle
from app.rules.battle.lineup import GUEST, MOST_SIDES, guest
from app.rules.campaign import scheduling
from app.rules.engine.asking import Procedure
from app.rules.engine.battle_setup import ask_value, battle_of, detail_kind, set_detail
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.fighter import totals
from app.rules.gang import legality
from app.rules.text import listed

ALONE = "alone"


@procedure("give-flag", "Asks which side, if any, has a flag such as Home Turf Advantage")
def give_flag(play: Play, *, flag: Idle[FlagId]) -> Procedure[None]:
    """Something that one side at most has in this battle, such as Home Turf Advantage."""
    battle, name = battle_of(play), play.pack.battle.flags.get(flag, flag)
    choices = [Choice("nobody", "Nobody")]
    for each in battle.players:
        never = False
        if each.gang:
            with play.acting_as(each.gang):
                never = play.never(flag)
        choices.append(Choice(each.id, each.name, closed="They never have it." if never else ""))
    chosen = yield from play.ask.choose(flag, f"Who has {name}?", choices, usual="nobody")
    if chosen != "nobody":
        lucky = battle.side(chosen)
        play.battle = battle.with_side(lucky.but(flags=(*lucky.flags, flag)))
        set_detail(play, name, lucky.name)


@procedure("opponents", "Asks who is fighting")
def opponents(play: Play, *, alone: str = "") -> Procedure[None]:
    """`alone` names the choice of having no opponent, in a game that can be played so."""
    chosen: list[str] = []
    worth = play.pack.battle.words.value
    if not play.gangs.others:
        choices = [*play.context.rivals, Choice(GUEST, "A guest", f"Only a name and a {worth}")]
        if alone:
            choices.append(Choice(ALONE, alone))
        chosen = yield from play.ask.choose_some(
            "opponent",
            "Opponent",
            sorted(choices, key=lambda choice: bool(choice.closed)),
            least=1,
            most=MOST_SIDES - 1,
            assumed=[GUEST] if sum(not choice.closed for choice in choices) == 1 else None,
        )
        for gang in chosen:
            play.gangs.fetch("" if gang in (GUEST, ALONE) else gang)
    founded = [
        gang.name for gang in (play.gangs.start, *play.gangs.others) if gang.stage == "founding"
    ]
    battle = battle_of(play)
    if GUEST in chosen:
        sides = [each for each in battle.sides if each.gang]
        sides += yield from _guests(play, MOST_SIDES - len(sides))
        play.battle = battle = battle.but(sides=tuple(sides))
    elif chosen == [ALONE]:
        play.battle = battle = battle.but(sides=battle.sides[:1])
    play.battle = scheduling.enrol(battle, play.context.campaign)
    if where := play.battle.detail("campaign"):
        play.note(f"It counts in {where}.", "info")
    for each in play.gangs.all:
        with play.acting_as(each.id):
            if texts := play.recall(play.run.name):
                set_detail(play, f"For {each.name}", " ".join(texts))
            if broken := legality.problems(play.gang, play.pack):
                play.note(f"{each.name}: {' '.join(it.text for it in broken[:3])}", "warning")
    if founded:
        play.note(f"This battle ends the founding of {listed(founded)}.", "info")
    play.outcome.label = f"Start {battle.name}"


def _guests(play: Play, room: int) -> Procedure[list[Side]]:
    """Where crews are chosen by a scenario, what theirs are worth is asked for then."""
    count = (
        1
        if room < 2
        else (yield from play.ask.number("guests", "Guests", assumed=1, least=1, most=room))
    )
    found = []
    for number in range(1, count + 1):
        key, nth = (GUEST, "The guest") if number == 1 else (f"{GUEST}-{number}", f"Guest {number}")
        unnamed = nth.removeprefix("The ").capitalize()
        name = yield from play.ask.text(key, f"{nth}’s {play.gang.game.words.gang}", unnamed)
        side = guest(name).but(id=key)
        if not any(scenario.crews for scenario in play.pack.scenarios.values()):
            side = yield from ask_value(play, side, totals.rating(play.gang))
        found.append(side)
    return found


@procedure("detail", "Asks for a line of text, and notes it on the battle")
def detail(play: Play, *, heading: str, ask: str) -> Procedure[None]:
    key = heading.lower()
    if text := (yield from play.ask.text(key, ask)):
        set_detail(play, heading, text, detail_kind(key))
