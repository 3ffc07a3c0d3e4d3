"""The exploration roll, and the few finds that plain effects cannot give."""

from collections import Counter
from collections.abc import Iterable

from app.models.dice import Amount
from app.models.effects import (
    MAX_TIMES,
    AddItemEffect,
)
from app.models.pack.sequences import Row, Table
from app.models.references import Tags
from app.rules import clauses
from app.rules.engine import effects, gang_effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play, fighter_choice
from app.rules.engine.questions import Choice, no, yes
from app.rules.fighter import equipment
from app.rules.gang import hiring
from app.rules.text import counted, listed

BUSY = "busy"
"""A fact of a Hero who has other work, and so runs no errand."""

_MOST_DICE = 20


def largest_set(faces: Iterable[int]) -> tuple[int, int]:
    """Its size and its face. Of two sets of one size, the higher face."""
    return max((size, face) for face, size in Counter(faces).items())


def _faces(play: Play, purpose: str, prompt: str, count: int) -> Procedure[list[int]]:
    """Each die is named, so that its face is asked for and not just the total."""
    if not count:
        return []
    return (yield from play.ask.faces(purpose, prompt, "+".join(["D6"] * count)))


def _dice(faces: list[int]) -> list[Choice]:
    return [Choice(f"{place + 1}-{face}", f"The {face}") for place, face in enumerate(faces)]


def _place(die: str) -> int:
    return int(die.split("-")[0]) - 1


def _keep(play: Play, purpose: str, faces: list[int], count: int) -> Procedure[list[int]]:
    if count >= len(faces):
        return faces
    dice = _dice(faces)
    best = sorted((die.id for die in dice), key=lambda die: -faces[_place(die)])[:count]
    prompt = f"Keep {counted(count, 'die', 'dice')}"
    kept = yield from play.ask.choose_some(
        purpose, prompt, dice, least=count, most=count, usual=best
    )
    return [faces[_place(die)] for die in kept]


def _reroll(play: Play, faces: list[int], rerolls: int) -> Procedure[list[int]]:
    if not rerolls:
        return faces
    prompt = f"Reroll up to {counted(rerolls, 'die', 'dice')}"
    again = yield from play.ask.choose_some("rerolls", prompt, _dice(faces), most=rerolls, usual=())
    left = [face for place, face in enumerate(faces) if place not in map(_place, again)]
    return left + (yield from _faces(play, "again", "The rerolled dice", len(again)))


@procedure("explore", "Rolls for exploration")
def explore(
    play: Play,
    *,
    keep: int,
    shards: str,
    places: dict[int, str],
    two_dice: Tags,
    best_of_two: Tags,
    hunters: Tags,
    rerolls: Tags,
) -> Procedure[None]:
    """Ruling: only a Hero who fought explores. With no battle, any who is fit."""
    fought = ("took-part", "not out-of-action") if play.battle else ("available",)
    heroes = play.who("hero", "not hired-sword", f"not {BUSY}", *fought)
    if play.battle is None:
        play.recall("exploration")

    def those(who: Tags) -> list[str]:
        return [each.name for each in heroes if clauses.hold(who, play.tags(each))]

    won, spare = "won" in play.tags(), play.facts.counts["spare-die"]
    reasons = [each.name for each in heroes]
    if won:
        reasons.append("the win")
    earned = len(heroes) + won + len(those(two_dice)) + spare
    prompt = f"Dice, for {listed(reasons)}" if reasons else "Dice, with no Hero to explore"
    count = yield from play.ask.number(
        "count", prompt, assumed=earned, most=max(earned, _MOST_DICE)
    )
    seers = those(best_of_two)[:count]
    faces = yield from _faces(play, "dice", "Exploration", count - len(seers))
    for seer in seers:
        pair = yield from _faces(play, "seer", f"{seer} rolls two", 2)
        faces += yield from _keep(play, "seen", pair, 1)
    if not faces:
        return
    chances = len(those(hunters)) + play.facts.counts["reroll"] + len({*rerolls} & play.tags())
    faces = yield from _reroll(play, faces, chances)
    faces = yield from _keep(play, "keep", faces, max(1, min(keep, len(faces) - spare)))
    yield from _read(play, play.pack.table(shards), sum(faces), f"Exploring ({sum(faces)})")
    size, face = largest_set(faces)
    if fitting := [each for each in places if each <= size]:
        table = play.pack.table(places[max(fitting)])
        play.note(f"{table.name}, of {face}s: {effects.describe(table.row(face))}.", "info")
        play.record("news", table.row(face).text, about="Exploration")
        yield from _read(play, table, face, table.row(face).text)


