"""Small builders that every screen uses. Through them, a player's text is never read as markup."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from app.models.base import MAX_NUMBER
from app.models.game import Tone
from app.views.widgets.steady_fields import SteadyComboBox, SteadySpinBox

W = TypeVar("W", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | int | None
"""In a row or a column: a number is a gap, and None is a stretch."""
Handler = Callable[[], object]

TABBED_TO = "tabbed-to"
"""A property of a window: the name of the last control that the player went to with Tab."""


def plain_tip(text: str) -> str:
    """Return a tooltip that shows the text as it is, with its line breaks."""
    if not text:
        return ""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return f"<p style='white-space: pre-wrap'>{escaped}</p>"


def tip(widget: W, text: str) -> W:
    """Give a widget a plain tooltip, and return the widget."""
    widget.setToolTip(plain_tip(text))
    return widget


def literal(text: str) -> str:
    """Escape text for a button, tab or menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&").replace("\t", " ").replace("\n", " ")


def styled(widget: W, kind: str) -> W:
    """Give a widget one of the kinds in resources/style.qss, and return the widget."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
    return widget


def label(
    text: str = "", kind: str = "", *, tone: Tone | None = None, wrap: bool = False
) -> QLabel:
    made = styled(QLabel(), kind)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text.upper() if kind == "caption" else text)
    made.setWordWrap(wrap)
    made.setProperty("tone", tone)
    if wrap:
        # Or one endless word would set the width of the window.
        made.setMinimumWidth(40)
    return made


class Elided(QLabel):
    """A label of one line, which is cut short when there is no room."""

    def __init__(self, text: str = "", kind: str = "") -> None:
        super().__init__()
        styled(self, kind).setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        area = self.contentsRect()
        text = self.text().replace("\n", " ")
        if self.sizeHint().width() > self.width():
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(area, self.alignment() | Qt.TextFlag.TextSingleLine, text)


def finish_typing() -> None:
    """Tell the field with the keyboard that it is done. Buttons and shortcuts leave it there."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit):
        field.editingFinished.emit()


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat()


def name_of(widget: QWidget) -> str:
    """Return a control's accessible name, or else a button's text."""
    if isinstance(widget, QAbstractButton):
        return widget.accessibleName() or widget.text()
    return widget.accessibleName()


class PlainButton(QPushButton):
    """A button that a click does not give the keyboard to, and that ends any typing first."""

    def __init__(self, text: str = "") -> None:
        super().__init__(literal(text))
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(finish_typing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave Enter to the page's main button, unless it was the player who came to this one."""
        if is_enter(event) and self.window().property(TABBED_TO) == name_of(self):
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str, on_click: Handler | None = None, kind: str = "", hint: str = ""
) -> QPushButton:
    made = tip(styled(PlainButton(text), kind), hint)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def menu_button(text: str, fill: Callable[[QMenu], object], kind: str = "") -> QPushButton:
    """Make a button that drops a menu, which `fill` fills."""
    made = button(text, kind=kind)
    attach_menu(made, fill)
    return made


def attach_menu(owner: QPushButton, fill: Callable[[QMenu], object]) -> None:
    """Give a button a menu that is filled each time that it opens, so is never out of date."""
    owner.setProperty("drops", "true")
    menu = QMenu(owner)
    menu.setToolTipsVisible(True)

    def fill_afresh() -> None:
        for old in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(fill_afresh)
    owner.setMenu(menu)


def entry(
    menu: QMenu, text: str, on_click: Handler, *, checked: bool | None = None, hint: str = ""
) -> QAction:
    """Add an entry to a menu. Unless `checked` is None, it can have a tick."""
    action = menu.addAction(literal(text))
    action.setToolTip(plain_tip(hint))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: on_click())
    return action


def check(text: str, checked: bool, on_click: Callable[[bool], object] | None = None) -> QCheckBox:
    """Make a tick box. `on_click` hears only of the player's own clicks."""
    made = QCheckBox(literal(text))
    made.setChecked(checked)
    if on_click:
        made.clicked.connect(lambda: on_click(made.isChecked()))
    return made


def line_edit(text: str = "", name: str = "", placeholder: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name or placeholder)
    made.setPlaceholderText(placeholder)
    return made


def spin(value: int, name: str, least: int = 0, most: int = MAX_NUMBER) -> QSpinBox:
    made = SteadySpinBox()
    made.setRange(least, most)
    made.setValue(value)
    made.setAccessibleName(name)
    made.setKeyboardTracking(False)
    return made


