"""A yes or a no that only the table knows, on one line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.views.widgets import builders as w


class FactQuestion(QWidget):
    def __init__(self, text: str, on_answer: Callable[[bool], object]) -> None:
        super().__init__()
        self._buttons = {}
        for holds, word in ((True, "Yes"), (False, "No")):
            button = w.button(word, partial(on_answer, holds), "tile")
            button.setAccessibleName(f"{word}: {text}")
            button.setCheckable(True)
            button.setFixedSize(72, 32)
            self._buttons[holds] = button, word
        question = w.label(f"{text}?", "strong", wrap=True)
        buttons = [button for button, _ in self._buttons.values()]
        self.setLayout(w.row(question, *buttons, grow=question))

    def show_answer(self, answer: bool | None) -> None:
        for holds, (button, word) in self._buttons.items():
            button.setChecked(holds is answer)
            button.setText(f"• {word}" if holds is answer else word)
