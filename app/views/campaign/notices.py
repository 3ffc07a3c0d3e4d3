"""What a campaign has to say on a gang's own page."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.campaign import Campaign
from app.models.game import Tone
from app.models.gang import Gang, Heritage, Legacy
from app.rules.campaign import cycles, enduring, scheduling
from app.rules.text import listed
from app.views.campaign.enduring import open_heir, open_rehire, still_free
from app.views.widgets import builders as w
from app.workspace.campaign_editor import sequence_name, state_of
from app.workspace.workspace import Workspace

NoticeParts = tuple[str, Tone, str, dict[str, w.Handler]]
"""A badge, its tone, a sentence, and buttons."""


def for_gang(parent: QWidget, workspace: Workspace, gang: Gang) -> Iterator[NoticeParts]:
    """Yield what a gang has left to play, and what it can do as an Enduring gang or an heir."""
    if campaign := scheduling.running(workspace.library.campaigns(), gang.id):
        yield from _left_to_play(workspace, gang, campaign)
    elif gang.legacy:
        yield _enduring(parent, workspace, gang, gang.legacy)
    if gang.heritage and gang.stage == "founding":
        yield _heir(parent, workspace, gang, gang.heritage)


def _left_to_play(workspace: Workspace, gang: Gang, campaign: Campaign) -> Iterator[NoticeParts]:
    due = cycles.due(state_of(workspace, campaign), campaign.player(gang.id))
    if due:
        names = ", then ".join(sequence_name(workspace.pack(gang), sequence) for sequence in due)
        buttons: dict[str, w.Handler] = {
            "To the campaign": partial(workspace.go, campaign.id),
            "Play it": partial(workspace.start, due[0], gang.id),
        }
        yield "To play", "warning", f"{campaign.name}: {names}", buttons


def _enduring(parent: QWidget, workspace: Workspace, gang: Gang, legacy: Legacy) -> NoticeParts:
    pack = workspace.pack(gang)
    text = f"It finished {legacy.campaign}"
    if won := listed(enduring.triumph_name(gang, pack, triumph) for triumph in legacy.triumphs):
        text += f" as {won}"
    found_heir = partial(open_heir, parent, workspace, gang.id)
    return "Enduring", "good", f"{text}.", {"Found its heir…": found_heir}


def _heir(parent: QWidget, workspace: Workspace, gang: Gang, heritage: Heritage) -> NoticeParts:
    text = f"Of {heritage.gang_name}."
    if heritage.triumph:
        text += f" {heritage.triumph}, for one campaign: {heritage.text}."
    buttons: dict[str, w.Handler] = {}
    if still_free(workspace, gang):
        buttons["Rehire…"] = partial(open_rehire, parent, workspace, gang.id)
    return "Heir", "info", text, buttons
