"""Turning a completed run into one change."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from app.models.base import Refusal
from app.models.battle import Battle
from app.models.fighter import DEAD
from app.models.gang import Gang, RecordedResult
from app.models.scenario import Scenario
from app.rules.engine import happenings
from app.rules.engine.pages import AskedQuestion, PageNote
from app.rules.engine.play import Play
from app.rules.engine.questions import (
    ChoiceQuestion,
    NumberQuestion,
    RollQuestion,
    TextQuestion,
    numbers,
)
from app.rules.engine.replay import ReplayResult
from app.rules.gang import history
from app.rules.gang.transfers import receive
from app.rules.text import listed


@dataclass(frozen=True)
class FinishedRun:
    label: str
    gangs: tuple[Gang, ...]
    """The run's own gang first, then any other that it changed."""
    battle: Battle | None
    scenario: Scenario | None = None
    """One that the player made up, and wants to keep."""


def sentences(asked: AskedQuestion) -> list[str]:
    question, answer = asked.question, asked.answer
    joint = " " if question.prompt.endswith(("?", ".")) else ": "
    match question:
        case RollQuestion():
            faces = ", ".join(map(str, numbers(answer)))
            return [f"{question.prompt} ({question.dice}: {faces}): {asked.outcome}"]
        case ChoiceQuestion() if names := question.names(answer):
            return [f"{question.prompt}{joint}{listed(names)}"]
        case TextQuestion() | NumberQuestion() if answer != "":
            return [f"{question.prompt}{joint}{answer}"]

    return asked.details


def log(progress: ReplayResult) -> list[str]:
    """All that happened, in order, as sentences."""
    lines: list[str] = []
    for page in progress.pages:
        if page.skipped:
            lines.append(f"{page.step.name}: skipped")
        for entry in page.entries:
            if isinstance(entry, AskedQuestion) and entry.answer is not None:
                lines += sentences(entry)
            elif isinstance(entry, PageNote) and not (
                entry.tone == "warning" and entry.text in lines
            ):
                lines += entry.text.splitlines()
    events = at_table(progress) if progress.at_table else []
    return lines + [event for event in events if event not in lines]


def at_table(progress: ReplayResult) -> list[str]:
    """What a run in the tracker has added to the battle's log so far."""
    before, after = progress.play.context.battle, progress.play.battle
    events = (
        after.log[len(before.log) if before else progress.play.setup.opening :] if after else ()
    )
    return [event.text for event in events]


def _results(play: Play, before: Gang, after: Gang) -> Iterator[RecordedResult]:
    yield from play.outcome.results
    if play.run.name == "correct":
        return
    told = {(result.subject, result.state) for result in play.outcome.results}
    for fighter in after.fighters:
        if was := before.find(fighter.id):
            with_injuries = sum(
                it.amount for it in play.outcome.results if it.subject == fighter.id
            )
            if gained := fighter.xp - was.xp - with_injuries:
                text = f"{fighter.name}: {gained:+} XP"
                yield RecordedResult(kind="xp", subject=fighter.id, text=text, amount=gained)
            died = fighter.state == DEAD and was.state != DEAD
            if died and (fighter.id, DEAD) not in told:
                yield RecordedResult(kind="death", subject=fighter.id, text=f"{fighter.name} died")
    for key, counter in after.game.counters.items():
        moved = after.counters.get(key, 0) - before.counters.get(key, 0)
        if counter.shown and (moved or play.battle):
            yield RecordedResult(
                kind="counter", subject=key, text=f"{counter.name} {moved:+,}", amount=moved
            )


def _guided(battle: Battle, progress: ReplayResult) -> Battle:
    played = progress.play.pack.battle.guided.get(battle.phase) == progress.run.name
    return battle.but(guided=(*battle.guided, battle.phase)) if played else battle


def finish(progress: ReplayResult, at: str, find: Callable[[str], Gang | None]) -> FinishedRun:
    """`find` gives another gang by its id, if that gang is here."""
    if progress.refusal:
        raise Refusal(progress.refusal)
    play, label = progress.play, progress.play.outcome.label or progress.name
    game, battle = play.gang.game, play.battle
    if progress.at_table:
        told = at_table(progress)
        label = told[0] if len(told) == 1 else progress.name
        return FinishedRun(label, (), battle and _guided(battle, progress))
    lasting = {key: value for key, value in play.gang.counters.items() if game.counter(key).lasts}
    gang = play.gang.but(counters=lasting)
    settles = play.context.battle is not None
    report = [f"Round {it.round}: {it.text}" for it in battle.log] if battle and settles else []
    report = ["", "The battle", *report] if report else []
    if battle is None or settles or gang != play.gangs.start:
        gang = history.record(
            play.gangs.start,
            gang,
            label,
            at,
            lines=[*map(str, history.changes(play.gangs.start, gang)), "", *log(progress), *report],
            results=_results(play, play.gangs.start, gang) if battle is None or settles else (),
            sequence=progress.run.name,
            battle=battle.id if battle else "",
        )
    changed = {gang.id: gang}
    pack_of = play.context.pack_of or (lambda _: play.pack)
    for other in play.gangs.others:
        if (before := find(other.id)) and before != other:
            changed[other.id] = history.record(before, other, label, at)
    if battle and settles:
        battle = battle.but(transfers=(*battle.transfers, *play.outcome.transfers))
        battle = happenings.with_happenings(play, battle, (gang, *play.gangs.others))
        battle = battle.with_side(battle.side(gang.id).but(settled=True))
        for transfer in battle.transfers:
            owner = battle.side(transfer.side).gang
            target = changed.get(owner) or (find(owner) if owner else None)
            if target and transfer.id not in target.received:
                changed[owner] = receive(target, pack_of(target), transfer, at, battle.id)
    return FinishedRun(label, tuple(changed.values()), battle, play.setup.kept_scenario)
