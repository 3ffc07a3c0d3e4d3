"""A list of entries beside the form of the chosen one: skills, tables, sequences and the rest."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QMenu

from app.models.base import slug
from app.models.dice import DiceError
from app.rules.mistakes import Place
from app.rules.odds import coverage
from app.rules.odds.wording import percent
from app.rules.packs import editing, offering, schema
from app.rules.packs.editing import get, put
from app.rules.packs.merging import Raw
from app.rules.text import listed
from app.views.house_rules import choices, fields, starters, trial
from app.views.house_rules.form import EntryFields, PartPanel
from app.views.house_rules.section import PackSection, SectionPane
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.relay import listen
from app.workspace import pack_labels
from app.workspace.pack_editor import PackEditor

_PLAYED = ("tables", "actions", "sequences")
_ELSEWHERE = {"GangList": ("roles",), "Shop": ("prices",)}


def _is_minor(raw: Raw, entry: Place) -> bool:
    return any(get(raw, (*entry, each)) for each in ("hidden", "at_table"))


class ListedSection(PackSection):
    """Its subclasses say what is listed, and what is shown for each."""

    list_width = 230
    search: QLineEdit

    def __init__(self, shop: PackEditor, name: str) -> None:
        super().__init__(shop)
        self.places: list[Place] = []
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.search = w.line_edit(placeholder="Find")
        self.title, self.pane = w.Elided(kind="heading"), SectionPane(shop, self.details)
        self.tools, self.left = w.row(self.title, grow=self.title), w.column(self.search, self.list)
        side = w.frame(self.left)
        side.setFixedWidth(self.list_width)
        self.right = w.column(self.tools, self.pane, gap=10, grow=self.pane)
        self.setLayout(w.row(side, self.right, gap=16, grow=self.right))
        self.list.currentRowChanged.connect(self.show_entry)
        self.search.textChanged.connect(self.refresh)

    def entries(self) -> dict[Place, str]:
        raise NotImplementedError

    def details(self) -> list[w.Part]:
        raise NotImplementedError

    @property
    def entry(self) -> Place | None:
        return self.places[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def refresh(self) -> None:
        wanted, chosen, row = slug(self.search.text()), self.entry, self.list.currentRow()
        found = {place: name for place, name in self.entries().items() if wanted in slug(name)}
        self.list.blockSignals(True)
        if list(found) != self.places:
            self.places = list(found)
            self.list.clear()
            self.list.addItems([""] * len(found))
            stays = self.places.index(chosen) if chosen in found else max(0, row)
            self.list.setCurrentRow(min(stays, len(found) - 1))
        for position, (place, name) in enumerate(found.items()):
            self._write(self.list.item(position), place, name)
        self.list.blockSignals(False)
        self.show_entry()

    def _write(self, item: QListWidgetItem, place: Place, name: str) -> None:
        font = item.font()
        font.setBold(self.shop.is_changed(place))
        item.setFont(font)
        item.setText(name)
        item.setToolTip(w.plain_tip(name))

    def reveal(self, place: Place) -> None:
        self.search.clear()
        for position, each in enumerate(self.places):
            if each == place[: len(each)]:
                self.list.setCurrentRow(position)

    def show_entry(self) -> None:
        self.title.setText(self.list.currentItem().text() if self.entry else "")
        self.pane.refresh(self.entry)


class EntriesSection(ListedSection):
    def __init__(self, shop: PackEditor, place: Place, name: str, noun: str) -> None:
        super().__init__(shop, name)
        self.place, self.noun = place, noun
        self.left.insertWidget(0, w.button(f"+ New {noun}…", self._ask_name, "filled"))
        self.buttons = [fields.menu_button("This " + noun, "This " + noun, self.fill_menu)]
        if place[0] in _PLAYED:
            hint = shop.say("On a copy of a gang. Nothing is saved.")
            self.buttons.append(w.button("Try it", self._try, "primary", hint))
        w.fill(self.tools, *self.buttons)

    def entries(self) -> dict[Place, str]:
        """Those that are new in this pack come first, and minor sequences last."""
        shop = self.shop
        names = choices.told_apart(choices.names(shop.raw, *self.place))
        found = {(*self.place, key): name for key, name in names.items()}
        order = sorted(
            found, key=lambda it: (_is_minor(shop.raw, it), shop.is_inherited(it), slug(found[it]))
        )
        return {place: found[place] for place in order}

    def show_entry(self) -> None:
        super().show_entry()
        for button in self.buttons:
            button.setVisible(self.entry is not None)

    def details(self) -> list[w.Part]:
        if self.entry is None:
            how = f"here yet. Make one with “+ New {self.noun}”"
            why = "of that name" if self.search.text() else how
            return [w.label(f"There is no {self.noun} {why}.", "muted")]
        without = _ELSEWHERE.get(schema.at(self.shop.raw, self.entry).name, ())
        return [EntryFields(self.shop, self.entry, without=without)]

    def _ask_name(self, like: Place | None = None) -> None:
        def add(name: str) -> None:
            raw = self.shop.raw
            if self.place == ("lists",) and not like:
                raw, key = starters.with_list(raw, "lists", name)
            else:
                place = (*self.place, key := editing.free_id(name, get(raw, self.place, {})))
                entry = get(raw, like, {}) if like else starters.entry(raw, place, name)
                named = "name" in schema.keys_at(raw, place)
                raw = put(raw, place, entry | ({"name": name} if named else {}))
            self.shop.save(f"Add {name}", self.completed(raw, key))
            self.reveal((*self.place, key))

        forms.ask_name(self, f"A new {self.noun}", "", add)

    def completed(self, raw: Raw, key: str) -> Raw:
        """With whatever else a new entry needs."""
        return raw

    def remove(self, place: Place, label: str) -> None:
        self.shop.put(place, None, label)

    def fill_menu(self, menu: QMenu) -> None:
        shop, name = self.shop, self.title.text()
        if (place := self.entry) is None:
            return
        original = get(shop.base, place)
        w.entry(menu, "Copy it…", partial(self._ask_name, place))
        if original is not None and shop.is_changed(place):
            back = partial(shop.put, place, original, f"Restore {name}")
            w.entry(menu, "Go back to the original", back)
        w.entry(menu, "Remove it", partial(self.remove, place, f"Remove {name}"))

    def _try(self) -> None:
        if self.entry:
            section, key = self.entry
            name = str(key) if section == "sequences" else f"{section}/{key}"
            trial.open_trial(self, self.shop, name)


class ActionsSection(EntriesSection):
    """A new one is offered at once, beside the game's own."""

    def __init__(self, shop: PackEditor, place: Place, name: str, noun: str) -> None:
        super().__init__(shop, place, name, noun)
        self.buttons.append(fields.menu_button("Offer it in", "Offer it in", self._fill_steps))
        self.tools.insertWidget(1, self.buttons[-1])

    def _steps(self) -> dict[Place, str]:
        return {
            place: f"{self.shop.name(place)}: {self.shop.get((*place[:4], 'name'), 'Actions')}"
            for place in offering.places(self.shop.raw)
        }

    def _offers(self, place: Place) -> bool:
        return (self.entry or self.place)[-1] in offering.offered(self.shop.raw, place)

    def details(self) -> list[w.Part]:
        if self.entry is None:
            return super().details()
        where = listed(f"“{name}”" for place, name in self._steps().items() if self._offers(place))
        text = f"Offered in {where}." if where else "No step offers it."
        return [w.label(text, "muted", wrap=True), *super().details()]

    def completed(self, raw: Raw, key: str) -> Raw:
        return offering.with_first_offer(raw, key)

    def remove(self, place: Place, label: str) -> None:
        raw = put(self.shop.raw, place, None)
        for each in offering.places(raw):
            raw = offering.with_offer(raw, each, str(place[-1]), on=False)
        self.shop.change(label, lambda _: raw)

    def _fill_steps(self, menu: QMenu) -> None:
        action, label = str((self.entry or self.place)[-1]), f"Edit {self.title.text()}"
        for place, name in self._steps().items():
            on = self._offers(place)
            edit = partial(offering.with_offer, place=place, action=action, on=not on)
            w.entry(menu, name, partial(self.shop.change, label, edit), checked=on)


