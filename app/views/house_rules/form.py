"""A form for any part of a pack, laid out from its model. Effects nest inside it as lines."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QMenu, QWidget

from app.models.effects import ON_ANY_EFFECT, VERBS
from app.rules.mistakes import Place
from app.rules.packs import editing, schema
from app.rules.packs.schema import KeyShape
from app.rules.text import capital
from app.views.house_rules import choices, fields, starters
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace import pack_labels
from app.workspace.pack_editor import PackEditor

_TOP = Qt.AlignmentFlag.AlignTop


class EntryFields(QWidget):
    """It shows the keys that are needed, usual or filled in. `fill_more` offers the others."""

    def __init__(
        self,
        shop: PackEditor,
        place: Place,
        *,
        without: Collection[str] = (),
        usual: Collection[str] | None = None,
        more: Collection[str] | None = None,
        footer: bool = True,
    ) -> None:
        super().__init__()
        self.shop, self.place = shop, place
        self.waiting: list[KeyShape] = []
        self.rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setHorizontalSpacing(14)
        rows.setVerticalSpacing(6)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if usual is None:
            usual = pack_labels.USUAL.get(schema.at(shop.raw, place).name, ())
        for key, shape in schema.keys_at(shop.raw, place).items():
            if key in without or key in pack_labels.UNSHOWN:
                continue
            value = shop.get((*place, key))
            given = value is not None and not editing.same(value, shape.default)
            wanted = (key in usual and self._has_options(shape)) or (*place, key) in shop.opened
            if given or shape.required or wanted:
                self._add(shape)
            elif more is None or key in more:
                self.waiting.append(shape)
        if footer and self.waiting:
            if not rows.rowCount():
                rows.addRow(w.label("Nothing is set here yet. More has what can be.", "muted"))
            rows.addRow(w.row(fields.menu_button("More", "More", self.fill_more), None))

    def _has_options(self, shape: KeyShape) -> bool:
        """A game with no skill sets has no use for a role's Primary skills."""
        known = choices.choices(self.shop.raw, (*self.place, shape.key), shape)
        return known != {} or choices.is_open(shape)

    def _label(self, shape: KeyShape) -> str:
        return pack_labels.label(self.shop.raw, shape)

    def _add(self, shape: KeyShape) -> None:
        shop, place, name = self.shop, (*self.place, shape.key), self._label(shape)
        heading = w.label(name, "muted")
        heading.setMinimumHeight(30)
        if shape.key == "with":
            if schema.keys_at(shop.raw, place):
                self.rows.addRow(heading, EntryFields(shop, place))
        elif shape.form == "group":
            remove = w.button("Remove", partial(shop.put, place, None), "quiet")
            remove.setEnabled(not shape.required)
            inner = EntryFields(shop, place)
            line = w.row(inner, w.column(remove, None), grow=inner, margins=(10, 6))
            self.rows.addRow(heading, w.frame(line, "inset"))
        elif shape.name and shape.key in ("do", "rows", "steps", "choose") and len(place) > 2:
            self.rows.addRow(PartList(shop, place))
        elif shape.name:
            self.rows.addRow(heading, PartList(shop, place))
        else:
            heading.setText("" if shape.form == "flag" else name)
            self.rows.addRow(heading, fields.field(shop, place, name))

    def fill_more(self, menu: QMenu) -> None:
        for shape in sorted(self.waiting, key=self._label):
            w.entry(menu, capital(self._label(shape)), partial(self._open, shape))

    def _open(self, shape: KeyShape) -> None:
        shop, place = self.shop, (*self.place, shape.key)
        if shape.form == "flag":
            shop.put(place, not shape.default)
        elif shape.form == "group" and shape.default is None:
            shop.put(place, starters.entry(shop.raw, place))
        else:
            shop.open(place)
        shop.added.emit(place)


class PartList(QWidget):
    """The entries of a list or a map: effects, rows, steps, options."""

    def __init__(self, shop: PackEditor, place: Place) -> None:
        super().__init__()
        self.shop, self.place = shop, place
        self.shape = shape = schema.at(shop.raw, place)
        self.noun = pack_labels.NOUNS.get(shape.name) or shape.name.lower()
        held = shop.get(place, {}) if shape.form == "map" else range(len(shop.get(place, [])))
        if shape.name == "Effect":
            name = "Add an effect" + {"pass": " if it passes", "fail": " if it fails"}.get(
                shape.key, ""
            )
            add = fields.menu_button("+ Effect", name, self._fill_effects)
        else:
            add = w.button(f"+ {capital(self.noun)}", self._add, "quiet")
        lifts = (
            [fields.menu_button("Lift one", "Lift one", self._fill_lifts)]
            if shape.inner and shape.inner.never
            else []
        )
        parts = (self._part((*place, key)) for key in held)
        self.setLayout(w.column(*parts, w.row(add, *lifts, None), gap=6))

    def _part(self, place: Place) -> QWidget:
        if self.shop.get(place) is not False:
            return PartPanel(self.shop, place)
        lifted = w.label(f"Lifted: {self.shop.name(place[-2:])}")
        restore = w.button("Remove", partial(self.shop.put, place, None), "quiet")
        return w.frame(w.row(lifted, None, restore, margins=(10, 6)), "inset")

    def _fill_lifts(self, menu: QMenu) -> None:
        """False in a gang list lifts the pack's entry of the same id."""
        for key, name in choices.names(self.shop.raw, self.place[-1]).items():
            w.entry(menu, name, partial(self.shop.put, (*self.place, key), False))

    def _fill_effects(self, menu: QMenu) -> None:
        for verb in dict.fromkeys((*pack_labels.PHRASES, *VERBS)):
            if verb in ("fighters", "roll", "shop"):
                menu.addSeparator()
            w.entry(
                menu, self.shop.say(pack_labels.phrase(verb).menu), partial(self._add_effect, verb)
            )

    def _next(self) -> Place:
        return (*self.place, len(self.shop.get(self.place, [])))

    def _add_effect(self, verb: str) -> None:
        self._put(self._next(), starters.effect(self.shop.raw, self._next(), verb))

    def _add(self) -> None:
        if self.shape.form == "map" or self.shape.name == "Step":
            forms.ask_name(self, f"A new {self.noun}", "", self._add_named)
        else:
            self._put(self._next(), starters.entry(self.shop.raw, self._next()))

    def _add_named(self, name: str) -> None:
        shop, place = self.shop, self._next()
        if self.shape.form == "map":
            place = (*self.place, editing.free_id(name, shop.get(self.place, {})))
        entry = starters.entry(shop.raw, place, name)
        shop.opened.add((*self.place, entry.get("id", "")))
        self._put(place, entry, f"Add {name}")

    def _put(self, place: Place, entry: object, label: str = "") -> None:
        self.shop.put(place, entry, label)
        self.shop.added.emit(place)


