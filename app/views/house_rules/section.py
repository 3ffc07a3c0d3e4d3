"""What the sections of a pack's page share."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from app.rules.mistakes import Place
from app.views.widgets import builders as w
from app.views.widgets import focus_order
from app.views.widgets.relay import listen
from app.workspace.pack_editor import PackEditor


class PackSection(QWidget):
    """One of the sections that are listed down the side of a pack's page."""

    search: QLineEdit | None = None

    def __init__(self, editor: PackEditor) -> None:
        super().__init__()
        self.editor = editor

    def refresh(self) -> None:
        """Show the pack after a change. While the editor is quiet, the fields must be left as they
        are."""

    def reveal(self, place: Place) -> None:
        """Show the entry that this place is in."""


class SectionPane(QWidget):
    """A scrolling form that keeps its scroll position and the keyboard's place. Which fields it has
    depends on what the entry holds, so `build` makes them afresh after any change but typing."""

    def __init__(self, editor: PackEditor, build: Callable[[], list[w.Part]]) -> None:
        super().__init__()
        self.editor = editor
        self.build = build
        self.lines = w.column(gap=10, margins=(0, 0, 10, 0))
        self.area = w.scrolled(self.lines)
        self.setLayout(w.column(self.area))
        self._subject: object = None
        listen(self, editor.unfolded, self._rebuild)
        listen(self, editor.added, self._go_to_soon)

    def refresh(self, subject: object = None) -> None:
        """Show the form again. For another subject than the last, it starts from the top."""
        is_new_subject = subject != self._subject
        self._subject = subject
        if is_new_subject or not self.editor.quiet:
            self._rebuild(from_top=is_new_subject)

    def _rebuild(self, *, from_top: bool = False) -> None:
        bar = self.area.verticalScrollBar()
        position = 0 if from_top else bar.value()
        focus_order.once_laid_out(self.area, lambda: bar.setValue(position))
        w.clear(self.lines)
        w.fill(self.lines, *self.build(), None)
        focus_order.keep_place(self.window())

    def _go_to_soon(self, place: Place) -> None:
        focus_order.once_laid_out(self.area, lambda: self._go_to(place))

    def _go_to(self, place: Place) -> None:
        """Give the keyboard to a place's first text field, or else to its first control."""
        widgets = focus_order.in_reading_order(self)
        part = next((widget for widget in widgets if getattr(widget, "place", ()) == place), None)
        if part is None:
            return
        stops = focus_order.stops(part)
        text_fields = [stop for stop in stops if isinstance(stop, QLineEdit)]
        if text_fields:
            focus_order.go_to(text_fields[0])
        elif stops:
            focus_order.go_to(stops[0])
