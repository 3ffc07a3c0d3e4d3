"""Between the challenge and the first round: Hired Guns, Gang Tactics and deployment."""

from app.models.battle import Side
from app.models.references import Tag, Tags
from app.models.scenario import Tactics
from app.rules.battle import lineup, rounds
from app.rules.engine import battle_setup, shops
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.fighter import totals
from app.rules.games.necromunda import phases
from app.rules.text import capital, counted, listed


@procedure("hired-guns", "Lets each gang take on Hired Guns, the lower Rating first")
def hired_guns(play: Play, *, who: Tags = ("hired-gun",)) -> Procedure[None]:
    """Open each gang's page of Hired Guns. The gang with the lower Rating recruits first."""
    battle = battle_setup.battle_of(play)
    for gang in sorted(play.gangs.all, key=totals.rating):
        with play.acting_as(gang.id), play.within(gang.id, cause=gang.name):
            if play.never("hired-guns"):
                play.note(f"{gang.name} never take on Hired Guns.")
                continue
            yield from shops.shop(play, ("hired-gun",), who)
            battle = battle.with_side(lineup.side(play.gang))
    play.battle = battle


@procedure("tactics", "Picks Gang Tactics")
def tactics(play: Play, *, owned: dict[Tag, int] | None = None) -> Procedure[None]:
    """Settle each side's tactics. `owned` is how many a gang has for each fighter with a tag."""
    battle = battle_setup.battle_of(play)
    for gang in play.gangs.all:
        with play.acting_as(gang.id), play.within(gang.id):
            yield from _name_those_owed(play, owned or {})
            battle = battle.with_side(battle.side(gang.id).but(tactics=play.gang.tactics))
    terms = (battle.scenario and battle.scenario.tactics) or play.pack.tactics
    worth = {side.id: side.crew_value for side in battle.sides}
    if terms.by == "rating":
        worth = yield from _ratings(play)
    for side in battle.sides:
        behind = max(worth.values()) - worth[side.id]
        with play.acting_as(side.gang or play.gang.id):
            if side.gang and (allowed := play.pack.gang_list(play.gang.list_id).tactics):
                play.note(f"{side.name}: {allowed}", "info")
        with play.within(side.id):
            held = yield from _tactics_of(play, side, terms, behind)
        play.battle = battle = battle.with_side(side.but(tactics=held))


def _ratings(play: Play) -> Procedure[dict[str, int]]:
    """Return each side's Rating. With nobody to ask, a guest's is as far off ours as its crew."""
    battle = battle_setup.battle_of(play)
    ratings = {gang.id: totals.rating(gang) for gang in play.gangs.all}
    own_crew = battle.side(play.gang.id).crew_value
    for side in battle.sides:
        if side.id not in ratings:
            prompt = f"{side.name}: their {play.gang.game.words.rating}"
            usual = ratings[play.gang.id] + (side.crew_value or own_crew) - own_crew
            ratings[side.id] = yield from play.ask.number(f"{side.id}-rating", prompt, usual=usual)
            play.facts.counts["enemy.rating"] = ratings[side.id]
    return ratings


def _name_those_owed(play: Play, owned: dict[str, int]) -> Procedure[None]:
    """Ask for the tactics that the gang is owed.

    A name that is left blank is asked for again before the next battle.
    """
    gang = play.gang
    owed = sum(count * len(play.who(tag)) for tag, count in owned.items())
    if len(gang.tactics) >= owed:
        return
    why = listed(f"{count} for each {capital(tag)}" for tag, count in owned.items())
    play.note(
        f"{gang.name} are owed {counted(owed, 'Gang Tactic')} ({why}), and list "
        f"{len(gang.tactics) or 'none'}. Those that you name here stay with the gang.",
        "info",
    )
    for number in range(len(gang.tactics) + 1, owed + 1):
        prompt = f"{gang.name}: own Gang Tactic {number}"
        if name := (yield from play.ask.text(f"own-{number}", prompt)):
            play.gang = play.gang.but(tactics=(*play.gang.tactics, name))


def _tactics_of(play: Play, side: Side, terms: Tactics, behind: int) -> Procedure[tuple[str, ...]]:
    """Return the tactics that a side brings, with the extra ones for being so far behind."""
    unused = {str(place): name for place, name in enumerate(side.tactics)}
    if terms.picks:
        held = yield from _picked(play, side, unused, terms.picks)
    else:
        held = list(side.tactics)
        unused.clear()
        if side.gang:
            play.note(f"{side.name} bring {listed(held) or 'no Gang Tactics of their own'}.")
    extra = len(play.repeats(behind // terms.gap))
    if extra:
        more = counted(extra, "more Gang Tactic")
        if terms.picks:
            more += ", at random"
        play.note(f"{side.name} are {behind:,} behind, and take {more}.", "good")
    held += yield from _drawn(play, side, unused, extra)
    return tuple(held)


def _picked(play: Play, side: Side, unused: dict[str, str], count: int) -> Procedure[list[str]]:
    """Take so many tactics out of `unused` or, if it has too few, have the player name them."""
    if len(unused) >= count:
        choices = [Choice(key, name) for key, name in unused.items()]
        first = list(unused)[:count]
        known = first if len(unused) == count else None
        picked = yield from play.ask.choose_some(
            "pick", f"{side.name}: pick {count}", choices, most=count, assumed=known, usual=first
        )
        return [unused.pop(key) for key in picked]
    names = []
    for number in range(1, count + 1):
        name = f"Tactic {number}"
        if side.gang:
            name = unused.pop(str(number - 1), name)
            name = yield from play.ask.text(f"pick-{number}", f"{side.name}: tactic {number}", name)
        names.append(name)
    return names


def _drawn(play: Play, side: Side, unused: dict[str, str], count: int) -> Procedure[list[str]]:
    """Draw so many extra tactics. The player names any that the gang's own list cannot give."""
    choices = [Choice(key, name) for key, name in unused.items()]
    drawn = yield from play.ask.draw("draw", f"{side.name}: extra tactics", choices, count)
    names = [unused[key] for key in drawn]
    for number in range(len(drawn) + 1, count + 1):
        name = f"Extra tactic {number}"
        if side.gang:
            name = yield from play.ask.text(
                str(number), f"{side.name}: extra tactic {number}", name
            )
        names.append(name)
    return names


@procedure("deploy", "Rolls off to deploy")
def deploy(play: Play) -> Procedure[None]:
    battle = battle_setup.battle_of(play)
    for side in battle.sides:
        if starting := sum(member.place == "table" for member in side.members):
            play.note(f"{side.name} deploy {counted(starting, 'model')}.")
    if battle.scenario and battle.scenario.roll_off:
        first = yield from phases.roll_off(play, list(battle.sides), "roll off to deploy")
        play.note(f"{first.name} deploy first.", "good")
    stated = battle.scenario.deployment if battle.scenario else ""
    if how := stated or battle.detail("deployment"):
        play.note(f"Deployment: {how}", "info")
    play.battle = rounds.begin(battle, play.pack.battle)
