"""The stakes that a campaign offers for a battle that is being set up."""

from app.models.battle import Battle, Stake
from app.models.gang import Gang
from app.rules.campaign import scheduling
from app.rules.campaign.campaign_state import CampaignState
from app.rules.engine.play import Play


def stakes_for(play: Play, battle: Battle) -> dict[str, Stake] | None:
    """By Territory, and with sides as holders. None outside a campaign that has a pool."""
    campaign = play.context.campaign
    if campaign is None or campaign.id != battle.campaign or not campaign.territories:
        return None

    def find(gang: str) -> Gang | None:
        return play.gangs.get(gang) if play.gangs.fetch(gang) else None

    others = list(play.gangs.others)
    board = CampaignState.of(campaign, find, play.context.pack_of or (lambda _: play.pack))
    play.gangs.others = others
    sides = {it.id: side.id for side in battle.players if (it := campaign.player_for(side))}
    return {
        each.territory.id: each.but(holder=sides.get(each.holder, ""))
        for each in scheduling.stakes(board, sides, battle.id)
    }
