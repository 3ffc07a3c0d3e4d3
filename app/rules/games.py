"""All that the rest of the app knows of the games' own folders. A game joins by adding to these."""

from app.models.fighter import Fighter
from app.models.pack import Pack
from app.rules.kings import bestiary
from app.rules.kings import checks as wildlife
from app.rules.kings.procedures import PROCEDURES as KINGS
from app.rules.mordheim.procedures import PROCEDURES as MORDHEIM
from app.rules.necromunda.procedures import PROCEDURES as NECROMUNDA
from app.rules.play.state import Callee

PROCEDURES: dict[str, Callee] = {**NECROMUNDA, **MORDHEIM, **KINGS}

CHECKS = (wildlife.mistakes,)
"""Each finds the mistakes in a part of a pack that only one game's procedures read."""


def animals(pack: Pack) -> list[Fighter]:
    """Those that belong to no gang, as roster lines for their cards."""
    return bestiary.lines(pack)
