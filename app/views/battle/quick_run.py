"""A roll at the table, or a guided phase: a short run in a dialog over the tracker."""

from pydantic import JsonValue
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from app.models.base import Refusal, new_id
from app.models.run import Run
from app.rules.engine.finish import at_table, finish
from app.rules.engine.pages import PageNote, StepPage
from app.rules.engine.questions import DrawQuestion, RollQuestion
from app.rules.engine.replay import ReplayResult, replay
from app.rules.engine.sequences import sequence_for
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.focus_order import Dialog
from app.views.wizard.page import StepView
from app.views.wizard.row import RowContext, steer
from app.workspace.battle_editor import BattleEditor
from app.workspace.clock import now, today
from app.workspace.run_editor import RunEditor


def start(
    parent: QWidget,
    table: BattleEditor,
    name: str,
    member: str = "",
    answers: dict[str, JsonValue] | None = None,
    *,
    if_needed: bool = False,
) -> None:
    """With `if_needed`, a run that has nothing to ask or to tell opens nothing."""
    try:
        setting = table.setting(member)
    except Refusal as refusal:
        if not if_needed:
            table.workspace.told.emit(str(refusal))
        return
    run = Run(
        id=new_id(),
        date=today(),
        name=name,
        gangs=(setting.gangs[0].id,),
        fighter=member,
        battle=table.id,
        answers=answers or {},
    )
    progress = replay(run, setting)
    if not if_needed or _as_one_page(progress).entries or at_table(progress):
        forms.show(QuickRun(parent, table, run))


def resume(parent: QWidget, table: BattleEditor) -> bool:
    """The one that was open when the app last closed, if there is one."""
    for run in table.workspace.library.runs():
        try:
            if run.battle == table.id and sequence_for(table.pack, run.name).at_table:
                forms.show(QuickRun(parent, table, run))
                return True
        except Refusal:
            continue
    return False


def _as_one_page(progress: ReplayResult) -> StepPage:
    pages = progress.pages
    return StepPage(pages[0].step, [entry for page in pages for entry in page.entries])


class QuickRun(Dialog):
    def __init__(self, parent: QWidget, table: BattleEditor, run: Run) -> None:
        playing = RunEditor(run, table.setting(run.fighter), self._keep)
        super().__init__(parent.window())
        self.table, self.playing = table, playing
        self.page = StepView(
            RowContext(table.workspace.pack, playing.answer, playing.given, self.setFocus)
        )
        model, progress = table.battle.find(run.fighter), playing.progress
        title = progress.name + (f": {model.name}" if model else "")
        about = " ".join(filter(None, (page.step.text for page in progress.pages)))
        self.outcome = w.label(kind="strong", wrap=True)
        self.roll_rest = w.button("Roll the rest", self._roll_rest)
        self.ok = w.button("Done", self._finish, "primary", "Enter")
        cancel = w.button("Cancel", self.reject, hint="Esc")
        heading = w.column(
            w.Elided(title, "heading"), *[w.label(about, "muted", wrap=True)] * bool(about), gap=2
        )
        buttons = w.row(cancel, None, self.roll_rest, self.ok)
        self.setLayout(
            w.column(
                heading, self.page, self.outcome, buttons, gap=10, margins=(20, 14), grow=self.page
            )
        )
        self.setWindowTitle(progress.name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._tallest = parent.window().height() - 130
        self.resize(820, 200)
        self.move(parent.window().mapToGlobal(QPoint((parent.window().width() - 820) // 2, 50)))
        self.setFocus()
        self.refresh()

    def refresh(self) -> None:
        progress = self.playing.progress
        page, happened = _as_one_page(progress), at_table(progress)
        told = {entry.text for entry in page.entries if isinstance(entry, PageNote)}
        if happened and not page.entries:
            page.entries += map(PageNote, happened)
            told = set(happened)
        self.page.show_page(page)
        self.outcome.setText(" · ".join(line for line in happened if line not in told))
        waiting = progress.waiting.question if progress.waiting else None
        self.roll_rest.setEnabled(isinstance(waiting, RollQuestion | DrawQuestion))
        self.ok.setEnabled(waiting is None and not progress.refusal)
        QTimer.singleShot(0, self, self._grow)

    def _roll_rest(self) -> None:
        self.setFocus()
        self.playing.roll_rest()

    def _grow(self) -> None:
        """It never shrinks, or its buttons would move under the pointer."""
        short = self.page.lines.sizeHint().height() - self.page.height() + 4
        self.resize(self.width(), min(self._tallest, self.height() + max(0, short)))

    def _keep(self) -> None:
        self.table.workspace.keep(self.playing.run)
        self.refresh()

    def _forget(self) -> None:
        library, run = self.table.workspace.library, self.playing.run
        if library.find(run.id):
            library.commit(run.name, (), [run.id])

    def _finish(self) -> None:
        workspace, done = self.table.workspace, finish(self.playing.progress, now(), lambda _: None)
        self._forget()
        self.accept()
        if done.battle and done.battle != self.table.battle:
            workspace.commit(done.label, [done.battle])

    def reject(self) -> None:
        self._forget()
        super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.playing.undo()
        elif event.key() == Qt.Key.Key_Escape:
            self.reject()
        elif w.is_enter(event) and self.page.step_on():
            return
        elif self.page.waiting:
            steer(event, self.page.waiting)
        elif w.is_enter(event) and self.ok.isEnabled():
            self._finish()
