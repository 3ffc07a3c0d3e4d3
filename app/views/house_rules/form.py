"""A form for any part of a pack, laid out from its model. Effects nest inside it as lines."""

from collections.abc import Collection, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QFrame, QMenu, QWidget

from app.models.effects import VERBS, BaseEffect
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
_WHEN = {"pass": " if it passes", "fail": " if it fails"}


class EntryFields(QWidget):
    """The form of one entry. It shows the keys that are needed, `usual` or filled in, but none of
    `without`. `fill_more` offers the others, or only those in `more`, as does the `footer`."""

    def __init__(
        self,
        editor: PackEditor,
        place: Place,
        *,
        without: Collection[str] = (),
        usual: Collection[str] | None = None,
        more: Collection[str] | None = None,
        footer: bool = True,
    ) -> None:
        super().__init__()
        self.editor = editor
        self.place = place
        self.waiting: list[KeyShape] = []
        """The keys that are not shown, and can be asked for."""
        rows = QFormLayout(self)
        self.rows = rows
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setHorizontalSpacing(14)
        rows.setVerticalSpacing(6)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        if usual is None:
            usual = pack_labels.USUAL.get(schema.at(editor.raw, place).name, ())
        for key, shape in schema.keys_at(editor.raw, place).items():
            if key in without or key in pack_labels.UNSHOWN:
                continue
            value = editor.get((*place, key))
            given = value is not None and not editing.same(value, shape.default)
            wanted = (key in usual and self._has_options(shape)) or (*place, key) in editor.opened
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
        known = choices.choices(self.editor.raw, (*self.place, shape.key), shape)
        return known != {} or choices.is_open(shape)

    def _label(self, shape: KeyShape) -> str:
        return pack_labels.label(self.editor.raw, shape)

    def _add(self, shape: KeyShape) -> None:
        editor = self.editor
        place = (*self.place, shape.key)
        name = self._label(shape)
        heading = w.label(name, "muted")
        heading.setMinimumHeight(30)
        if shape.key == "with":
            if schema.keys_at(editor.raw, place):
                self.rows.addRow(heading, EntryFields(editor, place))
        elif shape.form == "group":
            remove = w.button("Remove", partial(editor.put, place, None), "quiet")
            remove.setEnabled(not shape.required)
            inner = EntryFields(editor, place)
            line = w.row(inner, w.column(remove, None), grow=inner, margins=(10, 6))
            self.rows.addRow(heading, w.frame(line, "inset"))
        elif shape.name and shape.key in ("do", "rows", "steps", "choose") and len(place) > 2:
            self.rows.addRow(PartList(editor, place))
        elif shape.name:
            self.rows.addRow(heading, PartList(editor, place))
        else:
            if shape.form == "flag":
                # The box has the name beside it.
                heading.clear()
            self.rows.addRow(heading, fields.field(editor, place, name))

    def fill_more(self, menu: QMenu) -> None:
        """Add a menu entry for each key that is not shown yet."""
        for shape in sorted(self.waiting, key=self._label):
            w.entry(menu, capital(self._label(shape)), partial(self._open, shape))

    def _open(self, shape: KeyShape) -> None:
        editor = self.editor
        place = (*self.place, shape.key)
        if shape.form == "flag":
            editor.put(place, not shape.default)
        elif shape.form == "group" and shape.default is None:
            editor.put(place, starters.entry(editor.raw, place))
        else:
            editor.open(place)
        editor.added.emit(place)


