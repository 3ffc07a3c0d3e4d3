"""Making a battle: its sides, its scenario and its details."""

from collections.abc import Iterable, Mapping

from app.models.base import MAX_NUMBER, Refusal
from app.models.battle import Battle, Member, Side
from app.models.dice import parse
from app.models.fighter import CAPTURED, Fighter
from app.models.game import Game
from app.models.gang import Gang
from app.models.scenario import Scenario, Selection
from app.rules import faces, founding, legality, tags, totals
from app.rules.battle import rounds
from app.rules.caching import by_identity
from app.rules.campaign import fixtures
from app.rules.play.questions import Choice
from app.rules.play.state import Play, Procedure
from app.rules.text import listed

GUEST = "guest"
ALONE = "alone"
CREW_CHOSEN = "crew-of-"
MOST_SIDES = 4
_EVERYONE = 99
"""So many Reinforcements stand for all who are left."""


def member(gang: Gang, fighter: Fighter, card: str = "") -> Member:
    return _member(gang.game, fighter, card)


@by_identity
def _member(game: Game, fighter: Fighter, card: str) -> Member:
    wounds = faces.full_wounds(game, fighter, fighter.card(card))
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


def battle_of(play: Play) -> Battle:
    """The battle that is being set up. It exists whichever steps are skipped."""
    if play.battle is None:
        play.gang = founding.finish_founding(play.gang, play.pack)
        play.others = [founding.finish_founding(each, play.pack) for each in play.others]
        play.battle = new_battle(play.new_id("battle"), play.run.date, (play.gang, *play.others))
    return play.battle


def gangs_of(play: Play) -> list[Gang]:
    return [play.gang, *play.others]


def muster(play: Play) -> Battle:
    """The battle as it begins, with what each gang's list and memos say of it."""
    battle = battle_of(play)
    for gang in gangs_of(play):
        with play.acting_as(gang.id):
            never = play.pack.gang_list(gang.list_id).never
        battle = battle.with_side(battle.side(gang.id).but(never=never))
    return rounds.begin(battle, play.pack.battle)


def give_flag(play: Play, *, flag: str) -> Procedure[None]:
    """Something that one side at most has in this battle, such as Home Turf Advantage."""
    battle, name = battle_of(play), play.pack.battle.flags.get(flag, flag)
    choices = [Choice("nobody", "Nobody")]
    for each in battle.players:
        never = False
        if each.gang:
            with play.acting_as(each.gang):
                never = play.never(flag)
        choices.append(Choice(each.id, each.name, closed="They never have it." if never else ""))
    chosen = yield from play.choose(flag, f"Who has {name}?", choices, usual="nobody")
    if chosen != "nobody":
        lucky = battle.side(chosen)
        play.battle = battle.with_side(lucky.but(flags=(*lucky.flags, flag)))
        set_detail(play, name, lucky.name)


def opponents(play: Play, *, alone: str = "") -> Procedure[None]:
    """`alone` names the choice of having no opponent, in a game that can be played so."""
    chosen: list[str] = []
    worth = play.pack.battle.words.value
    if not play.others:
        choices = [*play.setting.rivals, Choice(GUEST, "A guest", f"Only a name and a {worth}")]
        if alone:
            choices.append(Choice(ALONE, alone))
        chosen = yield from play.choose_some(
            "opponent",
            "Opponent",
            sorted(choices, key=lambda choice: bool(choice.closed)),
            least=1,
            most=MOST_SIDES - 1,
            assumed=[GUEST] if sum(not choice.closed for choice in choices) == 1 else None,
        )
        for gang in chosen:
            play.fetch("" if gang in (GUEST, ALONE) else gang)
    founded = [gang.name for gang in (play.start, *play.others) if gang.stage == "founding"]
    battle = battle_of(play)
    if GUEST in chosen:
        sides = [each for each in battle.sides if each.gang]
        sides += yield from _guests(play, MOST_SIDES - len(sides))
        play.battle = battle = battle.but(sides=tuple(sides))
    elif chosen == [ALONE]:
        play.battle = battle = battle.but(sides=battle.sides[:1])
    play.battle = fixtures.enrol(battle, play.setting.campaign)
    if where := play.battle.details.get("Campaign"):
        play.note(f"It counts in {where}.", "info")
    for each in gangs_of(play):
        with play.acting_as(each.id):
            if texts := play.recall(play.run.name):
                set_detail(play, f"For {each.name}", " ".join(texts))
            if broken := legality.problems(play.gang, play.pack):
                play.note(f"{each.name}: {' '.join(it.text for it in broken[:3])}", "warning")
    if founded:
        play.note(f"This battle ends the founding of {listed(founded)}.", "info")
    play.label = f"Start {battle.name}"


