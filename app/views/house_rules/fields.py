"""The fields of a form. Each is checked as it is typed, and saved when it is left."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QCompleter, QMenu, QSizePolicy, QWidget

from app.models import dice
from app.models.base import Refusal, slug
from app.rules.mistakes import Place
from app.rules.odds.wording import decimal
from app.rules.packs import editing, schema
from app.rules.packs.schema import KeyShape
from app.views.house_rules import choices, starters, typed
from app.views.house_rules.choices import Choices
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace import pack_labels
from app.workspace.pack_editor import PackEditor

_LONG_MENU = 30
_LONG_TEXT = 90
"""A longer one may run out of its field, so its tooltip has it whole."""
_UNDOING = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_WIDTHS = {"number": 90, "dice": 120, "value": 46}


class FieldLine(QWidget):
    """A field for one typed value. Text that cannot be read stays in it, with the reason, and is
    not saved."""

    def __init__(self, editor: PackEditor, place: Place, name: str) -> None:
        super().__init__()
        self.editor = editor
        self.place = place
        self.shape = schema.at(editor.raw, place)
        text = typed.show(editor.raw, place, editor.get(place))
        self.field = w.line_edit(text, name, self._hint())
        self.field.setCursorPosition(0)
        self._tip(self.field.text())
        self.trouble = w.label(tone="bad", wrap=True)
        self.note = w.label(kind="small")
        self._lay_out(name)
        self._complain("")
        self.field.textChanged.connect(self._tip)
        self.field.textEdited.connect(self._check)
        self.field.editingFinished.connect(self._save)
        self.field.installEventFilter(self)
        self.setFocusProxy(self.field)

    def _lay_out(self, name: str) -> None:
        shape = self.shape
        line = w.row(self.field, self.note, gap=6)
        whole = w.column(line, gap=2)
        width = 80 if shape.key == "on" else _WIDTHS.get(shape.form)
        if width:
            self.field.setFixedWidth(width)
            if shape.form == "value":
                self.field.setStyleSheet("padding-left: 5px; padding-right: 0;")
        elif typed.is_tags(shape) or choices.choices(self.editor.raw, self.place, shape):
            line.addWidget(menu_button("Choose", f"Choose {name}", self._fill_menu))
        if shape.form in ("dice", "number"):
            # Beside a short field, so that the form does not jump at each key.
            line.addWidget(self.trouble, 100)
        else:
            whole.addWidget(self.trouble, 100)
        if width:
            line.addStretch(1)
        if note := pack_labels.field_note(self.editor.raw, shape):
            whole.addWidget(w.label(note, "small", wrap=True))
        self.setLayout(whole)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Once its text is saved, Undo is the library's and not the field's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return not self.field.isModified() and any(map(event.matches, _UNDOING))
        return False

    def _tip(self, text: str) -> None:
        w.tip(self.field, text if len(text) > _LONG_TEXT else "")

    def _hint(self) -> str:
        shape = self.shape
        if typed.is_tags(shape):
            return "Such as: leader or champion, not injured"
        if type(shape.default) in (int, str):
            return str(shape.default)
        return ""

    def _complain(self, text: str) -> None:
        self.trouble.setText(text)
        self.trouble.setVisible(bool(text))
        holds_dice = self.shape.form == "dice" and self.field.text().strip() and not text
        self.note.setText(_dice_range(self.field.text()) if holds_dice else "")
        self.note.setVisible(bool(self.note.text()))

    def _check(self, text: str) -> None:
        """A name that is half typed is not wrong yet, so only dice and numbers are judged."""
        self._complain("")
        self.editor.typing.emit(self.place, text)
        if text.strip() and self.shape.form in ("dice", "number"):
            try:
                typed.read(self.editor.raw, self.place, text)
            except Refusal as refusal:
                self._complain(str(refusal))

    def _save(self) -> None:
        if not self.field.isModified():
            return
        try:
            value = typed.read(self.editor.raw, self.place, self.field.text())
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self.field.setText(typed.show(self.editor.raw, self.place, value))
        self._complain("")
        self.editor.put(self.place, value, quiet=True)

    def _fill_menu(self, menu: QMenu) -> None:
        raw = self.editor.raw
        if not typed.is_tags(self.shape):
            self._offer(menu, choices.choices(raw, self.place, self.shape) or {}, ", ")
            return
        groups = {name: group for name, group in choices.tags(raw).items() if group}
        for heading, joint in (("Is", ", "), ("Is not", ", not "), ("Or is", " or ")):
            submenu = menu.addMenu(heading)
            for name, group in groups.items():
                self._offer(submenu.addMenu(name), group, joint)

    def _offer(self, menu: QMenu, known: Choices, joint: str) -> None:
        """Add an entry for each choice. Many go into submenus, by their initials."""
        initials: dict[str, QMenu] = {}
        for name in sorted(known.values(), key=slug):
            initial = slug(name)[:1].upper()
            if len(known) > _LONG_MENU and initial not in initials:
                initials[initial] = menu.addMenu(initial)
            w.entry(initials.get(initial, menu), name, partial(self._add, joint, name))

    def _add(self, joint: str, name: str) -> None:
        """Add a chosen name to a list, after the joint. A single value is replaced."""
        before = self.field.text().strip() if self.shape.inner else ""
        if not before:
            joint = "not " if "not" in joint else ""
        self.field.setText(before + joint + name)
        self.field.setModified(True)
        self.field.setFocus()
        self._save()


def _dice_range(expression: str) -> str:
    try:
        parsed = dice.parse(expression)
    except dice.DiceError:
        return ""
    if not parsed.sides:
        return ""
    least, most = parsed.bounds()
    return f"{least:,} to {most:,}, average {decimal(parsed.mean())}"


def menu_button(text: str, name: str, fill: Callable[[QMenu], object]) -> QWidget:
    """Return a button with a menu. What is being typed is saved before the menu opens, since an
    entry may move its place."""

    def save_and_fill(menu: QMenu) -> None:
        w.finish_typing()
        fill(menu)

    button = w.menu_button(text, save_and_fill, "quiet")
    button.setAccessibleName(name)
    button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return button


def _picker(
    editor: PackEditor, place: Place, shape: KeyShape, known: Choices, name: str
) -> QComboBox:
    current = str(editor.get(place) or shape.default or "")
    box = w.combo(_picker_options(shape, known, current), name, current)
    widest = max(map(box.fontMetrics().horizontalAdvance, known.values()), default=0)
    box.setMinimumWidth(min(max(220, widest + 60), 280))
    if len(known) > _LONG_MENU:
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := box.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)

    def choose() -> None:
        value = box.currentData() or None
        if shape.key == "call":
            _call_procedure(editor, place[:-1], value)
        else:
            editor.put(place, value, quiet=True)

    box.activated.connect(choose)
    return box


def _picker_options(shape: KeyShape, known: Choices, current: str) -> list[tuple[str, str]]:
    """Return the choices, by name if they are many. A value that is not among them is kept too."""
    options = list(known.items())
    if len(options) > 12:
        options.sort(key=lambda option: slug(option[1]))
    if current and current not in known:
        options.insert(0, (current, pack_labels.spoken(current)))
    if shape.default == "":
        options.insert(0, ("", "None"))
    return options


def _call_procedure(editor: PackEditor, effect_place: Place, procedure: str | None) -> None:
    """Have an effect call another procedure, to which the old one's numbers mean nothing."""
    effect = dict(editor.get(effect_place, {}))
    if procedure == effect["call"]:
        return
    effect.pop("with", None)
    effect["call"] = procedure
    raw = editing.put(editor.raw, effect_place, effect)
    if needed := starters.entry(raw, (*effect_place, "with")):
        effect["with"] = needed
    editor.put(effect_place, effect)


