"""Another copy of a member has come: what it lacks of what is known here, and catching it up."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from app.models.battle import Battle
from app.models.campaign import Dealing
from app.models.gang import Gang
from app.models.operations import Transfer
from app.rules.campaign import ending, patches, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.campaign.sync import RECEIVED
from app.rules.gang import history, transfers


@dataclass(frozen=True)
class MissingChange:
    id: str
    text: str
    date: str
    source: Dealing | Transfer
    battle: str = ""
    doubt: str = ""
    """Why the copy may have it already, in a form of its own."""


def lacks(board: CampaignState, gang: Gang, battles: Iterable[Battle] = ()) -> list[MissingChange]:
    """The oldest first. What a copy has applied or declined is never offered again."""
    known = {*gang.received, *(each.id for each in gang.history)}
    own = board.gangs.get(gang.id)
    seen = {each.id for each in own.history} if own and own is not gang else known
    at_home = [each.sequence for each in gang.history if each.id not in seen]
    found = []
    for each in board.campaign.dealings:
        carried = each.patch.received and known.issuperset(each.patch.received)
        if each.player != gang.id or each.id in known or (carried and not each.sequence):
            continue
        doubt = ""
        if each.sequence and each.sequence in at_home:
            at_home.remove(each.sequence)
            doubt = "This copy has played one of its own since."
        known |= {*each.patch.received}
        found.append(MissingChange(each.id, each.text, each.at[:10], each, each.battle, doubt))
    for battle in battles:
        for transfer in battle.transfers:
            if battle.side(transfer.side).gang == gang.id and transfer.id not in known:
                found.append(
                    MissingChange(transfer.id, transfer.text, battle.date, transfer, battle.id)
                )
    return found


def catch_up(
    board: CampaignState, gang: Gang, offered: Iterable[MissingChange], chosen: Collection[str]
) -> Gang:
    for lack in offered:
        source = lack.source
        if lack.id not in chosen:
            within = source.patch.received if isinstance(source, Dealing) else ()
            gang = gang.but(received=tuple(dict.fromkeys((*gang.received, lack.id, *within))))
        elif isinstance(source, Transfer):
            gang = transfers.receive(gang, board.pack_of(gang), source, board.at, lack.battle)
        else:
            gang = _applied(board, gang, source)
    return gang


def _applied(board: CampaignState, gang: Gang, dealing: Dealing) -> Gang:
    after = patches.apply(gang, board.pack_of(gang), dealing.patch)
    after = history.record(
        gang, after, dealing.text, board.at, sequence=dealing.sequence, battle=dealing.battle
    )
    return after.but(history=(*gang.history, after.history[-1].but(id=dealing.id)))


def recognised(board: CampaignState, gang: Gang) -> Gang:
    """With the campaign's ids for Territories that it won on another laptop."""
    own = board.holdings(board.campaign.player(gang.id))
    known = {each.id for each in (*own, *board.campaign.territories)}
    familiar = [each for each in gang.territories if each.id in known]
    candidates = {land.id: land for land in (*familiar, *own, *territory_pool.pool(board))}
    return territory_pool.recognised(gang, candidates.values())


def receive(board: CampaignState, gang: Gang, label: str) -> CampaignState:
    """The copy takes the place of the one here. Any Territory that it holds is nobody else's."""
    board = board.with_gang(history.record(gang, gang, label, board.at, sequence=RECEIVED))
    dealt = {each.id for each in board.campaign.territories}
    for each in gang.territories if board.campaign.has(gang.id) else ():
        if each.id in dealt or len(territory_pool.holders(board, each.id)) > 1:
            board = territory_pool.move(board, each, gang.id, f"{gang.name} hold {each.name}")
    return ending.see_off(board, board.campaign.player(gang.id))
