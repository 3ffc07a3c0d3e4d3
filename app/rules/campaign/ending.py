"""The wrap-up, and taking it back."""

from collections.abc import Collection, Mapping

from app.models.base import Refusal
from app.models.campaign import LapsedBonus, Player
from app.models.gang import Legacy
from app.rules.campaign import members, patches
from app.rules.campaign.campaign_state import CampaignState
from app.rules.campaign.sync import RECEIVED
from app.rules.gang import history
from app.rules.text import listed


def wrap_up(
    board: CampaignState, awards: Mapping[str, Collection[str]], enduring: Collection[str]
) -> CampaignState:
    if waiting := next((each for each in board.campaign.battles if not each.settled), None):
        names = " v ".join(map(board.name, waiting.players))
        raise Refusal(f"{names} is not settled. Settle it, or strike it from the log, first.")
    board = board.but(
        finished=board.at,
        awards={key: tuple(winners) for key, winners in awards.items()},
        enduring=tuple(enduring),
    )
    for player in board.campaign.playing:
        board = see_off(board, player)
    return board


def may_endure(board: CampaignState) -> list[Player]:
    """One whose file is missing is marked when the file is back."""
    gone = {key for key, gang in board.gangs.items() if gang.stage == "dissolved"}
    able = [it for it in board.campaign.playing if not it.guest and it.id not in gone]
    return able if board.campaign.rules.enduring else []


def missed_it(board: CampaignState, player: Player) -> bool:
    """Its file was away at the wrap-up, and is here now."""
    return bool(board.campaign.finished) and player.id in board.gangs and not player.until


def see_off(board: CampaignState, player: Player) -> CampaignState:
    """Give one member what the wrap-up awarded it, unless it has had that."""
    if player.left or not missed_it(board, player):
        return board
    campaign, before = board.campaign, board.gangs[player.id]
    won = tuple(key for key, winners in campaign.awards.items() if player.id in winners)
    titles = listed(campaign.game.triumphs[key].name for key in won)
    board = members.close(board, player, f"{campaign.name} ends" + (f": {titles}" if won else ""))
    after = board.gangs[player.id]
    if before.heritage and before.heritage.triumph:
        way_back = patches.between(after, before, board.pack_of(before))
        lapsed = LapsedBonus(heritage=before.heritage, patch=way_back)
        board = board.but(lapsed=campaign.lapsed | {player.id: lapsed})
    legacy = Legacy(campaign=campaign.name, triumphs=won)
    return board.with_gang(after.but(legacy=legacy if player.id in campaign.enduring else None))


def reopen(board: CampaignState) -> CampaignState:
    """Nobody has won anything, and each bonus that lapsed is given back."""
    campaign = board.campaign
    board = board.but(finished="", awards={}, enduring=(), lapsed={})
    for player in (each.but(until="") for each in campaign.playing):
        board = board.with_player(player)
        if (before := board.gangs.get(player.id)) is None:
            continue
        after = members.with_triumphs(before.but(legacy=None), campaign)
        if lapsed := campaign.lapsed.get(player.id):
            after = patches.apply(after, board.pack_of(after), lapsed.patch)
            after = after.but(heritage=lapsed.heritage)
        # Only this copy lost its bonus, so no other is offered it.
        label = f"{campaign.name} is reopened"
        after = history.record(before, after, label, board.at, sequence=RECEIVED)
        board = members.start_tallies(board.with_gang(after), player)
    return board
