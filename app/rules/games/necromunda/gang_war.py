"""What the Gang War campaign needs for its Special Territories."""

from app.models.battle import Side
from app.models.dice import Formula
from app.models.gang import Territory
from app.models.operations import GainCounter, LoseTerritory
from app.models.references import CounterId, Idle, TableId, Tags, TerritoryId
from app.rules.engine import battle_setup, effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play, fighter_choice
from app.rules.engine.questions import Choice
from app.rules.games.necromunda import stakes
from app.rules.games.necromunda.phases import HELD_BACK
from app.rules.gang import departures, territories


@procedure("gain-territory", "Gives the gang a Territory")
def gain_territory(play: Play) -> Procedure[None]:
    source = yield from stakes.roll_territory(play, "which")
    gained = territories.copy_of(play.pack, source, play.new_id("land"))
    play.gang = territories.gain(play.gang, play.pack, gained)


@procedure(
    "stolen-territories",
    "Rolls for Territories to come with a stolen counter",
    gives=("count.unclaimed",),
)
def stolen_territories(
    play: Play, *, counter: Idle[CounterId], dice: Formula, needs: int
) -> Procedure[None]:
    """Each point of `counter` just stolen may bring one of the loser's Territories with it.
    Later effects can ask for "count.unclaimed": the points gained that were nobody's."""
    thefts = [
        play.fought.side(transfer.side)
        for transfer in play.outcome.transfers
        for loss in transfer.operations
        if isinstance(loss, GainCounter) and loss.counter == counter
        for _ in range(-loss.amount)
    ]
    play.facts.counts["unclaimed"] = play.number(f"gained.{counter}") - len(thefts)
    prompt = f"Stolen {play.gang.game.counter(counter).name} holds one of their Territories"
    taken: list[Territory] = []
    for loser in thefts:
        theirs = play.gangs.get(loser.gang).territories if play.gangs.fetch(loser.gang) else None
        left = None if theirs is None else [it for it in theirs if it not in taken]
        if left == []:
            continue
        with play.within(loser.id):
            roll = yield from play.ask.roll("holds", f"{prompt} on {needs}+ (provisional)", dice)
            play.ask.explain("Passed" if roll >= needs else "Failed")
            land = (yield from _one_of(play, loser, left)) if roll >= needs else None
            if land:
                taken.append(land)
                _seize(play, loser, land)


def _one_of(play: Play, loser: Side, held: list[Territory] | None) -> Procedure[Territory | None]:
    """Drawn at random. Of a gang that is not here, the player says which."""
    if held:
        lands = {each.id: each for each in held}
        choices = (Choice(each.id, each.name) for each in held)
        return lands[(yield from play.ask.draw("which", "Which Territory", choices, 1))[0]]
    known = play.pack.territories
    ways = [Choice("none", "They hold none"), *(Choice(key, it.name) for key, it in known.items())]
    source = yield from play.ask.choose("which", f"Which do {loser.name} draw?", ways)
    return territories.copy_of(play.pack, source, play.new_id("land")) if source in known else None


def _seize(play: Play, loser: Side, land: Territory) -> None:
    """Ruling: a gang that holds no Territories lays it waste."""
    play.gang = territories.gain(play.gang, play.pack, land)
    verb = "take" if land in play.gang.territories else "lay waste"
    text = f"{play.gang.name} {verb} the {land.name} of {loser.name}"
    play.send(loser.id, text, LoseTerritory(territory=land.id))
    play.note(f"{text}.", "good")


@procedure("hold-back", "Keeps fighters off the table until round 1 ends", gives=(HELD_BACK,))
def hold_back(play: Play, *, territory: Idle[TerritoryId], most: int) -> Procedure[None]:
    """Each gang with that Territory may keep fighters off the table until round 1 ends.
    Somebody must start the battle."""
    battle = battle_setup.battle_of(play)
    for gang in play.gangs.all:
        land = next((each for each in gang.territories if each.source == territory), None)
        crew = [each for each in battle.side(gang.id).members if each.place == "table"]
        able = [each for each in crew if not each.follows and "vehicle" not in each.tags]
        if land is None or len(able) < 2:
            continue
        chosen = yield from play.ask.choose_some(
            f"{gang.id}/{territory}",
            f"{gang.name}: who comes by the {land.name}?",
            (Choice(each.id, each.name, each.role) for each in able),
            most=min(most, len(able) - 1),
            usual=(),
            hint=land.text,
        )
        for late in (each for each in crew if (each.follows or each.id) in chosen):
            battle = battle.with_member(late.but(place="reserve", tags=(*late.tags, HELD_BACK)))
        play.battle = battle


@procedure("bought-back", "Rolls to get back a fighter that has just been sold")
def bought_back(play: Play, *, territory: Idle[TerritoryId], needs: int) -> Procedure[None]:
    """A gang with that Territory rolls once to get back a fighter that has just been sold."""
    if land := next((each for each in play.gang.territories if each.source == territory), None):
        roll = yield from play.ask.roll(
            "back", f"{land.name}: {play.name} is freed on {needs}+", "D6"
        )
        play.ask.explain("Comes home with its kit" if roll >= needs else "Gone for good")
        if roll >= needs:
            play.gang, _ = departures.come_back(play.gang, play.subject)


@procedure("gamble", "Rolls dice for income, at the risk of the Territory")
def gamble(
    play: Play, *, most: int, drop: int, ruin: int, each: int, lost: Idle[TerritoryId]
) -> Procedure[None]:
    """Dice of `drop` or more pay nothing. With `ruin` of those, the Territory is lost."""
    count = yield from play.ask.number("dice", f"{play.cause}: how many dice", usual=2, most=most)
    if not count:
        return
    faces = yield from play.ask.faces("stake", play.cause, f"{count}D6")
    kept = [face for face in faces if face < drop]
    play.ask.explain(f"{sum(kept) * each:,} {play.gang.game.currency}")
    play.gain(play.gang.game.money, sum(kept) * each)
    held = next((it for it in play.gang.territories if it.source == lost), None)
    if held and count - len(kept) >= ruin:
        play.gang = territories.lose(play.gang, play.pack, held.id)
        play.note(f"{held.name} is lost.", "bad")


@procedure("mine", "Puts fighters and captives to work a Territory")
def mine(play: Play, *, most: int, who: Tags, table: Idle[TableId]) -> Procedure[None]:
    """Captives can be put to work beside the gang's own."""
    choices = [fighter_choice(each) for each in play.who(*who)]
    choices += [Choice(each.id, each.name, "A captive") for each in play.gang.captives]
    prompt = f"Who works the {play.cause}?"
    for worker in (yield from play.ask.choose_some("who", prompt, choices, most=most, usual=())):
        with play.within(worker, fighter=worker if play.gang.find(worker) else ""):
            yield from effects.roll_on(play, table)
