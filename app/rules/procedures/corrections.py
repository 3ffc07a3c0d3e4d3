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
    """Ask which past result was wrong and what it should have been, and make up the difference."""
    entry = yield from _which_entry(play)
    choices = [
        Choice(str(position), result.text, closed="Corrected already" if result.corrected else "")
        for position, result in enumerate(entry.results)
    ]
    choices += [Choice("xp", "XP that was missed"), Choice("injury", "An injury that was missed")]
    chosen = yield from play.ask.choose("result", "Which result was wrong?", choices)
    with play.within(chosen, cause="Correction"):
        if chosen in ("xp", "injury"):
            result = yield from _missed_result(play, chosen)
        else:
            result = _mark_corrected(play, entry, int(chosen))
        play.outcome.label = f"Correct “{result.text}” ({entry.label})"
        if result.kind in ("counter", "xp"):
            yield from _amount(play, result)
        elif result.kind == "death":
            _revive(play, result.subject)
        else:
            with play.within(result.subject, fighter=result.subject):
                _undo_injury(play, entry, result)
                yield from _injury(play, entry)
    yield from succession.succession(play)
    yield from play.ask.text("note", "Note for the history")


def _which_entry(play: Play) -> Procedure[HistoryEntry]:
    entries = {entry.id: entry for entry in reversed(play.gang.history) if entry.results}
    asked_for = play.run.answers.get(ENTRY_KEY)
    choices = [
        Choice(entry.id, entry.label, entry.at[:10])
        for entry in entries.values()
        if asked_for in (None, [entry.id])
    ]
    chosen = yield from play.ask.choose("entry", "What is to be corrected?", choices)
    return entries[chosen]


def _missed_result(play: Play, kind: str) -> Procedure[RecordedResult]:
    """Ask whose XP or injury was missed, and return a result that says there was none."""
    who = yield from play.ask.choose("who", "Whose?", map(fighter_choice, play.gang.roster))
    name = play.gang.fighter(who).name
    if kind == "xp":
        return RecordedResult(kind="xp", subject=who, text=f"{name}: no XP")
    return RecordedResult(kind="injury", subject=who, text=f"{name}: no injury")


def _mark_corrected(play: Play, entry: HistoryEntry, position: int) -> RecordedResult:
    """Mark a result in the history, and return it as it was."""
    results = list(entry.results)
    results[position] = results[position].but(corrected=True)
    marked = entry.but(results=tuple(results))
    history = tuple(marked if past is entry else past for past in play.gang.history)
    play.gang = play.gang.but(history=history)
    return entry.results[position]


def _amount(play: Play, result: RecordedResult) -> Procedure[None]:
    """Ask for the right amount of XP or of a counter, and give or take the difference."""
    right = yield from play.ask.number(
        "amount", "It should have been", assumed=result.amount, least=-MAX_NUMBER
    )
    if fighter := play.gang.find(result.subject):
        text = f"{fighter.name}: {right:+} XP"
    else:
        text = f"{result.text.rsplit(' ', 1)[0]} {right:+,}"
    play.outcome.results.append(result.but(amount=right, text=text))
    if result.kind == "xp":
        _shift_xp(play, result.subject, right - result.amount)
    else:
        _shift_counter(play, result.subject, right - result.amount)


def _shift_xp(play: Play, fighter_id: str, difference: int) -> None:
    fighter = experience.give_xp(play.gang.fighter(fighter_id), difference)
    play.update(fighter)
    if unearned := listed(mark.name for mark in fighter.marks if mark.earned_at > fighter.xp):
        text = f"{fighter.name} has not earned {unearned} after all. The card can remove that."
        play.note(text, "warning")


def _shift_counter(play: Play, counter: str, difference: int) -> None:
    before = play.gang.counters.get(counter, 0)
    play.gain(counter, difference)
    if short := play.gang.counters[counter] - before - difference:
        play.note(f"{short:,} of that has been spent since, and cannot be taken back.", "warning")


def _revive(play: Play, fighter_id: str) -> None:
    """Bring a dead fighter back, or give a group back a member."""
    line = play.gang.fighter(fighter_id)
    if line in play.gang.roster and groups.largest(play.gang.game, line) > 1:
        play.update(line.but(count=line.count + 1))
        play.note(f"{line.name} are {line.count + 1} again.", "good")
        return
    if line.state != DEAD:
        raise Refusal(f"{line.name} is no longer dead.")
    play.gang, notes = departures.come_back(play.gang, fighter_id)
    play.note(f"{play.gang.fighter(fighter_id).name} is back on the roster.", "good")
    for note in notes:
        play.note(note, "warning")


def _entries_after(play: Play, entry: HistoryEntry) -> tuple[HistoryEntry, ...]:
    position = [past.id for past in play.gang.history].index(entry.id)
    return play.gang.history[position + 1 :]


def _undo_injury(play: Play, entry: HistoryEntry, wrong: RecordedResult) -> None:
    """Take back an injury's state, marks and XP. A state that a later injury gave stands."""
    game = play.gang.game
    since = []
    for later in _entries_after(play, entry):
        since += [(later, result) for result in later.results if result.subject == wrong.subject]
    was_dying = game.state(wrong.state).dying
    died_later = any(result.kind == "death" for _, result in since)
    died_of_it = wrong.state == DEAD or (was_dying and died_later)
    hurt_again = any(result.state and not result.corrected for _, result in since)
    if play.fighter.state == DEAD and died_of_it and not hurt_again:
        _revive(play, wrong.subject)
    elif play.fighter.state == wrong.state and not hurt_again:
        play.update(play.fighter.but(state=ACTIVE))
    for mark in wrong.marks:
        play.update(profile_changes.remove(game, play.fighter, mark))
    play.update(experience.give_xp(play.fighter, -wrong.amount))
    if not was_dying or play.fighter.state == wrong.state:
        return
    for later, result in since:
        if result.kind == "injury" and not result.corrected:
            text = f"“{result.text}” came later, in {later.label}, and stands."
            play.note(f"{text} If it came of this, correct it and any fee there.", "warning")


def _injury(play: Play, entry: HistoryEntry) -> Procedure[None]:
    """Ask what the injury should have been and, if time has passed, whether it is over."""
    ways = [Choice("none", "No injury at all"), Choice("other", "Another result")]
    instead = yield from play.ask.choose("instead", "What should it have been?", ways)
    if instead == "none":
        text = f"{play.fighter.name}: no injury"
        play.outcome.results.append(RecordedResult(kind="injury", subject=play.subject, text=text))
        return
    before = play.fighter.state
    yield from effects.roll_on(play, play.pack.battle.injury_table)
    state = play.gang.game.state(play.fighter.state)
    played_since = any(
        later.sequence not in ("", "correct") for later in _entries_after(play, entry)
    )
    if play.fighter.state == before or state.gone or not played_since:
        return
    ways = [Choice("over", "That is over by now"), Choice("still", f"Still {state.name}")]
    answer = yield from play.ask.choose("state", f"Is {play.fighter.name} {state.name}?", ways)
    if answer == "over":
        play.update(play.fighter.but(state=before))
