"""The `--pick` flags. Each waits for the first question that it fits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.commands.answering.forms import ActionsForm, AnswerForm, TypedForm
from app.models.base import Refusal, slug
from app.models.gang import Gang


@dataclass
class _PickFlag:
    written: str
    text: str
    gang: Gang | None = None
    """The gang that it is kept for."""
    used: bool = False
    why_not: str = ""


class PickFlags:
    """The `--pick` flags of one command, and what has become of each."""

    def __init__(self, texts: Iterable[str], gangs: Sequence[Gang]) -> None:
        self._picks = [_read(text, gangs) for text in texts]

    def fill(self, form: AnswerForm, prompt: str, players: Sequence[Gang]) -> None:
        """Offer a form each unused pick that is for these gangs."""
        waiting = [
            pick for pick in self._picks if not pick.used and _is_for(pick.gang, prompt, players)
        ]
        if isinstance(form, ActionsForm):
            # Those who are named get their actions before "Train" takes whoever is free.
            waiting.sort(key=_names_nobody)
        for pick in waiting:
            words, aimed, rest = pick.text.partition("=")
            at_this = bool(aimed) and _mentions(prompt, words)
            if not at_this and isinstance(form, TypedForm) and form.takes_anything:
                continue
            line = rest if at_this else pick.text
            try:
                pick.used = form.offer(line)
            except Refusal as refusal:
                pick.why_not = str(refusal)

    def leftovers(self) -> Iterator[str]:
        """Yield a sentence for each pick that was not used."""
        for pick in self._picks:
            if not pick.used:
                why = pick.why_not or "It fitted no question."
                yield f"The pick “{pick.written}” was not used. {why}"


def _read(written: str, gangs: Sequence[Gang]) -> _PickFlag:
    """Read a pick. One that begins with a gang's name and a colon is kept for that gang."""
    first, colon, rest = written.partition(":")
    for gang in gangs:
        if colon and slug(gang.name) == slug(first):
            return _PickFlag(written, rest.strip(), gang)
    return _PickFlag(written, written)


def _names_nobody(pick: _PickFlag) -> bool:
    return ":" not in pick.text or pick.text.lower().startswith("all:")


def _is_for(gang: Gang | None, prompt: str, players: Sequence[Gang]) -> bool:
    if gang is None:
        return True
    if len(players) == 1:
        return players[0].id == gang.id
    names = [gang.name, *(fighter.name for fighter in gang.fighters)]
    return any(_mentions(prompt, name) for name in names)


def _mentions(prompt: str, words: str) -> bool:
    """Return whether each of the words starts a word of the prompt."""
    if not slug(words):
        return False
    prompt_words = slug(prompt).split("-")
    for start in slug(words).split("-"):
        if not any(word.startswith(start) for word in prompt_words):
            return False
    return True
