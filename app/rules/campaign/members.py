"""Setting a campaign up, and players joining and leaving it."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from app.models.base import Refusal, new_id, slug
from app.models.campaign import Campaign, Player
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.campaign import cycles, enduring, standings, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.campaign.territory_pool import Thrown
from app.rules.gang import founding, history, territories

Load = Callable[..., Pack]
"""Gives packs by their ids, each laid over those before it."""

_LOTS = 1_000_000


def new_campaign(name: str, ids: tuple[str, ...], pack: Pack, budget: int, at: str) -> Campaign:
    """`ids` are the game's pack and then the house rules, and `pack` is all of them merged."""
    return Campaign(
        id=new_id(),
        name=name,
        pack=ids[0],
        packs=ids[1:],
        budget=budget,
        began=at,
        rules=pack.campaign,
        game=pack.game,
    )


def join(
    board: CampaignState, gang: Gang, load: Load, random: Random, thrown: Thrown | None = None
) -> CampaignState:
    """One that joins late owes nothing for the Cycles that it missed."""
    campaign, pack = board.campaign, load(board.campaign.pack, *board.campaign.packs)
    if gang.game.id != campaign.game.id:
        raise Refusal(f"{gang.name} plays {gang.game.name}, not {campaign.game.name}.")
    if campaign.has(gang.id):
        raise Refusal(f"{gang.name} is in {campaign.name} already.")
    earlier = next((each for each in campaign.players if each.id == gang.id), None)
    guest = next((it for it in campaign.playing if it.guest and _same(it.name, gang.name)), None)
    player = earlier or _newcomer(board, gang.id, gang.name, random)
    player = player.but(left=False, until="", list_name=gang.list_name)
    if not earlier and gang.history:
        player = player.but(after=gang.history[-1].id)
    fitted = _fitted(gang, campaign, load)
    board = board.with_gang(history.record(gang, fitted, f"Join {campaign.name}", board.at))
    board = start_tallies(board.with_player(player), player)
    if guest:
        return _take_seat(board, guest, player)
    return board if earlier else _deal(board, player, pack, random, thrown)


def start_tallies(board: CampaignState, player: Player) -> CampaignState:
    """So that the gang's own page and roster give the same progress as the campaign."""
    gang, entries = board.gangs[player.id], board.entries(player)
    tallies = {key: it for key, it in gang.counters.items() if not gang.game.counter(key).shown}
    before = {k: it - sum(each.counters.get(k, 0) for each in entries) for k, it in tallies.items()}
    return board.with_gang(gang.but(tallied_before={k: it for k, it in before.items() if it}))


def add_guest(
    board: CampaignState, name: str, pack: Pack, random: Random, thrown: Thrown | None = None
) -> CampaignState:
    _require_unused(board, name)
    player = _newcomer(board, new_id(), name, random).but(guest=True)
    homes = (source for source, entry in pack.territories.items() if entry.permanent)
    player = player.but(holds=tuple(territories.copy_of(pack, it, new_id()) for it in homes))
    return _deal(board.with_player(player), player, pack, random, thrown)


def rename_guest(board: CampaignState, guest: str, name: str) -> CampaignState:
    _require_unused(board, name, but_for=guest)
    return board.with_player(board.campaign.player(guest).but(name=name))


def _require_unused(board: CampaignState, name: str, but_for: str = "") -> None:
    if any(it.id != but_for and _same(board.name(it.id), name) for it in board.campaign.playing):
        raise Refusal(f"{board.campaign.name} has a {name} already.")


def _same(name: str, other: str) -> bool:
    return slug(name) == slug(other)


def _newcomer(board: CampaignState, player: str, name: str, random: Random) -> Player:
    owes = cycles.opening(board.campaign)
    return Player(id=player, name=name, joined=board.at, lot=random.randrange(_LOTS), owes=owes)


def _fitted(gang: Gang, campaign: Campaign, load: Load) -> Gang:
    """With the campaign's house rules, its Triumphs and, if it is still founding, its budget."""
    gang = with_rules(gang.but(mode="campaign"), campaign, load)
    if gang.stage == "founding":
        # One that has spent more than that already keeps its own budget.
        with suppress(Refusal):
            extra = gang.heritage.budget if gang.heritage else 0
            gang = founding.set_budget(gang, campaign.budget + extra)
    return gang


def with_rules(gang: Gang, campaign: Campaign, load: Load, off: tuple[str, ...] = ()) -> Gang:
    packs = tuple(it for it in dict.fromkeys((*gang.packs, *campaign.packs)) if it not in off)
    if packs != gang.packs:
        gang = founding.with_packs(gang, packs, load(gang.pack, *packs))
    return with_triumphs(gang, campaign)


