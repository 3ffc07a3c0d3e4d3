"""Beside the chart: what to expect, and the last few rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from app.views.odds.subject import OddsFigure, OddsSubject
from app.views.widgets import builders as w
from app.views.widgets import fitting
from app.views.widgets.row_list import RowList

WIDTH = 270
_GAP = 6


@dataclass(frozen=True)
class PastRoll:
    """A roll that was made on the page."""

    title: str
    faces: Sequence[int]
    total: int
    text: str
    """The table's result, if it was rolled on a table."""


class OddsAside(QFrame):
    """The panel on the right of the page. Its rows are kept by position."""

    def __init__(self) -> None:
        super().__init__()
        self._note = w.label(kind="small", wrap=True)
        self._figures: RowList[int, OddsFigure] = RowList(
            w.column(gap=_GAP), lambda _: _FigureRow()
        )
        self._no_rolls = w.label("None yet. A roll here changes nothing.", "small", wrap=True)
        self._rolls: RowList[int, PastRoll] = RowList(w.column(gap=_GAP), _PastRollRow)
        inside = w.column(
            w.label("What to expect", "heading"),
            w.column(self._note, self._figures.box, gap=_GAP),
            16,
            w.label("Last rolls", "heading"),
            w.column(self._no_rolls, self._rolls.box, gap=_GAP),
            None,
            margins=(18,),
        )
        w.styled(self, "aside").setLayout(w.column(w.scrolled(inside)))
        fitting.side_panel(self, 184, WIDTH)

    def show_figures(self, subject: OddsSubject) -> None:
        self._note.setText(subject.note)
        self._note.setVisible(bool(subject.note))
        self._figures.show_values(dict(enumerate(subject.figures)))

    def show_rolls(self, rolls: Sequence[PastRoll]) -> None:
        """Show the rolls, which come latest first."""
        self._no_rolls.setVisible(not rolls)
        self._rolls.show_values(dict(enumerate(rolls)))


class _NumberLabel(w.Elided):
    """A number on the right of a row. It gives way only past half the panel's width."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind=kind)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def show_number(self, text: str) -> None:
        w.tip(self, text).setText(text)
        self.ensurePolished()
        # A label's size hint is never under its minimum, which the last number set.
        self.setMinimumWidth(0)
        self.setMinimumWidth(min(self.sizeHint().width() + 2, WIDTH // 2))


class _FigureRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._name = w.Elided()
        self._value = _NumberLabel("strong")
        self._note = w.Elided(kind="small")
        line = w.row(self._name, None, self._value)
        self.setLayout(w.column(w.frame(kind="rule"), line, self._note, gap=_GAP))

    def show_value(self, figure: OddsFigure) -> None:
        self._name.setText(figure.name)
        self._value.show_number(figure.value)
        self._note.setText(figure.note)
        self._note.setVisible(bool(figure.note))


class _PastRollRow(QWidget):
    def __init__(self, position: int) -> None:
        super().__init__()
        self._result = w.Elided()
        self._details = w.Elided(kind="small")
        self._total = _NumberLabel("title" if position == 0 else "strong")
        line = w.row(w.column(self._result, self._details, gap=0), None, self._total)
        self.setLayout(w.column(w.frame(kind="rule"), line, gap=_GAP))

    def show_value(self, roll: PastRoll) -> None:
        parts = []
        if roll.text:
            parts.append(roll.title)
        if len(roll.faces) > 1:
            parts.append(", ".join(map(str, roll.faces)))
        details = " · ".join(parts)
        self._result.setText(roll.text or roll.title)
        w.tip(self._details, details).setText(details)
        self._details.setVisible(bool(details))
        self._total.show_number(f"{roll.total:,}")
