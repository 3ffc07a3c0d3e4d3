"""Roles, items, weapon profiles and prices: a grid, and below it the rest of the chosen row."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.fighter import card_content, tags
from app.rules.gang import hiring
from app.rules.mistakes import Place
from app.rules.packs import borrowing, editing
from app.rules.packs.editing import get, put
from app.rules.packs.merging import Raw
from app.rules.text import counted, listed
from app.storage.packs.repository import unchecked
from app.views.house_rules import choices, sheets, starters
from app.views.house_rules.form import EntryFields
from app.views.house_rules.grid import EntryGrid
from app.views.house_rules.section import PackSection, SectionPane
from app.views.house_rules.sheets import EntrySheet
from app.views.widgets import builders as w
from app.views.widgets import fitting, forms
from app.views.widgets.card_view import CardView
from app.views.widgets.relay import listen
from app.workspace.pack_editor import PackEditor


@dataclass(frozen=True)
class _Origin:
    """A list to copy from."""

    pack: Raw
    entries: dict[str, tuple[str, Any]]
    """The name and the value of each, by id."""


class GridSection(PackSection):
    name = ""
    lists = ""
    """The key of the lists that it shows one of at a time, if it does."""
    entries = ""
    shares = (7, 4)
    """Of the height, for the grid and for what is below it."""
    search: QLineEdit

    def __init__(self, shop: PackEditor) -> None:
        super().__init__(shop)
        self.picker = w.combo((), "List")
        fitting.side_panel(self.picker, 170, 230)
        self.picker.activated.connect(self._show_list)
        self.search = w.line_edit(placeholder="Find")
        fitting.side_panel(self.search, 110, 150)
        self.search.textChanged.connect(self._find)
        self.trouble = w.label(tone="bad", wrap=True)
        listen(self, shop.typing, lambda _place, _text: self.trouble.hide())
        self.pane, self.holder = SectionPane(shop, self._details), w.column()
        picking = [self.picker, w.button("New list…", self._ask_list)] if self.lists else []
        paste = "Rows from a spreadsheet, in the order of these columns or under the same headings"
        self.tools = [
            w.button("+ Add", lambda: self.grid.add_row(), "filled"),
            w.button("Paste rows", lambda: self.grid.paste(rows=True), hint=paste),
            w.button("Copy from…", self._ask_copy),
            w.button("Remove", lambda: self.grid.remove()),
        ]
        self.below = w.row(self.pane, gap=14, grow=self.pane)
        top = w.row(*picking, self.search, None, *self.tools)
        for field in (self.picker, self.search):
            top.setStretchFactor(field, field.maximumWidth())
        layout = w.column(top, self.holder, self.trouble, self.below, gap=10)
        layout.setStretchFactor(self.holder, self.shares[0])
        layout.setStretchFactor(self.below, self.shares[1])
        self.setLayout(layout)
        self._list_lists()
        self._show_list()

    def sheet(self) -> EntrySheet:
        raise NotImplementedError

    @property
    def place(self) -> Place:
        return (self.lists, self.picker.currentData() or "", self.entries)

    def _list_lists(self, current: str = "") -> None:
        """The pack's own come first."""
        found = choices.names(self.shop.raw, self.lists).items()
        order = sorted(found, key=lambda it: self.shop.is_inherited((self.lists, it[0])))
        w.refill(self.picker, order, current or self.picker.currentData() or "")

    def _show_list(self) -> None:
        w.clear(self.holder)
        self.grid = EntryGrid(self.sheet(), self.name)
        self.holder.addWidget(self.grid)
        for each in (self.grid, *self.tools):
            each.setEnabled(not self.lists or self.picker.count() > 0)
        self.grid.cells.refused.connect(self._complain)
        self.grid.setCurrentIndex(self.grid.cells.index(0, 0))
        self.grid.selectionModel().currentRowChanged.connect(self._show_row)
        self._complain("")
        self._find()

    def _complain(self, text: str) -> None:
        self.trouble.setText(text)
        self.trouble.setVisible(bool(text))

    def _find(self) -> None:
        self.grid.cells.wanted = self.search.text()
        self.grid.cells.refresh()
        if self.grid.row is None and self.grid.cells.rows and self.search.hasFocus():
            self.grid.select(self.grid.cells.rows[0])
        self._show_row()

    def refresh(self) -> None:
        self._list_lists()
        if self.lists and self.grid.sheet.place != self.place:
            self._show_list()
        self.grid.cells.refresh()
        self._show_row()

    def reveal(self, place: Place) -> None:
        if self.lists and len(place) > 1:
            self._list_lists(str(place[1]))
            self._show_list()
        for row in self.grid.cells.rows:
            if row == place[: len(row)]:
                self.grid.select(row)

    def _show_row(self) -> None:
        self.pane.refresh(self.grid.row)

    def _details(self) -> list[w.Part]:
        if (row := self.grid.row) is None:
            unfound = "Nothing here has that name. " if self.search.text() else ""
            return [w.label(f"{unfound}Type a name in the last row, or paste rows.", "muted")]
        return [w.label(self.grid.sheet.name(self.shop.raw, row), "strong"), self.form(row)]

    def form(self, row: Place) -> EntryFields:
        shown = [str(column.inside[0]) for column in self.grid.sheet.columns if column.inside]
        return EntryFields(self.shop, row, without=shown)

    def _ask_list(self) -> None:
        def add(name: str) -> None:
            raw, key = starters.with_list(self.shop.raw, self.lists, name)
            self.shop.save(f"Add {name}", raw)
            self.reveal((self.lists, key))

        forms.ask_name(self, "A new list", "", add)

    def kindred(self) -> dict[str, Raw]:
        """This pack, and then the others of its game, by name."""
        shelf, found = self.shop.workspace.shelf, {self.shop.source.name: self.shop.raw}
        for each in shelf.rulebooks():
            with suppress(Refusal):
                raw = unchecked(shelf.layers(each.id))
                if get(raw, ("game", "id")) == self.shop.get(("game", "id")):
                    found.setdefault(each.name, raw)
        return found

    def origins(self) -> dict[str, _Origin]:
        """This pack's other lists, and those that are different in another pack."""
        found: dict[str, _Origin] = {}
        seen = [(self.place, self.shop.get(self.place, {}))]
        for pack, raw in self.kindred().items():
            for key, name in choices.names(raw, self.lists).items():
                place = (self.lists, key, self.entries)
                if (place, entries := get(raw, place, {})) not in seen:
                    seen.append((place, entries))
                    named = {
                        it: (self.grid.sheet.name(raw, (*place, it)), entries[it]) for it in entries
                    }
                    found[name if raw is self.shop.raw else f"{name} ({pack})"] = _Origin(
                        raw, named
                    )
        return found

    def copied(self, raw: Raw, key: str, entry: Any) -> Raw:
        place = self.grid.sheet.place
        return put(raw, (*place, editing.free_id(key, get(raw, place, {}))), entry)

    def _home(self) -> str:
        """The gang list that is shown or that buys from the list shown, else the newest."""
        lists, shown = self.shop.get(("lists",), {}), self.place[1]
        buyers = (key for key, it in lists.items() if shown in (key, *get(it, ("equipment",), [])))
        return str(next(buyers, None) or next(reversed(lists), ""))

    def _ask_copy(self) -> None:
        def copy(origin: _Origin, keys: list[str]) -> None:
            raw, entries = self.shop.raw, [origin.entries[key][1] for key in keys]
            for key, entry in zip(keys, entries, strict=True):
                raw = self.copied(raw, key, entry)
            # The last is for prices, which name their items by their keys.
            for each in (*entries, {self.entries: keys}):
                raw = borrowing.with_needs(raw, origin.pack, each, self._home())
            self.shop.save(f"Copy {counted(len(keys), self.grid.sheet.noun)}", raw)

        _ask_copy(self, {name: it for name, it in self.origins().items() if it.entries}, copy)


