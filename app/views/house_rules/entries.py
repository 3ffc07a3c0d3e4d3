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
from app.rules.text import capital, listed
from app.views.house_rules import choices, fields, starters, trial
from app.views.house_rules.form import EntryFields, PartPanel
from app.views.house_rules.roll_in import RollInForm
from app.views.house_rules.section import PackSection, SectionPane
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.relay import listen
from app.workspace import pack_labels
from app.workspace.pack_editor import PackEditor

_CAN_BE_TRIED = ("tables", "actions", "sequences")
_SHOWN_ELSEWHERE = {"GangList": ("roles",), "Shop": ("prices",)}


def _is_minor(raw: Raw, entry: Place) -> bool:
    return any(get(raw, (*entry, key)) for key in ("hidden", "at_table"))


class ListedSection(PackSection):
    """A list that can be searched, beside the chosen entry. Its subclasses say what is listed, and
    what is shown for each."""

    list_width = 230
    search: QLineEdit

    def __init__(self, editor: PackEditor, name: str) -> None:
        super().__init__(editor)
        self.places: list[Place] = []
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        # Its lines are measured before it is shown, and must have their padding by then.
        self.list.ensurePolished()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.search = w.line_edit(placeholder="Find")
        self.title = w.Elided(kind="heading")
        self.pane = SectionPane(editor, self.details)
        self.tools = w.row(self.title, grow=self.title)
        self.left = w.column(self.search, self.list)
        side = w.frame(self.left)
        side.setFixedWidth(self.list_width)
        self.right = w.column(self.tools, self.pane, gap=10, grow=self.pane)
        self.setLayout(w.row(side, self.right, gap=16, grow=self.right))
        self.list.currentRowChanged.connect(self.show_entry)
        self.search.textChanged.connect(self.refresh)

    def entries(self) -> dict[Place, str]:
        """Return the name of each entry by its place, in the order to list them."""
        raise NotImplementedError

    def details(self) -> list[w.Part]:
        """Build what is shown beside the list, for the chosen entry or for none."""
        raise NotImplementedError

    @property
    def entry(self) -> Place | None:
        """The place of the chosen entry."""
        row = self.list.currentRow()
        return self.places[row] if row >= 0 else None

    def refresh(self) -> None:
        wanted = slug(self.search.text())
        found = {place: name for place, name in self.entries().items() if wanted in slug(name)}
        self.list.blockSignals(True)
        if list(found) != self.places:
            self._list_places(list(found))
        for position, (place, name) in enumerate(found.items()):
            self._write_line(self.list.item(position), place, name)
        self.list.blockSignals(False)
        self.show_entry()

    def _list_places(self, places: list[Place]) -> None:
        """Have a line for each place. The chosen entry stays chosen or, if it is gone, its row."""
        row = max(0, self.list.currentRow())
        if self.entry in places:
            row = places.index(self.entry)
        self.places = places
        while self.list.count() > len(places):
            self.list.takeItem(self.list.count() - 1)
        self.list.addItems([""] * (len(places) - self.list.count()))
        self.list.setCurrentRow(min(row, len(places) - 1))

    def _write_line(self, item: QListWidgetItem, place: Place, name: str) -> None:
        font = item.font()
        font.setBold(self.editor.is_changed(place))
        item.setFont(font)
        item.setText(capital(name))
        item.setToolTip(w.plain_tip(name))

    def reveal(self, place: Place) -> None:
        self.search.clear()
        for position, entry in enumerate(self.places):
            if entry == place[: len(entry)]:
                self.list.setCurrentRow(position)

    def show_entry(self) -> None:
        self.title.setText(self.list.currentItem().text() if self.entry else "")
        self.pane.refresh(self.entry)


