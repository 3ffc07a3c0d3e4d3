"""A list of widgets that are built once and then updated in place."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from app.views.widgets import builders as w

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
_Shown = TypeVar("_Shown", contravariant=True)


def keyed(values: Iterable[Value], key_of: Callable[[Value], Key]) -> dict[Any, Value]:
    """Give each value a key of its own: `key_of` it, and a count of those before with the same."""
    seen: Counter[Key] = Counter()
    by_key = {}
    for value in values:
        key = key_of(value)
        by_key[key, seen[key]] = value
        seen[key] += 1
    return by_key


class ValueRow(Protocol[_Shown]):
    """A widget that can show one value after another."""

    def show_value(self, value: _Shown, /) -> None: ...


class RowList(Generic[Key, Value]):
    """Keeps one row in a box for each key. A row that stays keeps the keyboard.

    The box, a `w.column()` or a `w.row()`, holds nothing else. Put it in its parent's layout
    before showing values. `make_row` is given the new key.
    """

    def __init__(self, box: QBoxLayout, make_row: Callable[[Key], ValueRow[Value]]) -> None:
        self.box = box
        self.rows: dict[Key, ValueRow[Value]] = {}
        self._make_row = make_row

    def show_values(self, values: Mapping[Key, Value]) -> None:
        """Show each value on the row of its key, in this order, and drop the other rows."""
        rows: dict[Key, ValueRow[Value]] = {}
        widgets: list[QWidget] = []
        for key, value in values.items():
            row = self.rows[key] if key in self.rows else self._make_row(key)
            row.show_value(value)
            rows[key] = row
            assert isinstance(row, QWidget)
            widgets.append(row)
        moved = list(rows) != list(self.rows)
        self.rows = rows
        if moved:
            w.arrange(self.box, widgets)