def _strip(editor: PackEditor, place: Place, columns: Choices) -> QWidget:
    """Return a row of small fields under their keys, as for a profile."""
    cells = (
        w.column(w.label(key, "small"), FieldLine(editor, (*place, key), key), None, gap=2)
        for key in columns
    )
    return w.frame(w.row(*cells, None, gap=2))


def _pairs(editor: PackEditor, place: Place, known: Choices | None, name: str) -> QWidget:
    """Return a line for each entry of a map of plain values, and a way to add one."""
    held = editor.get(place, {})
    inner = schema.at(editor.raw, (*place, ""))
    names = known or {}
    lines = w.column(gap=4)
    frame = w.frame(lines)

    def add(key: str, text: str = "") -> None:
        start = {"number": 1, "value": 1, "text": text}.get(inner.form)
        editor.put((*place, key), start or starters.value(editor.raw, (*place, key), inner))

    def add_named(text: str) -> None:
        key = text if inner.form == "list" else editing.free_id(text, held)
        add(key, text)

    def offer(menu: QMenu) -> None:
        for key, text in names.items():
            w.entry(menu, text, partial(add, key)).setEnabled(key not in held)

    for key in held:
        called = names.get(key) or pack_labels.spoken(key)
        value = field(editor, (*place, key), called)
        remove = w.button("Remove", partial(editor.put, (*place, key), None), "quiet")
        lines.addLayout(w.row(w.label(called), value, remove, grow=value))
    more: QWidget
    if known is None:
        more = w.button("+ Add…", lambda: forms.ask_name(frame, name, "", add_named), "quiet")
    else:
        more = menu_button("+ Add", f"Add to {name}", offer)
    lines.addLayout(w.row(more, None))
    return frame


def field(editor: PackEditor, place: Place, name: str) -> QWidget:
    """Return the control that suits the key at a place: a box to tick, a picker or a text field."""
    shape = schema.at(editor.raw, place)
    if shape.form == "flag":

        def tick(on: bool) -> None:
            editor.put(place, None if on == shape.default else on, quiet=True)

        return w.check(name, editor.get(place, bool(shape.default)), tick)
    known = choices.choices(editor.raw, place, shape)
    if shape.form == "map":
        if known and shape.key in ("profile", "values"):
            return _strip(editor, place, known)
        return _pairs(editor, place, known, name)
    takes_any_text = choices.is_open(shape) or shape.key in choices.NUMBERS
    if known is not None and shape.form in ("text", "word") and not takes_any_text:
        return _picker(editor, place, shape, known, name)
    return FieldLine(editor, place, name)
