"""Judging a pack's tags for a model in a battle, whichever side it is on."""

from collections.abc import Iterable

from app.models.battle import Member
from app.rules import clauses
from app.rules.engine.play import Play
from app.rules.engine.stat_rolls import gang_of
from app.rules.gang.pack_judge import PackJudge


def holds_for(play: Play, member: Member, wanted: Iterable[str]) -> bool:
    """Return whether these hold, by the tags that the model began the battle with.

    A comparison reads its own gang's numbers. A guest has none, so each of them is 0.
    """

    def number(name: str) -> int:
        gang = gang_of(play, member)
        if gang is None:
            return 0
        return PackJudge(gang, play.pack).number(name, gang.find(member.fighter))

    return clauses.hold(wanted, set(member.tags), number)
