"""Packs that are switched on for one sitting."""

from collections.abc import Iterable
from pathlib import Path

from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.storage.packs.repository import PackRepository


class TemporaryPacks(PackRepository):
    """Every gang of a lent pack's game plays by it. No gang's file records that."""

    lent: tuple[str, ...] = ()

    def lend(self, given: Iterable[str | Path]) -> None:
        """Each is an id or a file. One that cannot be loaded is refused."""
        ids = [self.add(each) if isinstance(each, Path) else each for each in given]
        self.lent = tuple(dict.fromkeys(ids))
        for each in self.lent:
            self.load(each)

    def _best_for(self, gang: Gang) -> tuple[Pack, str]:
        fitting = (each for each in self.lent if self.load(each).game.id == gang.game.id)
        return super()._best_for(gang.but(packs=tuple(dict.fromkeys((*gang.packs, *fitting)))))