class PartList(QWidget):
    """The entries of a list or a map: effects, rows, steps, options."""

    def __init__(self, editor: PackEditor, place: Place) -> None:
        super().__init__()
        self.editor = editor
        self.place = place
        self.shape = schema.at(editor.raw, place)
        self.noun = pack_labels.NOUNS.get(self.shape.name) or self.shape.name.lower()
        parts = [self._part((*place, key)) for key in self._keys()]
        self.setLayout(w.column(*parts, w.row(*self._buttons(), None), gap=6))

    def _keys(self) -> list[str | int]:
        if self.shape.form == "map":
            return list(self.editor.get(self.place, {}))
        return list(range(len(self.editor.get(self.place, []))))

    def _buttons(self) -> Iterator[QWidget]:
        shape = self.shape
        if shape.name == "Effect":
            name = "Add an effect" + _WHEN.get(shape.key, "")
            yield fields.menu_button("+ Effect", name, self._fill_effects)
        else:
            yield w.button(f"+ {capital(self.noun)}", self._add, "quiet")
        if shape.inner and shape.inner.never:
            yield fields.menu_button("Lift one", "Lift one", self._fill_lifts)

    def _part(self, place: Place) -> QWidget:
        if self.editor.get(place) is not False:
            return PartPanel(self.editor, place)
        lifted = w.label(f"Lifted: {self.editor.name(place[-2:])}")
        restore = w.button("Remove", partial(self.editor.put, place, None), "quiet")
        return w.frame(w.row(lifted, None, restore, margins=(10, 6)), "inset")

    def _fill_lifts(self, menu: QMenu) -> None:
        """False in a gang list lifts the pack's entry of the same id."""
        for key, name in choices.names(self.editor.raw, self.place[-1]).items():
            w.entry(menu, name, partial(self.editor.put, (*self.place, key), False))

    def _fill_effects(self, menu: QMenu) -> None:
        for verb in dict.fromkeys((*pack_labels.PHRASES, *VERBS)):
            if verb in ("fighters", "roll", "shop"):
                menu.addSeparator()
            text = self.editor.say(pack_labels.phrase(verb).menu)
            w.entry(menu, text, partial(self._add_effect, verb))

    def _next_place(self) -> Place:
        return (*self.place, len(self.editor.get(self.place, [])))

    def _add_effect(self, verb: str) -> None:
        self._put(self._next_place(), starters.effect(self.editor.raw, self._next_place(), verb))

    def _add(self) -> None:
        if self.shape.form == "map" or self.shape.name == "Step":
            forms.ask_name(self, f"A new {self.noun}", "", self._add_named)
        else:
            self._put(self._next_place(), starters.entry(self.editor.raw, self._next_place()))

    def _add_named(self, name: str) -> None:
        editor = self.editor
        place = self._next_place()
        if self.shape.form == "map":
            place = (*self.place, editing.free_id(name, editor.get(self.place, {})))
        entry = starters.entry(editor.raw, place, name)
        editor.opened.add((*self.place, entry.get("id", "")))
        self._put(place, entry, f"Add {name}")

    def _put(self, place: Place, entry: object, label: str = "") -> None:
        self.editor.put(place, entry, label)
        self.editor.added.emit(place)


