"""What the panels of the Campaign tab are made of: a heading, and lines or tick boxes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QWidget

from app.views.widgets import builders as w
from app.views.widgets.button_list import ButtonOffer, OfferList
from app.views.widgets.row_list import RowList, keyed
from app.workspace.gang_editor import GangEditor


def show_text(label: QLabel, text: str) -> None:
    """Set a label's text, and let it take no room while that is empty."""
    label.setText(text)
    label.setVisible(bool(text))


class TabLine(NamedTuple):
    name: str
    about: str = ""
    buttons: Sequence[ButtonOffer] = ()
    income: str = ""
    """Shown before the buttons."""
    score: str = ""
    """Shown after them."""


class TabLineRow(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._name = w.Elided()
        self._about = w.Elided(kind="small")
        self._income = w.label(kind="muted")
        self._buttons = OfferList(w.row())
        self._score = w.label(kind="strong")
        parts = (self._name, self._about, self._income, self._buttons.box, self._score)
        line = w.row(*parts, margins=(0, 3), grow=self._about)
        self.setLayout(w.column(w.frame(kind="rule"), line, gap=0))

    def show_value(self, line: TabLine) -> None:
        self._name.setText(line.name)
        w.tip(self._about, line.about).setText(line.about)
        show_text(self._income, line.income)
        self._buttons.show_offers(line.buttons)
        show_text(self._score, line.score)


class TabTick(NamedTuple):
    text: str
    checked: bool
    on_click: Callable[[bool], object]


class TabTickBox(QCheckBox):
    def __init__(self) -> None:
        super().__init__()
        self._on_click: Callable[[bool], object] = lambda _checked: None
        self.clicked.connect(lambda: self._on_click(self.isChecked()))

    def show_value(self, tick: TabTick) -> None:
        self._on_click = tick.on_click
        self.setText(w.literal(tick.text))
        self.setChecked(tick.checked)


class TabPanel(QFrame):
    """A heading, perhaps a button beside it, and a `body` that a subclass fills."""

    def __init__(
        self, editor: GangEditor, heading: str = "", tool: QWidget | None = None, empty: str = ""
    ) -> None:
        """`empty` is what it says in place of its lines, while it has none."""
        super().__init__()
        self.editor = editor
        w.styled(self, "panel")
        self.heading = w.Elided(heading.upper(), "caption")
        top = w.row(self.heading, margins=(0, 0, 0, 6), grow=self.heading)
        if tool:
            top.addWidget(tool)
        self.body = w.column(gap=0)
        self._lines: RowList[object, TabLine] = RowList(w.column(gap=0), lambda _key: TabLineRow())
        self.empty = w.label(empty, "muted", wrap=True)
        parts = (top, self.body, self._lines.box, self.empty)
        self._whole = w.column(*parts, gap=0, margins=(14, 10))
        self.setLayout(self._whole)
        self.empty.hide()

    def add_below(self, widget: QWidget) -> None:
        """Put a widget at the foot of the panel."""
        self._whole.addWidget(widget)

    def refresh(self) -> None:
        """Show the gang as it is now, or hide if there is nothing to show."""
        raise NotImplementedError

    def show_lines(self, lines: Sequence[TabLine]) -> None:
        self._lines.show_values(keyed(lines, lambda line: line.name))
        self.empty.setVisible(not lines)


class TabTickPanel(TabPanel):
    """A panel of tick boxes, which hides while it has none."""

    def __init__(self, editor: GangEditor, heading: str) -> None:
        super().__init__(editor, heading)
        self._ticks: RowList[str, TabTick] = RowList(self.body, lambda _key: TabTickBox())

    def show_ticks(self, ticks: dict[str, TabTick]) -> None:
        self._ticks.show_values(ticks)
        self.setVisible(bool(ticks))
