"""The panels of a campaign's page. Their lines are described as values, and updated in place."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from app.models.game import Tone
from app.views.widgets import builders as w
from app.views.widgets.panels import named
from app.views.widgets.row_list import RowList


@dataclass(frozen=True)
class EndNote:
    """A few small words at the end of a line."""

    text: str


@dataclass(frozen=True)
class EndBadge:
    text: str
    tone: Tone


@dataclass(frozen=True)
class EndButton:
    """A button at the end of a line. `name` tells it from others with the same text."""

    text: str
    name: str
    on_click: w.Handler = field(compare=False)
    kind: str = "quiet"
    hint: str = ""


@dataclass(frozen=True)
class EndMenu:
    text: str
    name: str
    fill: Callable[[QMenu], object] = field(compare=False)
    kind: str = "quiet"


LineEnd = EndNote | EndBadge | EndButton | EndMenu


@dataclass(frozen=True)
class PanelLine:
    name: str
    about: str = ""
    ends: Sequence[LineEnd] = ()


@dataclass(frozen=True)
class PanelContent:
    heading: str
    lines: Mapping[str, PanelLine]
    """By a key that stays with the line, such as a player's id."""
    empty: str = ""
    """What it says when it has no lines."""


class LineEnds:
    """The widgets at the end of a line. One that looks the same stays, with its new handler."""

    def __init__(self) -> None:
        self.box = w.row()
        self._widgets: dict[LineEnd, QWidget] = {}
        self._clicks: dict[EndButton, w.Handler] = {}
        self._fills: dict[EndMenu, Callable[[QMenu], object]] = {}

    def show_ends(self, ends: Sequence[LineEnd]) -> None:
        self._clicks = {end: end.on_click for end in ends if isinstance(end, EndButton)}
        self._fills = {end: end.fill for end in ends if isinstance(end, EndMenu)}
        if list(ends) != list(self._widgets):
            self._widgets = {end: self._widgets.get(end) or self._make(end) for end in ends}
            w.arrange(self.box, list(self._widgets.values()))

    def _make(self, end: LineEnd) -> QWidget:
        if isinstance(end, EndNote):
            return w.label(end.text, "small")
        if isinstance(end, EndBadge):
            return w.badge(end.text, end.tone)
        if isinstance(end, EndButton):
            button = w.button(end.text, lambda: self._clicks[end](), end.kind, end.hint)
        else:
            button = w.menu_button(end.text, lambda menu: self._fills[end](menu), end.kind)
        return named(button, end.name)


class _PanelLineRow(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._name = w.Elided()
        self._about = w.Elided(kind="small")
        self._ends = LineEnds()
        parts = w.row(self._name, self._about, self._ends.box, margins=(0, 3), grow=self._about)
        self.setLayout(w.column(w.frame(kind="rule"), parts, gap=0))

    def show_value(self, line: PanelLine) -> None:
        self._name.setText(line.name)
        w.tip(self._about, line.about).setText(line.about)
        self._ends.show_ends(line.ends)


class HeadedPanel(QFrame):
    """A panel with a heading, a body, and a sentence for when the body is empty."""

    def __init__(self, body: w.Part, tool: QWidget | None = None) -> None:
        super().__init__()
        w.styled(self, "panel")
        self._heading = w.Elided(kind="caption")
        self._empty = w.label(kind="muted", wrap=True)
        self._empty.hide()
        top = w.row(self._heading, margins=(0, 0, 0, 6), grow=self._heading)
        if tool:
            top.addWidget(tool)
        self.setLayout(w.column(top, body, self._empty, gap=0, margins=(14, 10)))

    def show_heading(self, heading: str) -> None:
        self._heading.setText(heading.upper())

    def show_empty(self, sentence: str, is_empty: bool) -> None:
        self._empty.setText(sentence)
        self._empty.setVisible(is_empty)


class LinePanel(HeadedPanel):
    """A panel of short lines."""

    def __init__(self, tool: QWidget | None = None) -> None:
        lines = RowList[str, PanelLine](w.column(gap=0), lambda _: _PanelLineRow())
        super().__init__(lines.box, tool)
        self._lines = lines

    def show_value(self, content: PanelContent) -> None:
        self.show_heading(content.heading)
        self._lines.show_values(content.lines)
        self.show_empty(content.empty, not content.lines)

    def show_if_any(self, heading: str, lines: Mapping[str, PanelLine]) -> None:
        """Show these lines or, with none, hide the whole panel."""
        self.show_value(PanelContent(heading, lines))
        self.setVisible(bool(lines))


def panel_column() -> RowList[str, PanelContent]:
    """Return a column with a panel for each key."""
    return RowList(w.column(gap=10), lambda _: LinePanel())
