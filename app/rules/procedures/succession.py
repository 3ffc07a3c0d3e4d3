"""A new Leader, when the old one is gone."""

from app.models.fighter import CAPTURED, DEAD, Fighter
from app.models.gang import Memo
from app.models.pack.pack import Heir
from app.models.run import PRE_BATTLE
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play, fighter_choice
from app.rules.engine.questions import Choice
from app.rules.fighter.successors import best_heirs, may_lead, promote
from app.rules.gang import legality
from app.rules.text import listed

_END, _WAIT = "dissolve", "wait"


@procedure("succession", "Finds a new Leader", gives=("disbanded",))
def succession(play: Play) -> Procedure[None]:
    gang, pack, noun = play.gang, play.pack, play.gang.game.words.gang
    old = legality.lost_leader(gang, pack)
    if old is None:
        if play.run.name == "succession":
            leading = listed(each.name for each in legality.leaders(gang, pack))
            play.note(f"{leading} still leads." if leading else f"The {noun} has had no Leader.")
        return
    named = pack.gang_list(gang.list_id).heir
    with play.within(f"after-{old.id}"):
        chosen, why = yield from (_named(play, old, named) if named else _usual(play, old))
    if chosen == _END:
        play.gang = gang.but(stage="dissolved")
        play.facts.tags.add("disbanded")
        why = why or f"Nobody can take over from {old.name}"
        play.note(f"{why}, so the {noun} is dissolved.", "bad")
    elif chosen != _WAIT:
        heir = promote(gang, pack, gang.fighter(chosen), old)
        play.update(heir)
        regent = named and named.regent
        title = "" if regent else f" as {heir.role}"
        play.note(f"{heir.name} takes over from {old.name}{title}: {why}.", "good")
        if regent:
            text = f"After this battle, another {old.role} may be hired to lead."
            play.gang = play.gang.but(memos=(*gang.memos, Memo(text=text, when=PRE_BATTLE)))


def _usual(play: Play, old: Fighter) -> Procedure[tuple[str, str]]:
    """Who it is to be, and why."""
    heirs, why = best_heirs(play.gang, play.pack)
    others, prompt = may_lead(play.gang, play.pack), f"Who takes over from {old.name}?"
    if len(heirs) == 1:
        return heirs[0].id, why
    if heirs and play.pack.leadership.by_lot:
        drawn = yield from play.ask.draw(
            "lot", f"{prompt} Roll off.", map(fighter_choice, heirs), 1
        )
        return drawn[0], f"by lot, of those with {why}"
    if heirs:
        hint = f"They share {why}."
        chosen = yield from play.ask.choose("heir", prompt, map(fighter_choice, heirs), hint=hint)
        return chosen, f"your pick of those with {why}"
    if not others:
        return _END, ""
    play.note(f"{old.name} is gone, and nobody left qualifies to lead.", "warning")
    ways = [
        Choice(_WAIT, "Go on without a Leader"),
        Choice(_END, f"Dissolve the {play.gang.game.words.gang}"),
    ]
    ways += [
        fighter_choice(each, "A captive cannot lead." if each.state == CAPTURED else "")
        for each in others
    ]
    chosen = yield from play.ask.choose("decide", "What now?", ways)
    return chosen, "" if chosen == _END else "your decision"


def _named(play: Play, old: Fighter, rule: Heir) -> Procedure[tuple[str, str]]:
    """For a list that says which role is next. Ruling: with none, the player decides."""
    gang, role = play.gang, play.pack.gang_list(play.gang.list_id).roles.get(rule.role)
    title = role.name if role else "heir"
    of_role = [each for each in gang.fighters if each.role_id == rule.role]
    if free := [each for each in of_role if each in gang.roster and each.state != CAPTURED]:
        return free[0].id, rule.rule
    if rule.needed:
        return _END, f"No {title} is left to follow {old.name}"
    fell = _battle_of_death(play, old)
    dead = {each.name: _battle_of_death(play, each) for each in of_role if each.state == DEAD}
    if together := [name for name, battle in dead.items() if fell and battle == fell]:
        return _END, f"{old.name} and {together[0]} died in the same battle"
    play.note(f"{old.name} is gone, and there is no {title} to take over.", "warning")
    ways = [
        Choice("usual", "The standard succession", "The best of the others leads"),
        Choice(_END, "Disband", f"As it must if the {title} died in the same battle"),
    ]
    # Two deaths that were entered by hand most likely came together.
    if not fell and old.state == DEAD and "" in dead.values():
        ways.reverse()
    if (yield from play.ask.choose("no-heir", "What now?", ways)) == _END:
        return _END, f"No {title} is left to follow {old.name}"
    return (yield from _usual(play, old))


def _battle_of_death(play: Play, fighter: Fighter) -> str:
    """Its id, if the fighter died in one that is known."""
    if fighter.state != DEAD:
        return ""
    if play.battle and any(each.id == fighter.id for each in play.gangs.start.roster):
        return play.battle.id
    for entry in play.gang.history[::-1]:
        own = (it for it in entry.results if it.subject == fighter.id and not it.corrected)
        if any(result.kind == "death" or result.state == DEAD for result in own):
            return entry.battle
    return ""
