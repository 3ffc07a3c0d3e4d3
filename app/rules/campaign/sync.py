"""Keeping a campaign in step with the battles and gangs that change around it."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from app.models.battle import Battle
from app.models.campaign import Campaign, Dealing, GangPatch, LoggedBattle
from app.models.gang import Gang, HistoryEntry
from app.models.pack.pack import Pack
from app.rules.campaign import patches, territory_pool
from app.rules.campaign.campaign_state import CampaignState

RECEIVED = "received"
"""The `sequence` of an entry that other copies of the gang are never offered, such as the one that
marks a copy from another laptop."""


def follow(
    campaigns: Iterable[Campaign],
    changed: Mapping[str, object],
    find: Callable[[str], object],
    pack_of: Callable[[Gang], Pack],
    at: str,
) -> Iterator[Campaign]:
    """The campaigns that must be saved along with a change. `changed` has each document that the
    change touches, by id, and None for one that it removes; `find` gives them as they were."""

    def gang(gang_id: str) -> Gang | None:
        found = changed.get(gang_id, find(gang_id))
        return found if isinstance(found, Gang) else None

    for campaign in ({each.id: each for each in campaigns} | dict(changed)).values():
        if not isinstance(campaign, Campaign) or campaign.finished:
            continue
        pairs = [(find(key), new) for key, new in changed.items()]
        pairs = [pair for pair in pairs if any(_belongs(each, campaign) for each in pair)]
        if not pairs:
            continue
        board = CampaignState.of(campaign, gang, pack_of, at)
        for old, new in pairs:
            if isinstance(new, Gang):
                board = _gang(board, old, new, by_arbitrator=campaign.id in changed)
            elif isinstance(battle := new or old, Battle):
                counts = isinstance(new, Battle) and new.campaign == campaign.id
                board = _battle(board, battle) if counts else _dropped(board, battle.id)
        if board.campaign != campaign:
            yield board.campaign


def _belongs(document: object, campaign: Campaign) -> bool:
    if isinstance(document, Gang):
        return any(each.id == document.id for each in campaign.players)
    return isinstance(document, Battle) and document.campaign == campaign.id


def _gang(board: CampaignState, old: object, new: Gang, *, by_arbitrator: bool) -> CampaignState:
    player = board.campaign.player(new.id)
    if player.left and not by_arbitrator:
        return board
    board = board.with_player(player.but(name=new.name, holds=new.territories))
    if not isinstance(old, Gang) or not (fresh := _fresh(old, new)):
        return board
    known = {each.id for each in board.campaign.dealings}
    if any(each.sequence == RECEIVED or each.id in known for each in fresh):
        return board
    played = any(each.battle or each.sequence for each in fresh)
    if not (played or by_arbitrator or old.territories != new.territories):
        return board
    made = dealing(old, new, board.pack_of(new))
    return board.with_dealings([made]) if played or made.patch != GangPatch() else board


def _fresh(old: Gang, new: Gang) -> tuple[HistoryEntry, ...]:
    """The entries that a change added. A gang that was replaced by another copy has none."""
    kept = [each.id for each in new.history[: len(old.history)]]
    return new.history[len(kept) :] if kept == [each.id for each in old.history] else ()


def dealing(old: Gang, new: Gang, pack: Pack) -> Dealing:
    first, *more = _fresh(old, new)
    return Dealing(
        id=first.id,
        player=new.id,
        at=first.at,
        text=". ".join(each.label for each in (first, *more)),
        sequence=first.sequence,
        battle=first.battle,
        patch=patches.between(old, new, pack),
    )


def _battle(board: CampaignState, battle: Battle) -> CampaignState:
    campaign = board.campaign
    old = next((each for each in campaign.battles if each.id == battle.id), None)
    if old and len(old.players) == len(battle.players):
        sides = {side.id: it for side, it in zip(battle.players, old.players, strict=True)}
    else:
        sides = {side.id: it.id for side in battle.players if (it := campaign.player_for(side))}
    if len(sides) < 2:
        return board
    winner = battle.winner if battle.over else None
    fought = LoggedBattle(
        id=battle.id,
        date=battle.date,
        cycle=old.cycle if old else min(campaign.cycle, campaign.cycles),
        players=tuple(sides.values()),
        winner=None if winner is None else sides.get(winner, ""),
        scenario=battle.scenario.name if battle.scenario else "",
        stake=battle.stake.territory if battle.stake else None,
        holder=sides.get(battle.stake.holder, "") if battle.stake else "",
        settled=any(side.settled for side in battle.sides),
        note=old.note if old else "",
    )
    board = board.with_campaign(campaign.with_battle(fought))
    if fought.stake and fought.winner and fought.settled and not (old and old.settled):
        # The post-battle sequence has moved it for the gangs that are here.
        board = territory_pool.add(board, fought.stake)
        label = f"{board.name(fought.winner)} take {fought.stake.name}"
        for player in (it for it in fought.players if it not in board.gangs):
            absent, gains = board.campaign.player(player), player == fought.winner
            board = territory_pool.hand_absent(board, absent, fought.stake, label, gains=gains)
    return board


def _dropped(board: CampaignState, battle: str) -> CampaignState:
    return board.but(battles=tuple(each for each in board.campaign.battles if each.id != battle))
