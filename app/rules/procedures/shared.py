"""The procedures that belong to no one game, by the names that packs call them.

A procedure takes the Play, and then the pack's `with` as keyword-only arguments. It is a
generator if it asks anything.
"""

from app.rules.engine import table_effects
from app.rules.engine.context import Callee
from app.rules.procedures import (
    captive_fates,
    card_tests,
    corrections,
    crews,
    post_battle,
    pre_battle,
    results,
    succession,
)
from app.rules.procedures.downtime import PROCEDURES as CAMPAIGN

PROCEDURES: dict[str, Callee] = {
    "attacker-xp": post_battle.attacker_xp,
    "battle-xp": post_battle.battle_xp,
    "captive": captive_fates.settle,
    "captives-from-guests": captive_fates.from_guests,
    "captured": captive_fates.taken,
    "clean-house": post_battle.clean_house,
    "correct": corrections.correct,
    "crews": crews.crews,
    "detail": pre_battle.detail,
    "dispose-of-captive": captive_fates.dispose,
    "give-flag": pre_battle.give_flag,
    "lasting": post_battle.lasting,
    "opponents": pre_battle.opponents,
    "report": post_battle.report,
    "results": results.results,
    "scenario-rewards": post_battle.scenario_rewards,
    "selection": crews.selection,
    "succession": succession.succession,
    "target": table_effects.target,
    "test": card_tests.test_from_card,
    **CAMPAIGN,
}
