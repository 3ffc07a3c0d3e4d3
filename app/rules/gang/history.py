"""What differs between two versions of a gang, and the history entry that records it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.models.base import MAX_NUMBER, new_id
from app.models.fighter import Fighter
from app.models.game import Tone
from app.models.gang import Gang, HistoryEntry, RecordedResult
from app.rules.fighter import card_content, characteristics, totals


class GangChange(NamedTuple):
    subject: str
    text: str
    tone: Tone = "plain"
    counter: str = ""
    fighter: str = ""
    """The id of the fighter that it is about."""
    new_injury: bool = False

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}"


def changes(before: Gang, after: Gang) -> list[GangChange]:
    found: list[GangChange] = []
    if before is after:
        return found
    for key, counter in after.game.counters.items():
        old, new = before.counters.get(key, 0), after.counters.get(key, 0)
        if old != new and counter.shown:
            tone: Tone = "good" if new > old else "bad"
            found.append(GangChange(counter.name, f"{old:,} → {new:,}", tone, key))
    unseen = {fighter.id: fighter for fighter in before.fighters}
    for fighter in after.fighters:
        was = unseen.pop(fighter.id, None)
        if was is None:
            found.append(GangChange(fighter.name, f"Joins as {fighter.role}", "good"))
        elif was is not fighter:
            found += [change._replace(fighter=was.id) for change in _fighter(after, was, fighter)]
    found += [GangChange(it.name, "Off the roster", "bad") for it in unseen.values()]
    words = after.game.words
    found += _names(words.stash, _labels(before.stash), _labels(after.stash))
    found += _names(words.territories, _labels(before.territories), _labels(after.territories))
    found += _names("Captives", _labels(before.captives), _labels(after.captives))
    found += _names(words.tactics, before.tactics, after.tactics)
    if after.stage == "dissolved" and before.stage != "dissolved":
        found.append(GangChange(after.name, "Dissolved", "bad"))
    old, new = totals.rating(before), totals.rating(after)
    if old != new:
        found.append(GangChange(words.rating, f"{old:,} → {new:,}", "good" if new > old else "bad"))
    return found


def _labels(things: Iterable[object]) -> list[str]:
    return [getattr(thing, "name", "") for thing in things]


def _names(
    subject: str, before: Iterable[str], after: Iterable[str], *, gain: Tone = "good"
) -> Iterator[GangChange]:
    lost, gained = list(before), []
    for name in after:
        if name in lost:
            lost.remove(name)
        else:
            gained.append(name)
    for term in card_content.tallied(map(card_content.CardTerm, gained)):
        yield GangChange(subject, f"+ {term.name}", gain)
    for term in card_content.tallied(map(card_content.CardTerm, lost)):
        yield GangChange(subject, f"− {term.name}", "good" if gain == "bad" else "plain")


def _unseen(gang: Gang, fighter: Fighter) -> list[str]:
    """Its Advancements, but for those that a changed characteristic tells of."""
    on_card = gang.game.characteristics.keys()
    return [mark.name for mark in fighter.advancements if not mark.changes.keys() & on_card]


def _fighter(gang: Gang, was: Fighter, now: Fighter) -> Iterator[GangChange]:
    state = gang.game.state(now.state)
    if was.xp != now.xp and not state.gone:
        yield GangChange(
            now.name, f"{now.xp - was.xp:+} XP", "good" if now.xp > was.xp else "plain"
        )
    if was.count != now.count:
        tone: Tone = "good" if now.count > was.count else "bad"
        yield GangChange(now.name, f"{was.count} → {now.count} strong", tone)
    if was.role != now.role:
        yield GangChange(now.name, f"Now {now.role}", "good")
    for change in _names(now.name, _labels(was.injuries), _labels(now.injuries), gain="bad"):
        yield change._replace(new_injury=change.tone == "bad")
    yield from _names(now.name, _unseen(gang, was), _unseen(gang, now))
    old, new = ([skill.name for skill in each.skills if not skill.mark] for each in (was, now))
    yield from _names(now.name, old, new)
    if was.marks != now.marks:
        old_card, card = (characteristics.profile(gang.game, each) for each in (was, now))
        for name in (name for name in card if card[name] != old_card[name]):
            values = (characteristics.read(gang.game, each, name).value for each in (was, now))
            steps = characteristics.steps_between(gang.game.characteristics[name], *values)
            tone = "good" if steps > 0 else "bad" if steps else "plain"
            yield GangChange(now.name, f"{name} {old_card[name]} → {card[name]}", tone)
    if not state.gone:
        yield from _names(now.name, _labels(was.items), _labels(now.items))
    if was.state != now.state:
        fit = state.fights and state.acts
        back = "Back on the roster" if gang.game.state(was.state).gone else "Fit again"
        yield GangChange(now.name, back if fit else state.name, "good" if fit else "bad")


def record(
    before: Gang,
    after: Gang,
    label: str,
    at: str,
    *,
    lines: Iterable[str] | None = None,
    results: Iterable[RecordedResult] = (),
    sequence: str = "",
    battle: str = "",
) -> Gang:
    """The changed gang, with one more entry in its history."""
    moved = {key: value - before.counters.get(key, 0) for key, value in after.counters.items()}
    entry = HistoryEntry(
        id=new_id(),
        at=at,
        label=label,
        rating=min(totals.rating(after), MAX_NUMBER),
        lines=tuple(map(str, changes(before, after)) if lines is None else lines),
        counters={key: amount for key, amount in moved.items() if amount},
        sequence=sequence,
        battle=battle,
        results=tuple(results),
    )
    return after.but(history=(*after.history, entry))


def opening(gang: Gang, label: str, at: str) -> Gang:
    """A new gang with its first entry, which accounts for all that it starts with."""
    return record(gang.but(counters={}), gang, label, at, lines=())
