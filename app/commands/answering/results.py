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
    """Takes what happened to each fighter in a battle, and the facts that it asks about."""

    def __init__(self, question: GridQuestion) -> None:
        self.question = question
        self._answer: Answer = question.with_everyone({}, True)
        self._facts: set[str] = set()
        self._named_somebody = False
        self._named_absentee = False

    def take(self, line: str) -> bool:
        who, colon, what = line.partition(":")
        if not colon:
            return self._fact(line)
        fighter = find(who, self.question.fighters)
        if fighter is None:
            return False
        cells = self._cells(what.strip())
        self._check_fate(fighter, cells)
        if "end" in cells:
            self._named_somebody = True
        if cells.get("took_part") is False:
            self._named_absentee = True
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
        if grid.asks_crew and not self._named_absentee:
            guesses.insert(0, "Everyone who was fit took part.")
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
        if denied:
            line = denied[1]
        fact = find(line, named(self.question.questions))
        # The same fact again is the next gang's.
        if fact is None or fact.id in self._facts:
            return False
        self._facts.add(fact.id)
        self._answer = self.question.with_fact(self._answer, fact.id, not denied)
        return True

    def _cells(self, what: str) -> dict[str, Any]:
        """Return the cells of a fighter's row that these words fill."""
        if slug(what) in _PRESENCE:
            return {"took_part": _PRESENCE[slug(what)]}
        fate, *by = re.split(r",?\s+by\s+", what, maxsplit=1, flags=re.IGNORECASE)
        end = find(fate, named(self.question.ends))
        if end and by:
            return {"end": end.id, "by": self._attacker(by[0])}
        if end:
            return {"end": end.id}
        name = what
        count = 1
        counted = re.fullmatch(r"(.+?)\s+\+?([0-9]{1,4})", what)
        if counted:
            name = counted[1]
            count = int(counted[2])
        deed = find(name, [*named(self.question.counted), _OTHER_XP])
        if deed is None:
            raise Refusal(f"“{what}” is none of {self._words()}.")
        if deed is _OTHER_XP:
            return {"other_xp": count}
        return {"deeds": {deed.id: count}}

    def _check_fate(self, fighter: Choice, cells: dict[str, Any]) -> None:
        """Refuse an end, or a captor, that the fighter cannot have had."""
        grid = self.question
        end = cells.get("end", "")
        if end not in grid.ends_of(fighter.id):
            raise Refusal(f"{fighter.name} cannot be {grid.ends[end]} in this battle.")
        able = {attacker.id: attacker.name for attacker in grid.attackers_of(fighter.id, end)}
        if "by" in cells and cells["by"] not in able:
            raise Refusal(f"Only {listed(able.values(), 'or')} can have taken {fighter.name}.")

    def _attacker(self, name: str) -> str:
        attackers = self.question.attackers
        # A guest's models have no names on record, so any name is one of them.
        guest = next((attacker for attacker in attackers if attacker.id == GUEST), None)
        named_attacker = find(name, attackers) or guest
        if named_attacker:
            return named_attacker.id
        names = listed((attacker.name for attacker in attackers), "or")
        raise Refusal(f"“{name}” is not an enemy: name {names}.")

    def _words(self) -> str:
        ends = (name.lower() for name in self.question.ends.values())
        deeds = (f"{name.lower()} N" for name in self.question.counted.values())
        return listed(("absent", "took part", *ends, *deeds, "xp N"), "or")
