"""The results grid."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QVBoxLayout

from app.rules.engine.results_grid import OUT, GridLine, GridQuestion
from app.views.widgets import builders as w
from app.views.widgets.tally import Tally
from app.views.wizard.casualty_cells import EnemyCasualties, FateCells
from app.views.wizard.fact_question import FactQuestion
from app.views.wizard.row import QuestionRow

_ROLLS, _OTHER = "/rolls", "/other"


def _earns(grid: GridQuestion) -> bool:
    return any(each.id not in grid.no_xp for each in grid.fighters)


def _tallies(grid: GridQuestion) -> dict[str, tuple[str, str, int]]:
    """The heading of each column of counts, what it counts, and how high it goes."""
    found = {_ROLLS: ("Rolls", "Injury rolls", 99)} if grid.rules.several_injuries else {}
    for key, short in grid.counted.items():
        deed = grid.rules.deeds[key]
        found[key] = (short, f"{deed.name}, {deed.xp} XP", deed.most or 99)
    return found | ({_OTHER: ("Other", "Other XP", 99)} if _earns(grid) else {})


class FighterCells:
    """The controls for one fighter."""

    def __init__(self, row: "GridRow", fighter: str, name: str) -> None:
        grid, edit = row.grid, partial(row.edit, fighter)
        self.took_part = w.check("", False, lambda on: edit(took_part=on))
        self.took_part.setAccessibleName(f"{name} took part")
        self.name = w.tip(w.Elided(name, "strong"), name)
        self.fate = FateCells(grid, fighter, name, edit)
        self.counts: dict[str, Tally] = {}
        for key, (_, what, most) in _tallies(grid).items():
            self.counts[key] = Tally(f"{name}: {what}", most)
            self.counts[key].counted.connect(partial(row.count, fighter, key))
            if key in grid.counted and not grid.is_typed(key):
                self.counts[key].count_itself("Counted from the enemy’s casualties, below.")
        self.xp: QLabel = w.label(kind="strong", tone="good")
        self.xp.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def show(self, line: GridLine, xp: list[tuple[str, int]]) -> None:
        self.took_part.setChecked(line.took_part)
        self.name.setEnabled(line.took_part)
        self.fate.show(line)
        out = line.end == OUT
        counts = line.deeds | {_ROLLS: line.injuries * out, _OTHER: line.other_xp}
        for key, tally in self.counts.items():
            tally.show_value(counts.get(key, 0))
        if _ROLLS in self.counts:
            self.counts[_ROLLS].setEnabled(out)
        self.xp.setText(f"{sum(amount for _, amount in xp):+}" if xp else "")
        w.tip(self.xp, "\n".join(f"{name}: {amount:+}" for name, amount in xp))


class GridRow(QuestionRow):
    _shown: dict[str, GridLine] | None = None

    @property
    def grid(self) -> GridQuestion:
        assert isinstance(self.asked.question, GridQuestion)
        return self.asked.question

    def edit(self, fighter: str, **cells: Any) -> None:
        self.answer(self.grid.with_cell(self.so_far, fighter, **cells))

    def count(self, fighter: str, column: str, count: int) -> None:
        if column == _ROLLS:
            self.edit(fighter, injuries=max(1, count))
        elif column == _OTHER:
            self.edit(fighter, other_xp=count)
        else:
            self.edit(fighter, deeds={column: count})

    def _set_fact(self, fact: str, holds: bool) -> None:
        self.answer(self.grid.with_fact(self.so_far, fact, holds))

    def _set_everyone(self, took_part: bool) -> None:
        answer = self.so_far
        for fighter in self.lines:
            answer = self.grid.with_cell(answer, fighter, took_part=took_part)
        self.answer(answer)

    def build(self) -> None:
        grid, table, self._shown = self.grid, QGridLayout(), None
        table.setHorizontalSpacing(5)
        table.setVerticalSpacing(4)
        self.everyone = w.tip(w.check("", False, self._set_everyone), "Everyone, or nobody")
        self.everyone.setAccessibleName("Everyone took part")
        table.addWidget(self.everyone, 0, 0, Qt.AlignmentFlag.AlignBottom)
        headings = [("Took part", ""), ("At the end", ""), ("By", "")]
        headings += [(short, what) for short, what, _ in _tallies(grid).values()]
        headings += [("XP", "")] * _earns(grid)
        for column, (text, why) in enumerate(headings, start=1):
            # Over a narrow column of counts, two words would run into the next heading.
            heading = w.tip(w.label(text.replace(" ", "\n", 1) if why else text, "small"), why)
            across = Qt.AlignmentFlag.AlignHCenter if why else Qt.AlignmentFlag.AlignLeft
            heading.setAlignment(across | Qt.AlignmentFlag.AlignBottom)
            table.addWidget(heading, 0, column)
        self.lines = {each.id: FighterCells(self, each.id, each.name) for each in grid.fighters}
        for position, line in enumerate(self.lines.values(), start=1):
            cells = [line.took_part, line.name, line.fate.end, line.fate.by, *line.counts.values()]
            for column, cell in enumerate([*cells, line.xp]):
                table.addWidget(cell, position, column)
        table.setColumnStretch(1, 3)
        table.setColumnStretch(2, 3)
        table.setColumnStretch(3, 2)
        table.setColumnMinimumWidth(1, 70)
        table.setColumnMinimumWidth(2, 100)
        table.setColumnMinimumWidth(3, 64)
        table.setColumnMinimumWidth(table.columnCount() - 1, 24)
        self.enemy = EnemyCasualties(grid, self.edit)
        w.fill(self.body, 2, table, 4, self.enemy, self._facts(), 2)

    def _facts(self) -> QVBoxLayout:
        """Return what follows from the grid as tick boxes, and the rest as questions."""
        grid, layout = self.grid, w.column(gap=6)
        self.ticks: dict[str, QCheckBox] = {}
        self.questions: dict[str, FactQuestion] = {}
        for key, text in grid.questions.items():
            state = partial(self._set_fact, key)
            if key in grid.table_facts:
                self.questions[key] = FactQuestion(text, state)
            else:
                self.ticks[key] = w.check(text, False, state)
        self.nobody = w.button("None of ours fell", lambda: self.answer({}), "filled")
        w.fill(layout, *self.ticks.values(), *self.questions.values(), w.row(self.nobody, None))
        return layout

    def refresh(self) -> None:
        grid, answer = self.grid, self.so_far
        self.nobody.setVisible(self.asked.answer is None and not self.questions)
        lines = grid.lines(answer)
        if lines is self._shown:
            return
        self._shown = lines
        for fighter, line in lines.items():
            self.lines[fighter].show(line, grid.xp(fighter, line))
        self.everyone.setChecked(all(line.took_part for line in lines.values()))
        self.enemy.show_lines(grid.enemy_lines(answer))
        facts, unstated = grid.facts(answer), grid.unstated(answer)
        for key, tick in self.ticks.items():
            tick.setChecked(facts[key])
        for key, question in self.questions.items():
            question.show_answer(None if key in unstated else facts[key])

    def take_focus(self) -> None:
        self.setFocus()
