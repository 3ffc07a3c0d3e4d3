"""Correcting one result of a past battle, as a new change that keeps everything since."""

from app.models.base import MAX_NUMBER, Refusal
from app.models.fighter import ACTIVE, DEAD
from app.models.gang import HistoryEntry, RecordedResult
from app.rules.engine import effects
from app.rules.engine.asking import Procedure
from app.rules.engine.declarations import procedure
from app.rules.engine.play import Play, fighter_choice
from app.rules.engine.questions import Choice
from app.rules.fighter import experience, profile_changes
from app.rules.gang import departures, groups
from app.rules.procedures import succession
from app.rules.text import listed

ENTRY_KEY = "correct/entry"


@procedure("correct", "Corrects an earlier result")
def correct(play: Play) -> Procedure[None]:
    past = {entry.id: entry for entry in play.gang.history[::-1] if entry.results}
    asked_for = play.run.answers.get(ENTRY_KEY)
    choices = [
        Choice(it.id, it.label, it.at[:10]) for it in past.values() if asked_for in (None, [it.id])
    ]
    entry = past[(yield from play.ask.choose("entry", "What is to be corrected?", choices))]
    choices = [
        Choice(str(position), result.text, closed="Corrected already" if result.corrected else "")
        for position, result in enumerate(entry.results)
    ]
    choices += [Choice("xp", "XP that was missed"), Choice("injury", "An injury that was missed")]
    chosen = yield from play.ask.choose("result", "Which result was wrong?", choices)
    with play.within(chosen, cause="Correction"):
        result = yield from _wrong_result(play, entry, chosen)
        play.outcome.label = f"Correct “{result.text}” ({entry.label})"
        if result.kind in ("counter", "xp"):
            yield from _amount(play, result)
        elif result.kind == "death":
            _revive(play, result.subject)
        else:
            with play.within(result.subject, fighter=result.subject):
                yield from _injury(play, entry, result)
    yield from succession.succession(play)
    yield from play.ask.text("note", "Note for the history")


def _wrong_result(play: Play, entry: HistoryEntry, chosen: str) -> Procedure[RecordedResult]:
    if chosen in ("xp", "injury"):
        who = yield from play.ask.choose("who", "Whose?", map(fighter_choice, play.gang.roster))
        text = f"{play.gang.fighter(who).name}: no {'XP' if chosen == 'xp' else 'injury'}"
        return RecordedResult(kind="xp" if chosen == "xp" else "injury", subject=who, text=text)
    results = list(entry.results)
    result = results[int(chosen)]
    results[int(chosen)] = result.but(corrected=True)
    marked = entry.but(results=tuple(results))
    play.gang = play.gang.but(
        history=tuple(marked if it is entry else it for it in play.gang.history)
    )
    return result


def _amount(play: Play, result: RecordedResult) -> Procedure[None]:
    right = yield from play.ask.number(
        "amount", "It should have been", assumed=result.amount, least=-MAX_NUMBER
    )
    gap, fighter = right - result.amount, play.gang.find(result.subject)
    name = (
        f"{fighter.name}: {right:+} XP"
        if fighter
        else f"{result.text.rsplit(' ', 1)[0]} {right:+,}"
    )
    play.outcome.results.append(result.but(amount=right, text=name))
    if result.kind == "xp":
        play.update(experience.give_xp(play.gang.fighter(result.subject), gap))
        now = play.gang.fighter(result.subject)
        if early := listed(mark.name for mark in now.marks if mark.earned_at > now.xp):
            play.note(
                f"{now.name} has not earned {early} after all. The card can remove that.", "warning"
            )
        return
    before = play.gang.counters.get(result.subject, 0)
    play.gain(result.subject, gap)
    if short := play.gang.counters[result.subject] - before - gap:
        play.note(f"{short:,} of that has been spent since, and cannot be taken back.", "warning")


def _revive(play: Play, fighter: str) -> None:
    line = play.gang.fighter(fighter)
    if line in play.gang.roster and groups.largest(play.gang.game, line) > 1:
        play.update(line.but(count=line.count + 1))
        play.note(f"{line.name} are {line.count + 1} again.", "good")
        return
    if line.state != DEAD:
        raise Refusal(f"{play.gang.fighter(fighter).name} is no longer dead.")
    play.gang, notes = departures.come_back(play.gang, fighter)
    play.note(f"{play.gang.fighter(fighter).name} is back on the roster.", "good")
    for note in notes:
        play.note(note, "warning")


def _injury(play: Play, entry: HistoryEntry, result: RecordedResult) -> Procedure[None]:
    game = play.gang.game
    later = play.gang.history[[each.id for each in play.gang.history].index(entry.id) + 1 :]
    since = [each for each in later if each.sequence not in ("", "correct")]
    was_dying = bool(result.state) and game.state(result.state).dying
    died_of_it = result.state == DEAD or any(
        past.kind == "death" and past.subject == result.subject and was_dying
        for each in later
        for past in each.results
    )
    hurt_again = any(
        past.subject == result.subject and past.state and not past.corrected
        for each in later
        for past in each.results
    )
    if play.fighter.state == DEAD and died_of_it and not hurt_again:
        _revive(play, result.subject)
    elif play.fighter.state == result.state and not hurt_again:
        play.update(play.fighter.but(state=ACTIVE))
    for mark in result.marks:
        play.update(profile_changes.remove(game, play.fighter, mark))
    play.update(experience.give_xp(play.fighter, -result.amount))

    if was_dying and play.fighter.state != result.state:
        for each, past in ((it, past) for it in later for past in it.results):
            if past.subject == result.subject and past.kind == "injury" and not past.corrected:
                text = f"“{past.text}” came later, in {each.label}, and stands."
                play.note(f"{text} If it came of this, correct it and any fee there.", "warning")

    ways = [Choice("none", "No injury at all"), Choice("other", "Another result")]
    if (yield from play.ask.choose("instead", "What should it have been?", ways)) == "none":
        text = f"{play.fighter.name}: no injury"
        play.outcome.results.append(
            RecordedResult(kind="injury", subject=result.subject, text=text)
        )
        return
    before = play.fighter.state
    yield from effects.roll_on(play, play.pack.battle.injury_table)
    now = game.state(play.fighter.state)
    if play.fighter.state != before and not now.gone and since:
        ways = [Choice("over", "That is over by now"), Choice("still", f"Still {now.name}")]
        if (
            yield from play.ask.choose("state", f"Is {play.fighter.name} {now.name}?", ways)
        ) == "over":
            play.update(play.fighter.but(state=before))