def _ask_copy(
    parent: PackSection, origins: dict[str, _Origin], then: Callable[[_Origin, list[str]], None]
) -> None:
    hint = "Click each one that you want. What it needs from another pack comes with it."
    form = forms.Form(parent, "Copy from another list", "Copy", hint)
    picker = form.add("From", w.combo(((name, name) for name in origins), "From"))
    listing = QListWidget()
    listing.setAccessibleName("To copy")
    listing.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
    listing.setMinimumHeight(300)
    form.fields.addRow(listing)
    form.buttons.insertWidget(0, w.button("Select all", listing.selectAll))

    def show() -> None:
        listing.clear()
        origin = origins.get(picker.currentData())
        for key, (name, _) in origin.entries.items() if origin else ():
            QListWidgetItem(name, listing).setData(Qt.ItemDataRole.UserRole, key)

    def copy() -> None:
        keys = [each.data(Qt.ItemDataRole.UserRole) for each in listing.selectedItems()]
        if not keys:
            raise Refusal("Click each one that you want.")
        then(origins[picker.currentData()], keys)

    picker.activated.connect(show)
    show()
    form.run(copy)


class RolesSection(GridSection):
    name, lists, entries = "Roles", "lists", "roles"
    shares = (4, 5)

    def __init__(self, shop: PackEditor) -> None:
        self.card = CardView()
        self.limits = w.label(kind="small", wrap=True)
        super().__init__(shop)
        sample = w.scrolled(w.column(self.card, self.limits, None))
        self.below.addWidget(fitting.side_panel(sample, 374, 450), 3)
        self.below.setStretchFactor(self.pane, 4)

    def sheet(self) -> EntrySheet:
        return sheets.roles(self.shop, self.place)

    def copied(self, raw: Raw, key: str, entry: Any) -> Raw:
        """It buys where its new list buys, unless it bought nowhere or that list names no place."""
        if get(entry, ("equipment",)) and get(raw, (*self.place[:2], "equipment")):
            entry = put(entry, ("equipment",), None)
        return super().copied(raw, key, entry)

    def _sample(self) -> tuple[Gang, Fighter] | None:
        """One of the chosen role, alone in a gang of its list."""
        pack, row = self.shop.pack, self.grid.row
        if not (pack and row):
            return None
        gang = Gang(
            id="card", name="", pack=pack.id, list_id=str(row[1]), list_name="", game=pack.game
        )
        name = self.grid.sheet.name(self.shop.raw, row)
        return gang, hiring.recruit(gang, pack, str(row[3]), name, "card")

    def _show_row(self) -> None:
        super()._show_row()
        sample, pack = self._sample(), self.shop.pack
        self.card.show_face(card_content.content_of(*sample) if sample else None)
        self.limits.setText(_counted_among(*sample, pack) if sample and pack else "")


