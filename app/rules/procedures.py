"""Every procedure that a pack can call.

A procedure takes the Play, and then the pack's `with` as keyword-only arguments. It is a
generator if it asks anything.
"""

from app.models.effects import Effect, Sequence, Step
from app.rules import captivity, corrections, games, succession
from app.rules.battle import crews, results, settling, setup, testing
from app.rules.campaign.procedures import PROCEDURES as CAMPAIGN
from app.rules.play import table_effects
from app.rules.play.state import Callee

PROCEDURES: dict[str, Callee] = {
    "attacker-xp": settling.attacker_xp,
    "battle-xp": settling.battle_xp,
    "captive": captivity.settle,
    "captives-from-guests": captivity.from_guests,
    "captured": captivity.taken,
    "clean-house": settling.clean_house,
    "correct": corrections.correct,
    "crews": crews.crews,
    "detail": setup.detail,
    "dispose-of-captive": captivity.dispose,
    "give-flag": setup.give_flag,
    "lasting": settling.lasting,
    "opponents": setup.opponents,
    "report": settling.report,
    "results": results.results,
    "scenario-rewards": settling.scenario_rewards,
    "selection": crews.selection,
    "succession": succession.succession,
    "target": table_effects.target,
    "test": testing.test_from_card,
    **CAMPAIGN,
    **games.PROCEDURES,
}

BUILT_IN = {
    "test": Sequence(
        name="Test", at_table=True, steps=(Step(id="test", do=(Effect(call="test"),)),)
    ),
    "correct": Sequence(
        name="Correct a result",
        hidden=True,
        steps=(
            Step(
                id="correct",
                name="Correct a result",
                text="This is a new change: everything since is kept.",
                do=(Effect(call="correct"),),
            ),
        ),
    ),
}
"""Sequences that every gang has, whatever its pack."""
