"""The battle that a run is setting up: its sides, its scenario and its details."""

from collections import Counter
from collections.abc import Mapping

from app.models.battle import Battle, BattleDetail, DetailKind, Side
from app.models.dice import parse_formula
from app.models.fighter import CAPTURED
from app.models.scenario import Scenario, Selection
from app.rules.battle import rounds
from app.rules.battle.lineup import new_battle
from app.rules.engine.asking import Procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.gang import founding

CREW_CHOSEN = "crew-of-"

_DETAIL_KINDS: dict[str, DetailKind] = {"crew": "crew", "deployment": "deployment"}

_EVERYONE = 99
"""So many Reinforcements stand for all who are left."""


def battle_of(play: Play) -> Battle:
    """Return the battle that is being set up. It is made on first use, whatever is skipped."""
    if play.battle is None:
        play.gang = founding.finish_founding(play.gang, play.pack)
        play.gangs.others = [
            founding.finish_founding(gang, play.pack) for gang in play.gangs.others
        ]
        gangs = (play.gang, *play.gangs.others)
        play.battle = new_battle(play.new_id("battle"), play.run.date, gangs)
    return play.battle


def muster(play: Play) -> Battle:
    """Return the battle as it begins, with what each gang's list and memos say of it."""
    battle = battle_of(play)
    for gang in play.gangs.all:
        with play.acting_as(gang.id):
            never = play.pack.gang_list(gang.list_id).never
        battle = battle.with_side(battle.side(gang.id).but(never=never))
    return rounds.begin(battle, play.pack.battle)


def ask_value(play: Play, side: Side, likely: int) -> Procedure[Side]:
    """Ask what a side's crew is worth, and return the side with that value."""
    prompt = f"{side.name}: their {play.pack.battle.words.value}"
    value = yield from play.ask.number(f"{side.id}-value", prompt, usual=likely)
    return side.but(crew_value=value)


def set_detail(play: Play, heading: str, text: str, kind: DetailKind = "note") -> None:
    """Note on the battle something that has been settled."""
    play.battle = battle_of(play).with_detail(BattleDetail(kind=kind, heading=heading, text=text))


def detail_kind(key: str) -> DetailKind:
    """Return the kind of detail that the table or the question with this key settles."""
    return _DETAIL_KINDS.get(key, "note")


def describe_selection(method: Selection) -> str:
    """Return a way of choosing crews in the players' words, such as "Hybrid (3+4)"."""
    pick = parse_formula(method.pick)
    draw = parse_formula(method.draw)
    if method.pick == "0":
        text = f"Random ({draw})"
    elif method.draw == "0":
        text = f"Custom ({pick})"
    else:
        text = f"Hybrid ({pick}+{draw})"
    if method.reserves != "0":
        text += ", Reinforcements"
        reserves = parse_formula(method.reserves)
        if reserves.mean() < _EVERYONE:
            text += f" ({reserves})"
    if method.defender:
        text += f" against {describe_selection(method.defender)}"
    return text


def scenario_choices(scenarios: Mapping[str, Scenario]) -> list[Choice]:
    return [
        Choice(key, scenario.name, describe_selection(scenario.crews) if scenario.crews else "")
        for key, scenario in scenarios.items()
    ]


def set_scenario(play: Play, scenario: Scenario) -> None:
    """Give the battle its scenario, with that scenario's tags, points and crews."""
    battle = battle_of(play)
    points = scenario.points_to_win or battle.points_to_win
    play.battle = battle.but(
        scenario=scenario, tags=(*battle.tags, *scenario.tags), points_to_win=points
    )
    play.setup.selection = scenario.crews
    if scenario.crews and not battle.detail("crew"):
        set_detail(play, "Crew", describe_selection(scenario.crews), "crew")
    if scenario.text:
        play.note(scenario.text, "info")


def choose_parts(play: Play) -> Procedure[None]:
    """Ask which part each side plays, in a scenario that has sides and has not yet settled it."""
    battle = battle_of(play)
    parts = battle.scenario.sides if battle.scenario else {}
    if not parts or all(side.part for side in battle.players):
        return
    taken: Counter[str] = Counter()
    for side in battle.players:
        choices = [
            Choice(key, part.name, part.text)
            for key, part in parts.items()
            if not part.most or taken[key] < part.most
        ]
        key = yield from play.ask.choose(f"part/{side.id}", f"The part of {side.name}", choices)
        taken[key] += 1
        battle = battle.with_side(side.but(part=parts[key].name))
    play.battle = battle


def has_parts(play: Play) -> bool:
    """Return whether the scenario declares its own sides."""
    scenario = battle_of(play).scenario
    return bool(scenario and scenario.sides)


def selection_for(play: Play, side: Side) -> Selection | None:
    """Return how a side chooses its crew."""
    scenario = battle_of(play).scenario
    method = play.setup.selection
    for part in scenario.sides.values() if scenario else ():
        if part.name == side.part and part.crews:
            return part.crews
    if method and method.defender and side.part == "Defender":
        return method.defender
    return method


def choose_attacker(play: Play) -> Procedure[None]:
    """Ask who attacks. The usual one has a captive to free, or else is the first."""
    battle = battle_of(play)
    choices = [Choice(side.id, side.name) for side in battle.players]
    rescuers = [side for side in battle.players if CAPTURED in side.away.values()]
    usual = (rescuers or battle.players)[0].id
    attacker = yield from play.ask.choose("attacker", "Who attacks?", choices, usual=usual)
    for side in battle.sides:
        battle = battle.with_side(side.but(part="Attacker" if side.id == attacker else "Defender"))
    play.battle = battle
