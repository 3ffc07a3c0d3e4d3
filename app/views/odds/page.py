"""Rolls any expression or table, and draws its distribution."""

from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QModelIndex

from app.models.base import Refusal, slug
from app.models.dice import MAX_LENGTH, DiceError, parse
from app.models.pack.pack import Pack
from app.rules.odds.charts import table_name
from app.rules.odds.wording import decimal
from app.views.odds.aside import OddsAside, PastRoll
from app.views.odds.bar_chart import BarChart, ChanceBar
from app.views.odds.outcomes import OutcomesTable
from app.views.odds.roller import DiceRoller
from app.views.odds.subject import OddsSubject, dice_subject, table_subject
from app.views.widgets import builders as w
from app.views.widgets import fitting
from app.views.widgets.page import Page
from app.workspace.workspace import Workspace

ROLLS_KEPT = 8
USUAL_DICE = ("D3", "D6", "2D6", "D66")
HINT = "Type any dice, such as (D6+1)x10, or pick one of a game’s tables."


@dataclass
class _PageMemory:
    """What was chosen and rolled. It lasts while the window is open, through a visit to a gang or a
    change of theme."""

    dice: str = "2D6"
    pack: str = ""
    table: str = ""
    rolls: list[PastRoll] = field(default_factory=list)


_memories: WeakKeyDictionary[Workspace, _PageMemory] = WeakKeyDictionary()


class OddsPage(Page):
    """The Dice and odds page. Nothing that is rolled here changes the library."""

    def __init__(self, workspace: Workspace, page_id: str) -> None:
        super().__init__(workspace, page_id)
        memory = _memories.setdefault(workspace, _PageMemory(pack=_likeliest_pack(workspace)))
        self.memory = memory
        self.dice = w.line_edit(memory.dice, "Dice to roll", "Dice")
        self.dice.setMaxLength(MAX_LENGTH)
        rulebooks = [(source.id, source.name) for source in workspace.packs.rulebooks()]
        self.packs = w.combo(rulebooks, "Game", memory.pack)
        self.tables = w.combo((), "Table")
        self.hint = w.Elided(HINT, "muted")
        self.trouble = w.label(tone="bad", wrap=True)
        self.roller = DiceRoller()
        self.chart = BarChart("Chart of the odds")
        self.outcomes = OutcomesTable()
        self.aside = OddsAside()
        self._lay_out()
        self.dice.textEdited.connect(self._use_dice)
        self.dice.returnPressed.connect(self.roller.setFocus)
        self.packs.activated.connect(self._use_pack)
        self.tables.activated.connect(self._use_table)
        self.roller.rolled.connect(self._rolled)
        self.outcomes.selectionModel().currentRowChanged.connect(self._mark_bar)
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
        usual = [w.button(dice, partial(self._use_usual, dice), "small") for dice in USUAL_DICE]
        choosing = w.row(
            self.dice, *usual, 6, w.label("or", "muted"), 6, self.packs, self.tables, gap=6
        )
        for control, share in ((self.dice, 3), (self.packs, 4), (self.tables, 4)):
            choosing.setStretchFactor(control, share)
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
        """Show typed dice. While they cannot be read, the last that could stay on view."""
        try:
            subject = dice_subject(expression)
        except DiceError as error:
            self._complain(str(error) if expression.strip() else "")
            return
        self.memory.dice = expression
        self.memory.table = ""
        self.tables.setCurrentIndex(0)
        self._show(subject)

    def _list_tables(self) -> None:
        self.memory.pack = self.packs.currentData() or ""
        try:
            tables = _rolled_tables(self.workspace.packs.load(self.memory.pack))
        except Refusal as refusal:
            tables = []
            self._complain(str(refusal).splitlines()[0])
        w.refill(self.tables, [("", "Pick a table"), *tables], self.memory.table)

    def _use_pack(self) -> None:
        """A table that the other game has too stays chosen, so that the two can be compared."""
        self._complain("")
        self._list_tables()
        if self.memory.table and self.trouble.isHidden():
            self._use_table()

    def _use_table(self) -> None:
        self.memory.table = self.tables.currentData()
        if self.memory.table:
            self.dice.setText("")
            pack = self.workspace.packs.load(self.memory.pack)
            self._show(table_subject(pack, self.memory.table))
        else:
            self.dice.setText(self.memory.dice)
            self._show(dice_subject(self.memory.dice))
        self.roller.setFocus()

    def _show(self, subject: OddsSubject) -> None:
        self.subject = subject
        chart = subject.chart
        self._complain("")
        self.roller.offer(subject.title, subject.dice)
        self.outcomes.show_subject(subject)
        self.aside.show_figures(subject)
        rule = None
        if chart.outcomes and not subject.is_table:
            mean = subject.dice.mean()
            rule = chart.between(mean), f"mean {decimal(mean)}"
        bars = [ChanceBar(outcome.on, float(outcome.chance)) for outcome in chart.outcomes]
        self.chart.plot(bars, subject.describe, rule)
        self.plot.setVisible(bool(bars))
        self.outcomes.setVisible(bool(bars))
        self.blank.setVisible(not bars)

    def _mark_bar(self, current: QModelIndex) -> None:
        self.chart.mark(current.row() if current.isValid() else None)

    def _rolled(self, faces: list[int]) -> None:
        subject = self.subject
        text = ""
        total = subject.dice.total(faces)
        if subject.chart.outcomes:
            place = subject.chart.place(total)
            self.outcomes.point_at(place)
            text = subject.chart.outcomes[place].text
        self.memory.rolls.insert(0, PastRoll(subject.title, faces, total, text))
        del self.memory.rolls[ROLLS_KEPT:]
        self.aside.show_rolls(self.memory.rolls)


def _rolled_tables(pack: Pack) -> list[tuple[str, str]]:
    """Return the id and the name of each table that has dice, by name. One with no dice only
    gives some effects a name, and has no odds."""
    rolled = [key for key, table in pack.tables.items() if parse(table.dice).sides]
    names = {key: table_name(pack, key) for key in rolled}
    return sorted(names.items(), key=lambda option: slug(option[1]))


def _likeliest_pack(workspace: Workspace) -> str:
    """Return the pack of the gang that the player comes from, or else of the library's newest."""
    gang = workspace.find_gang(workspace.settings.page)
    listings = workspace.library.gangs()
    if gang is None and listings:
        gang = workspace.find_gang(listings[-1].id)
    return gang.pack if gang else ""
