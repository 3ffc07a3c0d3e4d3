"""Finding the choice that the player's words name."""

from collections.abc import Iterable

from app.models.base import Refusal, slug
from app.rules.engine.questions import Choice
from app.rules.text import listed, singulars


def find(text: str, choices: Iterable[Choice]) -> Choice | None:
    """Return the choice that the words name, or None.

    It goes by name or id, whatever the case, or else by the start of just one name, or by a role.
    Words that could mean several choices, or that mean a closed one, are refused.
    """
    wanted = _key(text)
    if not wanted:
        return None
    choices = list(choices)
    matches = [choice for choice in choices if wanted in (_key(choice.name), _key(choice.id))]
    exact = bool(matches)
    if not exact:
        # The number 1 is not the start of "15 credits".
        start = f"{wanted}-" if wanted.isdigit() else wanted
        matches = [choice for choice in choices if _key(choice.name).startswith(start)]
    if not matches:
        roles = {wanted, *singulars(wanted)}
        matches = [choice for choice in choices if choice.role and _key(choice.role) in roles]
    able = [choice for choice in matches if not choice.closed]
    if matches and not able:
        raise Refusal(f"{matches[0].name} cannot be chosen: {matches[0].closed.rstrip('.')}.")
    names = dict.fromkeys(choice.name for choice in able)
    if len(names) > 1 and not exact:
        raise Refusal(f"“{text.strip()}” could mean {listed(names, 'or')}.")
    return able[0] if able else None


def named(names: dict[str, str]) -> list[Choice]:
    """Return a choice for each id and its name."""
    return [Choice(key, name) for key, name in names.items()]


def _key(name: str) -> str:
    """Return a name's slug. A name that is all punctuation has none, and stands for itself."""
    return slug(name) or name.strip()
