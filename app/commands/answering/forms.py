"""A question that is being answered a line at a time, by picks or at the terminal."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from app.commands.answering.names import find
from app.models.base import Refusal
from app.rules.engine.questions import (
    ActionsQuestion,
    Answer,
    Choice,
    ChoiceQuestion,
    DrawQuestion,
    DuelQuestion,
    NumberQuestion,
    TextQuestion,
)


class AnswerForm(ABC):
    touched = False
    """It has taken at least one line."""

    @abstractmethod
    def take(self, line: str) -> bool:
        """False for a line that is not about this question. One that is, but cannot be done,
        is refused."""

    @abstractmethod
    def answer(self, random: Random) -> Answer:
        """What the lines so far come to, with the default for whatever they leave open."""

    @abstractmethod
    def guide(self) -> list[str]:
        """What can be typed."""

    @property
    def full(self) -> bool:
        return False

    @property
    def enough(self) -> bool:
        return self.touched

    def offer(self, line: str) -> bool:
        taken = not self.full and self.take(line)
        self.touched |= taken
        return taken


def described(choice: Choice) -> str:
    note = choice.closed.rstrip(".") or choice.text
    return f"{choice.name} ({note})" if note else choice.name


class ChoiceForm(AnswerForm):
    def __init__(self, question: ChoiceQuestion, gangs: Mapping[str, str]) -> None:
        """A choice that has a gang's id, as a battle's winner does, also goes by its name."""
        self.question = question
        self.chosen: list[str] = []
        aliases = (replace(it, name=gangs[it.id]) for it in question.choices if it.id in gangs)
        self._choices = (*question.choices, *aliases)

    @property
    def full(self) -> bool:
        return len(self.chosen) >= self.question.most

    @property
    def enough(self) -> bool:
        forced = len(self.question.open) <= self.question.least
        return forced or (self.touched and len(self.chosen) >= self.question.least)

    def take(self, line: str) -> bool:
        found = find(line, (it for it in self._choices if it.id not in self.chosen))
        if found:
            self.chosen.append(found.id)
        return found is not None

    def answer(self, random: Random) -> Answer:
        if not self.chosen:
            return self.question.default(random)
        rest = [each for each in self.question.open if each not in self.chosen]
        short = max(0, self.question.least - len(self.chosen))
        more = (
            random.sample(rest, short) if isinstance(self.question, DrawQuestion) else rest[:short]
        )
        return [*self.chosen, *more]

    def guide(self) -> list[str]:
        question = self.question
        lines = [
            f"{'-' if it.closed else number:>2}  {described(it)}"
            for number, it in enumerate(question.choices, 1)
        ]
        if isinstance(question, DrawQuestion):
            usual = "a draw"
        else:
            usual = ", ".join(question.names(self.answer(Random()))) or "none"
        how = "A number or a name" if question.most == 1 else f"Up to {question.most}, with commas"
        return [*lines, f"{how}, or Enter for {usual}."]


class FightForm(ChoiceForm):
    """Takes "Won", "Lost" and "Krag wins". An earlier question would take a bare name."""

    def __init__(self, question: DuelQuestion, gangs: Mapping[str, str]) -> None:
        super().__init__(question, gangs)
        ends = zip(question.choices, ("Won", "Lost"), strict=False)
        self._choices += tuple(replace(side, name=end) for side, end in ends)

    def take(self, line: str) -> bool:
        return super().take(re.sub(r"\s+wins?\s*$", "", line, flags=re.IGNORECASE))


class TypedForm(AnswerForm):
    def __init__(self, question: TextQuestion | NumberQuestion) -> None:
        self.question = question
        self._given: Answer = None

    @property
    def full(self) -> bool:
        return self.touched

    @property
    def takes_anything(self) -> bool:
        return isinstance(self.question, TextQuestion) and not self.question.dice

    def take(self, line: str) -> bool:
        given: Answer = line.strip()
        if isinstance(self.question, NumberQuestion):
            digits = line.strip().replace(",", "")
            if not re.fullmatch("[+-]?[0-9]{1,18}", digits):
                return False
            given = int(digits)
            if not self.question.fits(given):
                least, most = self.question.least, self.question.most
                raise Refusal(f"{self.question.prompt} takes a number from {least:,} to {most:,}.")
        if not self.question.fits(given):
            return False
        self._given = given
        return True

    def answer(self, random: Random) -> Answer:
        return self._given if self.touched else self.question.default(random)

    def guide(self) -> list[str]:
        what = "A number" if isinstance(self.question, NumberQuestion) else "A number or dice"
        default = self.question.default(Random())
        usual = "none" if default == "" else default
        return [f"{'Any text' if self.takes_anything else what}, or Enter for {usual}."]


class ActionsForm(AnswerForm):
    """Takes "Krag: Train", "all: Train", and "Train" for the first who is free to."""

    def __init__(self, question: ActionsQuestion) -> None:
        self.question = question
        self._given: dict[str, str] = {}

    def take(self, line: str) -> bool:
        who, _, what = line.rpartition(":")
        question, everyone = self.question, who.strip().lower() == "all"
        action = find(what, question.choices)
        if action is None:
            return False
        fighters = list(question.fighters)
        if who.strip() and not everyone:
            fighter = find(who, fighters)
            if fighter is None:
                return False
            if fighter.id in self._given:
                raise Refusal(f"{fighter.name} has an action already.")
            fighters = [fighter]
        before = len(self._given)
        for each in fighters:
            if each.id not in self._given and question.may(each.id, action.id, self._given):
                self._given[each.id] = action.id
                if not everyone:
                    break
        if len(self._given) == before:
            unable = f"{fighters[0].name} cannot" if len(fighters) == 1 else "Nobody is left to"
            raise Refusal(f"{unable} take the action {action.name}.")
        return True

    def answer(self, random: Random) -> Answer:
        return self.question.completed(dict[str, Answer](self._given))

    def guide(self) -> list[str]:
        return [
            *(f"- {described(action)}" for action in self.question.choices),
            ", ".join(it.name for it in self.question.fighters if not it.closed),
            "“NAME: ACTION” or “all: ACTION”, one to a line. An empty line goes on.",
        ]
