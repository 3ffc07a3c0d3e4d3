"""The wizard's left margin: its steps, and how far the player has come."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QWidget

from app.bundled import RESOURCES
from app.models.game import Tone
from app.rules.engine.pages import StepPage
from app.rules.engine.replay import ReplayResult
from app.views.widgets import builders as w
from app.views.widgets import fitting
from app.views.widgets.row_list import RowList


class StepLook(NamedTuple):
    """All that a step's entry shows."""

    name: str
    note: str
    mark: str
    is_current: bool
    is_done: bool
    is_reached: bool


def _look_of(page: StepPage, position: int, current: int) -> StepLook:
    return StepLook(
        name=page.step.name,
        note=_note(page),
        mark="–" if page.skipped else str(position + 1),
        is_current=position == current,
        is_done=position < current and not page.skipped,
        is_reached=page.gang is not None,
    )


def _note(page: StepPage) -> str:
    step = page.step
    if step.changed_by:
        verb = "Skipped" if step.skip else "Changed"
        return step.note or f"{verb} by {step.changed_by}"
    if page.skipped:
        return "Skipped"
    return ""


class StepEntry(QWidget):
    """A step's number, name and note, on a button that goes to the step."""

    def __init__(self, go_there: w.Handler) -> None:
        super().__init__()
        self._look: StepLook | None = None
        self.badge = w.badge("")
        self.badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.badge.setFixedSize(26, 20)
        self.name = w.Elided()
        self.note = w.Elided(kind="small")
        words = w.column(None, self.name, self.note, None, gap=0)
        self.button = w.button("", go_there, "entry")
        self.button.setLayout(w.row(self.badge, words, margins=(10, 0), grow=words))
        # A click on the current step must not unmark it.
        self.button.toggled.connect(lambda: self.button.setChecked(True))
        self.setLayout(w.column(self.button))

    def show_value(self, look: StepLook) -> None:
        if look == self._look:
            return
        self._look = look
        self._show_badge(look)
        self.name.setText(look.name)
        self.note.setText(look.note)
        self.note.setVisible(bool(look.note))
        w.tip(self.button, look.note or look.name).setAccessibleName(look.name)
        self.button.setFixedHeight(52 if look.note else 40)
        self.button.setCheckable(look.is_current)
        self.button.setChecked(look.is_current)
        self.button.setEnabled(look.is_reached)
        self.button.update()

    def _show_badge(self, look: StepLook) -> None:
        tone: Tone = "warning" if look.is_current else "plain"
        if look.is_done:
            tone = "good"
            self.badge.setPixmap(QIcon(str(RESOURCES / "icons" / "done.svg")).pixmap(12, 12))
        else:
            self.badge.setText(look.mark)
        self.badge.setProperty("tone", tone)
        self.badge.style().polish(self.badge)


class StepList(QFrame):
    """The run's name and its steps. `go_to` is given the position of a step that is clicked."""

    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        fitting.side_panel(w.styled(self, "sidebar"), 184, 236)
        self.title = w.label(kind="heading", wrap=True)
        self.about = w.label(kind="small", wrap=True)
        self.steps: RowList[int, StepLook] = RowList(
            w.column(gap=2), lambda position: StepEntry(partial(go_to, position))
        )
        heading = w.column(self.title, self.about, gap=2, margins=(10, 0))
        area = w.scrolled(w.column(self.steps.box, None))
        self.setLayout(w.column(heading, area, gap=14, margins=(10, 16)))

    def show_steps(self, result: ReplayResult, current: int, about: str) -> None:
        self.title.setText(result.name)
        self.about.setText(about)
        looks = {}
        for position, page in enumerate(result.pages):
            looks[position] = _look_of(page, position, current)
        self.steps.show_values(looks)
