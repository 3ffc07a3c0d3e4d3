"""The stakes that a campaign offers for a battle that is being set up."""

from app.models.battle import Battle, Stake
from app.models.gang import Gang
from app.rules.campaign import scheduling
from app.rules.campaign.campaign_state import CampaignState
from app.rules.engine.play import Play


def stakes_for(play: Play, battle: Battle) -> dict[str, Stake] | None:
    """Return each stake by its Territory's id, with sides as holders.

    Outside a campaign that has a pool of Territories, return None.
    """
    campaign = play.context.campaign
    if campaign is None or campaign.id != battle.campaign or not campaign.territories:
        return None

    def find(gang_id: str) -> Gang | None:
        return play.gangs.get(gang_id) if play.gangs.fetch(gang_id) else None

    # Gangs that are fetched only to be read must not join the run.
    others = list(play.gangs.others)
    state = CampaignState.of(campaign, find, play.context.pack_of or (lambda _: play.pack))
    play.gangs.others = others
    side_ids = {}
    for side in battle.players:
        if player := campaign.player_for(side):
            side_ids[player.id] = side.id
    return {
        stake.territory.id: stake.but(holder=side_ids.get(stake.holder, ""))
        for stake in scheduling.stakes(state, side_ids, battle.id)
    }
