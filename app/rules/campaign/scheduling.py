"""What a campaign says about a battle that is being set up."""

from collections.abc import Iterable

from app.models.base import Refusal
from app.models.battle import Battle, BattleDetail, Stake
from app.models.campaign import Campaign
from app.rules.campaign import territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.gang import territories


def running(campaigns: Iterable[Campaign], gang: str) -> Campaign | None:
    return next((each for each in campaigns if each.has(gang)), None)


def require_free(campaign: Campaign, others: Iterable[Campaign]) -> None:
    """A gang plays in one campaign at a time."""
    others = [each for each in others if each.id != campaign.id]
    for player in (each for each in campaign.players if campaign.has(each.id)):
        if busy := running(others, player.id):
            raise Refusal(f"{player.name} is in {busy.name} now, and must leave that first.")


def enrol(battle: Battle, campaign: Campaign | None) -> Battle:
    """A battle counts if it is between members, wherever it was started."""
    if campaign is None or battle.campaign:
        return battle
    players = [campaign.player_for(side) for side in battle.players]
    members = {each.id for each in players if each and campaign.has(each.id)}
    if len(members) < max(2, len(players)):
        return battle
    # A battle after the last Cycle belongs to it.
    cycle = min(campaign.cycle, campaign.cycles)
    key, where = campaign.phase_of(cycle), campaign.name
    tags: tuple[str, ...] = ()
    if phase := campaign.rules.phases.get(key):
        tags, where = (key, *phase.tags), f"{where}, Cycle {cycle} ({phase.name})"
    return battle.but(
        campaign=campaign.id,
        tags=(*battle.tags, *tags),
        details=(BattleDetail(kind="campaign", heading="Campaign", text=where), *battle.details),
    )


def stakes(board: CampaignState, players: Iterable[str], battle: str = "") -> list[Stake]:
    """What these players can fight for. A holder is a player, and the phase says what is first."""
    campaign, taken = board.campaign, territory_pool.contested(board, but_for=battle)
    packs = [board.pack_of(gang) for gang in board.gangs.values()]
    unclaimed = [Stake(territory=each) for each in territory_pool.pool(board)]
    held = [
        Stake(territory=each, holder=player)
        for player in list(players)[::-1]
        for each in board.holdings(campaign.player(player))
        if not any(territories.permanent(pack, each) for pack in packs)
    ]
    held_first = campaign.phase is None or campaign.phase.stakes == "held"
    offered = held + unclaimed if held_first else unclaimed + held
    return [each for each in offered if each.territory.id not in taken]
