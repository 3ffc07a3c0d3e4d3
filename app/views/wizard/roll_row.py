"""A roll of the dice."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from app.models.dice import Dice
from app.models.effects import Row as TableRow
from app.rules.engine import effects
from app.rules.engine.questions import RollQuestion, numbers
from app.rules.odds.reverse_roll import faces_for
from app.views.widgets import builders as w
from app.views.widgets.dice_pad import DicePad
from app.views.wizard.rolled_dice import RolledDice
from app.views.wizard.row import PROMPT_WIDTH, STALE, QuestionRow

_HINT = "Type the dice you rolled, or press R to let the app roll."


class _Flowing(QLabel):
    """Wraps to the width that it is given. Qt would try several, to find one that it likes."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setText(text)

    def sizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class RollRow(QuestionRow):
    pad: DicePad | None = None
    _rolling = ""
    """The key of the question that the dice on the pad are for."""

    @property
    def roll(self) -> RollQuestion:
        assert isinstance(self.asked.question, RollQuestion)
        return self.asked.question

    @property
    def _title(self) -> str:
        roll = self.roll
        title = f"{roll.prompt} · {roll.dice}" + (f" {roll.modifier:+}" if roll.modifier else "")
        return title + (" (provisional)" if roll.table and roll.table.provisional else "")

    def shape(self) -> object:
        roll = self.roll
        if self.asked.answer is None:
            return roll.dice, roll.table, roll.modifier
        return roll, self.asked.answer, self.asked.outcome

    def build(self) -> None:
        if self.asked.answer is None:
            self._build_pad()
        else:
            self._build_result(numbers(self.asked.answer))

    def refresh(self) -> None:
        if self.pad:
            self.heading.setText(self._title)
            self.hint.setText(STALE if self.asked.unfit else _HINT)
            if self._rolling != self.roll.key or self.pad.full:
                self._rolling = self.roll.key
                self.pad.clear()

    def _build_result(self, faces: list[int]) -> None:
        obvious = [self.asked.outcome] == list(map(str, faces))
        outcome = _Flowing("" if obvious else self.asked.outcome)
        prompt = _Flowing(self._title)
        prompt.setFixedWidth(PROMPT_WIDTH)
        change, dice = w.button("Change", self._change, "quiet"), RolledDice(faces)
        dice.clicked.connect(self._change)
        self.body.addLayout(w.row(prompt, dice, 4, outcome, change, grow=outcome))

    def _build_pad(self) -> None:
        roll = self.roll
        self.pad = DicePad(roll.dice)
        self.pad.rolled.connect(self.answer)
        self.heading, self.hint = w.styled(_Flowing(), "strong"), w.label(kind="small")
        top = w.row(self.heading, grow=self.heading)
        w.fill(self.body, 2, top, self.hint, self.pad, 4)
        if roll.table and roll.table.symbols:
            self.body.addWidget(self._table(roll.dice, roll.table.rows))
        elif roll.table:
            top.addWidget(self._table_button(roll.dice, roll.table.rows))

    def _table_button(self, dice: Dice, rows: tuple[TableRow, ...]) -> QWidget:
        """The table is built when it is first asked for, since most rolls never show it."""
        built: list[QWidget] = []

        def switch() -> None:
            if built:
                built[0].setVisible(built[0].isHidden())
            else:
                built.append(self._table(dice, rows))
                self.body.addWidget(built[0])

        return w.button("Show the table", switch, "quiet")

    def _table(self, dice: Dice, rows: tuple[TableRow, ...]) -> QWidget:
        """Each row can be clicked, for a result that is known but whose dice are not."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        down = len(rows) if len(rows) <= 6 else -(-len(rows) // 2)
        for position, row in enumerate(rows):
            faces = faces_for(dice, row, self.roll.modifier)
            line = w.button("", kind="entry", hint=effects.describe(row))
            line.setAccessibleName(row.text)
            on, text = w.label(row.on, "strong"), w.Elided(effects.describe(row), "small")
            on.setFixedWidth(46)
            line.setLayout(w.row(on, text, margins=(6, 0), grow=text))
            line.setFixedHeight(26)
            line.setEnabled(faces is not None)
            line.clicked.connect(lambda _=False, faces=faces: self.answer(faces))
            grid.addWidget(line, position % down, position // down)
        return w.frame(grid)

    def _change(self) -> None:
        self.answer([])

    def take_focus(self) -> None:
        if self.pad:
            self.pad.setFocus()
