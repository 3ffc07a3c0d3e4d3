"""What a run did to each side of its battle, recorded for the summaries."""

from collections.abc import Iterable

from app.models.battle import Battle, Happening
from app.models.gang import Gang
from app.rules.engine.play import Play
from app.rules.fighter import experience
from app.rules.gang import history


def with_happenings(play: Play, battle: Battle, gangs: Iterable[Gang]) -> Battle:
    """Return the battle with all that the run did to these gangs added to their sides."""
    sides = {side.gang: side for side in battle.sides}
    for gang in gangs:
        if side := sides.get(gang.id):
            recorded = play.outcome.happenings[gang.id]
            changes = _changes(play.gangs.as_it_began(gang.id), gang, recorded)
            if gang.id == play.gangs.start.id:
                changes += _can_advance(gang)
            battle = battle.with_side(side.but(happenings=(*side.happenings, *recorded, *changes)))
    return battle


def _changes(before: Gang, after: Gang, recorded: list[Happening]) -> list[Happening]:
    """Return the differences in a gang, but for the injuries that their own rolls tell of."""
    rolled_for = {happening.subject for happening in recorded if happening.kind == "injury"}
    found = []
    for change in history.changes(before, after):
        if change.new_injury and change.fighter in rolled_for:
            continue
        told = Happening(
            kind="change", subject=change.fighter, name=change.subject, text=change.text
        )
        if change.fighter:
            gained = after.fighter(change.fighter).xp - before.fighter(change.fighter).xp
            if change.text == f"{gained:+} XP":
                told = told.but(xp=gained)
        found.append(told)
    return found


def _can_advance(gang: Gang) -> list[Happening]:
    return [
        Happening(kind="change", subject=fighter.id, name=fighter.name, text="can advance")
        for fighter in gang.roster
        if experience.due(gang.game, fighter)
    ]
