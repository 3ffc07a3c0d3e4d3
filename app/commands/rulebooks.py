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
    """Return what `--pack` names. A bare word is an id, unless it is a folder with a pack in it."""
    path = Path(given)
    in_a_folder = "/" in given or os.sep in given or (path / "pack.toml").is_file()
    if in_a_folder or path.suffix.lower() == ".toml":
        return path
    return given


class Rulebooks:
    """The built-in packs and the player's, with those of `--pack` switched on."""

    def __init__(self, switched_on: Iterable[str]) -> None:
        self.packs = TemporaryPacks(home() / layout.PACKS)
        self.packs.lend(map(id_or_file, switched_on))

    @property
    def extras(self) -> tuple[str, ...]:
        """The ids of the packs that are switched on."""
        return self.packs.lent

    def require_game(self, game_id: str, owner: str) -> None:
        """Refuse a pack that is switched on, but is for another game than `owner` is."""
        for pack in map(self.packs.load, self.extras):
            if pack.game.id != game_id:
                raise Refusal(f"“{pack.name}” is for {pack.game.name}, and {owner} is not.")

    def trouble_with(self, gang: Gang) -> str:
        return self.packs.trouble_with(gang)

    def open(self, gang: Gang) -> tuple[Gang, Pack]:
        """Return the gang, with the counters and words of any pack switched on, and its rules."""
        self.require_game(gang.game.id, gang.name)
        pack = self.packs.for_gang(gang)
        if self.extras:
            gang = gang.but(game=pack.game)
        return gang, pack

    def open_and_warn(self, gang: Gang) -> tuple[Gang, Pack]:
        """Open a gang, and warn if some of its rules cannot be loaded."""
        opened = self.open(gang)
        trouble = self.trouble_with(gang)
        if trouble:
            console.warn(trouble)
        return opened


def switched_off(played: Gang, original: Gang) -> Gang:
    """Return a played gang with its own game again, since a `--pack` lasts for one command.

    The gang keeps only the names of what the pack added.
    """
    own = original.game
    lent = played.game
    new_counters = {
        key: counter for key, counter in lent.counters.items() if key not in own.counters
    }
    new_states = {key: state for key, state in lent.states.items() if key not in own.states}
    game = own.but(counters=own.counters | new_counters, states=own.states | new_states)
    return played.but(game=game)
