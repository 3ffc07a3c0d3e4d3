"""The Priority roll, and the parts of the End phase. Each asks only about those it applies to."""

from collections.abc import Iterable
from math import ceil

from app.models.battle import Battle, Member, Side
from app.models.dice import Formula, parse
from app.models.references import (
    CharacteristicId,
    ConditionId,
    DeedId,
    Idle,
    TableId,
    Tag,
    Tags,
)
from app.rules.battle import ready_markers, rounds, stat_checks, tracker
from app.rules.engine import stat_rolls
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.procedures.model_tags import holds_for
from app.rules.text import counted

BOTTLED = "bottled"
HOME_TURF = "home-turf"
HELD_BACK = "held-back"
"""The tag of a model in reserve that arrives with no roll, where its own player likes."""
_MOST_TIES = 50


def _choices(members: Iterable[Member]) -> list[Choice]:
    return [Choice(member.id, member.name, member.role) for member in members]


def _fighting(battle: Battle) -> list[Side]:
    return [side for side in battle.sides if side.members and not side.conceded]


def roll_off(play: Play, sides: list[Side], what: str, holder: str = "") -> Procedure[Side]:
    """The highest D6 wins. The holder loses a tie; any other tie is rolled again."""
    for _ in range(_MOST_TIES):
        if len(sides) == 1:
            break
        rolls = []
        for side in sides:
            rolls.append(
                (yield from play.ask.roll(f"{side.id}/roll-off", f"{side.name}: {what}", "D6"))
            )
        sides = [side for side, roll in zip(sides, rolls, strict=True) if roll == max(rolls)]
        sides = [side for side in sides if side.id != holder] or sides
    return sides[0]


@procedure("priority", "Rolls for Priority")
def priority(play: Play) -> Procedure[None]:
    battle = play.fought
    sides = [side for side in battle.sides if not side.conceded]
    winner = yield from roll_off(
        play, sides, "Priority", battle.priority if battle.round > 1 else ""
    )
    play.battle = rounds.give_priority(battle, winner.id)
    if not play.at_table:
        play.note(play.battle.log[-1].text, "good")


def _crew(side: Side) -> list[Member]:
    """Ruling: Pets are wargear, and count for nothing in a Bottle test."""
    return [member for member in side.members if "pet" not in member.tags]


def _steadies(play: Play, member: Member, tag: str) -> bool:
    fighting = tracker.on_table(member) and not tracker.is_down(play.pack.battle, member)
    return (
        holds_for(play, member, [tag])
        and fighting
        and not ready_markers.spectating(play.fought, member)
    )


@procedure("bottle-by-losses", "The Bottle test of a D6 plus casualties against the starting crew")
def bottle_by_losses(play: Play, *, steadied_by: Tag = "") -> Procedure[None]:
    """It fails if a D6 plus the casualties is more than the starting crew. A model with the tag
    `steadied_by` takes 1 off while it is in the fight. Ruling: nobody bottles out of a duel."""
    rules = play.pack.battle
    if play.fought.scenario and play.fought.scenario.duel:
        return
    for side in _fighting(play.fought):
        size = len(_crew(side))
        lost = sum(each.place == "out" or tracker.is_down(rules, each) for each in _crew(side))
        needs = size - lost + any(_steadies(play, each, steadied_by) for each in side.members)
        if not lost or BOTTLED in side.flags or needs >= 6:
            continue
        roll, count = 1, f"{lost} down, crew of {size}"
        if needs > 0:
            prompt = f"{side.name}: Bottle test ({count}), on {needs} or less"
            roll = yield from play.ask.roll(f"{side.id}/bottle", prompt, "D6")
            if HOME_TURF in side.flags:
                again = f"{side.name}: a second die for Home Turf; the lower counts"
                roll = min(roll, (yield from play.ask.roll(f"{side.id}/home", again, "D6")))
            play.ask.explain("Passed" if roll <= needs else "Failed")
        verb = "pass" if roll <= needs else "fail"
        play.tell(f"{side.name} {verb} their Bottle test ({count})")
        if roll > needs:
            play.battle = tracker.toggle_flag(play.fought, rules, side.id, BOTTLED)


@procedure("flee", "Tests which fighters flee")
def flee(play: Play, *, test: Idle[CharacteristicId], covers: dict[Tag, int]) -> Procedure[None]:
    """Those who can cover their friends test first. A spectator covers nobody, but may flee."""
    battle = play.fought
    for side in (each for each in _fighting(battle) if BOTTLED in each.flags):
        reach = {
            member.id: max(
                (inches for tag, inches in covers.items() if holds_for(play, member, [tag])),
                default=0,
            )
            for member in side.members
        }
        waiting = sorted(filter(tracker.on_table, side.members), key=lambda it: -reach[it.id])
        while waiting:
            member = waiting.pop(0)
            if not (yield from stat_rolls.take_check(play, member, test, "stays in the fight")):
                play.battle = tracker.flee(play.fought, member.id)
            elif waiting and reach[member.id] and not ready_markers.spectating(battle, member):
                prompt = f'Who is within {reach[member.id]}" of {member.name}, and so stays?'
                near = yield from play.ask.choose_some(
                    f"{member.id}/near", prompt, _choices(waiting), usual=()
                )
                waiting = [each for each in waiting if each.id not in near]