def _counted_among(gang: Gang, fighter: Fighter, pack: Pack) -> str:
    """A Subtype that no limit names can still put a role on the wrong side of one."""
    limits = (pack.limits | pack.gang_list(gang.list_id).limits).values()
    found = [f"“{it.name}”" for it in limits if it and tags.matches(gang.game, fighter, it.who)]
    return f"By its Subtypes, the limits count it among {listed(found)}." if found else ""


class PricesSection(GridSection):
    name, lists, entries = "Prices", "equipment", "prices"
    shares = (7, 2)

    def sheet(self) -> EntrySheet:
        return sheets.prices(self.shop, self.place)

    def copied(self, raw: Raw, key: str, entry: Any) -> Raw:
        return put(raw, (*self.place, key), entry)


class ItemsSection(GridSection):
    name = "Items"

    def sheet(self) -> EntrySheet:
        return sheets.items(self.shop)

    def origins(self) -> dict[str, _Origin]:
        """This pack's own too, to make a variant of."""
        return {
            name: _Origin(
                raw,
                {key: (it, raw["items"][key]) for key, it in choices.names(raw, "items").items()},
            )
            for name, raw in self.kindred().items()
        }

    def _details(self) -> list[w.Part]:
        parts, row = super()._details(), self.grid.row
        if row and not self.shop.is_inherited(row[:2]):
            shops = self.shop.get(("equipment",), {}).values()
            if all(get(each, ("prices", row[1])) is None for each in shops):
                unsold = w.label("No list sells it yet: type its name under Prices.", "muted")
                parts[0] = w.row(parts[0], unsold, None)
        return parts

    def copied(self, raw: Raw, key: str, entry: Any) -> Raw:
        if key in get(raw, ("items",), {}):
            entry = put(entry, ("name",), f"{get(entry, ('name',), '')} (copy)")
        return super().copied(raw, key, entry)


class ProfilesSection(ItemsSection):
    name = "Weapon profiles"

    def sheet(self) -> EntrySheet:
        return sheets.profiles(self.shop)

    def form(self, row: Place) -> EntryFields:
        return EntryFields(self.shop, row[:2], without=["profiles"], usual=["category", "slots"])
