"""The start of every post-battle sequence: who won, and what the results grid says."""

from dataclasses import replace

from app.models.base import slug
from app.models.battle import Battle, Member, Side
from app.models.fighter import CAPTURED, Fighter
from app.models.gang import Captive
from app.models.operations import GainCounter, GiveXp
from app.models.pack.battle_rules import BattleRules
from app.rules.battle import casualties, lineup
from app.rules.battle.log import headline
from app.rules.caching import by_identity, last_few
from app.rules.engine import battle_setup, results_grid
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.gang import captives
from app.rules.procedures import captive_fates
from app.rules.procedures.model_tags import holds_for
from app.rules.text import listed


@procedure(
    "results",
    "Asks for the battle's results",
    gives=("took-part", "out-of-action", "standing", "attacked", "held-field", "count.out"),
)
def results(play: Play) -> Procedure[None]:
    yield from _winner(play)
    if play.fought.scenario is None and not play.fought.round and play.pack.scenarios:
        yield from _which_scenario(play)
    untold, own = play.fought, play.gang.id
    picks_crews = any(scenario.crews for scenario in play.pack.scenarios.values())
    side_rules = [_rules_of(play, side) for side in untold.sides]
    question = results_grid.grid(untold, play.gang, picks_crews, *side_rules)
    answer = yield from play.ask.question("grid", question)
    lines, battle = question.lines(answer), question.with_enemies_told(answer)
    play.facts.tags |= {fact for fact, holds in question.facts(answer).items() if holds}
    play.facts.tags |= {*battle.side(own).flags} - question.questions.keys()
    play.facts.tags |= {slug(battle.side(own).part)} - {""}
    if results_grid.ONLY_READIED in play.facts.tags:
        battle = battle.but(tags=(*battle.tags, results_grid.ONLY_READIED))
    for absentee, state in battle.side(own).away.items():
        play.facts.of[absentee].add(f"away-{state}")
    members, tracked = [], {each.id: each for each in battle.members}
    for fighter in play.gang.roster:
        models = lineup.members(play.gang, fighter)
        _learn(play, question, fighter, [(it, lines[it.id]) for it in models], tracked)
        fielded = (each for each in models if lines[each.id].took_part)
        members += [_credited(untold, tracked.get(it.id, it), lines[it.id]) for it in fielded]
    # Other sides' results may name a model that is not in this grid, so none is dropped.
    told = {member.id for member in members}
    absent = [it.but(place="reserve") if it.id in lines else it for it in battle.side(own).members]
    members += [member for member in absent if member.id not in told]
    play.battle = battle.with_side(battle.side(own).but(members=tuple(members)))
    _credit_late(play, untold)
    yield from _hand_over(play)
    yield from _captives_off_record(play, lines)
    for transfer in battle.transfers:
        if transfer.side == own and transfer.id in play.gang.received:
            play.note(f"Applied already, when the other side settled up: {transfer.text}.", "info")


def _rules_of(play: Play, side: Side) -> BattleRules:
    """Return a side's own rules, where its gang is here."""
    if not play.gangs.fetch(side.gang):
        return play.pack.battle
    with play.acting_as(side.gang):
        return play.pack.battle


def _winner(play: Play) -> Procedure[None]:
    battle, own = play.fought, play.gang.id
    sides = sorted(battle.players, key=lambda side: side.id != own)
    choices = [Choice(it.id, "Won" if it.id == own else f"Lost to {it.name}") for it in sides]
    choices.insert(1, Choice("draw", "Drew"))
    choices += [Choice(it.id, "Lost") for it in battle.sides if it.wild and len(sides) == 1][:1]
    known = None if battle.winner is None else battle.winner or "draw"
    if settled := listed(side.name for side in battle.sides if side.settled):
        agreed = f"{settled} have settled up with another result."
        choices = [it if known in (None, it.id) else replace(it, closed=agreed) for it in choices]
    winner = yield from play.ask.choose("winner", "Result", choices, assumed=known)
    play.battle = _won_by(battle, winner)
    play.outcome.label = headline(play.battle)


@last_few
def _won_by(battle: Battle, winner: str) -> Battle:
    """The same object on each replay, so that its grid is worked out once."""
    return battle.but(over=True, winner="" if winner == "draw" else winner)


@by_identity
def _xp(
    question: results_grid.GridQuestion, model: Member, line: results_grid.GridLine
) -> tuple[tuple[str, int], ...]:
    return tuple(question.xp(model.id, line))


def _learn(
    play: Play,
    question: results_grid.GridQuestion,
    fighter: Fighter,
    lines: list[tuple[Member, results_grid.GridLine]],
    tracked: dict[str, Member],
) -> None:
    """A group shares its XP, and owes an injury roll for each member that fell."""
    earned = (_xp(question, model, line) for model, line in lines)
    play.facts.xp_earned[fighter.id] = list(
        max(earned, key=lambda parts: sum(xp for _, xp in parts))
    )
    facts, owed = play.facts.of[fighter.id], 0
    for model, line in lines:
        if not line.took_part:
            continue
        facts |= {"took-part", slug(question.ends[line.end]), *filter(line.deeds.get, line.deeds)}
        facts |= {*tracked.get(model.id, model).conditions}
        facts |= {"attacked"} if line.by else set()
        facts -= {results_grid.CAPTURED}
        if line.end == results_grid.OUT:
            owed += max(1, line.injuries)
            play.facts.counts["out"] += 1
        if line.end:
            play.ask.last.details.append(f"{model.name}: {question.ends[line.end]}")
        for key, deed in play.pack.battle.deeds.items():
            if deed.tally:
                play.gain(deed.tally, line.deeds.get(key, 0))
    play.facts.counts[f"injuries/{fighter.id}"] = max(1, owed)


