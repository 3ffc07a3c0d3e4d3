"""The player’s own words for skills and traits, which all the gangs of a game share."""

from app.models.gang import Gang
from app.rules.gang import history
from app.workspace.clock import now
from app.workspace.workspace import Workspace


def gangs_of_game(workspace: Workspace, game: str) -> list[Gang]:
    found = (
        workspace.find_gang(each.id) for each in workspace.library.gangs() if each.game == game
    )
    return list(filter(None, found))


def known_reminders(workspace: Workspace, game: str) -> dict[str, str]:
    return {
        key: text for gang in gangs_of_game(workspace, game) for key, text in gang.reminders.items()
    }


def reworded(gang: Gang, key: str, text: str, label: str) -> Gang:
    others = {each: words for each, words in gang.reminders.items() if each != key}
    after = gang.but(reminders={**others, key: text} if text else others)
    return history.record(gang, after, label, now())
