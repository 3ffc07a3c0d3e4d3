"""Leadership tests at the table: Rout, Fear, All Alone, Stupidity and rallying."""

from collections.abc import Iterable
from typing import NamedTuple

from app.models.battle import Member, Side
from app.models.references import Tags
from app.rules import clauses
from app.rules.battle import rounds, stat_checks, tracker
from app.rules.engine import battle_setup, effects, stat_rolls, table_effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice, no, yes

LEADERSHIP = "Ld"
STUPID = "stupid"
_FEARLESS = ("has-crazed or has-fanatical",)


def acting_side(play: Play) -> Side:
    """The chosen model's, or else the one whose turn it is."""
    battle = play.fought
    return battle.side_of(play.subject or battle.turn or battle.sides[0].id)


def models(play: Play, side: Side, *who: str) -> list[Member]:
    """Those of a side that are on the table, as they are now."""
    battle, rules = play.fought, play.pack.battle
    if battle.over or battle.side(side.id).conceded:
        return []
    present = filter(tracker.on_table, battle.side(side.id).members)
    return [each for each in present if clauses.hold(who, tracker.tags_of(battle, rules, each))]


def leadership(play: Play, member: Member) -> int:
    """A guest's is not known, and counts as 0."""
    test = stat_checks.checks_of(stat_rolls.gang_of(play, member), play.pack.battle, member).get(
        LEADERSHIP
    )
    return test.target if test else 0


def lenders(play: Play, member: Member, *, led: bool = True) -> list[Member]:
    """Friends whose Leadership is better, and may be used if they are near."""
    who = [f"has-{tag}-handler" for tag in member.tags]
    if led:
        who.append("leader")
    side = play.fought.side_of(member.id)
    standing = models(play, side, " or ".join(who), "not down", "not fleeing")
    return [each for each in standing if leadership(play, each) > leadership(play, member)]


class LeadershipTaker(NamedTuple):
    """A model that tests, and the one whose Leadership it uses, which may be itself."""

    member: Member
    lender: Member


def whose_leadership(
    play: Play, member: Member, helpers: Iterable[Member], likely: str = ""
) -> Procedure[LeadershipTaker]:
    """Ask whose Leadership is in range. It holds for the test, and for any reroll of it."""
    able = {model.id: model for model in (member, *helpers)}
    if len(able) == 1 or clauses.hold(_FEARLESS, set(member.tags)):
        return LeadershipTaker(member, member)
    choices = [
        Choice(key, "Its own" if model is member else model.name, f"Ld {leadership(play, model)}")
        for key, model in able.items()
    ]
    chosen = yield from play.ask.choose(
        f"{member.id}/whose",
        f"Whose Leadership does {member.name} use?",
        choices,
        usual=likely if likely in able else member.id,
        hint="Another’s only if in range.",
    )
    return LeadershipTaker(member, able[chosen])


def nerve(play: Play, tester: LeadershipTaker, why: str) -> Procedure[bool]:
    """Take a Leadership test, and return whether it is passed."""
    member, lender = tester
    if clauses.hold(_FEARLESS, set(member.tags)):
        play.note(f"{member.name} passes every Leadership test.", "good")
        return True
    with play.within(member.id):
        return (
            yield from stat_rolls.take_check(play, lender.but(name=member.name), LEADERSHIP, why)
        )


@procedure("keep-nerve", "Tests one model, which gets a condition by failing")
def keep_nerve(
    play: Play, *, test: str, condition: str, led: bool = True, rerolled_by: Tags = ()
) -> Procedure[None]:
    """One model's test, with the condition that it gets by failing."""
    member = yield from table_effects.subject(play, "Who tests?", models(play, acting_side(play)))
    helpers = lenders(play, member) if led else []
    tester = yield from whose_leadership(play, member, helpers)
    passed = yield from nerve(play, tester, f"{test} test")
    if not passed and rerolled_by and clauses.hold(rerolled_by, set(member.tags)):
        passed = yield from nerve(play, tester, f"{test} test, rerolled")
    play.tell(f"{member.name} {'passes' if passed else 'fails'}: {test} test")
    if not passed:
        play.battle = tracker.give_condition(play.fought, play.pack.battle, member.id, condition)