def steady_friends(play: Play, member: Member) -> Procedure[int]:
    """Those that are neither Broken nor Seriously Injured. Each adds 1 to a test of nerve."""
    prompt = f'Steady friends within 3" of {member.name}'
    return (yield from play.ask.number(f"{member.id}/friends", prompt, most=20))


@procedure("rally", "Tests to end a condition such as Broken")
def rally(
    play: Play, *, test: Idle[CharacteristicId], condition: Idle[ConditionId], deed: Idle[DeedId]
) -> Procedure[None]:
    """Ruling: a spectator does nothing, so it does not rally."""
    battle, rules = play.fought, play.pack.battle
    for member in filter(tracker.on_table, battle.members):
        if condition in member.conditions and not ready_markers.spectating(battle, member):
            bonus = yield from steady_friends(play, member)
            bonus += HOME_TURF in battle.side_of(member.id).flags
            with play.within("rally"):
                rallied = yield from stat_rolls.take_check(play, member, test, "rallies", bonus)
            if rallied:
                now = tracker.toggle_condition(play.fought, rules, member.id, condition)
                play.battle = tracker.count_deed(now, rules, member.id, (deed,))


@procedure("bottle-by-leadership", "The Bottle check on a characteristic")
def bottle_by_leadership(
    play: Play, *, test: Idle[CharacteristicId], last_resort: Tags
) -> Procedure[None]:
    """Only in a round with a casualty. A failure sends one model off, and the worst roll two."""
    battle = play.fought
    for side in _fighting(battle):
        standing = list(filter(tracker.on_table, side.members))
        if not standing or all(
            it.place != "out" or it.out_round != battle.round for it in side.members
        ):
            continue
        steady = [it for it in standing if not holds_for(play, it, last_resort)] or standing
        cards = (
            stat_checks.checks_of(stat_rolls.gang_of(play, it), play.pack.battle, it)
            for it in steady
        )
        best = max(
            (card[test] for card in cards if test in card), key=lambda it: it.chance, default=None
        )
        if best:
            prompt = f"{side.name}: Bottle check on {best}"
            total = yield from play.ask.roll(f"{side.id}/bottle", prompt, best.dice)
            fleeing = 0 if best.passes(total) else 2 if total == sum(parse(best.dice).sides) else 1
            play.ask.explain(f"{total}: {'failed' if fleeing else 'passed'}")
        else:
            ways = [Choice("0", "Passed"), Choice("1", "Failed"), Choice("2", "Failed on a 12")]
            fleeing = int(
                (
                    yield from play.ask.choose(
                        f"{side.id}/bottle", f"{side.name}: Bottle check", ways
                    )
                )
            )
        verb = "fail" if fleeing else "pass"
        play.tell(f"{side.name} {verb} their Bottle check")
        if fleeing:
            prompt = f"{side.name}: {counted(fleeing, 'model')} must flee"
            chosen = yield from play.ask.choose_some(
                f"{side.id}/flee", prompt, _choices(standing), least=fleeing, most=fleeing
            )
            for member in chosen:
                play.battle = tracker.flee(play.fought, member)


@procedure("victory", "Checks whether a side has won, or may concede")
def victory(play: Play, *, concede_at: int) -> None:
    """A side may concede once one in so many of its starting crew is gone."""
    battle = play.fought
    for side in battle.sides:
        crew = [member for member in _crew(side) if member.place != "reserve"]
        gone = sum(not tracker.on_table(member) for member in crew)
        if battle.points_to_win and side.points >= battle.points_to_win:
            play.note(f"{side.name} have the {battle.points_to_win} VP that win.", "good")
        if crew and gone >= ceil(len(crew) / max(1, concede_at)) and not side.conceded:
            play.note(f"{side.name} have lost {gone} of {len(crew)}, and may concede.", "info")


@procedure("reinforcements", "Rolls for reserves to arrive")
def reinforcements(play: Play, *, dice: Formula, placing: Idle[TableId] = "") -> Procedure[None]:
    for member in play.fought.members:
        if member.place == "reserve" and HELD_BACK in member.tags:
            play.battle = rounds.arrive(play.fought, member.id)
    for side in _fighting(play.fought):
        waiting = [member for member in side.members if member.place == "reserve"]
        drawn = [member for member in waiting if not member.follows]
        if not drawn:
            continue
        with play.within(f"reinforcements/{side.id}"):
            prompt = f"{side.name}: Reinforcements"
            count = 1 if len(drawn) == 1 else (yield from play.ask.roll("count", prompt, dice))
            arriving = yield from play.ask.draw(
                "draw", f"{side.name}: who arrives?", _choices(drawn), count
            )
            for member in waiting:
                if member.id in arriving and placing:
                    table = play.pack.table(placing)
                    yield from play.ask.row(member.id, f"Who places {member.name}", table)
                if (member.follows or member.id) in arriving:
                    play.battle = rounds.arrive(play.fought, member.id)
