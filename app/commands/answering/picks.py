"""The `--pick` flags. Each waits for the first question that it fits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.commands.answering.forms import ActionsForm, AnswerForm, TypedForm
from app.models.base import Refusal, slug
from app.models.gang import Gang


@dataclass
class _Pick:
    written: str
    text: str
    gang: Gang | None = None
    """The gang that it is kept for."""
    used: bool = False
    why_not: str = ""


class Picks:
    def __init__(self, texts: Iterable[str], gangs: Sequence[Gang]) -> None:
        self._picks = [_read(text, gangs) for text in texts]

    def fill(self, form: AnswerForm, prompt: str, players: Sequence[Gang]) -> None:
        waiting = [it for it in self._picks if not it.used and _is_for(it.gang, prompt, players)]
        if isinstance(form, ActionsForm):
            # Those who are named get their actions before "Train" takes whoever is free.
            waiting.sort(key=lambda it: ":" not in it.text or it.text.lower().startswith("all:"))
        for pick in waiting:
            words, aimed, rest = pick.text.partition("=")
            at_this = bool(aimed) and _mentions(prompt, words)
            if not at_this and isinstance(form, TypedForm) and form.takes_anything:
                continue
            try:
                pick.used = form.offer(rest if at_this else pick.text)
            except Refusal as refusal:
                pick.why_not = pick.why_not or str(refusal)

    def leftovers(self) -> Iterator[str]:
        for pick in self._picks:
            if not pick.used:
                why = pick.why_not or "It fitted no question."
                yield f"The pick “{pick.written}” was not used. {why}"


def _read(written: str, gangs: Sequence[Gang]) -> _Pick:
    first, colon, rest = written.partition(":")
    gang = next((each for each in gangs if colon and slug(each.name) == slug(first)), None)
    return _Pick(written, rest.strip() if gang else written, gang)


def _is_for(gang: Gang | None, prompt: str, players: Sequence[Gang]) -> bool:
    if gang is None:
        return True
    if len(players) == 1:
        return players[0].id == gang.id
    return any(_mentions(prompt, it) for it in (gang.name, *(each.name for each in gang.fighters)))


def _mentions(prompt: str, words: str) -> bool:
    """Each of the words starts a word of the prompt."""
    known = slug(prompt).split("-")
    return bool(slug(words)) and all(
        any(each.startswith(word) for each in known) for word in slug(words).split("-")
    )
