"""What the Arbitrator grants or takes."""

from app.models.base import Refusal, new_id
from app.models.campaign import GangPatch
from app.models.gang import Gang, Territory
from app.models.operations import BuyCustom, GainCounter, Operation, Sell
from app.models.pack.pack import Pack
from app.rules.campaign import sync, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.fighter import equipment
from app.rules.gang import counters, hiring, operations, trade


def _noted(what: str, note: str) -> str:
    return f"From the Arbitrator: {what}" + (f" ({note})" if note else "")


def free_item(gang: Gang, pack: Pack, source: str) -> Operation:
    value = trade.list_price(gang, pack, source)
    return BuyCustom(item=hiring.item(pack, source, new_id(), value))


def within_reach(gang: Gang, counter: str, amount: int) -> int:
    """As much of it as the counter's limits allow."""
    return counters.gain(gang, counter, amount).counters[counter] - gang.counters.get(counter, 0)


def _describe(gang: Gang, pack: Pack, operation: Operation) -> str:
    if isinstance(operation, GainCounter):
        moved = within_reach(gang, operation.counter, operation.amount)
        short = f" of the {abs(operation.amount):,} asked" if moved != operation.amount else ""
        return f"{gang.game.counter(operation.counter).name} {moved:+,}{short}"
    if isinstance(operation, BuyCustom):
        return f"+ {operation.item.name}"
    if isinstance(operation, Sell):
        return f"− {equipment.locate(gang, operation.item)[0].name}"
    return operations.describe(gang, pack, operation)


def grant(board: CampaignState, player_id: str, operation: Operation, note: str) -> CampaignState:
    """For a gang whose file is missing, a counter waits until the file is back."""
    player, before = board.campaign.player(player_id), board.gangs.get(player_id)
    if before is None:
        if player.guest or not isinstance(operation, GainCounter):
            raise Refusal(f"{player.name} has no file here to change.")
        what = f"{board.campaign.game.counter(operation.counter).name} {operation.amount:+,}"
        patch = GangPatch(counters={operation.counter: operation.amount})
        return board.owe(player, _noted(what, note), patch, granted=True)
    label = _noted(_describe(before, board.pack_of(before), operation), note)
    after = board.edit(player.id, label, lambda gang, pack: operations.apply(gang, pack, operation))
    if after is board:
        raise Refusal(f"That would change nothing for {before.name}.")
    return _as_granted(board, after)


def hand_over(board: CampaignState, territory: Territory, to: str, note: str = "") -> CampaignState:
    """To a player or, with none, to the pool."""
    if to and not territory_pool.may_hold(board, to):
        raise Refusal(f"{board.name(to)} never hold {board.campaign.game.words.territories}.")
    territory_pool.require_uncontested(board, territory)
    label = _noted(f"{territory.name} goes to {board.name(to) if to else 'the pool'}", note)
    after = _as_granted(board, territory_pool.move(board, territory, to, label))
    if after.campaign.dealings != board.campaign.dealings or not note:
        return after
    # Between guests and the pool no gang changes, and the note would be lost.
    told = [after.campaign.player(to)] if to else territory_pool.holders(board, territory.id)
    return after.owe(told[0], label, GangPatch(), granted=True) if told else after


def _as_granted(before: CampaignState, after: CampaignState) -> CampaignState:
    changed = ((before.gangs[key], gang) for key, gang in after.gangs.items())
    after = after.with_dealings(
        sync.dealing(old, new, after.pack_of(new)) for old, new in changed if old != new
    )
    known = len(before.campaign.dealings)
    fresh = (each.but(granted=True) for each in after.campaign.dealings[known:])
    return after.but(dealings=(*before.campaign.dealings, *fresh))
