"""A yes or a no that only the table knows, on one line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from app.views.widgets import builders as w

_WORDS = {True: "Yes", False: "No"}


class FactQuestion(QWidget):
    def __init__(self, text: str, on_answer: Callable[[bool], object]) -> None:
        super().__init__()
        self._buttons: dict[bool, QPushButton] = {}
        for holds, word in _WORDS.items():
            button = w.button(word, partial(on_answer, holds), "tile")
            button.setAccessibleName(f"{word}: {text}")
            button.setCheckable(True)
            button.setFixedSize(72, 32)
            self._buttons[holds] = button
        self.text = f"{text}?"
        question = w.label(self.text, "strong", wrap=True)
        self.setLayout(w.row(question, *self._buttons.values(), grow=question))

    def show_answer(self, answer: bool | None) -> None:
        """Mark the Yes or the No, or neither if there is no answer yet."""
        for holds, word in _WORDS.items():
            button = self._buttons[holds]
            button.setChecked(holds is answer)
            if holds is answer:
                button.setText(f"• {word}")
            else:
                button.setText(word)
