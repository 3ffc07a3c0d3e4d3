"""What a scenario settles before the battle: who plays which part, and its set-up effects."""

from app.rules.engine import battle_setup, effects
from app.rules.engine.asking import Procedure
from app.rules.engine.play import Play


def settle(play: Play) -> Procedure[None]:
    """Do so once: before crews are chosen or, where none are, as the sequence ends."""
    scenario = play.battle.scenario if play.battle else None
    if scenario is None or play.setup.scenario_settled:
        return
    play.setup.scenario_settled = True
    yield from battle_setup.choose_parts(play)
    if scenario.setup:
        with play.within("setup", cause=scenario.name):
            yield from effects.for_each_gang(play, scenario.setup)
