"""What a pack can call in a campaign's own sequences, such as Downtime."""

from app.models.effects import Effect
from app.models.fighter import CAPTURED, Mark
from app.models.references import Idle, Many, StateId, SubtypeName
from app.rules.engine import effects, shops
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play
from app.rules.engine.questions import Choice
from app.rules.fighter import profile_changes
from app.rules.gang import captives
from app.rules.procedures import captive_fates
from app.rules.text import listed, plural


@procedure("allowance", "Gives money to spend at once; what is left is lost", gives=("allowance",))
def allowance(play: Play, *, amount: int, do: tuple[Effect, ...]) -> Procedure[None]:
    """Money to spend at once. It is spent before the gang's own, and what is left is lost."""
    own, game = play.gang.money, play.gang.game
    play.gain(game.money, amount)
    play.facts.tags.add(shops.ALLOWANCE)
    yield from effects.perform(play, do)
    play.facts.tags.remove(shops.ALLOWANCE)
    if (left := min(amount, play.gang.money - own)) > 0:
        play.gain(game.money, -left, "Not spent")
        play.note(
            f"{left:,} of the {amount:,} {game.currency} are not spent, and will be lost.",
            "warning",
        )


@procedure("free-captives", "Frees captives, and pays each captor a share of the cost")
def free_captives(play: Play, *, percent: int, state: Idle[StateId]) -> None:
    """Those that the gang holds, and its own. Each captor is paid a share of the cost."""
    own = [each.id for each in play.gang.roster if each.state == CAPTURED]
    for captive in [*own, *(each.id for each in play.gang.captives)]:
        with effects.attempt(play):
            case, label = captive_fates.CaptiveCase(play, captive), play.outcome.label
            paid = captives.captive_price(case.captive.value, percent)
            case.pay_captor(paid, f"Freeing {case.captive.name}")
            case.end(
                state, f"is freed, and {case.captor_name} get {paid:,} {play.gang.game.currency}"
            )
            play.outcome.label = label


@procedure("promote-veteran", "Offers a promotion to a fighter with so many Advancements")
def promote(
    play: Play, *, advancements: int, gains: Many[SubtypeName], loses: Many[SubtypeName]
) -> Procedure[None]:
    """Offered to a fighter with so many Advancements."""
    fighter, title = play.fighter, listed(gains)
    if len(fighter.advancements) < advancements:
        return
    ways = [Choice("yes", f"Promote to {title}"), Choice("no", "Not now")]
    game = play.gang.game
    noun = plural(game.words.advancement, game.plurals)
    prompt = f"{fighter.name} has {len(fighter.advancements)} {noun}"
    if (yield from play.ask.choose("promote", prompt, ways)) == "yes":
        mark = Mark(
            id=play.new_id("promotion"),
            kind="advancement",
            name=f"Promoted to {title}",
            gains=tuple(each for each in gains if each not in fighter.subtypes),
            loses=tuple(each for each in loses if each in fighter.subtypes),
        )
        play.update(profile_changes.add(fighter, mark))


@procedure("challenger", "Asks whose challenge a campaign battle against a guest is")
def challenger(play: Play) -> Procedure[None]:
    """A guest has no gang to start the wizard from, yet its challenge must count as its own."""
    battle = play.fought
    if not battle.campaign or all(side.gang for side in battle.players):
        return
    sides = [Choice(each.id, each.name) for each in battle.players]
    first = yield from play.ask.choose("challenger", "Whose challenge?", sides, usual=sides[0].id)
    play.battle = battle.but(sides=tuple(sorted(battle.sides, key=lambda it: it.id != first)))
