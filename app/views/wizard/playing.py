"""A run that is being answered, whichever screen shows it."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton

from app.models.base import Refusal
from app.models.battle import Battle
from app.models.gang import Gang
from app.models.pack import Pack
from app.models.run import Run
from app.rules.battle import setup
from app.rules.campaign import fixtures
from app.rules.play.asking import Page
from app.rules.play.questions import Answer, Choice, Draw, Question, Roll
from app.rules.play.replay import Asker, Progress, replay
from app.rules.play.state import Setting
from app.storage import own_pack
from app.views.desk import Desk
from app.views.widgets import is_enter
from app.views.wizard.row import Row


def _with_own_scenarios(desk: Desk, pack: Pack) -> Pack:
    with suppress(Refusal):
        own = desk.shelf.load(own_pack.pack_id(pack.game)).scenarios
        return pack.but(scenarios=own | pack.scenarios)
    return pack


def _rivals(desk: Desk, gang: Gang) -> tuple[Choice, ...]:
    """Those of other games share one closed choice, which says why."""
    others = [each for each in desk.library.gangs() if each.id != gang.id and not each.dissolved]
    apart = [each for each in others if setup.mismatch(gang, each.game)]
    rivals = [
        Choice(each.id, each.name, f"{each.list_name} · {each.rating:,}")
        for each in others
        if each not in apart
    ]
    if apart:
        name = apart[0].name + (f" and {len(apart) - 1} more" if apart[1:] else "")
        rivals.append(Choice(apart[0].id, name, closed=setup.mismatch(gang, apart[0].game)))
    return tuple(rivals)


def setting_for(desk: Desk, run: Run) -> Setting:
    """The gangs as they are now, so that a paused run locks nothing."""
    library = desk.library
    gang = library.gang(run.gangs[0])
    battle = library.battle(run.battle) if run.battle else None
    wanted = [side.gang for side in battle.enemies_of(gang.id)] if battle else run.gangs[1:]
    others: list[Gang] = list(filter(None, map(desk.find_gang, wanted)))

    def duel(battle_id: str) -> Battle | None:
        found = library.find(battle_id)
        return found if isinstance(found, Battle) else None

    pack = desk.pack(gang)
    pack = pack if battle else _with_own_scenarios(desk, pack)
    campaign = fixtures.running(library.campaigns(), gang.id)
    return Setting(
        pack, (gang, *others), battle, _rivals(desk, gang), library.gang, desk.pack, duel, campaign
    )


class Playing:
    """Each answer replays the run, and can be taken back."""

    def __init__(self, run: Run, setting: Setting, on_change: Callable[[], object]) -> None:
        self.setting, self.on_change = setting, on_change
        self.progress: Progress = replay(run, setting)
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

        def roll(question: Question, page: Page) -> Answer:
            by_chance = isinstance(question, Roll | Draw) and step in ("", page.step.id)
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


def steer(event: QKeyEvent, waiting: Row) -> None:
    """Enter, digits and R go to the question that is open, wherever the keyboard was."""
    focused = waiting.window().focusWidget()
    if is_enter(event) and waiting.has_focus and isinstance(focused, QAbstractButton):
        focused.click()
    elif is_enter(event):
        waiting.take_focus()
    elif (event.text().isdecimal() or event.text().lower() == "r") and not waiting.has_focus:
        waiting.take_focus()
        if waiting.has_focus:
            waiting.window().focusWidget().event(event)
