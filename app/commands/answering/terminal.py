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


class TerminalPrompter:
    """Asks the player questions, and tells them what the answers led to."""

    def __init__(self) -> None:
        self._ended = False
        self._heading = ""
        self._page: StepPage | None = None
        self._told = 0

    @classmethod
    def if_any(cls) -> Self | None:
        """Return a terminal, if a player is at one."""
        if all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
            return cls()
        return None

    def catch_up(self, players: str, page: StepPage) -> None:
        """Say what the last answers led to, and which step this is."""
        if page is not self._page:
            self._tell()
            self._page = page
            self._told = 0
        heading = f"{players}: {page.step.name}"
        if heading != self._heading:
            self._heading = heading
            self._say(f"\n{heading}")
        self._tell()

    def fill(self, form: AnswerForm, question: Question) -> None:
        """Ask a question, and give the form each line until it has enough or one is empty."""
        guide = [f"  {line}" for line in (question.hint, *form.guide()) if line]
        self._say(question.prompt, *guide)
        while not form.full and (line := self._read()):
            taken = [self._offer(form, part) for part in _parts(form, line)]
            if isinstance(form, ChoiceForm) and all(taken) and form.enough:
                return

    def faces(self, prompt: str, sides: Sequence[int]) -> list[int] | None:
        """Ask for the face of each die. Return None if the player leaves the roll to the app."""
        self._say(prompt, "  The face of each die, or Enter to roll.")
        while line := self._read():
            faces = _typed_faces(line, sides)
            if faces is not None:
                return faces
            dice = listed(f"a D{count}" for count in sides)
            self._say(f"  That does not fit {dice}.")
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
        """Return the next line. Once the input has ended it is empty, which takes the default."""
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


def _typed_faces(line: str, sides: Sequence[int]) -> list[int] | None:
    """Return the faces in "5 3", "5,3" or "53", or None if they do not fit the dice."""
    words = line.replace(",", " ").split()
    if len(words) == 1 and len(sides) > 1 and max(sides) < 10:
        words = list(words[0])
    if len(words) != len(sides):
        return None
    for word, most in zip(words, sides, strict=True):
        if not (re.fullmatch("[0-9]{1,3}", word) and 1 <= int(word) <= most):
            return None
    return [int(word) for word in words]


def _parts(form: AnswerForm, line: str) -> list[str]:
    """Return the answers in a line. Several choices can share one, and each has a number."""
    if not isinstance(form, ChoiceForm):
        return [line]
    if form.question.most <= 1:
        parts = [line]
    elif re.fullmatch("[0-9, ]+", line):
        parts = line.replace(",", " ").split()
    else:
        parts = line.split(",")
    ids = {str(number): choice.id for number, choice in enumerate(form.question.choices, 1)}
    return [ids.get(part, part) for part in map(str.strip, parts) if part]
