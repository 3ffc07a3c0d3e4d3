"""The results grid."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel

from app.rules.battle.grid import FLED, OUT, Grid, Line
from app.views import widgets as w
from app.views.tally import Tally
from app.views.wizard.row import Row

_ROLLS, _OTHER = "/rolls", "/other"


def _earns(grid: Grid) -> bool:
    return any(each.id not in grid.no_xp for each in grid.fighters)


def _tallies(grid: Grid) -> dict[str, tuple[str, str, int]]:
    """The heading of each column of counts, what it counts, and how high it goes."""
    found = {_ROLLS: ("Rolls", "Injury rolls", 99)} if grid.rules.several_injuries else {}
    for key, short in grid.counted.items():
        deed = grid.rules.deeds[key]
        found[key] = (short, f"{deed.name}, {deed.xp} XP", deed.most or 99)
    return found | ({_OTHER: ("Other", "Other XP", 99)} if _earns(grid) else {})


class GridLine:
    """The controls for one fighter."""

    def __init__(self, row: "GridRow", fighter: str, name: str) -> None:
        grid, edit = row.grid, partial(row.edit, fighter)
        self.took_part = w.check("", False, lambda on: edit(took_part=on))
        self.took_part.setAccessibleName(f"{name} took part")
        self.name = w.tip(w.Elided(name, "strong"), name)
        self.end = w.styled(w.combo(grid.ends.items(), f"{name}: at the end"), "cell")
        self.end.activated.connect(lambda: edit(end=self.end.currentData()))
        attackers = [("", "–"), *((each.id, each.name) for each in grid.attackers)]
        self.by: QComboBox = w.styled(w.combo(attackers, f"{name}: by whom"), "cell")
        self.by.view().setMinimumWidth(200)
        self.by.activated.connect(lambda: edit(by=self.by.currentData()))
        self.counts: dict[str, Tally] = {}
        for key, (_, what, most) in _tallies(grid).items():
            self.counts[key] = Tally(f"{name}: {what}", most)
            self.counts[key].counted.connect(partial(row.count, fighter, key))
        self.xp: QLabel = w.label(kind="strong", tone="good")
        self.xp.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def show(self, line: Line, xp: list[tuple[str, int]]) -> None:
        self.took_part.setChecked(line.took_part)
        self.name.setEnabled(line.took_part)
        self.end.setCurrentIndex(self.end.findData(line.end))
        self.by.setCurrentIndex(self.by.findData(line.by))
        self.by.setEnabled(line.end not in ("", FLED))
        out = line.end == OUT
        counts = line.deeds | {_ROLLS: line.injuries * out, _OTHER: line.other_xp}
        for key, tally in self.counts.items():
            tally.show_value(counts.get(key, 0))
            tally.setEnabled(out or key != _ROLLS)
        self.xp.setText(f"{sum(amount for _, amount in xp):+}" if xp else "")
        w.tip(self.xp, "\n".join(f"{name}: {amount:+}" for name, amount in xp))


class GridRow(Row):
    _shown: dict[str, Line] | None = None

    @property
    def grid(self) -> Grid:
        assert isinstance(self.asked.question, Grid)
        return self.asked.question

    def edit(self, fighter: str, **cells: Any) -> None:
        self.answer(self.grid.with_cell(self.asked.answer, fighter, **cells))

    def count(self, fighter: str, column: str, count: int) -> None:
        if column == _ROLLS:
            self.edit(fighter, injuries=max(1, count))
        elif column == _OTHER:
            self.edit(fighter, other_xp=count)
        else:
            self.edit(fighter, deeds={column: count})

    def _set_fact(self, fact: str, holds: bool) -> None:
        self.answer(self.grid.with_fact(self.asked.answer, fact, holds))

    def _set_everyone(self, took_part: bool) -> None:
        answer = self.asked.answer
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
        self.lines = {each.id: GridLine(self, each.id, each.name) for each in grid.fighters}
        for position, line in enumerate(self.lines.values(), start=1):
            cells = [line.took_part, line.name, line.end, line.by, *line.counts.values()]
            for column, cell in enumerate([*cells, line.xp]):
                table.addWidget(cell, position, column)
        table.setColumnStretch(1, 3)
        table.setColumnStretch(2, 3)
        table.setColumnStretch(3, 2)
        table.setColumnMinimumWidth(1, 70)
        table.setColumnMinimumWidth(2, 100)
        table.setColumnMinimumWidth(3, 64)
        table.setColumnMinimumWidth(table.columnCount() - 1, 24)
        self.facts: dict[str, QCheckBox] = {
            key: w.check(text, False, partial(self._set_fact, key))
            for key, text in grid.questions.items()
        }
        facts = QGridLayout()
        for position, box in enumerate(self.facts.values()):
            facts.addWidget(box, *divmod(position, 2))
        w.fill(self.body, 2, table, 4, facts, 2)

    def refresh(self) -> None:
        lines = self.grid.lines(self.asked.answer)
        if lines is self._shown:
            return
        self._shown = lines
        for fighter, line in lines.items():
            self.lines[fighter].show(line, self.grid.xp(fighter, line))
        self.everyone.setChecked(all(line.took_part for line in lines.values()))
        facts = self.grid.facts(self.asked.answer)
        for key, box in self.facts.items():
            box.setChecked(facts[key])