class TablesSection(EntriesSection):
    """With each row's chance, and any gap or overlap, as they are typed."""

    def __init__(self, shop: PackEditor, place: Place, name: str, noun: str) -> None:
        super().__init__(shop, place, name, noun)
        self.cover = w.label(wrap=True, tone="bad")
        self.buttons.append(fields.menu_button("Roll it in", "Roll it in", self._fill_sequences))
        self.tools.insertWidget(1, self.buttons[-1])
        # Beside the title, so that the rows do not jump from under the pointer when it comes.
        self.tools.insertWidget(1, self.cover, 2)
        listen(self, shop.typing, self._typed)
        listen(self, shop.unfolded, self.show_entry)

    def show_entry(self) -> None:
        super().show_entry()
        self._show_odds(self.shop.raw)

    def _typed(self, place: Place, text: str) -> None:
        if place[-1] in ("on", "dice"):
            self._show_odds(put(self.shop.raw, place, text))

    def _show_odds(self, raw: Raw) -> None:
        rows = (*(self.entry or ()), "rows")
        ons = [str(get(each, ("on",))) for each in get(raw, rows, [])]
        try:
            cover = coverage.coverage(str(get(raw, (*rows[:-1], "dice"))), ons)
        except DiceError:
            cover = coverage.Coverage([], [], [])
        self.cover.setText(coverage.complaint(cover))
        self.cover.setVisible(bool(self.cover.text()))
        chances = {(*rows, at): percent(each) for at, each in enumerate(cover.chances)}
        for part in self.findChildren(PartPanel):
            part.note.setText(chances.get(part.place, ""))

    def _fill_sequences(self, menu: QMenu) -> None:
        for key, name in choices.names(self.shop.raw, "sequences").items():
            if not _is_minor(self.shop.raw, ("sequences", key)):
                w.entry(menu, name, partial(self._roll_in, key, name))

    def _roll_in(self, sequence: str, called: str) -> None:
        """As a new step before the last, which is the one that sums up."""
        name, place = self.title.text(), ("sequences", sequence, "steps")
        steps = list(self.shop.get(place, []))
        step = starters.entry(self.shop.raw, (*place, len(steps)), name)
        steps.insert(max(1, len(steps) - 1), step | {"do": [{"roll": (self.entry or place)[-1]}]})
        self.shop.put(place, steps, f"Add the step {name}")
        self.shop.workspace.told.emit(f"{name} is now a step of “{called}”. Sequences can move it.")


