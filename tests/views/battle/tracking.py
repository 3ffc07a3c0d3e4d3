"""Opening the tracker without the pre-battle sequence."""

from app.rules.battle import lineup, rounds
from tests.playing import DATE


def track(window, pack, *gangs):
    window.add(*gangs)
    battle = rounds.begin(lineup.new_battle("battle", DATE, gangs), pack.battle)
    window.widget.workspace.commit("Start", [battle])
    window.widget.workspace.go(battle.id)
    window.settle()
    return window.tracker


def readied(tracker):
    return {name for name, member in tracker.models.items() if member.marker != "none"}
