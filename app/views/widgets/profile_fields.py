"""Grids of small fields for a form: a box for each value of a profile, or tick boxes."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit

from app.models.base import Value
from app.models.game import Characteristic
from app.rules.fighter import characteristics
from app.views.widgets import builders as w


def small_box(name: str) -> QLineEdit:
    box = w.line_edit(name=name)
    box.setFixedWidth(46)
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    box.setStyleSheet("padding: 6px 2px;")
    return box


class ProfileFields(QGridLayout):
    """A row of small boxes, one for each characteristic or weapon column."""

    def __init__(self, columns: Mapping[str, Characteristic]) -> None:
        super().__init__()
        self.setSpacing(3)
        self.columns = columns
        self.boxes = {name: small_box(column.name) for name, column in columns.items()}
        for position, (name, box) in enumerate(self.boxes.items()):
            heading = w.tip(w.label(name, "small"), columns[name].name)
            self.addWidget(heading, 0, position, Qt.AlignmentFlag.AlignCenter)
            self.addWidget(box, 1, position)
        self.setColumnStretch(len(columns), 1)

    def show_values(self, values: Mapping[str, Value]) -> None:
        for name, box in self.boxes.items():
            if name in values:
                box.setText(self.columns[name].show(values[name]))
            else:
                box.setText("")

    def texts(self) -> dict[str, str]:
        return {name: box.text() for name, box in self.boxes.items()}

    def values(self) -> dict[str, Value]:
        return {name: characteristics.parse_value(text) for name, text in self.texts().items()}


class Ticks(QGridLayout):
    """A grid of tick boxes, made from each option's id and text."""

    def __init__(self, options: Mapping[str, str], across: int) -> None:
        super().__init__()
        self.setHorizontalSpacing(14)
        self.setVerticalSpacing(6)
        self.boxes = {key: w.check(text, False) for key, text in options.items()}
        for position, box in enumerate(self.boxes.values()):
            self.addWidget(box, *divmod(position, across))

    def tick(self, keys: tuple[str, ...]) -> None:
        """Tick these options, and no others."""
        for key, box in self.boxes.items():
            box.setChecked(key in keys)

    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.boxes.items() if box.isChecked())