class ProvisionalSection(ListedSection):
    """Every stand-in, to be typed over from the player's own copy of the rules."""

    list_width = 310

    def __init__(self, shop: PackEditor) -> None:
        super().__init__(shop, "Provisional values")
        self.confirm = w.button("These are the real values", self._confirm, "primary")
        self.tools.addWidget(self.confirm)

    def entries(self) -> dict[Place, str]:
        """The pack's own come first, and of those the roles."""
        places = sorted(
            editing.provisional(self.shop.raw),
            key=lambda it: (self.shop.is_inherited(it), it[0] != "lists"),
        )
        return {place: self._name(place) for place in places}

    def _name(self, place: Place) -> str:
        shop = self.shop
        name = shop.name(place)
        if place[0] == "equipment":
            return f"{name}: price, {shop.name(place[:2])}"
        if place[0] == "lists":
            return f"{name}, {shop.name(place[:2])}"
        around = (place[:depth] for depth in range(len(place), 2, -1))
        inner = (get(shop.raw, (*it, key), "") for it in around for key in ("name", "text", "on"))
        part = next(filter(None, inner), "")
        return (
            f"{name}: {part}" if part else f"{name} ({pack_labels.spoken(str(place[0])).lower()})"
        )

    def show_entry(self) -> None:
        super().show_entry()
        self.confirm.setVisible(self.entry is not None)

    def details(self) -> list[w.Part]:
        if self.entry is None:
            return [w.label("No provisional value is left here.", "muted")]
        hint = "No source confirms this. Type it in from your own copy of the rules."
        in_list = isinstance(self.entry[-1], int)
        form = (
            PartPanel(self.shop, self.entry)
            if in_list
            else EntryFields(self.shop, self.entry, without=["provisional"])
        )
        return [w.label(hint, "muted", wrap=True), form]

    def _confirm(self) -> None:
        if self.entry:
            self.shop.put((*self.entry, "provisional"), None, f"Confirm {self.title.text()}")
