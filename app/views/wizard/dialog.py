"""The wizard: any procedure, a page to a step."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from app.models.base import Refusal
from app.models.game import Words
from app.models.operations import GainCounter, GiveXp, Operation
from app.models.run import Run
from app.models.scenario import Scenario
from app.rules.battle.log import headline
from app.rules.engine import questions
from app.rules.engine.finish import finish
from app.rules.engine.questions import DrawQuestion, DuelQuestion, Question, RollQuestion
from app.rules.engine.replay import ReplayResult, adjust_key, skip_key
from app.storage.overlay import Files
from app.storage.packs import own_pack
from app.views.widgets import builders as w
from app.views.widgets import fitting, forms
from app.views.widgets.page import Page
from app.views.wizard.page import StepView
from app.views.wizard.row import RowContext, steer
from app.views.wizard.sides import ChangesPanel, StepList
from app.workspace.clock import now
from app.workspace.run_editor import RunEditor, context_for
from app.workspace.workspace import Workspace


class WizardPage(Page):
    fills_window = True

    def __init__(self, workspace: Workspace, run_id: str) -> None:
        super().__init__(workspace, run_id)
        run = workspace.library.run(run_id)
        self.setting = context_for(workspace, run)
        self.playing = playing = RunEditor(run, self.setting, self._keep)
        self.steps, self.changes = StepList(self.go_to), ChangesPanel(self._adjust)
        self.page = StepView(
            RowContext(workspace.pack, playing.answer, playing.given, self.setFocus, self._fight)
        )
        self.heading, self.about = w.label(kind="title"), w.label(kind="muted", wrap=True)
        self.skip = w.button("", self._skip, "quiet")
        self.roll_rest = w.button("Roll the rest of this step", self._roll_rest)
        self.back = w.button("‹ Back", lambda: self.go_to(self._beside(-1)))
        self.next = w.button("", self._next, "primary", "Enter")
        self.pause = w.button("Finish later", self.reject, hint="Your answers are kept")
        self.discard = w.button(
            "Discard", self._discard, "quiet", "Drop these answers, and change nothing"
        )
        top = w.column(w.row(self.heading, None, self.skip), self.about, gap=4)
        buttons = w.row(self.pause, self.discard, None, self.roll_rest, self.back, self.next)
        middle = w.column(top, self.page, buttons, gap=12, margins=(22, 16), grow=self.page)
        self.setLayout(
            fitting.sharing_row(self.steps, middle, self.changes, main=middle, wants=850, gap=0)
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def progress(self) -> ReplayResult:
        return self.playing.progress

    @property
    def run(self) -> Run:
        return self.playing.run

    @property
    def words(self) -> Words:
        return self.setting.gangs[0].game.words

    @property
    def title(self) -> str:
        return f"{self.progress.name}: {self.setting.gangs[0].name}"

    @property
    def current(self) -> int:
        """The player's page, unless an earlier one has an open question."""
        begun = [page.step.id for page in self.progress.pages if page.gang is not None]
        if self.run.step in begun:
            return begun.index(self.run.step)
        return len(begun) - 1 if self.run.step else 0

    @property
    def _open_question(self) -> Question | None:
        waiting = self.progress.waiting
        here = any(entry is waiting for entry in self.progress.pages[self.current].entries)
        return waiting.question if waiting and here else None

    @property
    def _is_held(self) -> bool:
        """Whether the page has an open question, or is a step that cannot be played."""
        begun = [page for page in self.progress.pages if page.gang is not None]
        refused = bool(self.progress.refusal) and self.current == len(begun) - 1
        return refused or self._open_question is not None

    def refresh(self) -> None:
        progress, current = self.progress, self.current
        page, battle, gang = progress.pages[current], progress.play.battle, self.setting.gangs[0]
        about = f"{gang.name}\n{headline(battle)}" if battle and self.run.battle else gang.name
        self.steps.show_progress(progress, current, about)
        self.changes.show_progress(progress, current)
        self.heading.setText(page.step.name)
        self.about.setText(page.step.note if page.step.skip else page.step.text)
        self.skip.setText("Play this step" if page.skipped else "Skip this step")
        self.skip.setVisible(not page.step.skip and len(progress.pages) > 1)
        self.roll_rest.setEnabled(isinstance(self._open_question, RollQuestion | DrawQuestion))
        self.back.setEnabled(current > 0)
        self.next.setText("Finish" if page is progress.pages[-1] else "Next ›")
        self.next.setEnabled(not self._is_held)
        self.page.show_page(page)
        focused = self.window().focusWidget()
        if focused is None or not focused.isVisible() or not self.isAncestorOf(focused):
            self.page.waiting.take_focus() if self.page.waiting else self.setFocus()

    def _keep(self) -> None:
        """An earlier page that has opened a question becomes the player's page."""
        run = self.run.but(step=self.progress.pages[self.current].step.id)
        self.playing.progress = replace(self.progress, run=run)
        self.workspace.keep(self.run)
        self.refresh()

    def undo(self) -> None:
        """With no answer to take back, it is the change that led here that the player regrets."""
        if self.playing.earlier or self.run.answers:
            self.playing.undo()
        else:
            self.reject()
            self.workspace.undo()

    def redo(self) -> None:
        self.playing.redo()

    def go_to(self, position: int) -> None:
        self.setFocus()
        self.playing.play(self.run.but(step=self.progress.pages[max(0, position)].step.id))

    def _beside(self, way: int) -> int:
        """The next page either way, past any that the pack skips. The last has Finish on it."""
        pages, position = self.progress.pages, self.current + way
        while 0 < position < len(pages) - 1 and pages[position].step.skip:
            position += way
        return position

    def _skip(self) -> None:
        page = self.progress.pages[self.current]
        self.playing.answer(skip_key(page.step.id), not page.skipped)

    def _roll_rest(self) -> None:
        self.setFocus()
        self.playing.roll_rest(self.progress.pages[self.current].step.id)

    def _fight(self, fight: DuelQuestion) -> None:
        """The tracker's result stands in place of any that was entered."""
        answers = {key: it for key, it in self.run.answers.items() if key != fight.key}
        self.workspace.keep(self.run.but(answers=answers))
        if self.workspace.library.find(fight.battle.id) is None:
            self.workspace.commit(f"Start {fight.battle.name}", [fight.battle])
        self.workspace.go(fight.battle.id)

    @property
    def _files(self) -> list[str]:
        """The run, and the duels that were fought for it."""
        battles = self.workspace.library.recent_battles()
        return [self.id, *(it.id for it in battles if it.run == self.id)]

    def _adjust(self) -> None:
        page = self.progress.pages[self.current]
        gang, key = page.gang or self.setting.gangs[0], adjust_key(page.step.id)
        form = forms.Form(
            self, "Change something by hand", "Change", "It is made at the end of this step."
        )
        options = [(name, counter.name) for name, counter in gang.game.counters.items()]
        options += [(each.id, f"XP of {each.name}") for each in gang.roster if each.gains_xp]
        what = form.add("What", w.combo(options, "What"))
        amount = form.add("More, or less", w.spin(0, "Amount", -99999, 99999))

        def adjust() -> None:
            chosen, by = what.currentData(), w.number(amount)
            edit: Operation = (
                GiveXp(fighter=chosen, amount=by)
                if gang.find(chosen)
                else GainCounter(counter=chosen, amount=by)
            )
            self.playing.answer(
                key, questions.as_answer([*questions.operations(self.run.answers.get(key)), edit])
            )

        form.run(adjust)

    def _next(self) -> None:
        if self._is_held:
            return
        if self.current + 1 < len(self.progress.pages):
            self.go_to(self._beside(1))
            return
        done, workspace = finish(self.progress, now(), self.workspace.find_gang), self.workspace
        battles = [done.battle] if done.battle else []
        packs = self._kept(done.scenario) if done.scenario else {}
        workspace.commit(done.label, [*done.gangs, *battles], self._files, backup=True, packs=packs)
        workspace.library.flush()
        if done.battle and not done.battle.over:
            workspace.go(done.battle.id)
        else:
            workspace.leave(self.run, done.battle.id if done.battle else self.run.gangs[0])

    def _kept(self, scenario: Scenario) -> Files:
        """The battle goes ahead even if its scenario cannot be kept for another day."""
        try:
            return own_pack.keep_scenario(self.workspace.shelf, self.setting.pack.game, scenario)
        except Refusal as refusal:
            self.workspace.told.emit(str(refusal))
            return {}

    def _leave(self) -> None:
        self.workspace.leave(self.run, self.run.gangs[0])

    def _discard(self) -> None:
        self.workspace.commit(f"Discard “{self.progress.name}”", (), self._files)
        self._leave()

    def reject(self) -> None:
        """A run with no answers is not worth keeping."""
        if not self.run.answers:
            self.workspace.library.commit(self.progress.name, (), [self.id])
        self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        waiting = self.page.waiting
        if event.key() == Qt.Key.Key_Escape:
            self.reject()
        elif w.is_enter(event) and self.page.step_on():
            return
        elif waiting:
            steer(event, waiting)
        elif w.is_enter(event) and (self.focusWidget() is None or self.focusWidget().isVisible()):
            self._next()
