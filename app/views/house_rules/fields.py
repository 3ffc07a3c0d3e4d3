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
    """Text that cannot be read stays in the field, with the reason, and is not saved."""

    def __init__(self, shop: PackEditor, place: Place, name: str) -> None:
        super().__init__()
        self.shop, self.place = shop, place
        self.shape = shape = schema.at(shop.raw, place)
        self.field = w.line_edit(typed.show(shop.raw, place, shop.get(place)), name, self._hint())
        self.field.setCursorPosition(0)
        self._tip(self.field.text())
        self.field.textChanged.connect(self._tip)
        self.trouble, self.note = w.label(tone="bad", wrap=True), w.label(kind="small")
        line = w.row(self.field, self.note, gap=6)
        whole = w.column(line, gap=2)
        if width := 80 if shape.key == "on" else _WIDTHS.get(shape.form):
            self.field.setFixedWidth(width)
            if shape.form == "value":
                self.field.setStyleSheet("padding-left: 5px; padding-right: 0;")
        elif typed.is_tags(shape) or choices.choices(shop.raw, place, shape):
            line.addWidget(menu_button("Choose", f"Choose {name}", self._fill_menu))
        # Beside a short field, so that the form does not jump at each key.
        (line if shape.form in ("dice", "number") else whole).addWidget(self.trouble, 100)
        w.fill(line, *[None] * bool(width))
        if note := pack_labels.field_note(shop.raw, shape):
            whole.addWidget(w.label(note, "small", wrap=True))
        self.setLayout(whole)
        self._complain("")
        self.field.textEdited.connect(self._check)
        self.field.editingFinished.connect(self._save)
        self.field.installEventFilter(self)
        self.setFocusProxy(self.field)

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
        return str(shape.default) if type(shape.default) in (int, str) else ""

    def _complain(self, text: str) -> None:
        self.trouble.setText(text)
        self.trouble.setVisible(bool(text))
        rolled = self.shape.form == "dice" and self.field.text().strip() and not text
        self.note.setText(_range(self.field.text()) if rolled else "")
        self.note.setVisible(bool(self.note.text()))

    def _check(self, text: str) -> None:
        """A name that is half typed is not wrong yet, so only dice and numbers are judged."""
        self._complain("")
        self.shop.typing.emit(self.place, text)
        if text.strip() and self.shape.form in ("dice", "number"):
            try:
                typed.read(self.shop.raw, self.place, text)
            except Refusal as refusal:
                self._complain(str(refusal))

    def _save(self) -> None:
        if not self.field.isModified():
            return
        try:
            value = typed.read(self.shop.raw, self.place, self.field.text())
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self.field.setText(typed.show(self.shop.raw, self.place, value))
        self._complain("")
        self.shop.put(self.place, value, quiet=True)

    def _fill_menu(self, menu: QMenu) -> None:
        if not typed.is_tags(self.shape):
            self._offer(menu, choices.choices(self.shop.raw, self.place, self.shape) or {}, ", ")
            return
        groups = {name: it for name, it in choices.tags(self.shop.raw).items() if it}
        for heading, joint in (("Is", ", "), ("Is not", ", not "), ("Or is", " or ")):
            sense = menu.addMenu(heading)
            for name, group in groups.items():
                self._offer(sense.addMenu(name), group, joint)

    def _offer(self, menu: QMenu, known: Choices, joint: str) -> None:
        initials: dict[str, QMenu] = {}
        for name in sorted(known.values(), key=slug):
            initial = slug(name)[:1].upper()
            if len(known) > _LONG_MENU and initial not in initials:
                initials[initial] = menu.addMenu(initial)
            w.entry(initials.get(initial, menu), name, partial(self._add, joint, name))

    def _add(self, joint: str, name: str) -> None:
        before = self.field.text().strip() if self.shape.inner else ""
        joint = joint if before else "not " if "not" in joint else ""
        self.field.setText(before + joint + name)
        self.field.setModified(True)
        self.field.setFocus()
        self._save()