def _read(play: Play, table: Table, total: int, cause: str) -> Procedure[None]:
    row = table.row(total)
    with play.within(f"{table.name}/{row.on}", cause=cause):
        for effect in row.do:
            with effects.attempt(play):
                yield from effects.perform(play, (effect,))


@procedure("gain-standing", "Gives the warband a standing")
def gain_standing(play: Play, *, standing: str) -> None:
    play.gang = play.gang.but(standings=tuple(dict.fromkeys((*play.gang.standings, standing))))


@procedure("gold-unless-double", "Pays gold by two dice, or gives an item on a double")
def gold_unless_double(play: Play, *, times: int, item: str) -> Procedure[None]:
    first, second = yield from _faces(play, "haul", f"{play.cause}: × {times}, unless a double", 2)
    if first == second:
        gang_effects.add_item(play, item)
    else:
        play.gain(play.gang.game.money, (first + second) * times)
        play.ask.explain(f"{(first + second) * times:+} {play.gang.game.currency}")


@procedure("valuables", "Rolls what a find is worth, to be sold or worn")
def valuables(play: Play, *, item: str, worth: Amount) -> Procedure[None]:
    """Sold now or worn. Ruling: they fetch as much later, so their value allows for the seller's
    share."""
    game, gear = play.gang.game, play.pack.items[item]
    price = yield from play.ask.roll("worth", f"{gear.name}: worth", worth)
    ways = [
        Choice("sell", "Sell them", f"{price:,} {game.currency}"),
        Choice("keep", "Keep them", f"{gear.text}. They can be sold later"),
    ]
    if (yield from play.ask.choose("keep", f"The {gear.name.lower()}", ways)) == "sell":
        play.gain(game.money, price, gear.name)
        return
    wearers = [*map(fighter_choice, play.who("hero", "not captured")), Choice("stash", "Nobody")]
    wearer = yield from play.ask.choose("wearer", "Who wears them?", wearers)
    value = price * 100 // max(1, play.pack.selling.percent)
    kept = hiring.item(play.pack, item, play.new_id("item"), value)
    play.gang = equipment.give(play.gang, [kept], "" if wearer == "stash" else wearer)


@procedure("unique-find", "Rolls for something of which a campaign has only one")
def unique_find(play: Play, *, table: str) -> Procedure[None]:
    """There is one of each in a campaign. Only the players know of those in other warbands."""
    chart = play.pack.table(table)
    owners = (None, *play.gang.fighters)
    held = {item.source for owner in owners for item in equipment.held_by(play.gang, owner)}
    left = [row for row in chart.rows if _items_of(row).isdisjoint(held)]
    for _ in range(MAX_TIMES):
        if not left:
            play.note("They have all been found already.")
            return
        row = yield from play.ask.row(table, chart.name, chart)
        if row not in left:
            play.ask.explain(f"{row.text}: found already, so roll again")
            continue
        ways = no(), yes(text="Roll again")
        prompt = "Has another warband found it in this campaign?"
        if not (yield from play.ask.whether(f"found/{row.on}", prompt, *ways, usual="no")):
            yield from effects.perform(play, row.do)
            return
        left.remove(row)


@procedure("carried-shards", "Counts the shards that were carried, lost and taken")
def carried_shards(play: Play, *, dice: Amount) -> Procedure[None]:
    """Each side began with some. One is lost for each Hero out, and found by the enemy."""
    battle = play.fought
    enemies = [it for side in battle.enemies_of(play.gang.id) for it in side.members]
    own = sum(it.place == "out" and "hero" in it.tags for it in battle.side(play.gang.id).members)
    began = yield from play.ask.roll("own", "The shards that you began with", dice)
    theirs = yield from play.ask.roll("theirs", "The shards that the enemy began with", dice)
    seen = sum(enemy.place == "out" and "hero" in enemy.tags for enemy in enemies)
    known = None if battle.has_guests else seen
    prompt = "Enemy Heroes out of action"
    beaten = yield from play.ask.number("heroes", prompt, assumed=known, usual=seen, most=MAX_TIMES)
    kept, taken = max(0, began - own), min(beaten, theirs)
    play.gain("wyrdstone", kept + taken)
    play.note(f"Shards: {kept} kept, and {taken} taken.", "good")


def _items_of(row: Row) -> set[str]:
    return {effect.add_item for effect in row.do if isinstance(effect, AddItemEffect)}
