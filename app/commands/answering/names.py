"""Finding the choice that the player's words name."""

from collections.abc import Iterable

from app.models.base import Refusal, slug
from app.rules.engine.questions import Choice
from app.rules.text import listed, singulars


def find(text: str, choices: Iterable[Choice]) -> Choice | None:
    """By name or id, whatever the case, or else by the start of just one name, or by a role.
    Words that could mean several choices, or that mean a closed one, are refused."""
    wanted = _key(text)
    if not wanted:
        return None
    choices = list(choices)
    matches = [it for it in choices if wanted in (_key(it.name), _key(it.id))]
    exact = bool(matches)
    if not exact:
        # The number 1 is not the start of "15 credits".
        start = f"{wanted}-" if wanted.isdigit() else wanted
        matches = [it for it in choices if _key(it.name).startswith(start)]
    if not matches:
        roles = {wanted, *singulars(wanted)}
        matches = [it for it in choices if it.role and _key(it.role) in roles]
    able = [it for it in matches if not it.closed]
    if matches and not able:
        raise Refusal(f"{matches[0].name} cannot be chosen: {matches[0].closed.rstrip('.')}.")
    names = dict.fromkeys(it.name for it in able)
    if len(names) > 1 and not exact:
        raise Refusal(f"“{text.strip()}” could mean {listed(names, 'or')}.")
    return able[0] if able else None


def named(names: dict[str, str]) -> list[Choice]:
    return [Choice(key, name) for key, name in names.items()]


def _key(name: str) -> str:
    """A name that is all punctuation has no slug, and stands for itself."""
    return slug(name) or name.strip()
