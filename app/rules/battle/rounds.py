"""Rounds, phases, Priority and activations."""

from collections.abc import Collection, Iterable
from random import Random

from app.models.base import Refusal
from app.models.battle import Battle, Member, Side
from app.models.gang import Gang
from app.models.pack.battle_rules import BattleRules, Group
from app.rules.battle import ready_markers
from app.rules.battle.log import say
from app.rules.fighter import tags
from app.rules.gang import counters, hiring, recruits
from app.rules.text import listed


def begin(battle: Battle, rules: BattleRules) -> Battle:
    return battle if battle.round else next_phase(battle, rules)


def next_phase(battle: Battle, rules: BattleRules) -> Battle:
    """No phase waits on unspent markers: players forget to click."""
    if battle.round and ready_markers.placing(battle, rules):
        battle = ready_markers.close(battle)
        if battle.over:
            return battle
    phases = list(rules.phases) or [""]
    position = phases.index(battle.phase) + 1 if battle.phase in phases and battle.round else 0
    battle = battle.but(activation=battle.activation + 1)
    if not rules.player_turns:
        battle = battle.but(turn=battle.priority)
    begins = position in (0, len(phases))
    battle = battle.but(phase=phases[0 if begins else position])
    if begins:
        battle = _next_turn(battle, rules) if rules.player_turns else _new_round(battle, rules)
    else:
        battle = say(battle, f"{rules.phases[battle.phase]} phase")
    return _hand_out(battle, rules) if rules.ready_in and battle.phase == rules.ready_in else battle


def _hand_out(battle: Battle, rules: BattleRules) -> Battle:
    rationed = ready_markers.terms(battle) is not None
    for side in battle.sides:
        gets = not rationed and (side.id == battle.turn or not rules.player_turns)
        for member in side.members:
            ready = gets and member.place == "table"
            battle = battle.with_member(member.but(marker="ready" if ready else "none"))
    # The battle's id is itself random, so each battle draws afresh, and a replay draws the same.
    first = rationed and battle.round == 1
    return ready_markers.first_markers(battle, Random(battle.id)) if first else battle


def _run_out(battle: Battle, rules: BattleRules, until: str, members: Iterable[Member]) -> Battle:
    passing = {key for key, it in rules.conditions.items() if it.until == until}
    for member in members:
        if passing.intersection(member.conditions):
            left = tuple(each for each in member.conditions if each not in passing)
            battle = battle.with_member(member.but(conditions=left))
    return battle


def _new_round(battle: Battle, rules: BattleRules) -> Battle:
    battle = _run_out(battle, rules, "round", battle.members)
    battle = battle.but(round=battle.round + 1, guided=())
    return say(battle, f"Round {battle.round} begins")


def turn_order(battle: Battle) -> list[str]:
    """From the side that goes first. Sides that nobody plays come last."""
    players = [side.id for side in battle.players if not side.conceded]
    first = players.index(battle.priority) if battle.priority in players else 0
    return [*players[first:], *players[:first], *(it.id for it in battle.sides if it.wild)]


def next_up(battle: Battle, rules: BattleRules) -> str:
    """What the next phase is called, on its button."""
    phases = list(rules.phases)
    if battle.round and battle.phase in phases[:-1]:
        return f"{rules.phases[phases[phases.index(battle.phase) + 1]]} phase"
    return (
        "Next turn"
        if rules.player_turns and following_turn(battle)
        else f"Round {battle.round + 1}"
    )


def following_turn(battle: Battle) -> str:
    """The side whose turn is next in this round, if any."""
    order = turn_order(battle)
    later = order[order.index(battle.turn) + 1 :] if battle.turn in order and battle.round else []
    return later[0] if later else ""


def _next_turn(battle: Battle, rules: BattleRules) -> Battle:
    battle = _run_out(battle, rules, "turn", battle.members)
    if not (side := following_turn(battle)):
        battle, side = _new_round(battle, rules), [*turn_order(battle), battle.sides[0].id][0]
    battle = _run_out(battle, rules, "next-turn", battle.side(side).members)
    return say(battle.but(turn=side, guided=()), f"The turn of {battle.side(side).name}")


def give_first_turn(battle: Battle, rules: BattleRules, side: str) -> Battle:
    """Where sides take whole turns: this one starts each round, and starts now."""
    battle = battle.but(priority=side, turn=side, phase=next(iter(rules.phases), ""), guided=())
    battle = _hand_out(battle, rules) if rules.ready_in else battle
    return say(battle, f"{battle.side(side).name} go first")


def give_priority(battle: Battle, side: str) -> Battle:
    return say(battle.but(priority=side, turn=side), f"{battle.side(side).name} take Priority")


