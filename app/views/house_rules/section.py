"""What the sections of a pack's page share."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from app.rules.mistakes import Place
from app.views.widgets import builders as w
from app.views.widgets import focus_order
from app.views.widgets.relay import listen
from app.workspace.pack_editor import PackEditor


class PackSection(QWidget):
    search: QLineEdit | None = None

    def __init__(self, shop: PackEditor) -> None:
        super().__init__()
        self.shop = shop

    def refresh(self) -> None:
        """After any change. If the workshop is quiet, the fields must be left as they are."""

    def reveal(self, place: Place) -> None:
        """Show the entry that this place is in."""


class SectionPane(QWidget):
    """A scrolling form that is built afresh after a change, and keeps its place."""

    def __init__(self, shop: PackEditor, build: Callable[[], list[w.Part]]) -> None:
        super().__init__()
        self.shop, self.build = shop, build
        self.lines = w.column(gap=10, margins=(0, 0, 10, 0))
        self.area = w.scrolled(self.lines)
        self.setLayout(w.column(self.area))
        self._subject: object = None
        listen(self, shop.unfolded, self._rebuild)
        listen(self, shop.added, self._go_to_soon)

    def refresh(self, subject: object = None) -> None:
        other, self._subject = subject != self._subject, subject
        if other or not self.shop.quiet:
            self._rebuild(from_top=other)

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
        parts = (
            it for it in focus_order.in_reading_order(self) if getattr(it, "place", ()) == place
        )
        if (part := next(parts, None)) and (stops := focus_order.stops(part)):
            focus_order.go_to(next((it for it in stops if isinstance(it, QLineEdit)), stops[0]))