@procedure("rout", "Takes the Rout test, if one is due")
def rout(play: Play) -> Procedure[None]:
    side, rules = acting_side(play), play.pack.battle
    out = sum(member.place == "out" for member in side.members)
    losses = f"{side.name} have {out} of {len(side.members)} out of action"
    if "no-rout" in play.fought.tags or not tracker.wavers(rules, side):
        if play.run.name == "rout":
            play.note(f"No Rout test is due: {losses}.")
        return
    ways = [Choice("test", "Take the Rout test"), Choice("rout", "Rout by choice")]
    way = yield from play.ask.choose("rout", f"{losses}.", ways, assumed="test")
    if way == "test" and (yield from _holds(play, side)):
        play.tell(f"{side.name} pass the Rout test")
        return
    if "routed" not in side.flags:
        play.battle = tracker.toggle_flag(play.fought, rules, side.id, "routed")
    play.battle = rounds.concede(play.fought, side.id)


def _holds(play: Play, side: Side) -> Procedure[bool]:
    """The leader tests or, if stunned or out, the best of those who are neither."""
    able = models(play, side, "not stunned")
    if not able:
        play.note("Nobody is left to take the test.", "bad")
        return False
    best = max(able, key=lambda each: ("leader" in each.tags, leadership(play, each)))
    if (yield from stat_rolls.take_check(play, best, LEADERSHIP, "Rout test")):
        return True
    worn = f"silk-{side.id}"
    silk = ("leader", "carries-cathayan-silk-clothes", "mercenary-captain")
    if clauses.hold(silk, set(best.tags)) and worn not in play.fought.tags:
        play.battle = play.fought.but(tags=(*play.fought.tags, worn))
    elif "has-utter-determination" not in best.tags:
        return False
    return (yield from stat_rolls.take_check(play, best, LEADERSHIP, "Rout test, rerolled"))


def stupefy(play: Play, members: list[Member], name: str) -> Procedure[None]:
    for member in members:
        play.battle = tracker.give_condition(play.fought, play.pack.battle, member.id, STUPID)
    with play.within(members[0].id, fighter=members[0].id):
        row = yield from effects.roll_on(play, STUPID)
    play.tell(f"{name}, if not in melee: {row.text.lower()}")


@procedure("stupid-warriors", "Takes Stupidity tests")
def stupid_warriors(play: Play) -> Procedure[None]:
    """Ruling: a beast may use its handler's Leadership for this, but not the leader's."""
    side = acting_side(play)
    for member in models(play, side, "has-stupidity or has-needs-a-master", f"not {STUPID}"):
        if play.subject not in ("", member.id):
            continue
        masters = models(play, side, "skaven", "hero", "not down")
        if "has-needs-a-master" in member.tags and masters:
            prompt = f'Does a Skaven Hero stand within 6" of {member.name}?'
            ways = yes(), no(text="It tests for Stupidity")
            if (yield from play.ask.whether(f"{member.id}/master", prompt, *ways)):
                continue
        helpers = lenders(play, member, led="beast" not in member.tags)
        tester = yield from whose_leadership(play, member, helpers)
        if not (yield from nerve(play, tester, "Stupidity test")):
            yield from stupefy(play, [member], member.name)


def rally(play: Play, side: Side) -> Procedure[None]:
    fleeing = models(play, side, "fleeing")
    if not fleeing:
        return
    trying = yield from play.ask.choose_some(
        "rally",
        "Who tries to rally?",
        (table_effects.choice(play, each) for each in fleeing),
        usual=[member.id for member in fleeing],
        hint="Not one whose nearest model is an enemy.",
    )
    for member in map(play.fought.member, trying):
        tester = yield from whose_leadership(play, member, lenders(play, member))
        if (yield from nerve(play, tester, "Rally")):
            rules = play.pack.battle
            play.battle = tracker.toggle_condition(play.fought, rules, member.id, "fleeing")


@procedure("start-with", "Gives some models a condition from the first turn")
def start_with(play: Play, *, condition: str, who: Tags) -> None:
    """Before the battle: a condition that some have from the first turn."""
    for member in battle_setup.battle_of(play).members:
        if clauses.hold(who, set(member.tags)) and condition not in member.conditions:
            conditions = (*member.conditions, condition)
            play.battle = play.fought.with_member(member.but(conditions=conditions))
