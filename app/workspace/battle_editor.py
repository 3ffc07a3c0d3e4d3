"""The open battle, and the way that the tracker changes it."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from app.models.base import Refusal
from app.models.battle import Battle, Member
from app.models.gang import Gang
from app.models.pack.battle_rules import BattleRules
from app.rules.battle import rounds, stat_checks
from app.rules.engine.context import RunContext
from app.rules.games.registry import PROCEDURES
from app.rules.gang import history
from app.workspace.clock import now
from app.workspace.workspace import Workspace

P = ParamSpec("P")


def discard(workspace: Workspace, battle: Battle) -> None:
    label = f"Discard {battle.name}"
    runs = [run.id for run in workspace.library.runs() if run.battle == battle.id]
    here = filter(
        None, (workspace.find_gang(side.gang) for side in battle.sides if not side.settled)
    )
    pairs = ((gang, rounds.called_off(gang)) for gang in here)
    gangs = [history.record(gang, after, label, now()) for gang, after in pairs if after != gang]
    workspace.commit(label, gangs, [battle.id, *runs])
    if battle.run:
        workspace.go(battle.run)


class BattleEditor:
    def __init__(self, workspace: Workspace, battle_id: str) -> None:
        self.workspace, self.id = workspace, battle_id
        self.pack = workspace.battle_pack(self.battle)
        self.rules = self.pack.battle

    @property
    def battle(self) -> Battle:
        return self.workspace.library.battle(self.id)

    def gang_of(self, member: Member) -> Gang | None:
        """Whatever holds its card. A guest's model has none, and a gang may have been deleted."""
        gang = self.workspace.find_gang(self.battle.side_of(member.id).gang)
        return gang or stat_checks.holder(self.pack.game, member)

    def setting(self, member: str = "") -> RunContext:
        """For a roll at the table. The model's gang comes first, or else that whose turn it is."""
        battle = self.battle
        first = battle.side_of(member).id if battle.find(member) else battle.turn
        sides = sorted(battle.sides, key=lambda side: side.id != first)
        gangs = tuple(filter(None, (self.workspace.find_gang(side.gang) for side in sides)))
        if not gangs:
            raise Refusal("Nobody in this battle is in the library, so the dice are yours to read.")
        return RunContext(PROCEDURES, self.pack, gangs, battle)

    def do(
        self, change: Callable[Concatenate[Battle, P], Battle], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self.workspace.track(self.id, lambda battle: change(battle, *args, **kwargs))

    def play(
        self,
        change: Callable[Concatenate[Battle, BattleRules, P], Battle],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """For a change that needs the game's rules."""
        self.workspace.track(self.id, lambda battle: change(battle, self.rules, *args, **kwargs))