@by_identity
def _credited(battle: Battle, member: Member, line: results_grid.GridLine) -> Member:
    """Write a line back into the battle, with the deeds that its gang is paid for."""
    return results_grid.as_told(battle, member, line).but(credited=line.deeds)


def _hand_over(play: Play) -> Procedure[None]:
    """Whichever gang settles up first puts a captive on both rosters."""
    battle, own = play.fought, play.gang
    for member in (each for each in battle.members if each.captured and not each.handed_over):
        home = battle.side_of(member.id)
        if home.id == own.id and own.find(member.fighter):
            with play.within(member.id, fighter=member.fighter):
                captive_fates.taken(play)
        elif home.id != own.id and captives.captors(battle, member).id == own.id:
            if play.gangs.fetch(home.gang) and (
                fighter := play.gangs.get(home.gang).find(member.fighter)
            ):
                with play.acting_as(home.gang):
                    held = fighter.but(state=CAPTURED, captor=own.id, captor_name=own.name)
                    play.update(held)
                    captive = captives.record_of(play.gang, fighter.id)
            else:
                value = yield from play.ask.number(
                    f"{member.id}/value", f"The cost of {member.name}"
                )
                captive = Captive(id=member.id, name=member.name, gang_name=home.name, value=value)
            play.gang = play.gang.but(captives=(*play.gang.captives, captive))
            play.note(f"{own.name} hold {member.name} captive.", "good")
        else:
            continue
        play.battle = play.fought.with_member(member.but(handed_over=True))


def _captives_off_record(play: Play, lines: dict[str, results_grid.GridLine]) -> Procedure[None]:
    """Ask about each model of a guest's that was carried off, and is only a count in the grid."""
    battle, rules = play.fought, play.pack.battle
    guests = [Choice(side.id, side.name) for side in battle.players if not side.gang]
    captures = [key for key, deed in rules.deeds.items() if deed.when == "captured"]
    if not guests or not captures:
        return
    for model, line in lines.items():
        named = casualties.named_deeds(battle, rules, play.gang.id, model)
        unnamed = casualties.beyond(line.deeds, named)
        for number in range(1, max(unnamed.get(key, 0) for key in captures) + 1):
            with play.within(f"{model}/captive-{number}"):
                prompt = f"Whose is {battle.member(model).name}’s captive?"
                home = battle.side((yield from play.ask.choose("home", prompt, guests)))
                yield from captive_fates.hold_stranger(play, home, f"Captive {number}")


def _credit_late(play: Play, untold: Battle) -> None:
    """Bring the XP of a gang that has settled up into line with the casualties as now told."""
    for side in play.fought.enemies_of(play.gang.id):
        if not side.settled:
            continue
        rules = _rules_of(play, side)
        claims = {}
        for member in side.members:
            named = casualties.named_deeds(untold, rules, side.id, member.id)
            claims[member.id] = casualties.beyond(member.credited, named)
        due = casualties.credit(play.fought, rules, side, claims)
        for member in side.members:
            if due[member.id] != member.credited:
                _settle_difference(play, rules, member, due[member.id])


def _settle_difference(play: Play, rules: BattleRules, member: Member, due: dict[str, int]) -> None:
    xp, tallies = 0, []
    for key, deed in rules.deeds.items():
        paid, owed = member.credited.get(key, 0), due.get(key, 0)
        if "gains-xp" in member.tags and holds_for(play, member, deed.who):
            xp += deed.xp_for(owed) - deed.xp_for(paid)
        if deed.tally and owed != paid:
            tallies.append(GainCounter(counter=deed.tally, amount=owed - paid))
    play.battle = play.fought.with_member(member.but(credited=due))
    if xp > 0:
        text = f"{member.name} gains {xp} XP for casualties of {play.gang.name}"
    elif xp < 0:
        text = f"{member.name} gives back {-xp} XP, for casualties that were not its doing"
    else:
        text = f"{member.name}’s casualties are counted again"
    if xp or tallies:
        side = play.fought.side_of(member.id)
        play.send(side.id, text, GiveXp(fighter=member.fighter, amount=xp), *tallies)


def _which_scenario(play: Play) -> Procedure[None]:
    """For a battle that was only recorded: the first side to settle up says what was played."""
    battle, known = play.fought, play.pack.scenarios
    choices = [
        Choice("other", "Not recorded", "Or none of these"),
        *battle_setup.scenario_choices(known),
    ]
    agreed = "other" if any(side.settled for side in battle.sides) else None
    chosen = yield from play.ask.choose(
        "scenario", "Scenario", choices, assumed=agreed, usual="other", folded=bool(agreed)
    )
    if chosen not in known:
        return
    play.battle = battle.but(scenario=known[chosen], tags=(*battle.tags, *known[chosen].tags))
    if known[chosen].sides:
        yield from battle_setup.choose_parts(play)
    elif (crews := known[chosen].crews) and crews.defender:
        yield from battle_setup.choose_attacker(play)
