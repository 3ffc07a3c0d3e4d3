"""The packs that a command plays by: the gang's own, and any that `--pack` switches on."""

import os
from collections.abc import Iterable
from pathlib import Path

from app.commands import console
from app.models.base import Refusal
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.storage import layout
from app.storage.location import home
from app.storage.packs.temporary_packs import TemporaryPacks


def is_pack_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml" or path.is_dir()


def id_or_file(given: str) -> str | Path:
    """A bare word is an id, unless it names a folder that holds a pack."""
    path = Path(given)
    in_a_folder = "/" in given or os.sep in given or (path / "pack.toml").is_file()
    return path if in_a_folder or path.suffix.lower() == ".toml" else given


class Rulebooks:
    def __init__(self, switched_on: Iterable[str]) -> None:
        self.shelf = TemporaryPacks(home() / layout.PACKS)
        self.shelf.lend(map(id_or_file, switched_on))

    @property
    def extras(self) -> tuple[str, ...]:
        return self.shelf.lent

    def require_game(self, game_id: str, owner: str) -> None:
        for pack in map(self.shelf.load, self.extras):
            if pack.game.id != game_id:
                raise Refusal(f"“{pack.name}” is for {pack.game.name}, and {owner} is not.")

    def trouble_with(self, gang: Gang) -> str:
        return self.shelf.trouble_with(gang)

    def open(self, gang: Gang) -> tuple[Gang, Pack]:
        """The gang's rules, and the gang with the counters and words of any pack switched on."""
        self.require_game(gang.game.id, gang.name)
        pack = self.shelf.for_gang(gang)
        return gang.but(game=pack.game) if self.extras else gang, pack

    def open_and_warn(self, gang: Gang) -> tuple[Gang, Pack]:
        opened = self.open(gang)
        if trouble := self.trouble_with(gang):
            console.warn(trouble)
        return opened


def switched_off(played: Gang, original: Gang) -> Gang:
    """A `--pack` lasts for one command. The gang keeps only the names of what it added."""
    own, lent = original.game, played.game
    counters = own.counters | {k: it for k, it in lent.counters.items() if k not in own.counters}
    states = own.states | {k: it for k, it in lent.states.items() if k not in own.states}
    return played.but(game=own.but(counters=counters, states=states))