class PartPanel(QFrame):
    """One entry: a line with its main keys and a menu, and below that the rest of its form."""

    def __init__(self, editor: PackEditor, place: Place) -> None:
        super().__init__()
        self.editor = editor
        self.place = place
        self.model = schema.at(editor.raw, place).name
        entry = editor.get(place, {})
        self.verb = ""
        """What it does, if it is an effect."""
        if self.model == "Effect":
            self.verb = next((verb for verb in VERBS if verb in entry), "")
        self.fold = (*place[:-1], str(entry.get("id")))
        """What the editor remembers an unfolded step by. It stays the same if the step moves."""
        self.note = w.label(kind="muted")
        """For the screen around it to write in: a row's chance."""
        self.line = w.row(gap=8)
        head = self._head_keys()
        self._add_title(head)
        self._add_head(head)
        self.form = self._make_form(head)
        self._lay_out()

    def _head_keys(self) -> tuple[str, ...]:
        """Return the keys whose fields are on the first line."""
        if not self.verb:
            return pack_labels.HEADS.get(self.model, ())
        phrase = pack_labels.phrase(self.verb)
        if self.verb == "choose":
            return tuple(phrase.head)
        return (self.verb, *phrase.head)

    def _add_title(self, head: tuple[str, ...]) -> None:
        if self.verb:
            self.line.addWidget(w.label(pack_labels.phrase(self.verb).lead, "strong"), 0, _TOP)
        elif not head:
            key = self.place[-1]
            title = pack_labels.spoken(key) if isinstance(key, str) else str(key + 1)
            self.line.addWidget(w.label(title, "strong"))

    def _add_head(self, keys: tuple[str, ...]) -> None:
        shapes = schema.keys_at(self.editor.raw, self.place)
        any_grows = False
        for key in keys:
            if key == self.verb:
                name = pack_labels.phrase(key).lead
            else:
                name = pack_labels.label(self.editor.raw, shapes[key])
            if key in ("needs", "pay"):
                self.line.addWidget(w.label(name, "muted"), 0, _TOP)
            control = fields.field(self.editor, (*self.place, key), name)
            grows = False
            if isinstance(control, fields.FieldLine):
                grows = key not in ("on", "pay")
                if not control.field.placeholderText():
                    control.field.setPlaceholderText(name)
            self.line.addWidget(control, int(grows), _TOP)
            any_grows = any_grows or grows
        if not any_grows:
            self.line.addStretch(1)
        self.line.addWidget(self.note)

    def _make_form(self, head: tuple[str, ...]) -> EntryFields | None:
        """Return the form of the other keys. A step that is folded has none."""
        if self.model == "Step" and self.fold not in self.editor.opened:
            return None
        if not self.verb:
            return EntryFields(self.editor, self.place, without=head, footer=False)
        phrase = pack_labels.phrase(self.verb)
        more = (*phrase.more, *schema.keys(BaseEffect))
        return EntryFields(
            self.editor, self.place, without=head, usual=phrase.usual, more=more, footer=False
        )

    def _lay_out(self) -> None:
        head_length = self.line.count()
        if self.model == "Step":
            text = "Close" if self.form else "Edit"
            self.line.addWidget(w.button(text, partial(self.editor.toggle, self.fold), "small"))
        options = fields.menu_button("More", "Options", self._fill_menu)
        options.setMinimumHeight(32)
        self.line.addWidget(options, 0, _TOP)
        whole = w.column(self.line, gap=6, margins=(10, 6))
        self.setLayout(whole)
        if self.form and self.form.rows.rowCount():
            whole.addLayout(w.row(self.form, margins=(16, 0, 0, 0)))
        elif self.form:
            # It has nothing to show, but the menu offers its other keys.
            self.form.setParent(self)
            self.form.hide()
        for position, widget in w.held(self.line).items():
            if position < head_length and isinstance(widget, QWidget):
                widget.setMinimumHeight(32)
        w.styled(self, "panel" if self.model in ("Row", "Step") else "inset")

    def _fill_menu(self, menu: QMenu) -> None:
        editor = self.editor
        place = self.place
        position = place[-1]
        if self.form:
            self.form.fill_more(menu)
            menu.addSeparator()
        if isinstance(position, int):
            count = len(editor.get(place[:-1], []))
            w.entry(menu, "Move up", partial(self._move, position, -1)).setEnabled(position > 0)
            down = w.entry(menu, "Move down", partial(self._move, position, 1))
            down.setEnabled(position + 1 < count)
        if self.model == "Step":
            w.entry(menu, "Replace what happens", self._replace)
        w.entry(menu, "Remove", partial(editor.put, place, None))

    def _move(self, position: int, by: int) -> None:
        entries = list(self.editor.get(self.place[:-1], []))
        entries.insert(position + by, entries.pop(position))
        self.editor.put(self.place[:-1], entries)

    def _replace(self) -> None:
        self.editor.open(self.fold)
        self.editor.put((*self.place, "do"), [])
