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


def terms(battle: Battle) -> Rationing | None:
    return battle.scenario.markers if battle.scenario else None


def placed(battle: Battle, side: Side) -> tuple[str, ...]:
    return side.readied.get(battle.round, ())


def spectating(battle: Battle, member: Member) -> bool:
    if terms(battle) is None or member.place != "table":
        return False
    return member.id not in placed(battle, battle.side_of(member.id))


def placing(battle: Battle, rules: BattleRules) -> bool:
    return terms(battle) is not None and battle.phase == rules.ready_in


def most_placed(side: Side) -> int:
    return max(map(len, side.readied.values()), default=0)


def ever_readied(side: Side) -> list[str]:
    return list(dict.fromkeys(member for members in side.readied.values() for member in members))


def was_tracked(battle: Battle, side: Side) -> bool:
    """Return whether its markers are on record. A tracker that never left round 1 was not used."""
    return battle.round > 1 and bool(side.readied)


def only_watched(battle: Battle, member: Member, in_round: int = 0) -> bool:
    """Return whether a model is known to have had no marker in that round or, with none, in any."""
    if terms(battle) is None:
        return False
    side = battle.side_of(member.id)
    if in_round:
        return bool(side.readied) and member.id not in side.readied.get(in_round, ())
    return was_tracked(battle, side) and member.id not in ever_readied(side)


def pay_for(rationing: Rationing, markers: int) -> str:
    return rationing.pays[min(max(1, markers), len(rationing.pays)) - 1]


def set_marker(battle: Battle, member_id: str, *, given: bool) -> Battle:
    """Whatever the limit: this is also how a forgotten marker is put right."""
    member, side = battle.member(member_id), battle.side_of(member_id)
    others = tuple(each for each in placed(battle, side) if each != member_id)
    readied = {**side.readied, battle.round: (*others, member_id) if given else others}
    # A side that conceded only because nobody clicked its marker is still in the battle.
    forgotten = given and bool(side.readied.get(battle.round - 1))
    battle = battle.with_side(side.but(readied=readied, conceded=side.conceded and not forgotten))
    battle = battle.with_member(member.but(marker="ready" if given else "none"))
    return say(battle, f"{member.name} {'is Readied' if given else 'is a spectator'}")


def first_markers(battle: Battle, random: Random) -> Battle:
    for side in battle.sides:
        crew = [member.id for member in side.members if member.place == "table"]
        if crew and not placed(battle, side):
            battle = set_marker(battle, random.choice(crew), given=True)
    return battle


def late_first_markers(battle: Battle) -> Battle:
    """For a guest whose models were added after round 1's draw."""
    late = terms(battle) is not None and battle.round == 1
    return first_markers(battle, Random(battle.id)) if late else battle


def place(battle: Battle, member_id: str) -> Battle:
    """Put a marker down, or take it up again. Round 1's moves, for those who draw real cards."""
    member, side = battle.member(member_id), battle.side_of(member_id)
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
    """Those that would concede if the phase ended now. A guest with no models is not judged."""

    def fights_on(side: Side) -> bool:
        undrawn = battle.round == 1 and not placed(battle, side)
        ready = side.members if undrawn else map(battle.member, placed(battle, side))
        return any(member.place == "table" for member in ready)

    return [it for it in battle.sides if it.members and not it.conceded and not fights_on(it)]


def close(battle: Battle) -> Battle:
    """After the markers are placed: one side left wins, and none left is a draw."""
    battle = late_first_markers(battle)
    for side in conceding(battle):
        battle = say(battle.with_side(side.but(conceded=True)), f"{side.name} concede")
    left = [side for side in battle.sides if not side.conceded]
    if len(left) > 1:
        return battle
    text = f"{left[0].name} win" if left else "The battle is a draw"
    return say(battle.but(over=True, winner=left[0].id if left else ""), text)


def outlook(battle: Battle, side: Side, prize: str) -> tuple[str, str]:
    """What a win would pay now and, if one more marker in a round would lower it, a warning."""
    rationing = terms(battle)
    if rationing is None or side.conceded:
        return "Conceded." if side.conceded else "", ""
    most = max(1, most_placed(side))
    now, then = pay_for(rationing, most), pay_for(rationing, most + 1)
    nth = _ORDINALS[most] if most < len(_ORDINALS) else "further"
    warning = f"A {nth} marker drops it to {parse(then)}." if then != now else ""
    return f"A win gives {parse(now)} {prize}.", warning
