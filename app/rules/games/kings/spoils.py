"""The object cards in a force's Stash: those used up in a battle, and those won by hunting."""

from collections import Counter

from app.models.pack.wildlife import Animal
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
    for name in (yield from play.ask.choose_some("used", "Used up, or lost", among, usual=())):
        count = 1
        if held[name] > 1:
            count = yield from play.ask.number(name, f"{name}: how many", least=1, most=held[name])
        for item in [each for each in play.gang.stash if each.name == name][:count]:
            play.gang, _ = equipment.take(play.gang, item.id)
        play.note(f"Out of the {stash}: {count} × {name}.")


def _quarry(play: Play) -> tuple[dict[str, Animal], Counter[str]]:
    """Each profile that is worth something dead, and how many of it the tracker saw killed."""
    known, kills = dict(play.pack.wildlife.animals), Counter[str]()
    for member in animals.everyone(play.fought):
        key, in_herd = animals.kind(member)
        if in_herd and key in known and (herd := known[key].herd):
            key = f"{key}/herd"
            known[key] = herd.but(name=f"{herd.name}, in a herd")
        kills[key] += animals.killed(member)
    return {key: it for key, it in known.items() if it.spoils}, kills


def _has_a_unit_left(play: Play) -> bool:
    """As the results grid has it or, if that step was skipped, the tracker."""
    if play.facts.xp_earned:
        return results_grid.HELD_FIELD in play.facts.tags
    return any(map(units.standing, play.fought.side(play.gang.id).members))


@procedure("spoils", "Collects the spoils of the animals that were killed")
def spoils(play: Play) -> Procedure[None]:
    if "won" not in play.tags():
        play.note(NOT_WON)
        return
    if sum(bool(side.gang) for side in play.fought.players) > 1:
        prompt = f"Is {play.gang.name} the expedition?"
        if not (yield from play.ask.whether("expedition", prompt)):
            play.note(NOT_WON)
            return
    quarry, kills = _quarry(play)
    among = [Choice(key, animal.name) for key, animal in quarry.items()]
    seen = filter(kills.get, quarry) if animals.everyone(play.fought) else None
    killed = yield from play.ask.choose_some(
        "killed", "Animals killed", among, assumed=seen, usual=()
    )
    for key in killed:
        animal = quarry[key]
        most = max(MOST_KILLS, kills[key])
        prompt = f"{animal.name}: how many"
        count = yield from play.ask.number(
            key, prompt, assumed=kills[key] or None, least=1, most=most
        )
        for spoil in animal.spoils:
            name, many = play.pack.items[spoil.item].name, count * spoil.count
            if spoil.needs_a_unit and not _has_a_unit_left(play):
                play.note(f"No unit is left on the table to carry off {many} × {name}.", "bad")
                continue
            won = [hiring.item(play.pack, spoil.item, play.new_id(key)) for _ in range(many)]
            play.gang = equipment.give(play.gang, won)
            play.note(f"Into the {play.gang.game.words.stash}: {many} × {name}.", "good")
