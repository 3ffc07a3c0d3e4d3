"""Choosing, rolling or making up a scenario."""

from app.models.effects import (
    Effect,
    FightersEffect,
    GainEffect,
    XpEffect,
    called_by,
)
from app.models.references import Idle, Many, TableId
from app.models.scenario import Scenario, Selection
from app.rules.engine import battle_setup, effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice

_METHODS = {
    "custom": Choice("custom", "Custom…", "Pick up to so many"),
    "random": Choice("random", "Random…", "Draw so many"),
    "hybrid": Choice("hybrid", "Hybrid…", "Pick some, draw the rest"),
}


@procedure("scenario", "Picks, rolls or generates the scenario")
def scenario(
    play: Play, *, tables: Many[Idle[TableId]] = (), roll: Idle[TableId] = ""
) -> Procedure[None]:
    """Ask for the scenario: one of the pack's, a rolled one, or one that is made up.

    `tables` are a generator's; `roll` is a table whose rows mean the pack's scenarios.
    """
    known = play.pack.scenarios
    ways = [
        Choice("set", "Set one up", "And keep it, if you like"),
        *battle_setup.scenario_choices(known),
    ]
    if tables or roll:
        ways.insert(0, Choice("roll", "Roll it", "On the generator’s tables" if tables else ""))
    way = yield from play.ask.choose("way", "Scenario", ways, assumed="roll", usual="set")
    if way == "set":
        yield from _make_up(play, tables)
    elif way != "roll":
        battle_setup.set_scenario(play, known[way])
    elif roll:
        yield from _roll_among_known(play, roll)
    else:
        yield from _generate(play, tables)


def _roll_among_known(play: Play, table_id: str) -> Procedure[None]:
    known = play.pack.scenarios
    row = yield from effects.roll_on(play, table_id)
    offered = {key: known[key] for key in row.means or known if key in known}
    choices = battle_setup.scenario_choices(offered)
    chosen = yield from play.ask.choose("which", "Which one?", choices)
    battle_setup.set_scenario(play, known[chosen])


def _generate(play: Play, tables: tuple[str, ...]) -> Procedure[None]:
    names = []
    for table_id in tables:
        row = yield from effects.roll_on(play, table_id)
        _note_row(play, table_id, effects.describe(row))
        names.append(row.text)
    generated = Scenario(name=", ".join(names[:2]), crews=play.setup.selection)
    battle_setup.set_scenario(play, generated)


@procedure("points-to-win", "Sets the Victory Points that win")
def points_to_win(play: Play, *, points: int) -> None:
    play.battle = battle_setup.battle_of(play).but(points_to_win=points)


def _note_row(play: Play, table_id: str, text: str) -> None:
    """Note on the battle what one of the generator's tables has settled."""
    heading = play.pack.table(table_id).name
    battle_setup.set_detail(play, heading, text, battle_setup.detail_kind(table_id))


def _make_up(play: Play, tables: tuple[str, ...]) -> Procedure[None]:
    name = yield from play.ask.text("name", "Its name")
    picked: list[str] = []
    for table in tables:
        with play.within(table):
            row_text = yield from _pick_row(play, table)
        if row_text:
            _note_row(play, table, row_text)
            picked.append(row_text)
    if play.setup.selection is None:
        method = yield from play.ask.choose("crews", "Crew", _METHODS.values(), usual="custom")
        crews = yield from _method(play, method)
        battle_setup.set_detail(play, "Crew", crews, "crew")
        picked.append(crews)
    made = Scenario(
        name=name or ", ".join(text.split(" · ")[0] for text in picked[:2]),
        text=" · ".join(picked),
        crews=play.setup.selection,
        points_to_win=battle_setup.battle_of(play).points_to_win,
        rewards=(yield from _rewards(play)),
    )
    usual = play.pack.tactics
    if usual.picks:
        picks = yield from play.ask.number(
            "tactics", "Tactics that each side picks", assumed=usual.picks, most=20
        )
        made = made.but(tactics=usual.but(picks=picks))
    ways = [
        Choice("once", "Just this once"),
        Choice("keep", "Keep it", "It joins the list of scenarios"),
    ]
    if (
        yield from play.ask.choose("keep", "Play it again some day?", ways, assumed="once")
    ) == "keep":
        play.setup.kept_scenario = made
    battle_setup.set_scenario(play, made.but(text=""))


def _rewards(play: Play) -> Procedure[tuple[Effect, ...]]:
    """Ask what the scenario pays, on top of whatever the campaign does."""
    game = play.gang.game
    rewards: list[Effect] = []
    for key, counter in game.counters.items():
        if not (counter.shown or counter.instead):
            continue
        outcomes = {"won": "a win"}
        if key == game.money:
            outcomes["not won"] = "a loss or a draw"
        for tag, outcome in outcomes.items():
            prompt = f"{counter.name} for {outcome}"
            amount = yield from play.ask.text(f"{key}/{tag}", prompt, "0", dice=True)
            if amount != "0":
                rewards.append(GainEffect(gain=key, amount=amount).but(if_=(tag,)))
    xp = yield from play.ask.text("xp", "XP for the winning Leader", "0", dice=True)
    if xp != "0":
        rewards.append(FightersEffect(fighters="all", who=("leader", "won"), do=(XpEffect(xp=xp),)))
    return tuple(rewards)


def _pick_row(play: Play, table_id: str) -> Procedure[str]:
    """Ask for a row of one of the generator's tables, play it, and return its words, if any."""
    table = play.pack.table(table_id)
    rows = {row.on: row for row in table.rows}
    choices = [Choice("none", "None")]
    if any("selection" in called_by(row.do) for row in table.rows):
        choices = list(_METHODS.values())
    choices += [Choice(row.on, row.text, row.note) for row in table.rows]
    chosen = yield from play.ask.choose("row", table.name, choices, assumed="none")
    if chosen in rows:
        yield from effects.perform(play, rows[chosen].do)
        return effects.describe(rows[chosen])
    if chosen in _METHODS:
        return (yield from _method(play, chosen))
    return ""


def _method(play: Play, method: str) -> Procedure[str]:
    pick = draw = "0"
    with play.within(method):
        if method != "random":
            usual = "10" if method == "custom" else "3"
            pick = yield from play.ask.text("pick", "How many are picked", usual, dice=True)
        if method != "custom":
            usual = "6" if method == "random" else "4"
            draw = yield from play.ask.text("draw", "How many are drawn", usual, dice=True)
    reserves = yield from play.ask.text("reserves", "Reinforcements", "0", dice=True)
    play.setup.selection = Selection(pick=pick, draw=draw, reserves=reserves)
    return battle_setup.describe_selection(play.setup.selection)
