"""Ready markers where they are few, as in The Beatdown.

Being Readied and having yet to activate are two facts: spending its marker does not take a model
out of that round's fight. One that never got a marker is a spectator.
"""

from random import Random

from app.models.base import Refusal
from app.models.battle import Battle, Member, Side
from app.models.dice import parse
from app.models.pack.battle_rules import BattleRules
from app.models.scenario import Rationing
from app.rules.battle.log import say
from app.rules.text import counted

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def rationing(battle: Battle) -> Rationing | None:
    """Return how the scenario rations its markers, or None if every model gets one."""
    return battle.scenario.markers if battle.scenario else None


def placed(battle: Battle, side: Side) -> tuple[str, ...]:
    """Return the side's models that were given a marker this round."""
    return side.readied.get(battle.round, ())


def spectating(battle: Battle, member: Member) -> bool:
    """Return whether a model is on the table, but was given no marker this round."""
    if rationing(battle) is None or member.place != "table":
        return False
    return member.id not in placed(battle, battle.side_of(member.id))


def placing(battle: Battle, rules: BattleRules) -> bool:
    """Return whether this is the phase in which rationed markers are placed."""
    return rationing(battle) is not None and battle.phase == rules.ready_in


def most_placed(side: Side) -> int:
    """Return the most markers that a side has placed in any one round."""
    return max(map(len, side.readied.values()), default=0)


def ever_readied(side: Side) -> list[str]:
    """Return the side's models that have had a marker in any round."""
    return list(dict.fromkeys(member for members in side.readied.values() for member in members))


def was_tracked(battle: Battle, side: Side) -> bool:
    """Return whether its markers are on record. They are not if nothing was done in the tracker."""
    hurt = any(member.out_round or member.wounds < member.full_wounds for member in battle.members)
    used = battle.round > 1 or battle.activation > 1 or hurt
    return used and bool(side.readied)


def only_watched(battle: Battle, member: Member, in_round: int = 0) -> bool:
    """Return whether a model is known to have had no marker in that round or, with none, in any."""
    if rationing(battle) is None:
        return False
    side = battle.side_of(member.id)
    if in_round:
        return bool(side.readied) and member.id not in side.readied.get(in_round, ())
    return was_tracked(battle, side) and member.id not in ever_readied(side)


def pay_for(rationing: Rationing, markers: int) -> str:
    """Return the dice that a win pays, for the most markers that were placed in a round."""
    return rationing.pays[min(max(1, markers), len(rationing.pays)) - 1]


def set_marker(battle: Battle, member_id: str, *, given: bool) -> Battle:
    """Give a marker or take it away, whatever the limit: this also puts right a forgotten one."""
    member = battle.member(member_id)
    side = battle.side_of(member_id)
    readied = tuple(other for other in placed(battle, side) if other != member_id)
    if given:
        readied += (member_id,)
        # A side that conceded only because nobody clicked its marker is still in the battle.
        if side.readied.get(battle.round - 1):
            side = side.but(conceded=False)
    battle = battle.with_side(side.but(readied={**side.readied, battle.round: readied}))
    if given:
        return say(battle.with_member(member.but(marker="ready")), f"{member.name} is Readied")
    return say(battle.with_member(member.but(marker="none")), f"{member.name} is a spectator")


def first_markers(battle: Battle, random: Random) -> Battle:
    """Ready one model at random for each side that has placed no marker."""
    for side in battle.sides:
        crew = [member.id for member in side.members if member.place == "table"]
        if crew and not placed(battle, side):
            battle = set_marker(battle, random.choice(crew), given=True)
    return battle


def late_first_markers(battle: Battle) -> Battle:
    """Draw a first marker for a guest whose models were added after round 1's draw."""
    if rationing(battle) is None or battle.round != 1:
        return battle
    return first_markers(battle, Random(battle.id))


def place(battle: Battle, member_id: str) -> Battle:
    """Put a marker down, or take it up again. Round 1's moves, for those who draw real cards."""
    member = battle.member(member_id)
    side = battle.side_of(member_id)
    down = placed(battle, side)
    if member.place != "table":
        raise Refusal(f"{member.name} is not on the table, and cannot be given a marker.")
    if side.conceded:
        raise Refusal(f"{side.name} have conceded.")
    if member_id in down:
        return set_marker(battle, member_id, given=False)
    if battle.round == 1 and down:
        battle = set_marker(battle, down[0], given=False)
    elif len(down) >= battle.round:
        raise Refusal(f"{side.name} have only {counted(battle.round, 'marker')} this round.")
    return set_marker(battle, member_id, given=True)


def conceding(battle: Battle) -> list[Side]:
    """Return the sides that would concede if the phase ended now.

    A guest with no models is not judged.
    """
    judged = [side for side in battle.sides if side.members and not side.conceded]
    return [side for side in judged if not _fights_on(battle, side)]


def _fights_on(battle: Battle, side: Side) -> bool:
    readied = placed(battle, side)
    if battle.round == 1 and not readied:
        # Its first marker is still to be drawn.
        return any(member.place == "table" for member in side.members)
    return any(battle.member(member_id).place == "table" for member_id in readied)


def close(battle: Battle) -> Battle:
    """End the placing of markers: one side left wins, and none left is a draw."""
    battle = late_first_markers(battle)
    for side in conceding(battle):
        battle = say(battle.with_side(side.but(conceded=True)), f"{side.name} concede")
    left = [side for side in battle.sides if not side.conceded]
    if len(left) > 1:
        return battle
    if left:
        return say(battle.but(over=True, winner=left[0].id), f"{left[0].name} win")
    return say(battle.but(over=True, winner=""), "The battle is a draw")


def outlook(battle: Battle, side: Side, prize: str) -> tuple[str, str]:
    """Return what a win would pay now, and a warning if one more marker would lower it."""
    if side.conceded:
        return "Conceded.", ""
    terms = rationing(battle)
    if terms is None:
        return "", ""
    most = max(1, most_placed(side))
    pay = pay_for(terms, most)
    next_pay = pay_for(terms, most + 1)
    warning = ""
    if next_pay != pay:
        nth = _ORDINALS[most] if most < len(_ORDINALS) else "further"
        warning = f"A {nth} marker drops it to {parse(next_pay)}."
    return f"A win gives {parse(pay)} {prize}.", warning