def combo(options: Iterable[tuple[str, str]], name: str, current: str = "") -> QComboBox:
    """Make a drop-down list. Each option is an id and its text."""
    made = SteadyComboBox()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(6)
    made.setMaxVisibleItems(18)
    refill(made, options, current)
    return made


def refill(box: QComboBox, options: Iterable[tuple[str, str]], current: str = "") -> None:
    """Replace a drop-down list's options without a signal. Select `current`, or else the first."""
    box.blockSignals(True)
    box.clear()
    for key, text in options:
        box.addItem(text, key)
    box.setCurrentIndex(max(0, box.findData(current)))
    box.blockSignals(False)


def fill(box: Box, *parts: Part) -> Box:
    """Add parts to a row or a column, and return it."""
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def _box(box: Box, parts: tuple[Part, ...], gap: int, margins: tuple[int, ...], grow: Part) -> Box:
    box.setSpacing(gap)
    left, top, right, bottom = (margins * 4)[:4]
    box.setContentsMargins(left, top, right, bottom)
    fill(box, *parts)
    if isinstance(grow, QWidget | QLayout):
        box.setStretchFactor(grow, 1)
    return box


def row(*parts: Part, gap: int = 8, margins: tuple[int, ...] = (0,), grow: Part = 0) -> QHBoxLayout:
    """Lay parts out side by side. `grow` takes the spare room.

    Margins are (all), (sides, ends) or (left, top, right, bottom).
    """
    return _box(QHBoxLayout(), parts, gap, margins, grow)


def column(
    *parts: Part, gap: int = 8, margins: tuple[int, ...] = (0,), grow: Part = 0
) -> QVBoxLayout:
    """Lay parts out one below another, as `row` does across."""
    return _box(QVBoxLayout(), parts, gap, margins, grow)


def frame(layout: QLayout | None = None, kind: str = "") -> QFrame:
    """Wrap a layout in a widget. Kinds: "panel", "asking", "aside", "sidebar", "rule"."""
    made = styled(QFrame(), kind)
    if layout:
        made.setLayout(layout)
    return made


def scrolled(layout: QLayout, inside: QWidget | None = None) -> QScrollArea:
    """Put a layout in an area that scrolls up and down."""
    area = QScrollArea()
    area.setAccessibleName("Scrolling area")
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    inside = inside or QWidget()
    inside.setLayout(layout)
    inside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area.setWidget(inside)
    return area


@contextmanager
def rearranging(area: QScrollArea, measured: Handler = lambda: None) -> Iterator[None]:
    """Lay out what is in the area only once, at the end of the block.

    Qt would squeeze it all into its old height for each widget that is shown, and paint it before
    it had the new one. `measured` is called when the area has that height, and nothing in it has
    moved yet.
    """
    inside = area.widget()
    assert inside
    layout = inside.layout()
    assert layout
    layout.setEnabled(False)
    try:
        yield
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        layout.invalidate()
        QApplication.sendEvent(area, QEvent(QEvent.Type.LayoutRequest))
        measured()
    finally:
        layout.setEnabled(True)
        layout.activate()


def held(layout: QLayout) -> dict[int, QWidget | QLayout]:
    """Return a layout's widgets and inner layouts, by position.

    Not with `itemAt`: PySide keeps hold of such an item after Qt has freed it.
    """
    parent = layout.parentWidget()
    candidates = layout.children()
    if parent:
        candidates += parent.children()
    found = {
        layout.indexOf(child): child for child in candidates if isinstance(child, QWidget | QLayout)
    }
    return {position: found[position] for position in sorted(found) if position >= 0}


def arrange(box: QBoxLayout, widgets: list[QWidget]) -> None:
    """Make these the only widgets in the box. Those that are in place already are left alone."""
    for old in held(box).values():
        if isinstance(old, QWidget) and old not in widgets:
            drop(box, old)
    for position, widget in enumerate(widgets):
        if box.indexOf(widget) != position:
            box.removeWidget(widget)
            box.insertWidget(position, widget)
        widget.show()


def drop(layout: QLayout, widget: QWidget) -> None:
    """Take a widget out of a layout, and destroy it."""
    layout.removeWidget(widget)
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    """Destroy all that a layout holds. For a list, use a `RowList`, whose rows stay."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def number(field: QSpinBox) -> int:
    """Return a spin box's value, with whatever is still being typed."""
    field.interpretText()
    return field.value()


def popup(parent: QWidget) -> QMenu:
    """Make a menu for one use."""
    menu = QMenu(parent)
    menu.setToolTipsVisible(True)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def badge(text: str, tone: Tone = "plain") -> QLabel:
    made = label(text, "badge", tone=tone)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made
