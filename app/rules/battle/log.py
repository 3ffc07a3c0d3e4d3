"""The battle's log."""

from app.models.battle import Battle, LogEvent, Side
from app.rules.text import listed


def say(battle: Battle, text: str) -> Battle:
    return battle.but(log=(*battle.log, LogEvent(round=battle.round, text=text)))


def name_of(battle: Battle, attacker: str) -> str:
    member = battle.find(attacker)
    return member.name if member else unnamed_model(battle.side(attacker))


def unnamed_model(side: Side) -> str:
    return f"{side.name}’{'' if side.name.endswith('s') else 's'} model"


def headline(battle: Battle) -> str:
    if battle.winner is None:
        return battle.name
    if not battle.winner:
        return f"{listed(side.name for side in battle.players)} drew"
    duel = battle.scenario and battle.scenario.duel
    names = {it.id: it.members[0].name if duel and it.members else it.name for it in battle.sides}
    winner = names[battle.winner]
    losers = listed(names[side.id] for side in battle.players if side.id != battle.winner)
    return f"{winner} beat {losers}" if losers else f"{winner} won"
