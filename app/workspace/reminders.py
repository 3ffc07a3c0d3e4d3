"""The player’s own words for skills and traits, which all the gangs of a game share."""

from app.models.gang import Gang
from app.rules.gang import history
from app.workspace.clock import now
from app.workspace.workspace import Workspace


def gangs_of_game(workspace: Workspace, game: str) -> list[Gang]:
    listings = workspace.library.gangs()
    return workspace.find_gangs(listing.id for listing in listings if listing.game == game)


def known_reminders(workspace: Workspace, game: str) -> dict[str, str]:
    """Return the words that any gang of this game has, by the key of the skill or trait."""
    reminders: dict[str, str] = {}
    for gang in gangs_of_game(workspace, game):
        reminders |= gang.reminders
    return reminders


def reworded(gang: Gang, key: str, text: str, label: str) -> Gang:
    """Return the gang with new words for a skill or trait. An empty text takes them away."""
    reminders = dict(gang.reminders)
    reminders.pop(key, None)
    if text:
        reminders[key] = text
    return history.record(gang, gang.but(reminders=reminders), label, now())
