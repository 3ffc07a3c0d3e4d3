"""A choice, a draw, and a typed answer."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox

from app.rules.engine.questions import (
    Answer,
    ChoiceQuestion,
    DrawQuestion,
    DuelQuestion,
    NumberQuestion,
    TextQuestion,
    numbers,
    strings,
)
from app.rules.text import listed
from app.views.widgets import builders as w
from app.views.widgets.tiles import Tiles
from app.views.wizard.row import PROMPT_WIDTH, STALE, QuestionRow

_STAYS_OPEN = 4
"""A choice among so few stays in view once it is made."""


class ChoiceRow(QuestionRow):
    tiles: Tiles | None = None
    _reopened = False

    @property
    def choose(self) -> ChoiceQuestion:
        assert isinstance(self.asked.question, ChoiceQuestion)
        return self.asked.question

    @property
    def chosen(self) -> list[str]:
        """With those of an unfinished answer, while the player is still picking."""
        return [each for each in strings(self.so_far) if each in self.choose.open]

    @property
    def folded(self) -> bool:
        choose = self.choose
        if self.asked.answer is None or self._reopened:
            return False
        if (
            isinstance(choose, DrawQuestion)
            or choose.folded
            or len(choose.choices) == choose.least == 1
        ):
            return True
        settled = self.context.given(choose.key) and choose.most == 1
        return settled and len(choose.choices) > _STAYS_OPEN

    def shape(self) -> object:
        return self.choose, self.folded and self.asked.answer

    def build(self) -> None:
        choose, self.tiles = self.choose, None
        if self.folded:
            prompt = w.label(choose.prompt, wrap=True)
            prompt.setFixedWidth(PROMPT_WIDTH)
            prompt.setMinimumHeight(34)
            names = w.label(listed(choose.names(self.asked.answer)), "strong", wrap=True)
            change = [w.button("Change", self._reopen, "quiet")] if len(choose.choices) > 1 else []
            self.body.addLayout(w.row(prompt, names, *change, grow=names))
            return
        self.count = w.label(kind="small")
        heading = w.label(choose.prompt, "strong", wrap=True)
        top = w.row(heading, self.count, grow=heading)
        hint = choose.hint
        if isinstance(choose, DrawQuestion):
            top.addWidget(w.button("Draw for me", self._draw, "filled"))
            hint = f"Let the app draw, or shuffle real cards and click the {choose.most} drawn."
        elif isinstance(choose, DuelQuestion) and self.context.fight:
            fight = partial(self.context.fight, choose)
            text = "Look at the duel" if choose.assumed else "Fight it in the tracker"
            top.addWidget(w.button(text, fight, "filled"))
        elif choose.least == 0 and self.asked.answer is None:
            top.addWidget(w.button("None", lambda: self.answer([]), "small"))
        self.tiles = Tiles(choose.choices, self._clicked)
        self.stale = w.label(STALE, tone="warning")
        w.fill(
            self.body,
            2,
            top,
            *[w.label(hint, "small", wrap=True)] * bool(hint),
            self.stale,
            self.tiles,
            4,
        )

    def refresh(self) -> None:
        if self.tiles:
            self.tiles.mark(self.chosen)
            many = self.choose.most > 1
            most = "up to " * (self.choose.least < self.choose.most) + str(self.choose.most)
            self.count.setText(f"{len(self.chosen)} of {most}" if many else "")
            unfit = strings(self.asked.unfit)
            self.stale.setVisible(
                self.asked.answer is None
                and (unfit != self.chosen or len(unfit) > self.choose.most)
            )

    def take_focus(self) -> None:
        if self.tiles:
            self.tiles.setFocus()

    def _reopen(self) -> None:
        self._reopened = True
        self.show_asked(self.asked)
        self.show()

    def _draw(self) -> None:
        self._reopened = False
        self.answer(self.choose.default(Random()))

    def _clicked(self, key: str) -> None:
        choose, chosen = self.choose, self.chosen
        if choose.most == 1 and choose.least == 1:
            chosen, self._reopened = [key], False
        elif key in chosen:
            chosen.remove(key)
        elif len(chosen) < choose.most:
            chosen.append(key)
        elif choose.most == 1:
            chosen = [key]
        self.answer(list[Answer](chosen))


class TypedRow(QuestionRow):
    field: QLineEdit | QSpinBox

    @property
    def is_a_stop(self) -> bool:
        """Whether Enter stops here, on its way down the page."""
        return (
            self.has_focus
            or self.asked.answer is None
            or isinstance(self.asked.question, TextQuestion)
        )

    def shape(self) -> object:
        question = self.asked.question
        bounds = (question.least, question.most) if isinstance(question, NumberQuestion) else ()
        return question.key, question.prompt, bounds

    def build(self) -> None:
        question = self.asked.question
        if isinstance(question, NumberQuestion):
            # One below the least stands for no answer.
            self.field = w.spin(0, question.prompt, question.least - 1, question.most)
            self.field.setSpecialValueText("?")
            self.field.setKeyboardTracking(True)
            self.field.valueChanged.connect(self._count)
        else:
            self.field = w.line_edit(
                name=question.prompt, placeholder=str(question.assumed or "Optional")
            )
            self.field.textEdited.connect(self.answer)
        prompt = w.label(question.prompt, wrap=True)
        prompt.setFixedWidth(PROMPT_WIDTH)
        self.wrong = w.label("Type a number, or dice such as D3+4.", "small", tone="warning")
        self.field.setMinimumWidth(260 if isinstance(question, TextQuestion) else 120)
        self.body.addLayout(w.row(prompt, self.field, self.wrong, None))

    def refresh(self) -> None:
        asked = self.asked
        given = self.so_far
        self.wrong.setVisible(asked.answer is None and isinstance(asked.question, TextQuestion))
        self.field.blockSignals(True)
        if isinstance(self.field, QSpinBox):
            value = next(iter(numbers([asked.answer])), self.field.minimum())
            if value != self.field.value():
                self.field.setValue(value)
        elif (
            text := str(given) if self.context.given(asked.question.key) else ""
        ) != self.field.text():
            self.field.setText(text)
        self.field.blockSignals(False)

    def _count(self, value: int) -> None:
        """After a click on its arrows, the next digits are dice."""
        self.answer(value)
        if QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            self.context.rest()

    def take_focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()
