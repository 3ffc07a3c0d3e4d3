"""Typing in the Territories that real dice, or real cards, have dealt."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from app.models.base import Refusal
from app.models.pack.pack import Pack
from app.rules.campaign import territory_pool
from app.rules.gang import territories
from app.views.widgets import builders as w
from app.views.widgets import forms

_ACROSS = 2
_TALLEST = 420


class DealForm(forms.Form):
    """A field for each Territory to be dealt. `holders` names who gets each; the pool is ""."""

    def __init__(
        self,
        parent: QWidget,
        pack: Pack,
        holders: Sequence[str],
        then: Callable[[territory_pool.ThrownTerritories], object],
    ) -> None:
        table, sources = territories.table(pack)
        self.pack = pack
        self.dice = table.dice if sources else ""
        how = f"Roll a {self.dice}" if self.dice else "Draw a card"
        hint = f"{how} for each, and type it in. Those left empty are left to the app."
        super().__init__(parent, f"Deal the {pack.game.words.territories}", "Deal them", hint)
        self.setMinimumWidth(860)
        grid = QGridLayout()
        pooled = 0
        self.typed: dict[int, QLineEdit] = {}
        # The players roll for their own first, and then comes the pool.
        deals = sorted(range(len(holders)), key=lambda deal: not holders[deal])
        for place, deal in enumerate(deals):
            name = holders[deal]
            if not name:
                pooled += 1
                name = f"Unclaimed {pooled}"
            field = w.line_edit("", name, self.dice or "Name")
            gives = w.Elided(kind="muted")
            field.setFixedWidth(64 if self.dice else 110)
            field.textEdited.connect(partial(self._show, field, gives))
            row, column = divmod(place, _ACROSS)
            for offset, part in enumerate((w.Elided(name), field, gives)):
                grid.addWidget(part, row, 3 * column + offset)
            grid.setColumnStretch(3 * column + 2, 1)
            self.typed[deal] = field
        area = w.scrolled(w.column(grid, None))
        area.setMinimumHeight(min(_TALLEST, 40 * grid.rowCount()))
        self.fields.addRow(area)
        next(iter(self.typed.values())).setFocus()
        self.submit = lambda: then(deque(map(self._read, range(len(holders)))))

    def _show(self, field: QLineEdit, gives: QLabel, typed: str) -> None:
        """Name what is typed. A whole roll moves on, so that one hand can keep the dice."""
        try:
            source = territory_pool.read_throw(self.pack, typed)
        except Refusal:
            source = ""
        gives.setText(self.pack.territories[source].name if source else "")
        if source and typed.isdecimal() and field is not list(self.typed.values())[-1]:
            field.focusNextChild()

    def _read(self, deal: int) -> str:
        field = self.typed[deal]
        try:
            return territory_pool.read_throw(self.pack, field.text().strip())
        except Refusal as refusal:
            field.setFocus()
            field.selectAll()
            raise Refusal(f"{field.accessibleName()}: {refusal}") from None
