"""Rolls any expression or table, and draws its distribution."""

from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QModelIndex

from app.models.base import Refusal, slug
from app.models.dice import MAX_LENGTH, DiceError, parse
from app.rules.odds.charts import table_name
from app.rules.odds.wording import decimal
from app.views.odds.aside import OddsAside, PastRoll
from app.views.odds.bar_chart import Bar, BarChart
from app.views.odds.outcomes import OutcomesTable
from app.views.odds.roller import Roller
from app.views.odds.subject import OddsSubject, dice_subject, table_subject
from app.views.widgets import builders as w
from app.views.widgets import fitting
from app.views.widgets.page import Page
from app.workspace.workspace import Workspace

ROLLS_KEPT = 8
USUAL = ("D3", "D6", "2D6", "D66")
HINT = "Type any dice, such as (D6+1)x10, or pick one of a game’s tables."


@dataclass
class _Memory:
    """Lasts while the window is open, through a visit to a gang or a change of theme."""

    dice: str = "2D6"
    pack: str = ""
    table: str = ""
    rolls: list[PastRoll] = field(default_factory=list)


_memories: WeakKeyDictionary[Workspace, _Memory] = WeakKeyDictionary()


class OddsPage(Page):
    def __init__(self, workspace: Workspace, page_id: str) -> None:
        super().__init__(workspace, page_id)
        self.memory = memory = _memories.setdefault(workspace, _Memory(pack=_open_pack(workspace)))
        self.dice = w.line_edit(memory.dice, "Dice to roll", "Dice")
        self.dice.setMaxLength(MAX_LENGTH)
        self.packs = w.combo(
            ((it.id, it.name) for it in workspace.shelf.rulebooks()), "Game", memory.pack
        )
        self.tables = w.combo((), "Table")
        self.hint, self.trouble = w.Elided(HINT, "muted"), w.label(tone="bad", wrap=True)
        self.roller, self.chart = Roller(), BarChart("Chart of the odds")
        self.outcomes, self.aside = OutcomesTable(), OddsAside()
        self._lay_out()
        self.dice.textEdited.connect(self._use_dice)
        self.dice.returnPressed.connect(self.roller.setFocus)
        self.packs.activated.connect(self._use_pack)
        self.tables.activated.connect(self._use_table)
        self.roller.rolled.connect(self._rolled)
        self.outcomes.selectionModel().currentRowChanged.connect(self._follow)
        self._show(dice_subject(memory.dice))
        self._list_tables()
        if self.tables.currentData():
            self._use_table()
        self.dice.selectAll()
        self.aside.show_rolls(memory.rolls)

    @property
    def title(self) -> str:
        return "Dice and odds"

    def take_focus(self) -> None:
        self.dice.setFocus()

    def _lay_out(self) -> None:
        usual = (w.button(it, partial(self._use_usual, it), "small") for it in USUAL)
        choosing = w.row(
            self.dice, *usual, 6, w.label("or", "muted"), 6, self.packs, self.tables, gap=6
        )
        for each, share in ((self.dice, 3), (self.packs, 4), (self.tables, 4)):
            choosing.setStretchFactor(each, share)
        heading = w.column(w.label(self.title, "title"), self.hint, self.trouble, gap=4)
        self.plot = w.frame(w.column(self.chart, margins=(14, 12, 14, 8)), "panel")
        self.blank = w.label(
            "These dice have too many outcomes to list, but can be rolled.", "muted"
        )
        parts = (heading, choosing, self.roller, self.plot, self.outcomes, self.blank, None)
        main = w.column(*parts, gap=10, margins=(24, 16, 24, 18))
        for part in (self.plot, self.outcomes):
            main.setStretchFactor(part, 1000)
        self.setLayout(fitting.sharing_row(main, self.aside, main=main, wants=800, gap=0))

    def _complain(self, text: str) -> None:
        self.trouble.setText(text)
        self.trouble.setVisible(bool(text))
        self.hint.setVisible(not text)

    def _use_usual(self, expression: str) -> None:
        self.dice.setText(expression)
        self._use_dice(expression)
        self.roller.setFocus()

    def _use_dice(self, expression: str) -> None:
        """While the dice cannot be read, the last that could stay on view."""
        try:
            subject = dice_subject(expression)
        except DiceError as error:
            self._complain(str(error) if expression.strip() else "")
            return
        self.memory.dice, self.memory.table = expression, ""
        self.tables.setCurrentIndex(0)
        self._show(subject)

    def _list_tables(self) -> None:
        self.memory.pack = self.packs.currentData() or ""
        try:
            pack = self.workspace.shelf.load(self.memory.pack)
            # A table with no dice only gives some effects a name, and has no odds.
            rolled = (key for key, table in pack.tables.items() if parse(table.dice).sides)
            tables = [(key, table_name(pack, key)) for key in rolled]
        except Refusal as refusal:
            tables = []
            self._complain(str(refusal).splitlines()[0])
        tables.sort(key=lambda each: slug(each[1]))
        w.refill(self.tables, [("", "Pick a table"), *tables], self.memory.table)

    def _use_pack(self) -> None:
        """A table that the other game has too stays chosen, so that the two can be compared."""
        self._complain("")
        self._list_tables()
        if self.memory.table and self.trouble.isHidden():
            self._use_table()

    def _use_table(self) -> None:
        self.memory.table = table = self.tables.currentData()
        self.dice.setText("" if table else self.memory.dice)
        if table:
            self._show(table_subject(self.workspace.shelf.load(self.memory.pack), table))
        else:
            self._show(dice_subject(self.memory.dice))
        self.roller.setFocus()

    def _show(self, subject: OddsSubject) -> None:
        self.subject, chart, mean = subject, subject.chart, subject.dice.mean()
        self._complain("")
        self.roller.offer(subject.title, subject.dice)
        self.outcomes.show_subject(subject)
        self.aside.show_figures(subject)
        rule = None
        if chart.outcomes and not subject.is_table:
            rule = chart.between(mean), f"mean {decimal(mean)}"
        bars = [Bar(it.on, float(it.chance)) for it in chart.outcomes]
        self.chart.plot(bars, subject.describe, rule)
        self.plot.setVisible(bool(bars))
        self.outcomes.setVisible(bool(bars))
        self.blank.setVisible(not bars)

    def _follow(self, current: QModelIndex) -> None:
        self.chart.mark(current.row() if current.isValid() else None)

    def _rolled(self, faces: list[int]) -> None:
        subject, text = self.subject, ""
        total = subject.dice.total(faces)
        if subject.chart.outcomes:
            place = subject.chart.place(total)
            self.outcomes.point_at(place)
            text = subject.chart.outcomes[place].text
        self.memory.rolls = [PastRoll(subject.title, faces, total, text), *self.memory.rolls][
            :ROLLS_KEPT
        ]
        self.aside.show_rolls(self.memory.rolls)


def _open_pack(workspace: Workspace) -> str:
    """That of the gang that the player comes from, or else of the library's newest."""
    newest = (workspace.find_gang(each.id) for each in workspace.library.gangs()[-1:])
    gang = workspace.find_gang(workspace.settings.page) or next(newest, None)
    return gang.pack if gang else ""
