"""Rolls that have a name, so that what a gang has can adjust them and roll them again."""

from collections.abc import Sequence

from app.models.dice import parse_formula
from app.models.pack.sequences import Table
from app.rules.engine.asking import Procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import no, yes

RARITY = "rarity-roll"


def bonus(play: Play, name: str) -> int:
    """Return all that adjusts a named number for the subject or the gang, and say why."""
    adjustments = play.judge.adjustments(name, play.gang.find(play.subject))
    causes = [f"{carrier} {amount:+}" for carrier, amount in adjustments if amount]
    if causes:
        play.note(", ".join(causes), "info")
    return sum(amount for _, amount in adjustments)


def roll(
    play: Play,
    name: str,
    purpose: str,
    prompt: str,
    dice: str,
    *,
    table: Table | None = None,
    modifier: int = 0,
    assumed: Sequence[int] = (),
) -> Procedure[int]:
    """Ask for a roll with its adjustments, and offer any reroll. No roll is made again twice."""
    is_rolled = bool(name and parse_formula(dice).sides)
    if is_rolled:
        modifier += bonus(play, name)
    total = yield from play.ask.roll(
        purpose, prompt, dice, table=table, modifier=modifier, assumed=assumed
    )
    used = play.facts.rerolls[play.gang.id]
    allowing = play.judge.rerolls(name, play.gang.find(play.subject), used) if is_rolled else []
    if not allowing:
        return total
    result = f"{total}, {table.row(total).text}" if table else str(total)
    ways = (no(f"Keep {result}"), yes("Roll again"))
    if (yield from play.ask.whether(f"{purpose}-again", f"{allowing[0]}: roll again?", *ways)):
        used.append(allowing[0])
        return (
            yield from play.ask.roll(
                f"{purpose}-second", f"{prompt}, again", dice, table=table, modifier=modifier
            )
        )
    return total
