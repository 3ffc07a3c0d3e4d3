"""What happens to a model or a side. Each function gives the battle after it, with a log line."""

from app.models.base import Refusal, new_id
from app.models.battle import Battle, Member, Side
from app.models.pack.battle_rules import BattleRules
from app.rules.battle import ready_markers, rounds
from app.rules.battle.log import name_of, say
from app.rules.text import counted


def on_table(member: Member) -> bool:
    return member.place == "table"


def is_down(rules: BattleRules, member: Member) -> bool:
    states = (rules.statuses.get(member.status), *map(rules.conditions.get, member.conditions))
    return on_table(member) and any(state and state.down for state in states)


def wavers(rules: BattleRules, side: Side) -> bool:
    fielded = [member for member in side.members if member.place != "reserve"]
    out = sum(member.place == "out" for member in fielded)
    return bool(rules.wavers_at and out) and 100 * out >= rules.wavers_at * len(fielded)


def tags_of(battle: Battle, rules: BattleRules, member: Member, actor: str = "") -> frozenset[str]:
    """What is true of a model now, as the `actor` sees it."""
    side = battle.side_of(member.id)
    own = battle.side_of(actor).id if actor else battle.turn
    facts = {
        "down": is_down(rules, member),
        "active": on_table(member) and not member.status,
        "friend" if side.id == own else "enemy": True,
        "self": member.id == actor,
        "wild": side.wild,
        "captured": member.captured,
        "wavering": wavers(rules, side),
        "spectator": ready_markers.spectating(battle, member),
        "duel": bool(battle.scenario and battle.scenario.duel),
    }
    states = (member.place, member.marker, member.status, *member.conditions, *member.tokens)
    standing = set(member.tags) - {"active"}
    return frozenset((*standing, *states, *(fact for fact, holds in facts.items() if holds)))


def down_status(rules: BattleRules) -> str:
    return next((key for key, status in rules.statuses.items() if status.down), "")


def _target(battle: Battle, member_id: str) -> Member:
    member = battle.member(member_id)
    if ready_markers.spectating(battle, member):
        raise Refusal(
            f"{member.name} is spectating, and cannot be hurt. More › Correct overrides that."
        )
    return member


def _with_wounds(rules: BattleRules, member: Member, wounds: int) -> Member:
    conditions = tuple(each for each in member.conditions if each != rules.no_wounds)
    if wounds == 0 and rules.no_wounds in rules.conditions:
        conditions += (rules.no_wounds,)
    return member.but(wounds=wounds, conditions=conditions)


def set_wounds(battle: Battle, rules: BattleRules, member_id: str, wounds: int) -> Battle:
    member = battle.member(member_id)
    wounds = max(0, min(wounds, member.full_wounds))
    if wounds == member.wounds:
        return battle
    if hurt := wounds < member.wounds:
        _target(battle, member_id)
    battle = battle.with_member(_with_wounds(rules, member, wounds))
    verb, left = "is hit" if hurt else "recovers", rules.words.wounds
    battle = say(battle, f"{member.name} {verb}: {wounds} of {member.full_wounds} {left} left")
    if rules.no_wounds == "out" and wounds == 0 and on_table(member):
        return put_out(battle, rules, member_id)
    healed = rules.no_wounds == "out" and member.wounds == 0 and member.place == "out"
    return rounds.arrive(battle, member_id) if healed else battle


def flesh_wound(
    battle: Battle, rules: BattleRules, member_id: str, toughness: int | None, by: str = ""
) -> Battle:
    """`toughness` is the model's own, before any Flesh Wound. A guest's is not known."""
    member, kind = _target(battle, member_id), rules.flesh_wound
    if kind is None:
        return battle
    member = member.but(flesh_wounds=member.flesh_wounds + 1)
    left = None if toughness is None else max(0, toughness - member.flesh_wounds)
    text = f"{member.name} takes a {kind.name}" + (
        "" if left is None or kind.spares in member.tags else f": {kind.lowers} {left}"
    )
    battle = say(battle.with_member(member), text)
    return put_out(battle, rules, member_id, by) if left == 0 and on_table(member) else battle


