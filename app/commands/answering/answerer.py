"""Who answers a question: the flags, then the player at the terminal, then its default."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from app.commands.answering.forms import ActionsForm, AnswerForm, ChoiceForm, FightForm, TypedForm
from app.commands.answering.guesses import guessed
from app.commands.answering.picks import PickFlags
from app.commands.answering.results import ResultsForm
from app.commands.answering.shopping import ShopForm
from app.commands.answering.terminal import TerminalPrompter
from app.models.base import Refusal
from app.models.dice import Dice
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.engine.pages import StepPage
from app.rules.engine.questions import (
    ActionsQuestion,
    Answer,
    ChoiceQuestion,
    DrawQuestion,
    DuelQuestion,
    NumberQuestion,
    Question,
    RollQuestion,
    ShopQuestion,
    TextQuestion,
)
from app.rules.engine.replay import Asker
from app.rules.engine.results_grid import GridQuestion
from app.rules.text import listed


class CommandAnswerer:
    """Answers the questions of `run`, and keeps track of what it guessed or did not use."""

    def __init__(
        self,
        gangs: Sequence[Gang],
        faces: Sequence[int],
        picks: Sequence[str],
        seed: int | None,
        terminal: TerminalPrompter | None,
    ) -> None:
        self.script = None if seed is None else (seed, tuple(faces), tuple(picks))
        """All that the flags fix, if they leave nothing to chance."""
        self._gang_names = {gang.id: gang.name for gang in gangs}
        self._faces = deque(faces)
        self._picks = PickFlags(picks, gangs)
        self._random = Random(seed)
        self._terminal = terminal
        self._guesses: list[str] = []

    def asker(self, players: Sequence[Gang], pack: Pack) -> Asker:
        """Return a function that answers for these gangs."""
        return partial(self._answer, players, pack)

    def leftovers(self) -> Iterator[str]:
        """Yield a sentence for each answer that was guessed, and each flag that was not used."""
        yield from self._guesses
        if self._faces:
            yield f"These dice were not used: {', '.join(map(str, self._faces))}."
        yield from self._picks.leftovers()

    def _answer(
        self, players: Sequence[Gang], pack: Pack, question: Question, page: StepPage
    ) -> Answer:
        if self._terminal:
            self._terminal.catch_up(listed(gang.name for gang in players), page)
        if isinstance(question, RollQuestion):
            # One that was rolled during the battle is not rolled again.
            return question.assumed or list[Answer](self._roll(question.prompt, question.dice))
        form = self._form(question, pack)
        if form is None:
            return question.default(self._random)
        self._picks.fill(form, question.prompt, players)
        seeded = isinstance(question, DrawQuestion) and self.script is not None
        if self._terminal and not (form.enough or form.full or seeded):
            self._terminal.fill(form, question)
        answer = form.answer(self._random)
        if not self._terminal and question.assumed is None:
            names = listed(gang.name for gang in players)
            for guess in guessed(question, form, answer):
                self._guesses.append(f"Assumed for {names}: {guess}")
        return answer

    def _form(self, question: Question, pack: Pack) -> AnswerForm | None:
        match question:
            case DuelQuestion():
                return FightForm(question, self._gang_names)
            case ChoiceQuestion():
                return ChoiceForm(question, self._gang_names)
            case TextQuestion() | NumberQuestion():
                return TypedForm(question)
            case ActionsQuestion():
                return ActionsForm(question)
            case GridQuestion():
                return ResultsForm(question)
            case ShopQuestion():
                return ShopForm(question, pack, self._random, self._roll)
        return None

    def _roll(self, prompt: str, dice: Dice) -> list[int]:
        """Return the faces of a roll: from `--dice`, then from the terminal, then by chance."""
        faces = []
        for sides in dice.sides[: len(self._faces)]:
            face = self._faces.popleft()
            if not 1 <= face <= sides:
                sentence = f"A D{sides} cannot show {face}, in “{prompt}” ({dice})"
                if len(dice.sides) > 1:
                    sentence += ": give each die its own face, as in 5,3"
                raise Refusal(f"{sentence}.")
            faces.append(face)
        rest = dice.sides[len(faces) :]
        if rest and self._terminal and self.script is None:
            so_far = f", after {', '.join(map(str, faces))}" if faces else ""
            typed = self._terminal.faces(f"{prompt} ({dice}{so_far})", rest)
            if typed:
                return faces + typed
        return faces + [self._random.randint(1, sides) for sides in rest]
