"""The sequences that the tracker offers just now."""

from app.models.battle import Battle, Member
from app.models.pack.battle_rules import BattleRules, Status
from app.models.pack.pack import Pack
from app.rules.battle import tracker
from app.rules.fighter import tags


def for_model(battle: Battle, pack: Pack, member: Member) -> dict[str, str]:
    """Their names, by id: the game's rolls, and then the actions of the model's skills."""
    known = tracker.tags_of(battle, pack.battle, member, member.id)
    rolls = [key for key, at in pack.battle.offers.items() if at == "model"]
    found = {}
    for key in rolls:
        sequence = pack.sequences[key]
        if tags.hold(sequence.who or ("table",), known):
            found[key] = sequence.name
    for key, skill in pack.skills.items():
        if skill.action and f"has-{key}" in known and tags.hold(skill.action.who, known):
            found[key] = skill.action.name or skill.name
    return {} if "spectator" in known else found


def for_battle(battle: Battle, pack: Pack) -> dict[str, str]:
    """One with a `who` waits until there is such a model. Friends are those whose turn it is."""
    rules = pack.battle
    keys = [key for key, at in rules.offers.items() if at in ("battle", battle.phase)]
    if battle.phase in rules.guided and battle.phase not in battle.guided:
        keys.append(rules.guided[battle.phase])

    def wanted(who: tuple[str, ...]) -> bool:
        models = (tracker.tags_of(battle, rules, member) for member in battle.members)
        return not who or any(tags.hold(who, known) for known in models)

    return {key: pack.sequences[key].name for key in keys if wanted(pack.sequences[key].who)}


def open_to(
    battle: Battle, rules: BattleRules, member: Member, states: dict[str, Status]
) -> dict[str, Status]:
    """Those of the statuses, conditions or tokens that the model can have."""
    known = tracker.tags_of(battle, rules, member)
    return {key: it for key, it in states.items() if key in known or tags.hold(it.who, known)}


def cures(rules: BattleRules, member: Member) -> dict[str, str]:
    """The buttons that end a status or a condition of the model's, by its id."""
    states = {**rules.statuses, **rules.conditions}
    held = (member.status, *member.conditions) if tracker.on_table(member) else ()
    return {key: states[key].cure for key in held if key in states and states[key].cure}


def cure(battle: Battle, rules: BattleRules, member_id: str, state: str) -> Battle:
    if state in rules.conditions:
        return tracker.toggle_condition(battle, rules, member_id, state)
    return tracker.set_status(battle, rules, member_id, "")


def guide(battle: Battle, pack: Pack) -> str:
    """The sequence that is still to guide the players through this phase, if any."""
    sequence = pack.battle.guided.get(battle.phase, "")
    due = battle.phase not in battle.guided and not battle.over
    return sequence if due and sequence in for_battle(battle, pack) else ""


def nudge(before: Battle, after: Battle, rules: BattleRules) -> str:
    """A roll that one click has just made due."""
    if len(after.log) != len(before.log) + 1:
        return ""
    earlier = {member.id: member for member in before.members}
    for member in filter(tracker.on_table, after.members):
        was, down = earlier.get(member.id, member), tracker.is_down(rules, member)
        if rules.on_last_wound and was.wounds and not member.wounds and not down:
            return f"{member.name}: {rules.on_last_wound}"
        if rules.on_acting_down and down and (was.marker, member.marker) == ("ready", "done"):
            return f"{member.name}: {rules.on_acting_down}"
    return ""