def set_status(
    battle: Battle, rules: BattleRules, member_id: str, status: str, by: str = ""
) -> Battle:
    """A model has one status at most. Setting the same one again corrects who caused it."""
    member = battle.member(member_id)
    entry = rules.statuses.get(status)
    if entry is None:
        return say(
            battle.with_member(member.but(status="")), f"{member.name} is {rules.words.active}"
        )
    if entry.tone != "plain" and member.status != status:
        _target(battle, member_id)
    if entry.down and member.status == status:
        member = member.but(downed_by=(*member.downed_by[:-1], by))
    elif entry.down:
        member = _with_wounds(rules, _target(battle, member_id), 0)
        member = member.but(downed_by=(*member.downed_by, by), downed_in=battle.activation)
    if entry.unreadies and member.marker == "ready":
        member = member.but(marker="done")
    left = tuple(each for each in member.conditions if each not in entry.ends)
    battle = battle.with_member(member.but(status=status, conditions=left))
    cause = f" by {name_of(battle, by)}" if by else ""
    return say(battle, f"{member.name} is {entry.name_for(member.tags)}{cause}")


def toggle_condition(battle: Battle, rules: BattleRules, member_id: str, condition: str) -> Battle:
    member, entry = battle.member(member_id), rules.conditions[condition]
    if condition in member.conditions:
        left = tuple(each for each in member.conditions if each != condition)
        text = f"{member.name}: {entry.name_for(member.tags)} ends"
        return say(battle.with_member(member.but(conditions=left)), text)
    if entry.tone == "bad":
        _target(battle, member_id)
    spent = entry.unreadies and member.marker == "ready"
    member = member.but(
        conditions=(*member.conditions, condition), marker="done" if spent else member.marker
    )
    return say(battle.with_member(member), f"{member.name}: {entry.name_for(member.tags)}")


def give_condition(battle: Battle, rules: BattleRules, member_id: str, condition: str) -> Battle:
    if condition in battle.member(member_id).conditions:
        return battle
    return toggle_condition(battle, rules, member_id, condition)


def toggle_ammo(battle: Battle, member_id: str, weapon: str) -> Battle:
    member = battle.member(member_id)
    if weapon in member.no_ammo:
        member = member.but(no_ammo=tuple(each for each in member.no_ammo if each != weapon))
        return say(battle.with_member(member), f"{member.name} reloads: {weapon}")
    member = member.but(no_ammo=(*member.no_ammo, weapon))
    return say(battle.with_member(member), f"{member.name} is out of ammo: {weapon}")


def put_out(
    battle: Battle, rules: BattleRules, member_id: str, by: str = "", injuries: int = 1
) -> Battle:
    """For a model that is out already, this corrects the attacker."""
    member = _target(battle, member_id)
    if (member.place, member.out_by) == ("out", by):
        return battle
    if member.place != "out":
        member = member.but(out_in=battle.activation, out_round=battle.round, injuries=injuries)
    battle = battle.with_member(member.but(place="out", out_by=by, marker="none"))
    name, verb = member.name, rules.words.puts_out
    if verb:
        text = f"{name_of(battle, by)} {verb} {name}" if by else f"{name}: {rules.out}"
    else:
        text = (f"{name_of(battle, by)} takes {name} " if by else f"{name} goes ") + rules.out
    battle = say(battle, text)
    if battle.scenario and battle.scenario.duel and not battle.over:
        return rounds.end(battle, battle.enemies_of(battle.side_of(member_id).id)[0].id)
    return battle


def capture(battle: Battle, rules: BattleRules, member_id: str, by: str) -> Battle:
    member = put_out(battle, rules, member_id, by).member(member_id).but(captured=True)
    return say(battle.with_member(member), f"{name_of(battle, by)} carries {member.name} off")


def add_token(
    battle: Battle, rules: BattleRules, member_id: str, token: str, amount: int = 1
) -> Battle:
    member = battle.member(member_id)
    count = max(0, member.tokens.get(token, 0) + amount)
    tokens = {key: held for key, held in (member.tokens | {token: count}).items() if held}
    text = f"{member.name}: {counted(count, rules.tokens[token].name)}"
    return say(battle.with_member(member.but(tokens=tokens)), text)


def flee(battle: Battle, member_id: str) -> Battle:
    member = battle.member(member_id).but(place="fled", out_by="", marker="none")
    laden = any(each.captured and each.out_by == member_id for each in battle.members)
    verb = "leaves the table" if laden else "flees"
    return say(battle.with_member(member), f"{member.name} {verb}")


def culprit(member: Member) -> str:
    """Who put it out or, failing that, last left it lying."""
    return member.out_by if member.place == "out" else "".join(member.downed_by[-1:])


