"""The open campaign, and the way that its page changes it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from app.models.base import Refusal
from app.models.battle import Battle
from app.models.campaign import Campaign
from app.models.pack import Pack
from app.rules.campaign.board import Board
from app.storage.documents import Document
from app.storage.overlay import Files
from app.views.desk import Desk, now


def board_of(desk: Desk, campaign: Campaign) -> Board:
    return Board.of(campaign, desk.find_gang, desk.pack, now())


def save(
    desk: Desk,
    label: str,
    board: Board,
    also: Iterable[Document] = (),
    removed: Iterable[str] = (),
    packs: Files | None = None,
) -> None:
    """The campaign and each gang that has changed, as one step to undo."""
    gangs = [gang for gang in board.gangs.values() if gang is not desk.find_gang(gang.id)]
    desk.commit(label, [board.campaign, *gangs, *also], removed, backup=True, packs=packs)


def sequence_name(pack: Pack, sequence: str) -> str:
    known = pack.sequences.get(sequence)
    return known.name if known else sequence.replace("-", " ").capitalize()


class Keeper:
    def __init__(self, desk: Desk, campaign_id: str) -> None:
        self.desk, self.id = desk, campaign_id
        self.start = partial(desk.start, back_to=campaign_id)

    @property
    def campaign(self) -> Campaign:
        return self.desk.library.campaign(self.id)

    @property
    def board(self) -> Board:
        return board_of(self.desk, self.campaign)

    @property
    def pack(self) -> Pack:
        """A campaign whose packs are missing still shows, and keeps its log."""
        campaign = self.campaign
        for ids in ((campaign.pack, *campaign.packs), (campaign.pack,)):
            with suppress(Refusal):
                return self.desk.shelf.load(*ids)
        return Pack(id=campaign.pack, name=campaign.game.name, game=campaign.game)

    def battle(self, battle_id: str) -> Battle | None:
        found = self.desk.library.find(battle_id)
        return found if isinstance(found, Battle) else None

    def apply(self, label: str, change: Callable[[Board], Board]) -> None:
        """For dialogs, which show a Refusal themselves."""
        before = self.board
        if (after := change(before)) != before:
            save(self.desk, label, after)

    def change(self, label: str, change: Callable[[Board], Board]) -> None:
        try:
            self.apply(label, change)
        except Refusal as refusal:
            self.desk.told.emit(str(refusal))
