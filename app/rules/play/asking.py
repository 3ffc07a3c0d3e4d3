"""How a procedure asks its questions, and the page that it writes them on."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TypeVar

from app.models.base import MAX_NUMBER, Refusal
from app.models.battle import Battle
from app.models.dice import parse
from app.models.effects import Row, Step, Table
from app.models.game import Tone
from app.models.gang import Gang
from app.models.run import Run
from app.rules.play.questions import (
    Answer,
    Choice,
    Choose,
    Draw,
    Question,
    Roll,
    Text,
    Whole,
    no,
    numbers,
    strings,
    yes,
)

T = TypeVar("T")
Procedure = Generator[Question, Answer, T]


@dataclass
class Asked:
    """A question on a page, with its answer and what came of it."""

    question: Question
    answer: Answer = None
    unfit: Answer = None
    """An answer that was given, but does not fit the question as it now stands."""
    outcome: str = ""
    details: list[str] = field(default_factory=list)
    """For a list of operations: a sentence for each."""


@dataclass(frozen=True)
class Note:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Summary:
    """Text for the player to copy."""

    heading: str
    text: str


@dataclass
class Page:
    step: Step
    entries: list[Asked | Note | Summary] = field(default_factory=list)
    skipped: bool = False
    gang: Gang | None = None
    """As this step leaves it, or as far as the step has got. None if it has not begun."""
    battle: Battle | None = None
    causes: list[tuple[str, str]] = field(default_factory=list)
    """Why each counter moved: its id, and a few words."""


class Asking:
    """The half of `Play` that talks to the player."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.page = Page(Step(id=""))
        self.subject = run.fighter
        """The fighter that effects fall on."""
        self.cause = ""
        self._path: list[str] = []
        self._seen: Counter[str] = Counter()
        self._just_asked = False

    # Keys

    @contextmanager
    def within(self, part: str, *, fighter: str = "", cause: str = "") -> Iterator[None]:
        """Questions asked inside have this in their key, so an answer never strays."""
        outer = self.subject, self.cause
        self.subject, self.cause = fighter or self.subject, cause or self.cause
        self._path.append(part)
        try:
            yield
        finally:
            self._path.pop()
            self.subject, self.cause = outer

    @property
    def depth(self) -> int:
        return len(self._path)

    def key(self, purpose: str) -> str:
        key = "/".join((*self._path, purpose))
        self._seen[key] += 1
        return key if self._seen[key] == 1 else f"{key}#{self._seen[key]}"

    def new_id(self, purpose: str) -> str:
        """The same on every replay."""
        return sha256(f"{self.run.id}/{self.key(purpose)}".encode()).hexdigest()[:12]

    # Asking

    def ask(self, purpose: str, question: Question) -> Procedure[Answer]:
        self._just_asked = True
        return (yield replace(question, key=self.key(purpose)))

    def roll(
        self,
        purpose: str,
        prompt: str,
        dice: str,
        *,
        table: Table | None = None,
        modifier: int = 0,
        assumed: Sequence[int] = (),
    ) -> Procedure[int]:
        """A fixed amount asks nothing."""
        parsed = parse(dice)
        if not parsed.sides:
            self._just_asked = False
            return parsed.total() + modifier
        question = Roll(
            prompt=prompt,
            dice=parsed,
            table=table,
            modifier=modifier,
            assumed=list(assumed) if parsed.fits(assumed) else None,
        )
        answer = yield from self.ask(f"{purpose}/{parsed.text}", question)
        total = parsed.total(numbers(answer)) + modifier
        self.explain(str(total))
        return total

    def faces(
        self, purpose: str, prompt: str, dice: str, modifier: int = 0
    ) -> Procedure[list[int]]:
        """As `roll`, where it matters what each die shows."""
        yield from self.roll(purpose, prompt, dice, modifier=modifier)
        return numbers(self.last_asked.answer) if self._just_asked else []

    def row(self, purpose: str, prompt: str, table: Table, modifier: int = 0) -> Procedure[Row]:
        """Roll on a table, and give its row without carrying it out."""
        total = yield from self.roll(purpose, prompt, table.dice, table=table, modifier=modifier)
        row = table.row(total)
        self.explain(row.text)
        return row

    def whether(
        self,
        purpose: str,
        prompt: str,
        *ways: Choice,
        assumed: str | None = None,
        usual: str | None = None,
        hint: str = "",
    ) -> Procedure[bool]:
        """Ask yes or no. `ways` are a `yes` and a `no` in other words, or in the other order."""
        ways = ways or (yes(), no())
        way = yield from self.choose(purpose, prompt, ways, assumed=assumed, usual=usual, hint=hint)
        return way == "yes"

    def choose(
        self,
        purpose: str,
        prompt: str,
        choices: Iterable[Choice],
        *,
        assumed: str | None = None,
        usual: str | None = None,
        hint: str = "",
        folded: bool = False,
    ) -> Procedure[str]:
        """Ask for one of the choices, and return its id. See `Question` for the two defaults."""
        choices = tuple(choices)
        able = [choice.id for choice in choices if not choice.closed]
        if not able:
            raise Refusal(f"{prompt} There is nothing to choose from.")
        if len(able) == 1:
            assumed = able[0]
        question = Choose(
            prompt=prompt,
            hint=hint,
            choices=choices,
            assumed=[assumed] if assumed in able else None,
            usual=[usual] if usual in able else None,
            folded=folded,
        )
        return strings((yield from self.ask(purpose, question)))[0]

    def choose_some(
        self,
        purpose: str,
        prompt: str,
        choices: Iterable[Choice],
        *,
        least: int = 0,
        most: int = MAX_NUMBER,
        assumed: Iterable[str] | None = None,
        usual: Iterable[str] | None = None,
        hint: str = "",
    ) -> Procedure[list[str]]:
        """Ask for several of the choices, and return their ids."""
        choices = tuple(choices)
        able = [choice.id for choice in choices if not choice.closed]
        if assumed is None and len(able) <= least:
            assumed = able
        question = Choose(
            prompt=prompt,
            hint=hint,
            choices=choices,
            least=min(least, len(able)),
            most=min(most, len(able)),
            assumed=None if assumed is None else list(assumed),
            usual=None if usual is None else list(usual),
        )
        return strings((yield from self.ask(purpose, question)))

    def draw(
        self, purpose: str, prompt: str, choices: Iterable[Choice], count: int
    ) -> Procedure[list[str]]:
        """With no more to draw from than are wanted, all come, and nothing is asked."""
        choices = tuple(choices)
        if count <= 0 or count >= len(choices):
            return [choice.id for choice in choices[: max(0, count)]]
        question = Draw(prompt=prompt, choices=choices, least=count, most=count)
        return strings((yield from self.ask(purpose, question)))

    def text(
        self, purpose: str, prompt: str, assumed: str = "", *, dice: bool = False
    ) -> Procedure[str]:
        answer = yield from self.ask(purpose, Text(prompt=prompt, assumed=assumed, dice=dice))
        return str(answer).strip() or assumed

    def whole(
        self,
        purpose: str,
        prompt: str,
        *,
        assumed: int | None = None,
        usual: int = 0,
        least: int = 0,
        most: int = MAX_NUMBER,
    ) -> Procedure[int]:
        """Ask for a whole number."""
        if least == most:
            assumed = least
        usual = max(least, min(usual, most))
        question = Whole(prompt=prompt, assumed=assumed, usual=usual, least=least, most=most)
        return numbers([(yield from self.ask(purpose, question))])[0]

    # Telling

    @property
    def last_asked(self) -> Asked:
        return next(entry for entry in reversed(self.page.entries) if isinstance(entry, Asked))

    def explain(self, outcome: str) -> None:
        """Say what came of the question that was just answered. A fixed amount had none."""
        if self._just_asked:
            self.last_asked.outcome = outcome

    def note(self, text: str, tone: Tone = "plain") -> None:
        self.page.entries.append(Note(text, tone))
