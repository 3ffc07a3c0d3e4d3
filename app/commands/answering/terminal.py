"""Asking the player. Questions go to standard error, so that the results can be piped."""

import re
import sys
from collections.abc import Sequence
from typing import Self

from app.commands import console
from app.commands.answering.forms import AnswerForm, ChoiceForm
from app.models.base import Refusal
from app.rules.engine import finish
from app.rules.engine.pages import AskedQuestion, PageNote, StepPage
from app.rules.engine.questions import Question, RollQuestion
from app.rules.text import listed


class Terminal:
    def __init__(self) -> None:
        self._ended = False
        self._heading = ""
        self._page: StepPage | None = None
        self._told = 0

    @classmethod
    def if_any(cls) -> Self | None:
        return cls() if all(it and it.isatty() for it in (sys.stdin, sys.stderr)) else None

    def catch_up(self, players: str, page: StepPage) -> None:
        """Say what the last answers led to, and which step this is."""
        if page is not self._page:
            self._tell()
            self._page, self._told = page, 0
        if self._heading != (heading := f"{players}: {page.step.name}"):
            self._heading = heading
            self._say(f"\n{heading}")
        self._tell()

    def fill(self, form: AnswerForm, question: Question) -> None:
        self._say(question.prompt, *(f"  {it}" for it in (question.hint, *form.guide()) if it))
        while not form.full and (line := self._read()):
            taken = [self._offer(form, part) for part in _parts(form, line)]
            if isinstance(form, ChoiceForm) and all(taken) and form.enough:
                return

    def faces(self, prompt: str, sides: Sequence[int]) -> list[int] | None:
        """None if the player leaves the roll to the app."""
        self._say(prompt, "  The face of each die, or Enter to roll.")
        while line := self._read():
            words = line.replace(",", " ").split()
            if len(words) == 1 and len(sides) > 1 and max(sides) < 10:
                words = list(words[0])
            faces = [int(word) if re.fullmatch("[0-9]{1,3}", word) else 0 for word in words]
            if len(faces) == len(sides) and all(
                1 <= face <= most for face, most in zip(faces, sides, strict=True)
            ):
                return faces
            self._say(f"  That does not fit {listed(f'a D{each}' for each in sides)}.")
        return None

    def _offer(self, form: AnswerForm, line: str) -> bool:
        try:
            if form.offer(line):
                return True
            self._say(f"  “{line}” does not fit here.")
        except Refusal as refusal:
            self._say(f"  {refusal}")
        return False

    def _tell(self) -> None:
        if self._page is None:
            return
        for entry in self._page.entries[self._told :]:
            if isinstance(entry, AskedQuestion) and entry.answer is None:
                return
            self._told += 1
            if isinstance(entry, PageNote):
                self._say(entry.text)
            elif isinstance(entry, AskedQuestion) and isinstance(entry.question, RollQuestion):
                self._say(*finish.sentences(entry))

    def _say(self, *lines: str) -> None:
        if not self._ended:
            console.warn("\n".join(lines))

    def _read(self) -> str:
        """Once the input has ended, every question takes its default."""
        while not self._ended:
            console.warn("> ", end="")
            try:
                line = sys.stdin.readline()
            except UnicodeDecodeError:
                self._say("  That cannot be read as text.")
            else:
                self._ended = not line
                return line.strip()
        return ""


def _parts(form: AnswerForm, line: str) -> list[str]:
    """A list of choices is numbered on the screen, and several can share a line."""
    if not isinstance(form, ChoiceForm):
        return [line]
    ids = {str(number): it.id for number, it in enumerate(form.question.choices, 1)}
    parts = [line]
    if form.question.most > 1:
        numbers_only = re.fullmatch("[0-9, ]+", line)
        parts = line.replace(",", " ").split() if numbers_only else line.split(",")
    return [ids.get(part.strip(), part.strip()) for part in parts if part.strip()]