class EntriesSection(ListedSection):
    """The entries of one of a pack's maps, which can be added, copied and removed."""

    def __init__(self, editor: PackEditor, place: Place, name: str, noun: str) -> None:
        super().__init__(editor, name)
        self.place = place
        self.noun = noun
        self.left.insertWidget(0, w.button(f"+ New {noun}…", self._ask_name, "filled"))
        self.buttons = [fields.menu_button("This " + noun, "This " + noun, self.fill_menu)]
        if place[0] in _CAN_BE_TRIED:
            hint = editor.say("On a copy of a gang. Nothing is saved.")
            self.buttons.append(w.button("Try it", self._try, "primary", hint))
        w.fill(self.tools, *self.buttons)

    def entries(self) -> dict[Place, str]:
        """List those that are new in this pack first, and minor sequences last."""
        editor = self.editor
        names = choices.told_apart(choices.names(editor.raw, *self.place))
        found = {(*self.place, key): name for key, name in names.items()}

        def rank(place: Place) -> tuple[bool, bool, str]:
            return _is_minor(editor.raw, place), editor.is_inherited(place), slug(found[place])

        return {place: found[place] for place in sorted(found, key=rank)}

    def show_entry(self) -> None:
        super().show_entry()
        for button in self.buttons:
            button.setVisible(self.entry is not None)

    def details(self) -> list[w.Part]:
        if self.entry is None:
            why = f"here yet. Make one with “+ New {self.noun}”"
            if self.search.text():
                why = "of that name"
            return [w.label(f"There is no {self.noun} {why}.", "muted")]
        without = _SHOWN_ELSEWHERE.get(schema.at(self.editor.raw, self.entry).name, ())
        return [EntryFields(self.editor, self.entry, without=without)]

    def _ask_name(self, original: Place | None = None) -> None:
        forms.ask_name(self, f"A new {self.noun}", "", partial(self._add, original))

    def _add(self, original: Place | None, name: str) -> None:
        """Add an entry of that name: a copy of the original if there is one."""
        raw = self.editor.raw
        if self.place == ("lists",) and not original:
            raw, key = starters.with_list(raw, "lists", name)
        else:
            key = editing.free_id(name, get(raw, self.place, {}))
            place = (*self.place, key)
            entry = get(raw, original, {}) if original else starters.entry(self.editor, place, name)
            if "name" in schema.keys_at(raw, place):
                entry = entry | {"name": name}
            raw = put(raw, place, entry)
        self.editor.save(f"Add {name}", self.completed(raw, key))
        self.reveal((*self.place, key))

    def completed(self, raw: Raw, key: str) -> Raw:
        """Return the pack with whatever else a new entry needs."""
        return raw

    def remove(self, place: Place, label: str) -> None:
        self.editor.put(place, None, label)

    def fill_menu(self, menu: QMenu) -> None:
        place = self.entry
        if place is None:
            return
        editor = self.editor
        name = self.title.text()
        original = get(editor.base, place)
        w.entry(menu, "Copy it…", partial(self._ask_name, place))
        if original is not None and editor.is_changed(place):
            back = partial(editor.put, place, original, f"Restore {name}")
            w.entry(menu, "Go back to the original", back)
        w.entry(menu, "Remove it", partial(self.remove, place, f"Remove {name}"))

    def _try(self) -> None:
        if self.entry:
            section, key = self.entry
            name = str(key) if section == "sequences" else f"{section}/{key}"
            trial.open_trial(self, self.editor, name)


class ActionsSection(EntriesSection):
    """A pack's actions, and the steps that offer each. A new one is offered at once, beside the
    game's own."""

    def __init__(self, editor: PackEditor, place: Place, name: str, noun: str) -> None:
        super().__init__(editor, place, name, noun)
        self.buttons.append(fields.menu_button("Offer it in", "Offer it in", self._fill_steps))
        self.tools.insertWidget(1, self.buttons[-1])

    def _steps(self) -> dict[Place, str]:
        """Return a name for each place where an action can be offered."""
        names = {}
        for place in offering.places(self.editor.raw):
            step = self.editor.get((*place[:4], "name"), "Actions")
            names[place] = f"{self.editor.name(place)}: {step}"
        return names

    @property
    def _action_id(self) -> str:
        return str((self.entry or self.place)[-1])

    def _offers(self, place: Place) -> bool:
        return offering.is_offered(self.editor.raw, place, self._action_id)

    def details(self) -> list[w.Part]:
        if self.entry is None:
            return super().details()
        where = listed(f"“{name}”" for place, name in self._steps().items() if self._offers(place))
        text = f"Offered in {where}."
        if not where and self.editor.get((*self.entry, "step")):
            # Its form says where.
            return super().details()
        if not where:
            text = "No step offers it."
        return [w.label(text, "muted", wrap=True), *super().details()]

    def completed(self, raw: Raw, key: str) -> Raw:
        return offering.with_first_offer(raw, key)

    def remove(self, place: Place, label: str) -> None:
        raw = put(self.editor.raw, place, None)
        for step in offering.places(raw):
            raw = offering.with_offer(raw, step, str(place[-1]), on=False)
        self.editor.change(label, lambda _: raw)

    def _fill_steps(self, menu: QMenu) -> None:
        label = f"Edit {self.title.text()}"
        for place, name in self._steps().items():
            on = self._offers(place)
            edit = partial(offering.with_offer, place=place, action=self._action_id, on=not on)
            w.entry(menu, name, partial(self.editor.change, label, edit), checked=on)


