"""Beside the chart: what to expect, and the last few rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from app.views.odds.subject import OddsSubject
from app.views.widgets import builders as w
from app.views.widgets import fitting

WIDTH = 270


@dataclass(frozen=True)
class PastRoll:
    title: str
    faces: Sequence[int]
    total: int
    text: str


class OddsAside(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.figures, self.rolls = w.column(gap=6), w.column(gap=6)
        parts = (w.label("What to expect", "heading"), self.figures, 16)
        inside = w.column(*parts, w.label("Last rolls", "heading"), self.rolls, None, margins=(18,))
        w.styled(self, "aside").setLayout(w.column(w.scrolled(inside)))
        fitting.side_panel(self, 184, WIDTH)

    def show_figures(self, subject: OddsSubject) -> None:
        w.clear(self.figures)
        if subject.note:
            w.fill(self.figures, w.label(subject.note, "small", wrap=True))
        for figure in subject.figures:
            value = _number(figure.value, "strong")
            w.fill(self.figures, w.frame(kind="rule"), w.row(w.Elided(figure.name), None, value))
            if figure.note:
                w.fill(self.figures, w.Elided(figure.note, "small"))

    def show_rolls(self, rolls: Sequence[PastRoll]) -> None:
        """The latest first."""
        w.clear(self.rolls)
        if not rolls:
            w.fill(
                self.rolls, w.label("None yet. A roll here changes nothing.", "small", wrap=True)
            )
        for position, roll in enumerate(rolls):
            faces = f" · {', '.join(map(str, roll.faces))}" if len(roll.faces) > 1 else ""
            lines = w.column(w.Elided(roll.text or roll.title), gap=0)
            if under := (f"{roll.title}{faces}" if roll.text else faces.removeprefix(" · ")):
                w.fill(lines, w.tip(w.Elided(under, "small"), under))
            total = _number(f"{roll.total:,}", "strong" if position else "title")
            w.fill(self.rolls, w.frame(kind="rule"), w.row(lines, None, total))


def _number(text: str, kind: str) -> QLabel:
    made = w.tip(w.Elided(text, kind), text)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    made.ensurePolished()
    made.setMinimumWidth(min(made.sizeHint().width() + 2, WIDTH // 2))
    return made