class PartPanel(QFrame):
    """One entry: a line with its main keys and a menu, and below that the rest of its form."""

    def __init__(self, shop: PackEditor, place: Place) -> None:
        super().__init__()
        self.shop, self.place = shop, place
        self.model = model = schema.at(shop.raw, place).name
        entry = shop.get(place, {})
        self.line = w.row(gap=8)
        self.note = w.label(kind="muted")
        """For the screen around it to write in: a row's chance."""
        self.fold = (*place[:-1], str(entry.get("id")))
        verb = next((each for each in VERBS if each in entry), "") if model == "Effect" else ""
        head: tuple[str, ...] = pack_labels.HEADS.get(model, ())
        usual = more = None
        if verb:
            phrase = pack_labels.phrase(verb)
            self.line.addWidget(w.label(phrase.lead, "strong"), 0, _TOP)
            head = (*[verb] * (verb != "choose"), *phrase.head)
            usual, more = phrase.usual, (*phrase.more, *ON_ANY_EFFECT)
        elif not head:
            title = (
                pack_labels.spoken(place[-1]) if isinstance(place[-1], str) else str(place[-1] + 1)
            )
            self.line.addWidget(w.label(title, "strong"))
        self._head(head, verb)
        head_ends = self.line.count()
        self.form: EntryFields | None = None
        if model != "Step" or self.fold in shop.opened:
            self.form = EntryFields(shop, place, without=head, usual=usual, more=more, footer=False)
        if model == "Step":
            words = "Close" if self.form else "Edit"
            self.line.addWidget(w.button(words, partial(shop.toggle, self.fold), "small"))
        options = fields.menu_button("More", "Options", self._fill_menu)
        options.setMinimumHeight(32)
        self.line.addWidget(options, 0, _TOP)
        below = [w.row(self.form, margins=(16, 0, 0, 0))] if self.form else []
        below *= bool(self.form and self.form.rows.rowCount())
        self.setLayout(w.column(self.line, *below, gap=6, margins=(10, 6)))
        for position, widget in w.held(self.line).items():
            if position < head_ends and isinstance(widget, QWidget):
                widget.setMinimumHeight(32)
        if self.form and not below:
            self.form.setParent(self)
            self.form.hide()
        w.styled(self, "panel" if model in ("Row", "Step") else "inset")

    def _head(self, keys: tuple[str, ...], verb: str) -> None:
        shapes, grown = schema.keys_at(self.shop.raw, self.place), False
        for key in keys:
            shape = shapes[key]
            name = (
                pack_labels.phrase(verb).lead
                if key == verb
                else pack_labels.label(self.shop.raw, shape)
            )
            if key in ("needs", "pay"):
                self.line.addWidget(w.label(name, "muted"), 0, _TOP)
            made = fields.field(self.shop, (*self.place, key), name)
            grows = isinstance(made, fields.FieldLine) and key not in ("on", "pay")
            if isinstance(made, fields.FieldLine) and not made.field.placeholderText():
                made.field.setPlaceholderText(name)
            self.line.addWidget(made, int(grows), _TOP)
            grown = grown or grows
        w.fill(self.line, *[None] * (not grown), self.note)

    def _fill_menu(self, menu: QMenu) -> None:
        shop, place, position = self.shop, self.place, self.place[-1]
        if self.form:
            self.form.fill_more(menu)
            menu.addSeparator()
        if isinstance(position, int):
            count = len(shop.get(place[:-1], []))
            w.entry(menu, "Move up", partial(self._move, position, -1)).setEnabled(position > 0)
            down = w.entry(menu, "Move down", partial(self._move, position, 1))
            down.setEnabled(position + 1 < count)
        if self.model == "Step":
            w.entry(menu, "Replace what happens", self._replace)
        w.entry(menu, "Remove", partial(shop.put, place, None))

    def _move(self, position: int, by: int) -> None:
        entries = list(self.shop.get(self.place[:-1], []))
        entries.insert(position + by, entries.pop(position))
        self.shop.put(self.place[:-1], entries)

    def _replace(self) -> None:
        self.shop.open(self.fold)
        self.shop.put((*self.place, "do"), [])