class TablesSection(EntriesSection):
    """A pack's tables. It shows each row's chance, and any gap or overlap, as they are typed."""

    def __init__(self, editor: PackEditor, place: Place, name: str, noun: str) -> None:
        super().__init__(editor, place, name, noun)
        self.cover = w.label(wrap=True, tone="bad")
        self.buttons.append(fields.menu_button("Roll it in", "Roll it in", self._fill_sequences))
        self.tools.insertWidget(1, self.buttons[-1])
        # Beside the title, so that the rows do not jump from under the pointer when it comes.
        self.tools.insertWidget(1, self.cover, 2)
        listen(self, editor.typing, self._typed)
        listen(self, editor.unfolded, self.show_entry)

    def show_entry(self) -> None:
        super().show_entry()
        self._show_odds(self.editor.raw)

    def _typed(self, place: Place, text: str) -> None:
        if place[-1] in ("on", "dice"):
            self._show_odds(put(self.editor.raw, place, text))

    def _show_odds(self, raw: Raw) -> None:
        table = self.entry or ()
        rows = (*table, "rows")
        rolls = [str(get(row, ("on",))) for row in get(raw, rows, [])]
        try:
            cover = coverage.coverage(str(get(raw, (*table, "dice"))), rolls)
        except DiceError:
            cover = coverage.Coverage([], [], [])
        self.cover.setText(coverage.complaint(cover))
        self.cover.setVisible(bool(self.cover.text()))
        chances = {(*rows, row): percent(chance) for row, chance in enumerate(cover.chances)}
        for part in self.findChildren(PartPanel):
            part.note.setText(chances.get(part.place, ""))

    def _fill_sequences(self, menu: QMenu) -> None:
        for key, name in choices.names(self.editor.raw, "sequences").items():
            if not _is_minor(self.editor.raw, ("sequences", key)):
                w.entry(menu, name, partial(self._roll_in, key))

    def _roll_in(self, sequence: str) -> None:
        if self.entry:
            form = RollInForm(self, self.editor, str(self.entry[-1]), sequence)
            form.run(form.save)


class ProvisionalSection(ListedSection):
    """Every stand-in, to be typed over from the player's own copy of the rules."""

    list_width = 310

    def __init__(self, editor: PackEditor) -> None:
        super().__init__(editor, "Provisional values")
        self.confirm = w.button("These are the real values", self._confirm, "primary")
        self.tools.addWidget(self.confirm)

    def entries(self) -> dict[Place, str]:
        """List the pack's own first, and of those the roles."""
        places = sorted(
            editing.provisional_places(self.editor.raw),
            key=lambda place: (self.editor.is_inherited(place), place[0] != "lists"),
        )
        return {place: self._name(place) for place in places}

    def _name(self, place: Place) -> str:
        editor = self.editor
        name = editor.name(place)
        if place[0] == "equipment":
            return f"{name}: price, {editor.name(place[:2])}"
        if place[0] == "lists":
            return f"{name}, {editor.name(place[:2])}"
        # A part of an entry, such as a table's row, goes by the nearest words around it.
        for depth in range(len(place), 2, -1):
            for key in ("name", "text", "on"):
                if part := get(editor.raw, (*place[:depth], key), ""):
                    return f"{name}: {part}"
        return f"{name} ({pack_labels.spoken(str(place[0])).lower()})"

    def show_entry(self) -> None:
        super().show_entry()
        self.confirm.setVisible(self.entry is not None)

    def details(self) -> list[w.Part]:
        if self.entry is None:
            return [w.label("No provisional value is left here.", "muted")]
        text = "No source confirms this. Type it in from your own copy of the rules."
        hint = w.label(text, "muted", wrap=True)
        if isinstance(self.entry[-1], int):
            return [hint, PartPanel(self.editor, self.entry)]
        return [hint, EntryFields(self.editor, self.entry, without=["provisional"])]

    def _confirm(self) -> None:
        if self.entry:
            self.editor.put((*self.entry, "provisional"), None, f"Confirm {self.title.text()}")