def _guests(play: Play, room: int) -> Procedure[list[Side]]:
    """Where crews are chosen by a scenario, what theirs are worth is asked for then."""
    count = (
        1
        if room < 2
        else (yield from play.whole("guests", "Guests", assumed=1, least=1, most=room))
    )
    found = []
    for number in range(1, count + 1):
        key, nth = (GUEST, "The guest") if number == 1 else (f"{GUEST}-{number}", f"Guest {number}")
        unnamed = nth.removeprefix("The ").capitalize()
        name = yield from play.text(key, f"{nth}’s {play.gang.game.words.gang}", unnamed)
        side = guest(name).but(id=key)
        if not any(scenario.crews for scenario in play.pack.scenarios.values()):
            side = yield from ask_value(play, side, totals.rating(play.gang))
        found.append(side)
    return found


def ask_value(play: Play, side: Side, likely: int) -> Procedure[Side]:
    prompt = f"{side.name}: their {play.pack.battle.words.value}"
    value = yield from play.whole(f"{side.id}-value", prompt, usual=likely)
    return side.but(crew_value=value)


def detail(play: Play, *, heading: str, ask: str) -> Procedure[None]:
    if text := (yield from play.text(heading.lower(), ask)):
        set_detail(play, heading, text)


def set_detail(play: Play, heading: str, text: str) -> None:
    battle = battle_of(play)
    play.battle = battle.but(details={**battle.details, heading: text})


def describe_selection(method: Selection) -> str:
    pick, draw = parse(method.pick), parse(method.draw)
    if method.pick == "0" or method.draw == "0":
        text = f"Random ({draw})" if method.pick == "0" else f"Custom ({pick})"
    else:
        text = f"Hybrid ({pick}+{draw})"
    if method.reserves != "0":
        many = parse(method.reserves)
        text += ", Reinforcements" + (f" ({many})" if many.mean() < _EVERYONE else "")
    return f"{text} against {describe_selection(method.defender)}" if method.defender else text


def scenario_choices(scenarios: Mapping[str, Scenario]) -> list[Choice]:
    return [
        Choice(key, it.name, describe_selection(it.crews) if it.crews else "")
        for key, it in scenarios.items()
    ]


def set_scenario(play: Play, scenario: Scenario) -> None:
    battle = battle_of(play)
    points = scenario.points_to_win or battle.points_to_win
    play.battle = battle.but(
        scenario=scenario, tags=(*battle.tags, *scenario.tags), points_to_win=points
    )
    play.selection = scenario.crews
    if scenario.crews and "Crew" not in battle.details:
        set_detail(play, "Crew", describe_selection(scenario.crews))
    if scenario.text:
        play.note(scenario.text, "info")


def choose_attacker(play: Play) -> Procedure[None]:
    """Ask who attacks. The usual one has a captive to free, or else is the first."""
    battle = battle_of(play)
    choices = [Choice(side.id, side.name) for side in battle.players]
    rescuers = [side for side in battle.players if CAPTURED in side.away.values()]
    usual = (rescuers or battle.players)[0].id
    attacker = yield from play.choose("attacker", "Who attacks?", choices, usual=usual)
    sides = (it.but(part="Attacker" if it.id == attacker else "Defender") for it in battle.sides)
    play.battle = battle.but(sides=tuple(sides))
