"""One step's page: a row for each question, with what came of it."""

from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from app.rules.engine.pages import AskedQuestion, CopyableText, PageNote, StepPage
from app.rules.engine.questions import (
    ActionsQuestion,
    ChoiceQuestion,
    DrawQuestion,
    DuelQuestion,
    NumberQuestion,
    Question,
    RollQuestion,
    ShopQuestion,
    TextQuestion,
)
from app.rules.engine.results_grid import GridQuestion
from app.views.widgets import builders as w
from app.views.widgets import theme
from app.views.widgets.summary_panel import summary_panel
from app.views.wizard.actions_row import ActionsRow
from app.views.wizard.choice_rows import ChoiceRow, TypedRow
from app.views.wizard.grid_row import GridRow
from app.views.wizard.roll_row import RollRow
from app.views.wizard.row import QuestionRow, RowContext
from app.views.wizard.trade_row import TradeRow

Entry = AskedQuestion | PageNote | CopyableText
_MOST_ROWS = 200

ROWS: dict[type[Question], type[QuestionRow]] = {
    ActionsQuestion: ActionsRow,
    ChoiceQuestion: ChoiceRow,
    DrawQuestion: ChoiceRow,
    DuelQuestion: ChoiceRow,
    GridQuestion: GridRow,
    RollQuestion: RollRow,
    TextQuestion: TypedRow,
    ShopQuestion: TradeRow,
    NumberQuestion: TypedRow,
}


def _key(position: int, entry: Entry) -> object:
    """What a row is kept by. One row serves each open roll in turn, as its pad is slow to build."""
    if not isinstance(entry, AskedQuestion):
        return position, entry
    if isinstance(entry.question, RollQuestion) and entry.answer is None:
        return RollQuestion
    return type(entry.question), entry.question.key


class _OpaqueSheet(QWidget):
    """Being opaque, it can be scrolled and lengthened without its rows being painted again."""

    def showEvent(self, event: QShowEvent) -> None:
        # Any sooner, and the style sheet would take this off.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().window))


class StepView(QWidget):
    def __init__(self, context: RowContext) -> None:
        super().__init__()
        self.context = context
        self.shown: dict[object, QWidget] = {}
        self.waiting: QuestionRow | None = None
        self._step = ""
        self.lines = w.column(gap=6)
        self.area = w.scrolled(w.column(self.lines, None, margins=(0, 0, 2, 0)), _OpaqueSheet())
        self.setLayout(w.column(self.area))
        # A page that has only just been opened does not know its size yet.
        QTimer.singleShot(30, self, lambda: self._reveal() if self.waiting else None)

    @property
    def rows(self) -> list[QuestionRow]:
        return [each for each in self.shown.values() if isinstance(each, QuestionRow)]

    def step_on(self) -> bool:
        """Go from one typed answer to the next, and return whether there was one to go to.

        A number that stands already is passed by, or the dice that follow would be typed into it.
        """
        typed = [row for row in self.rows if isinstance(row, TypedRow) and row.is_a_stop]
        for row, following in pairwise(typed):
            if row.has_focus:
                following.take_focus()
                return True
        return False

    def show_page(self, page: StepPage) -> None:
        entries = page.entries[-_MOST_ROWS:]
        if earlier := len(page.entries) - len(entries):
            entries.insert(
                0, PageNote(f"{earlier:,} earlier lines are left out here, and all count.")
            )
        if page.skipped:
            entries.insert(0, PageNote("This step is skipped."))
        entries = entries or [PageNote("Nothing to do here this time.")]
        was_open, turned, self._step = self._open, page.step.id != self._step, page.step.id
        bar = self.area.verticalScrollBar()

        def scroll_early() -> None:
            """Before any row has moved, Qt can shift what is on screen instead of repainting it."""
            if isinstance(self.waiting, RollRow) and self._rolled(was_open):
                bar.setValue(bar.maximum())

        with w.rearranging(self.area, scroll_early):
            self._show_entries(entries)
        if turned:
            bar.setValue(0)
        elif was_open and not self.waiting:
            self._reveal(was_open)
        if self.waiting and self._open != was_open:
            self._reveal(was_open)
            # The grid is edited down its rows, and must not lose the keyboard to a new roll.
            if not any(isinstance(row, GridRow | TypedRow) and row.has_focus for row in self.rows):
                self.waiting.take_focus()

    @property
    def _open(self) -> str:
        return self.waiting.asked.question.key if self.waiting else ""

    def _rolled(self, key: str) -> bool:
        rolls = (it.asked for it in self.rows if isinstance(it, RollRow))
        return any(it.question.key == key and it.answer is not None for it in rolls)

    def _show_entries(self, entries: list[Entry]) -> None:
        old, self.shown, self.waiting = self.shown, {}, None
        for position, entry in enumerate(entries):
            key = _key(position, entry)
            widget = self.shown[key] = old.get(key) or self._build(entry)
            if isinstance(widget, QuestionRow) and isinstance(entry, AskedQuestion):
                widget.show_asked(entry)
                self.waiting = widget if entry.answer is None else self.waiting
        for key, widget in old.items():
            if key not in self.shown and isinstance(widget, QuestionRow):
                widget.release_focus()
        w.arrange(self.lines, list(self.shown.values()))

    def _reveal(self, after: str = "") -> None:
        """Not while a row that takes many clicks is being clicked: the next would miss."""
        busy = (row for row in self.rows if isinstance(row, GridRow | ActionsRow))
        if self._rolled(after) or not any(row.underMouse() and row.height() > 300 for row in busy):
            self.area.ensureWidgetVisible(self.waiting or [*self.shown.values()][-1], 0, 10)

    def _build(self, entry: Entry) -> QWidget:
        if isinstance(entry, AskedQuestion):
            return ROWS[type(entry.question)](entry, self.context)
        if isinstance(entry, CopyableText):
            return summary_panel(entry.heading, entry.text)
        note = w.label(entry.text, tone=entry.tone, wrap=True)
        return w.frame(w.row(note, margins=(13, 7)), "panel")
