"""The parts of the results grid that say how a model fell, and who did it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from app.rules.engine.questions import Answer, Choice
from app.rules.engine.results_grid import FLED, OUT, GridLine, GridQuestion
from app.views.widgets import builders as w

LineEditor = Callable[..., object]
"""Takes cells of a line as keywords."""
_NOBODY = ("", "–")


def _fell(line: GridLine) -> bool:
    return line.end not in ("", FLED)


class FateCells:
    """How one model ended the battle, and by whose hand."""

    def __init__(self, grid: GridQuestion, model: str, name: str, edit: LineEditor) -> None:
        self._attackers_of = partial(grid.attackers_of, model)
        self._attackers: list[Choice] = []
        ends = grid.ends_of(model).items()
        self.end: QComboBox = w.styled(w.combo(ends, f"{name}: at the end"), "cell")
        self.end.activated.connect(lambda: edit(end=self.end.currentData()))
        self.by: QComboBox = w.styled(w.combo([_NOBODY], f"{name}: by whom"), "cell")
        self.by.view().setMinimumWidth(200)
        self.by.activated.connect(lambda: edit(by=self.by.currentData()))

    def show(self, line: GridLine, answer: Answer) -> None:
        attackers = self._attackers_of(line.end, answer)
        if attackers != self._attackers:
            self._attackers = attackers
            w.refill(self.by, [_NOBODY, *((attacker.id, attacker.name) for attacker in attackers)])
        self.end.setCurrentIndex(self.end.findData(line.end))
        self.by.setCurrentIndex(self.by.findData(line.by))
        self.by.setEnabled(_fell(line))
        w.tip(self.by, self.by.currentText())


class EnemyCasualties(QWidget):
    """The enemy's models that fell, with a list to add one from."""

    def __init__(self, grid: GridQuestion, edit: LineEditor) -> None:
        super().__init__()
        self._grid = grid
        self._edit = edit
        self._enemies = {enemy.id: enemy for enemy in grid.enemies}
        self._rows: dict[str, tuple[QWidget, FateCells]] = {}
        self._table = QGridLayout()
        self._table.setSpacing(4)
        self._add = w.styled(w.combo((), "Add an enemy casualty"), "cell")
        self._add.setPlaceholderText("Add one who fell…")
        self._add.setFixedWidth(323)
        self._add.activated.connect(lambda: edit(self._add.currentData(), end=OUT))
        heading = w.Elided("The enemy’s casualties", "strong")
        w.tip(heading, "They are entered once, and both sides see them.")
        top = w.row(heading, self._add, grow=heading)
        self.setLayout(w.column(w.frame(kind="rule"), top, self._table, gap=4, margins=(0, 2)))
        if not grid.enemies:
            self.hide()

    def show_answer(self, answer: Answer) -> None:
        """Show a row for each enemy who fell, and offer the others in the list."""
        standing = []
        for model, line in self._grid.enemy_lines(answer).items():
            fell = _fell(line)
            enemy = self._enemies[model]
            if fell and model not in self._rows:
                self._add_row(model)
            if model in self._rows:
                row, fate = self._rows[model]
                row.setVisible(fell)
                fate.show(line, answer)
            if not fell and not enemy.closed and OUT in self._grid.ends_of(model):
                standing.append((model, f"{enemy.name}, {enemy.text}"))
        w.refill(self._add, standing)
        self._add.setCurrentIndex(-1)
        self._add.setEnabled(bool(standing))

    def _add_row(self, model: str) -> None:
        enemy = self._enemies[model]
        fate = FateCells(self._grid, model, enemy.name, partial(self._edit, model))
        w.tip(fate.end, enemy.closed).setEnabled(not enemy.closed)
        fate.end.setFixedWidth(140)
        fate.by.setFixedWidth(160)
        name = w.Elided(f"{enemy.name}, {enemy.text}")
        row = w.frame(w.row(name, fate.end, w.label("by", "small"), fate.by, gap=5, grow=name))
        self._table.addWidget(row, len(self._rows), 0)
        self._rows[model] = row, fate