def blamed(rules: BattleRules, was: Member, member: Member, by: str) -> Member:
    """A corrected model, with the credit for its state moved to `by`. One that was never really
    down earns nobody XP."""
    if member.place == "out":
        return member.but(out_by=by)
    lay, lies = (
        it.status in rules.statuses and rules.statuses[it.status].down for it in (was, member)
    )
    if not lay and not lies:
        # It has got up since: the last to down it is whom the player means.
        lay, lies = bool(was.downed_by), bool(was.downed_by and by)
    earlier = was.downed_by[:-1] if lay else was.downed_by
    return member.but(downed_by=(*earlier, by) if lies else earlier)


def correct(battle: Battle, rules: BattleRules, member: Member) -> Battle:
    """Put a model's state right, whatever has happened since, and whatever the rules allow."""
    was = battle.member(member.id)
    member = _with_wounds(rules, member, member.wounds)
    if member.place == "out" and was.place != "out":
        member = member.but(out_in=battle.activation, out_round=battle.round)
    if member.place != "out":
        member = member.but(out_by="", captured=False, injury_dice=())
    if member.place != "table":
        member = member.but(marker="none")
    elif was.place != "table" and not ready_markers.spectating(battle, member):
        member = member.but(marker="ready")
    if member == was:
        return battle
    text = f"{member.name} is corrected: {_state(battle, rules, member)}"
    return say(battle.with_member(member), text)


def _state(battle: Battle, rules: BattleRules, member: Member) -> str:
    status = rules.statuses[member.status].name if member.status in rules.statuses else ""
    wounds = f"{member.wounds} of {member.full_wounds} {rules.words.wounds}"
    places = {"out": rules.out, "fled": "fled", "reserve": "in reserve"}
    state = places.get(member.place) or f"{status or rules.words.active}, {wounds}"
    by = culprit(member)
    return f"{state}, by {name_of(battle, by)}" if by else state


def count_deed(
    battle: Battle, rules: BattleRules, member_id: str, deeds: tuple[str, ...], amount: int = 1
) -> Battle:
    member = battle.member(member_id)
    counts = dict(member.deeds)
    for deed in deeds:
        most = rules.deeds[deed].most
        counts[deed] = max(0, counts.get(deed, 0) + amount)
        counts[deed] = counts[deed] if most is None else min(most, counts[deed])
    text = f"{member.name}: {rules.deeds[deeds[0]].name}, {counts[deeds[0]]}"
    return say(battle.with_member(member.but(deeds=counts)), text)


def roll_injury(battle: Battle, member_id: str, faces: tuple[int, ...], result: str) -> Battle:
    member = battle.member(member_id).but(injury_dice=faces)
    return say(battle.with_member(member), f"{member.name}’s injury: {result}")


def score(battle: Battle, side_id: str, amount: int) -> Battle:
    side = battle.side(side_id)
    if side.points + amount < 0:
        return battle
    side = side.but(points=side.points + amount)
    return say(battle.with_side(side), f"{side.name} have scored {side.points}")


def toggle_flag(battle: Battle, rules: BattleRules, side_id: str, flag: str) -> Battle:
    side = battle.side(side_id)
    raised = flag not in side.flags
    if raised and flag in side.never:
        raise Refusal(f"{side.name} never have {rules.flags.get(flag, flag)}.")
    flags = (*side.flags, flag) if raised else tuple(each for each in side.flags if each != flag)
    text = f"{side.name}: {rules.flags.get(flag, flag)}{'' if raised else ', no longer'}"
    return say(battle.with_side(side.but(flags=flags)), text)


def add_tactic(battle: Battle, side_id: str, name: str) -> Battle:
    side = battle.side(side_id)
    return say(
        battle.with_side(side.but(tactics=(*side.tactics, name))), f"{side.name} take a tactic"
    )


def toggle_tactic(battle: Battle, side_id: str, place: int) -> Battle:
    side = battle.side(side_id)
    playing = place not in side.played
    played = (*side.played, place) if playing else tuple(it for it in side.played if it != place)
    text = f"{side.name} {'play' if playing else 'take back'} {side.tactics[place]}"
    return say(battle.with_side(side.but(played=played)), text)


def add_quick_member(
    battle: Battle, side_id: str, name: str, wounds: int, role: str = "", tags: tuple[str, ...] = ()
) -> Battle:
    """A guest's model, which is only a name and its Wounds."""
    side = battle.side(side_id)
    member = Member(
        id=new_id(),
        name=name,
        role=role,
        tags=tags,
        full_wounds=wounds,
        wounds=wounds,
        marker="none" if ready_markers.terms(battle) else "ready",
    )
    side = side.but(members=(*side.members, member))
    return say(battle.with_side(side), f"{name} joins {side.name}")
