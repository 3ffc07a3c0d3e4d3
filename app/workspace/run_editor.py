"""A run that is being answered, whichever screen shows it."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from app.models.base import Refusal
from app.models.battle import Battle
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.models.run import Run
from app.rules.battle import lineup
from app.rules.campaign import scheduling
from app.rules.engine.context import RunContext
from app.rules.engine.pages import StepPage
from app.rules.engine.questions import Answer, Choice, DrawQuestion, Question, RollQuestion
from app.rules.engine.replay import Asker, ReplayResult, replay
from app.rules.games.registry import PROCEDURES
from app.storage.packs import own_pack
from app.workspace.workspace import Workspace


def _with_own_scenarios(workspace: Workspace, pack: Pack) -> Pack:
    with suppress(Refusal):
        own = workspace.shelf.load(own_pack.pack_id(pack.game)).scenarios
        return pack.but(scenarios=own | pack.scenarios)
    return pack


def _rivals(workspace: Workspace, gang: Gang) -> tuple[Choice, ...]:
    """Those of other games share one closed choice, which says why."""
    others = [
        each for each in workspace.library.gangs() if each.id != gang.id and not each.dissolved
    ]
    apart = [each for each in others if lineup.mismatch(gang, each.game)]
    rivals = [
        Choice(each.id, each.name, f"{each.list_name} · {each.rating:,}")
        for each in others
        if each not in apart
    ]
    if apart:
        name = apart[0].name + (f" and {len(apart) - 1} more" if apart[1:] else "")
        rivals.append(Choice(apart[0].id, name, closed=lineup.mismatch(gang, apart[0].game)))
    return tuple(rivals)


def context_for(workspace: Workspace, run: Run) -> RunContext:
    """The gangs as they are now, so that a paused run locks nothing."""
    library = workspace.library
    gang = library.gang(run.gangs[0])
    battle = library.battle(run.battle) if run.battle else None
    wanted = [side.gang for side in battle.enemies_of(gang.id)] if battle else run.gangs[1:]
    others: list[Gang] = list(filter(None, map(workspace.find_gang, wanted)))

    def duel(battle_id: str) -> Battle | None:
        found = library.find(battle_id)
        return found if isinstance(found, Battle) else None

    pack = workspace.pack(gang)
    pack = pack if battle else _with_own_scenarios(workspace, pack)
    campaign = scheduling.running(library.campaigns(), gang.id)
    return RunContext(
        PROCEDURES,
        pack,
        (gang, *others),
        battle,
        _rivals(workspace, gang),
        library.gang,
        workspace.pack,
        duel,
        campaign,
    )


class RunEditor:
    """Each answer replays the run, and can be taken back."""

    def __init__(self, run: Run, setting: RunContext, on_change: Callable[[], object]) -> None:
        self.setting, self.on_change = setting, on_change
        self.progress: ReplayResult = replay(run, setting)
        self.earlier: list[Run] = []
        self.later: list[Run] = []

    @property
    def run(self) -> Run:
        return self.progress.run

    def given(self, key: str) -> bool:
        return key in self.run.answers

    def play(self, run: Run, asker: Asker | None = None) -> None:
        self.progress = replay(run, self.setting, asker)
        self.on_change()

    def change(self, run: Run, asker: Asker | None = None) -> None:
        self.earlier.append(self.run)
        self.later.clear()
        self.play(run, asker)

    def answer(self, key: str, answer: Answer) -> None:
        self.change(self.run.but(answers={**self.run.answers, key: answer}))

    def roll_rest(self, step: str = "") -> None:
        """Leave the dice and the draws to the app: those of one step, or else all."""
        random = Random()

        def roll(question: Question, page: StepPage) -> Answer:
            by_chance = isinstance(question, RollQuestion | DrawQuestion) and step in (
                "",
                page.step.id,
            )
            return question.default(random) if by_chance else None

        self.change(self.run, roll)

    def undo(self) -> None:
        if self.earlier:
            self.later.append(self.run)
            self.play(self.earlier.pop())

    def redo(self) -> None:
        if self.later:
            self.earlier.append(self.run)
            self.play(self.later.pop())
