"""The results grid, from lines such as "Krag: out of action by Vex" and "side job"."""

import re
from random import Random
from typing import Any

from app.commands.answering.forms import AnswerForm
from app.commands.answering.names import find, named
from app.models.base import Refusal, slug
from app.rules.battle.lineup import GUEST
from app.rules.engine.questions import Answer, Choice
from app.rules.engine.results_grid import GridQuestion
from app.rules.text import listed

_PRESENCE = {"absent": False, "took-part": True}
_OTHER_XP = Choice("xp", "Other XP")


class ResultsForm(AnswerForm):
    def __init__(self, question: GridQuestion) -> None:
        self.question = question
        self._answer: Answer = {}
        self._facts: set[str] = set()
        self._named_somebody = False

    def take(self, line: str) -> bool:
        who, colon, what = line.partition(":")
        if not colon:
            return self._fact(line)
        fighter = find(who, self.question.fighters)
        if fighter is None:
            return False
        cells = self._cells(what.strip())
        self._named_somebody |= "end" in cells
        self._answer = self.question.with_cell(self._answer, fighter.id, **cells)
        return True

    def answer(self, random: Random) -> Answer:
        return self.question.completed(self._answer)

    def guesses(self) -> list[str]:
        """Return what the answer says that no line did."""
        grid = self.question
        guesses = [f"{grid.questions[fact]}? No." for fact in grid.unstated(self._answer)]
        fell = any(line.end for line in grid.lines(self._answer).values())
        if not (fell or self._named_somebody) and grid.battle.round <= 1:
            guesses.insert(0, "Nobody fell.")
        return guesses

    def guide(self) -> list[str]:
        grid = self.question
        lines = grid.lines(self._answer)
        told = []
        for fighter in grid.fighters:
            line = lines[fighter.id]
            if not line.took_part:
                told.append(f"{fighter.name} (absent)")
            elif line.end:
                told.append(f"{fighter.name} ({grid.ends[line.end]})")
            else:
                told.append(fighter.name)
        facts = listed((f"“{key.replace('-', ' ')}”" for key in grid.questions), "or")
        return [
            ", ".join(told),
            f"“NAME: WHAT”, where WHAT is {self._words()}.",
            f"Or a fact: {facts}, with “no” in front to deny it.",
            "One to a line. An empty line goes on.",
        ]

    def _fact(self, line: str) -> bool:
        denied = re.fullmatch(r"\s*not? (.+)", line, re.IGNORECASE)
        fact = find(denied[1] if denied else line, named(self.question.questions))
        # The same fact again is the next gang's.
        if fact is None or fact.id in self._facts:
            return False
        self._facts.add(fact.id)
        self._answer = self.question.with_fact(self._answer, fact.id, not denied)
        return True

    def _cells(self, what: str) -> dict[str, Any]:
        if slug(what) in _PRESENCE:
            return {"took_part": _PRESENCE[slug(what)]}
        fate, *by = re.split(r",?\s+by\s+", what, maxsplit=1, flags=re.IGNORECASE)
        if end := find(fate, named(self.question.ends)):
            return {"end": end.id} | ({"by": self._attacker(by[0])} if by else {})
        counted = re.fullmatch(r"(.+?)\s+\+?([0-9]{1,4})", what)
        name, count = (counted[1], int(counted[2])) if counted else (what, 1)
        if deed := find(name, [*named(self.question.counted), _OTHER_XP]):
            return {"other_xp": count} if deed is _OTHER_XP else {"deeds": {deed.id: count}}
        raise Refusal(f"“{what}” is none of {self._words()}.")

    def _attacker(self, name: str) -> str:
        attackers = self.question.attackers
        # A guest's models have no names on record, so any name is one of them.
        guest = next((it for it in attackers if it.id == GUEST), None)
        if found := find(name, attackers) or guest:
            return found.id
        raise Refusal(
            f"“{name}” is not an enemy: name {listed((a.name for a in attackers), 'or')}."
        )

    def _words(self) -> str:
        ends = (name.lower() for name in self.question.ends.values())
        deeds = (f"{name.lower()} N" for name in self.question.counted.values())
        return listed(("absent", "took part", *ends, *deeds, "xp N"), "or")