def _range(expression: str) -> str:
    try:
        rolled = dice.parse(expression)
    except dice.DiceError:
        return ""
    least, most = rolled.bounds()
    return f"{least:,} to {most:,}, average {decimal(rolled.mean())}" if rolled.sides else ""


def menu_button(text: str, name: str, fill: Callable[[QMenu], object]) -> QWidget:
    """What is being typed is saved first, since the menu may move its place."""

    def save_and_fill(menu: QMenu) -> None:
        w.finish_typing()
        fill(menu)

    made = w.menu_button(text, save_and_fill, "quiet")
    made.setAccessibleName(name)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def _picker(
    shop: PackEditor, place: Place, shape: KeyShape, known: Choices, name: str
) -> QComboBox:
    current = str(shop.get(place) or shape.default or "")
    options = sorted(known.items(), key=lambda it: slug(it[1]) if len(known) > 12 else "")
    stray = [(current, pack_labels.spoken(current))] if current not in ("", *known) else []
    box = w.combo([*[("", "None")] * (shape.default == ""), *stray, *options], name, current)
    widest = max((box.fontMetrics().horizontalAdvance(name) for _, name in options), default=0)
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
            # The numbers of one procedure mean nothing to another.
            effect = {k: it for k, it in shop.get(place[:-1], {}).items() if k != "with"}
            if value != effect["call"]:
                raw = editing.put(shop.raw, place[:-1], effect := effect | {"call": value})
                needed = starters.entry(raw, (*place[:-1], "with"))
                shop.put(place[:-1], effect | ({"with": needed} if needed else {}))
        else:
            shop.put(place, value, quiet=True)

    box.activated.connect(choose)
    return box


def _strip(shop: PackEditor, place: Place, columns: Choices) -> QWidget:
    cells = (
        w.column(w.label(key, "small"), FieldLine(shop, (*place, key), key), None, gap=2)
        for key in columns
    )
    return w.frame(w.row(*cells, None, gap=2))


def _pairs(shop: PackEditor, place: Place, known: Choices | None, name: str) -> QWidget:
    """A line for each entry of a map of plain values."""
    held, inner = shop.get(place, {}), schema.at(shop.raw, (*place, ""))

    def add(key: str, text: str = "") -> None:
        start = {"number": 1, "value": 1, "text": text}.get(inner.form)
        shop.put((*place, key), start or starters.value(shop.raw, (*place, key), inner))

    def add_named(text: str) -> None:
        add(text if inner.form == "list" else editing.free_id(text, held), text)

    def offer(menu: QMenu) -> None:
        for key, text in (known or {}).items():
            w.entry(menu, text, partial(add, key)).setEnabled(key not in held)

    made = w.frame(lines := w.column(gap=4))
    for key in held:
        called = (known or {}).get(key) or pack_labels.spoken(key)
        value = field(shop, (*place, key), called)
        remove = w.button("Remove", partial(shop.put, (*place, key), None), "quiet")
        lines.addLayout(w.row(w.label(called), value, remove, grow=value))
    if known is None:
        more: QWidget = w.button(
            "+ Add…", lambda: forms.ask_name(made, name, "", add_named), "quiet"
        )
    else:
        more = menu_button("+ Add", f"Add to {name}", offer)
    lines.addLayout(w.row(more, None))
    return made


def field(shop: PackEditor, place: Place, name: str) -> QWidget:
    shape = schema.at(shop.raw, place)
    if shape.form == "flag":

        def tick(on: bool) -> None:
            shop.put(place, None if on == shape.default else on, quiet=True)

        return w.check(name, shop.get(place, bool(shape.default)), tick)
    known = choices.choices(shop.raw, place, shape)
    if shape.form == "map":
        columns = shape.key in ("profile", "values")
        return _strip(shop, place, known) if known and columns else _pairs(shop, place, known, name)
    free = choices.is_open(shape) or shape.key in choices.NUMBERS
    if known is not None and shape.form in ("text", "word") and not free:
        return _picker(shop, place, shape, known, name)
    return FieldLine(shop, place, name)