def flip_marker(battle: Battle, rules: BattleRules, member_id: str) -> Battle:
    """What a click on a model's marker means now: arrive, place, spend, or give back."""
    member = battle.member(member_id)
    if member.place == "reserve":
        return arrive(battle, member_id)
    drawn = battle.round == 1 and member.marker == "ready"
    if ready_markers.placing(battle, rules) and not drawn:
        return ready_markers.place(battle, member_id)
    if member.place != "table":
        return battle
    if ready_markers.spectating(battle, member):
        raise Refusal(f"{member.name} is spectating. More › Give a marker puts that right.")
    if member.marker != "ready":
        return say(battle.with_member(member.but(marker="ready")), f"{member.name} is Ready")
    return activate(battle, rules, [member_id])


def activate(battle: Battle, rules: BattleRules, group: Iterable[str]) -> Battle:
    """Spend the markers of a model and of any that it leads. The turn passes to the next side."""
    members = [battle.member(each) for each in group]
    if battle.phase == rules.ready_in and len(rules.phases) > 1:
        battle = next_phase(battle, rules)
    for member in members:
        battle = battle.with_member(member.but(marker="done"))
    here = battle.sides.index(battle.side_of(members[0].id))
    order = battle.sides[here + 1 :] + battle.sides[: here + 1]
    waiting = (it.id for it in order if any(m.marker == "ready" for m in it.members))
    turn = battle.turn if rules.player_turns else next(waiting, "")
    battle = battle.but(activation=battle.activation + 1, turn=turn, acting=members[0].id)
    led = f", with {listed(each.name for each in members[1:])}" if members[1:] else ""
    return say(battle, f"{members[0].name} activates{led}")


def groups(rules: BattleRules, member: Member) -> list[Group]:
    """Each Group Activation that the model can lead."""
    led = (group for tag, group in rules.groups.items() if tag in member.tags)
    more = sum(count for tag, count in rules.larger_groups.items() if tag in member.tags)
    whole = (Group(count=group) if isinstance(group, int) else group for group in led)
    return [group.but(count=group.count + more) for group in whole]


def followers(battle: Battle, member: Member, group: Group) -> list[Member]:
    friends = battle.side_of(member.id).members
    ready = (each for each in friends if each.marker == "ready" and each.id != member.id)
    return [each for each in ready if tags.hold(group.who, set(each.tags))]


def lead(
    battle: Battle, rules: BattleRules, leader: str, group: Group, friends: Collection[str]
) -> Battle:
    """A Group Activation."""
    member = battle.member(leader)
    able = {each.id for each in followers(battle, member, group)}
    if len(friends) > group.count or not able.issuperset(friends):
        raise Refusal(f"{member.name} can lead up to {group.count} friends that are Ready.")
    return activate(battle, rules, [leader, *friends])


def arrive(battle: Battle, member_id: str) -> Battle:
    """Reinforcements arrive; a model that was taken off by mistake comes back."""
    member = battle.member(member_id)
    verb = "arrives" if member.place == "reserve" else "is back on the table"
    member = member.but(place="table", out_by="", captured=False, injury_dice=(), injuries=1)
    member = member.but(marker="none" if ready_markers.spectating(battle, member) else "ready")
    return say(battle.with_member(member), f"{member.name} {verb}")


def end(battle: Battle, winner: str) -> Battle:
    """With no winner, it is a draw."""
    text = f"{battle.side(winner).name} win" if winner else "The battle is a draw"
    return say(battle.but(over=True, winner=winner), text)


def concede(battle: Battle, side_id: str) -> Battle:
    """It is final. The last side left wins."""
    side = battle.side(side_id)
    battle = say(battle.with_side(side.but(conceded=True)), f"{side.name} concede")
    left = [each.id for each in battle.players if not each.conceded]
    return battle if len(left) > 1 else end(battle, "".join(left))


def resume(battle: Battle) -> Battle:
    """A battle that was ended by mistake: those who conceded in its last round have not."""
    last = sum(not side.conceded for side in battle.players) <= 1
    sides = (
        it.but(conceded=it.conceded and not (last and _played_on(battle, it)))
        for it in battle.sides
    )
    return say(battle.but(over=False, winner=None, sides=tuple(sides)), "The battle goes on")


def _played_on(battle: Battle, side: Side) -> bool:
    recent = side.readied.get(battle.round - 1) or side.readied.get(battle.round)
    return not side.readied or bool(recent)


def called_off(gang: Gang) -> Gang:
    """For a battle that is discarded: those hired for it leave, and their fees come back."""
    for fighter in gang.fighters:
        if recruits.is_hired_gun(gang.game, fighter):
            gang = counters.gain(
                hiring.delete_fighter(gang, fighter), gang.game.money, fighter.paid
            )
    return gang
