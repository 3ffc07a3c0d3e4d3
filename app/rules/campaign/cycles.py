"""Cycles: whose challenge is next, and what ending one leaves each gang to play."""

from collections import Counter

from app.models.base import Refusal
from app.models.campaign import Campaign, Player
from app.rules.campaign.campaign_state import CampaignState
from app.rules.fighter import totals
from app.rules.text import counted


def where(campaign: Campaign) -> str:
    """How far it has got, in a few words."""
    if campaign.finished:
        return f"Ended on {campaign.finished[:10]}"
    if phase := campaign.phase:
        return f"Cycle {campaign.cycle} of {campaign.cycles}, {phase.name}"
    if campaign.cycle:
        return "Ready for the wrap-up"
    return counted(sum(each.winner is not None for each in campaign.battles), "battle")


def opening(campaign: Campaign) -> tuple[str, ...]:
    """The sequence that this Cycle begins with, if it is the first of a phase that has one."""
    phase, cycle = campaign.phase, campaign.cycle
    first = campaign.phase_of(cycle) != campaign.phase_of(cycle - 1)
    return (phase.begins_with,) if phase and first and phase.begins_with else ()


def end_cycle(board: CampaignState) -> CampaignState:
    """Nobody is waited for: what a gang has yet to play stays owed."""
    campaign = board.campaign
    if campaign.phase is None or campaign.finished:
        raise Refusal(f"{campaign.name} has no Cycle left to end.")
    campaign = campaign.but(ends=(*campaign.ends, board.at), passed=())
    owed = (*filter(None, [campaign.rules.after_cycle]), *opening(campaign))
    for player in (each for each in campaign.playing if not each.guest):
        campaign = campaign.with_player(player.but(owes=(*player.owes, *owed)))
    return board.with_campaign(campaign)


def due(board: CampaignState, player: Player) -> list[str]:
    """The sequences that it has yet to play, in order. One played at home counts when its file
    arrives, and one played early counts when the Cycle ends."""
    if player.left or board.campaign.finished or player.id not in board.gangs:
        return []
    played, left = Counter(each.sequence for each in board.entries(player)), []
    for sequence in player.owes:
        played[sequence] -= 1
        if played[sequence] < 0:
            left.append(sequence)
    return left


def let_off(board: CampaignState, player: Player, sequence: str) -> CampaignState:
    owes = list(player.owes[::-1])
    owes.remove(sequence)
    return board.with_player(player.but(owes=tuple(owes[::-1])))


def has_challenged(campaign: Campaign, player: Player) -> bool:
    return any(it.cycle == campaign.cycle and it.players[0] == player.id for it in campaign.battles)


def challengers(board: CampaignState) -> list[Player]:
    """Those with a challenge to make, in order: by lot in the first Cycle, and then the lowest
    Rating first. With no Cycles, whoever has fought least is next."""
    campaign = board.campaign

    def rating(player: Player) -> float:
        gang = board.gangs.get(player.id)
        return totals.rating(gang) if gang else float("inf")

    gone = {key for key, gang in board.gangs.items() if gang.stage == "dissolved"}
    able = [each for each in campaign.playing if each.id not in gone and not campaign.finished]
    if not campaign.cycle:
        fought = Counter(player for each in campaign.battles for player in each.players)
        return sorted(able, key=lambda it: (fought[it.id], rating(it), it.lot))
    if campaign.phase is None or not campaign.phase.challenges:
        return []
    able = [it for it in able if it.id not in campaign.passed and not has_challenged(campaign, it)]
    return sorted(able, key=lambda it: (rating(it) if campaign.cycle > 1 else 0, it.lot))


def with_lengths(campaign: Campaign, lengths: dict[str, int]) -> Campaign:
    """So many Cycles for each phase. Those that have ended stay in the phase that they were."""
    phases = {key: it.but(cycles=lengths[key]) for key, it in campaign.rules.phases.items()}
    changed = campaign.but(rules=campaign.rules.but(phases=phases))
    for cycle in range(1, campaign.cycle):
        if (was := campaign.phase_of(cycle)) and was != changed.phase_of(cycle):
            raise Refusal(f"Cycle {cycle} has been played already, in {phases[was].name}.")
    old, new = opening(campaign), opening(changed)
    for player in (each for each in changed.playing if old != new and not each.guest):
        kept = player.owes[:-1] if old and player.owes[-1:] == old else player.owes
        changed = changed.with_player(player.but(owes=(*kept, *new)))
    return changed