def with_triumphs(gang: Gang, campaign: Campaign) -> Gang:
    """But for those that go by results: a gang cannot tell by itself how many it has won."""
    own = {
        k: it for k, it in campaign.game.triumphs.items() if it.measure not in standings.OUTCOMES
    }
    return gang.but(triumphs=None if own == gang.game.triumphs else own)


def change_rules(board: CampaignState, campaign: Campaign, load: Load) -> CampaignState:
    """Bring every gang into line with the campaign's new house rules or Triumphs."""
    off = tuple(each for each in board.campaign.packs if each not in campaign.packs)
    board, label = board.with_campaign(campaign), f"The rules of {campaign.name} change"
    for player in (each for each in campaign.playing if each.id in board.gangs):
        board = board.edit(player.id, label, lambda it, _: with_rules(it, campaign, load, off))
    return board


def with_packs(campaign: Campaign, packs: tuple[str, ...], load: Load) -> Campaign:
    """Whatever the Arbitrator has changed stays, unless the packs change it too."""
    old, new = load(campaign.pack, *campaign.packs), load(campaign.pack, *packs)
    same = new.game.triumphs == old.game.triumphs
    return campaign.but(
        packs=packs,
        rules=campaign.rules if new.campaign == old.campaign else new.campaign,
        game=new.game.but(triumphs=campaign.game.triumphs) if same else new.game,
    )


def _deal(
    board: CampaignState, player: Player, pack: Pack, random: Random, thrown: Thrown | None
) -> CampaignState:
    """Ruling: its starting Territory is not one of the pool's, and one that it brings counts."""
    rules, gang = board.campaign.rules, board.gangs.get(player.id)
    own = [each for each in board.holdings(player) if not territories.permanent(pack, each)]
    gifts = gang.heritage.gifts if gang and gang.heritage else ()
    due = rules.dealt - sum(each.id not in gifts for each in own)
    board = territory_pool.add(board, *own) if rules.pool else board
    if territory_pool.may_hold(board, player.id):
        for each in territory_pool.draw(
            pack, max(0, due), random, board.campaign.territories, thrown
        ):
            board = territory_pool.move(board, each, player.id, f"Start with {each.name}")
    return territory_pool.add(
        board, *territory_pool.draw(pack, rules.pool, random, board.campaign.territories, thrown)
    )


def _take_seat(board: CampaignState, guest: Player, player: Player) -> CampaignState:
    """A guest's file has come, and takes over its battles and its Territories."""

    def seat(each: str) -> str:
        return player.id if each == guest.id else each

    campaign, pack = board.campaign, board.pack_of(board.gangs[player.id])
    battles = tuple(
        each.but(
            players=tuple(map(seat, each.players)),
            winner=each.winner and seat(each.winner),
            holder=seat(each.holder),
        )
        for each in campaign.battles
    )
    board = board.but(
        players=tuple(each for each in campaign.players if each.id != guest.id),
        battles=battles,
        passed=tuple(map(seat, campaign.passed)),
        dealings=tuple(each for each in campaign.dealings if each.player != guest.id),
    ).with_player(player.but(lot=guest.lot))
    board = board.with_gang(territory_pool.recognised(board.gangs[player.id], guest.holds))
    for each in (it for it in guest.holds if not territories.permanent(pack, it)):
        board = territory_pool.move(board, each, player.id, f"Hold {each.name} in {campaign.name}")
    return board


def leave(board: CampaignState, player_id: str) -> CampaignState:
    """The campaign's Territories go back to the pool. Its battles stay in the log."""
    campaign = board.campaign
    player, label = campaign.player(player_id), f"Leave {campaign.name}"
    if any(player.id in each.players and not each.settled for each in campaign.battles):
        raise Refusal(f"{board.name(player.id)} has a battle to settle, or to discard, first.")
    fought = any(player.id in each.players for each in campaign.battles)
    board = close(board, player, label, lapse=fought)
    dealt = {each.id for each in campaign.territories}
    for each in (it for it in board.holdings(player) if it.id in dealt):
        board = territory_pool.move(board, each, "", f"{each.name} returns to the pool")
    if player.guest and not fought and all(it.player != player.id for it in campaign.dealings):
        # Nothing names it, so a guest that was added by mistake leaves no trace.
        return board.but(players=tuple(it for it in board.campaign.players if it.id != player.id))
    return board.with_player(board.campaign.player(player.id).but(left=True))


def close(board: CampaignState, player: Player, label: str, *, lapse: bool = True) -> CampaignState:
    """Mark the end of a gang's part in the campaign, with which its bonus ends too."""
    if (gang := board.gangs.get(player.id)) is None:
        return board
    after = enduring.lapse(gang, board.pack_of(gang)) if lapse else gang
    after = history.record(gang, after.but(triumphs=None, tallied_before={}), label, board.at)
    closed = player.but(until=after.history[-1].id, holds=gang.territories)
    return board.with_gang(after).with_player(closed)
