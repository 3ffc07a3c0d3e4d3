"""What a battle paid each side, and putting that right when its result is corrected."""

from collections import Counter
from collections.abc import Mapping

from app.models.battle import Battle, Outcome
from app.models.dice import parse
from app.models.operations import GainCounter
from app.models.pack.pack import Pack
from app.models.run import POST_BATTLE
from app.rules.campaign import grants
from app.rules.campaign.campaign_state import CampaignState
from app.rules.fighter import tags
from app.rules.text import listed


def paid(board: CampaignState, battle: str, player: str) -> dict[str, int]:
    """How each counter moved in all. Empty unless its gang is here and has settled up."""
    gang = board.gangs.get(player)
    dealt = [it for it in board.campaign.dealings if (it.battle, it.player) == (battle, player)]
    if gang is None or not any(each.sequence for each in dealt):
        return {}
    moved = Counter[str]()
    for each in dealt:
        moved.update(each.patch.counters)
    counters = gang.game.counters.items()
    return {key: moved[key] for key, it in counters if it.shown and it.lasts and not it.instead}


def due(pack: Pack, battle: Battle, outcome: Outcome) -> str:
    """The gains that hang on that result alone, in a few words."""
    sequence = pack.sequences.get(POST_BATTLE)
    steps = (it for it in sequence.steps if not it.skip) if sequence else ()
    facts = [{*battle.tags, each} for each in (outcome, "won", "drew", "lost")]
    found = []
    for effect in (each for step in steps for each in step.do):
        if effect.gain and effect.if_ and not effect.if_.number:
            now, *others = (tags.hold(effect.if_.is_, each) for each in facts)
            if now and not all(others):
                found.append(f"{pack.game.counter(effect.gain).name} +{parse(effect.amount)}")
    return listed(found)


def put_right(
    board: CampaignState, battle: str, player: str, amounts: Mapping[str, int], note: str
) -> CampaignState:
    """The difference is a grant, so it reaches the player's own copy too."""
    for counter, had in paid(board, battle, player).items():
        if (more := amounts.get(counter, had) - had) and grants.within_reach(
            board.gangs[player], counter, more
        ):
            board = grants.grant(board, player, GainCounter(counter=counter, amount=more), note)
            *earlier, made = board.campaign.dealings
            board = board.but(dealings=(*earlier, made.but(battle=battle)))
    return board
