"""The battle that `--battle` names."""

from collections.abc import Iterable
from pathlib import Path

from app.models.base import Refusal
from app.models.battle import Battle
from app.models.gang import Gang
from app.storage import documents


def read_battle(path: Path, gangs: Iterable[Gang]) -> Battle:
    """Read a battle's file. A battle that lacks one of the gangs is refused."""
    battle = documents.read(path)
    if not isinstance(battle, Battle):
        raise Refusal(f"“{path}” is a {documents.NOUNS[battle.kind]}, not a battle.")
    for gang in gangs:
        if all(side.gang != gang.id for side in battle.sides):
            raise Refusal(f"The battle in “{path}” is {battle.name}, without this {gang.name}.")
    return battle
