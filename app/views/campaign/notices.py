"""What a campaign has to say on a gang's own page."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.game import Tone
from app.models.gang import Gang
from app.rules.campaign import cycles, enduring, scheduling
from app.rules.text import listed
from app.views.campaign.enduring import open_heir, open_rehire, still_free
from app.views.widgets import builders as w
from app.workspace.campaign_editor import board_of, sequence_name
from app.workspace.workspace import Workspace


def for_gang(
    parent: QWidget, workspace: Workspace, gang: Gang
) -> Iterator[tuple[str, Tone, str, dict[str, w.Handler]]]:
    """Each is a badge, its tone, a sentence, and buttons."""
    pack = workspace.pack(gang)
    if campaign := scheduling.running(workspace.library.campaigns(), gang.id):
        if due := cycles.due(board_of(workspace, campaign), campaign.player(gang.id)):
            names = ", then ".join(sequence_name(pack, each) for each in due)
            ways: dict[str, w.Handler] = {
                "To the campaign": partial(workspace.go, campaign.id),
                "Play it": partial(workspace.start, due[0], gang.id),
            }
            yield "To play", "warning", f"{campaign.name}: {names}", ways
    elif legacy := gang.legacy:
        won = listed(enduring.triumph_name(gang, pack, each) for each in legacy.triumphs)
        text = f"It finished {legacy.campaign}" + (f" as {won}." if won else ".")
        yield (
            "Enduring",
            "good",
            text,
            {"Found its heir…": partial(open_heir, parent, workspace, gang.id)},
        )
    if (heritage := gang.heritage) and gang.stage == "founding":
        bonus = (
            f" {heritage.triumph}, for one campaign: {heritage.text}." if heritage.triumph else ""
        )
        ways = {"Rehire…": partial(open_rehire, parent, workspace, gang.id)}
        yield (
            "Heir",
            "info",
            f"Of {heritage.gang_name}.{bonus}",
            ways if still_free(workspace, gang) else {},
        )
