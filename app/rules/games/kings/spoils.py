"""The object cards in a force's Stash: those used up in a battle, and those won by hunting."""

from collections import Counter

from app.models.pack.wildlife import Animal, Spoil
from app.rules.engine import results_grid
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.fighter import equipment
from app.rules.games.kings import animals, units
from app.rules.gang import hiring

MOST_KILLS = 200
NOT_WON = "Only an expedition that wins the game takes any spoils."


@procedure("use-up-objects", "Takes what was used up or lost out of the Stash")
def use_up(play: Play) -> Procedure[None]:
    held = Counter(item.name for item in play.gang.stash)
    stash = play.gang.game.words.stash
    if not held:
        play.note(f"The {stash} is empty.")
        return
    among = [Choice(name, name, f"{count} held") for name, count in held.items()]
    used = yield from play.ask.choose_some("used", "Used up, or lost", among, usual=())
    for name in used:
        count = 1
        if held[name] > 1:
            count = yield from play.ask.number(name, f"{name}: how many", least=1, most=held[name])
        alike = [item for item in play.gang.stash if item.name == name]
        for item in alike[:count]:
            play.gang, _ = equipment.take(play.gang, item.id)
        play.note(f"Out of the {stash}: {count} × {name}.")


def _quarry(play: Play) -> tuple[dict[str, Animal], Counter[str]]:
    """Return each profile that is worth something dead, and how many the tracker saw killed."""
    known = dict(play.pack.wildlife.animals)
    kills = Counter[str]()
    for member in animals.everyone(play.fought):
        key, in_herd = animals.kind(member)
        if in_herd and key in known and (herd := known[key].herd):
            key = f"{key}/herd"
            known[key] = herd.but(name=f"{herd.name}, in a herd")
        kills[key] += animals.killed(member)
    return {key: animal for key, animal in known.items() if animal.spoils}, kills


def _has_a_unit_left(play: Play) -> bool:
    """Return whether a unit is left, by the results grid or, if that was skipped, the tracker."""
    if play.facts.xp_earned:
        return results_grid.HELD_FIELD in play.facts.tags
    return any(map(units.standing, play.fought.side(play.gang.id).members))


@procedure("spoils", "Collects the spoils of the animals that were killed")
def spoils(play: Play) -> Procedure[None]:
    """Ask what was killed, and put its spoils in the Stash of an expedition that won."""
    if not (yield from _won_as_the_expedition(play)):
        play.note(NOT_WON)
        return
    quarry, kills = _quarry(play)
    among = [Choice(key, animal.name) for key, animal in quarry.items()]
    seen = filter(kills.get, quarry) if animals.everyone(play.fought) else None
    killed = yield from play.ask.choose_some(
        "killed", "Animals killed", among, assumed=seen, usual=()
    )
    for key in killed:
        most = max(MOST_KILLS, kills[key])
        prompt = f"{quarry[key].name}: how many"
        count = yield from play.ask.number(
            key, prompt, assumed=kills[key] or None, least=1, most=most
        )
        for spoil in quarry[key].spoils:
            _carry_off(play, key, spoil, count * spoil.count)


def _won_as_the_expedition(play: Play) -> Procedure[bool]:
    if not play.judge.holds(["won"]):
        return False
    if sum(bool(side.gang) for side in play.fought.players) < 2:
        return True
    return (yield from play.ask.whether("expedition", f"Is {play.gang.name} the expedition?"))


def _carry_off(play: Play, animal_id: str, spoil: Spoil, count: int) -> None:
    what = f"{count} × {play.pack.items[spoil.item].name}"
    if spoil.needs_a_unit and not _has_a_unit_left(play):
        play.note(f"No unit is left on the table to carry off {what}.", "bad")
        return
    won = [hiring.item(play.pack, spoil.item, play.new_id(animal_id)) for _ in range(count)]
    play.gang = equipment.give(play.gang, won)
    play.note(f"Into the {play.gang.game.words.stash}: {what}.", "good")
