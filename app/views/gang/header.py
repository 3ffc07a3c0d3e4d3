"""The totals beside a gang's name."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from app.rules.gang import counters, roster
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.gang_editor import GangEditor


def edit_counter(parent: QWidget, editor: GangEditor, key: str) -> None:
    gang, counter = editor.gang, editor.gang.game.counter(key)

    def keep(value: int) -> None:
        label = f"Set {counter.name} to {value:,}"
        editor.apply(label, lambda it: counters.set_counter(it, key, value))

    forms.ask_number(parent, counter.name, "Now", gang.counters.get(key, 0), keep, counter.floor)


class GangFigures(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self.values: dict[str, QPushButton] = {}
        self._line = w.row(gap=16)
        self.setLayout(self._line)

    def _build(self, figures: list[roster.GangFigure]) -> None:
        w.clear(self._line)
        self.values = {}
        for figure in figures:
            value = self.values[figure.name] = w.button("", kind="figure")
            value.setAccessibleName(figure.name)
            if figure.counter:
                value.clicked.connect(partial(self._edit, figure.counter))
            else:
                value.setCursor(Qt.CursorShape.WhatsThisCursor)
                value.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            caption = w.label(figure.name, "caption")
            caption.setAlignment(Qt.AlignmentFlag.AlignRight)
            self._line.addLayout(w.column(caption, value, gap=0))

    def _edit(self, counter: str) -> None:
        edit_counter(self, self.editor, counter)

    def refresh(self) -> None:
        figures = roster.figures(self.editor.gang)
        if list(dict.fromkeys(figure.name for figure in figures)) != list(self.values):
            self._build(figures)
        for figure in figures:
            value = w.tip(self.values[figure.name], figure.why or "Click to change")
            value.setText(f"{figure.value:,}")
