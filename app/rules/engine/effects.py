"""Carrying out a pack's effects."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from inspect import Parameter, signature
from random import Random
from typing import Any

from pydantic import BaseModel, ValidationError, create_model

from app.models.base import Frozen, Refusal, slug
from app.models.dice import parse
from app.models.effects import MAX_TIMES, Effect, Option, Row, span
from app.models.fighter import Fighter
from app.models.gang import RecordedResult
from app.rules.battle import lineup
from app.rules.caching import by_identity
from app.rules.engine import (
    actions,
    fighter_effects,
    gang_effects,
    shops,
    stat_rolls,
    table_effects,
)
from app.rules.engine.asking import Procedure
from app.rules.engine.context import Callee
from app.rules.engine.play import Play, RunawayStep, fighter_choice
from app.rules.engine.questions import Choice
from app.rules.gang import hiring, legality
from app.rules.odds.charts import table_name
from app.rules.text import listed

MAX_DEPTH = 60


@contextmanager
def attempt(play: Play) -> Iterator[None]:
    """What cannot be done becomes a warning, and whatever follows it still happens."""
    try:
        yield
    except RunawayStep:
        raise
    except Refusal as refusal:
        play.note(str(refusal), "warning")


def perform(play: Play, effects: Iterable[Effect]) -> Procedure[None]:
    if play.depth > MAX_DEPTH:
        raise RunawayStep(f"{play.cause} keeps calling itself, so it cannot be played.")
    for effect in effects:
        if play.holds(effect.if_):
            times = yield from play.ask.roll("times", f"{play.cause}: how many times", effect.times)
            each = max(0, play.number(effect.per)) if effect.per else 1
            if effect.verb in ("gain", "lose") and not parse(effect.amount).sides:
                # A fixed amount for each is one gain, however many there are.
                effect, each = effect.but(amount=f"({effect.amount})x{each}"), 1
            for turn in play.repeats(times * each):
                if turn == 0 or play.holds(effect.if_):
                    yield from _one(play, effect)


def _one(play: Play, effect: Effect) -> Procedure[None]:
    if play.at_table and effect.verb in table_effects.VERBS:
        yield from table_effects.perform(play, effect)
    elif effect.verb in fighter_effects.VERBS:
        yield from fighter_effects.perform(play, effect)
    elif counter := effect.gain or effect.lose:
        yield from gang_effects.count(play, effect, counter, perform)
    elif effect.add_item:
        gang_effects.add_item(play, effect.add_item, play.subject if effect.carried else "")
    elif effect.add_fighter:
        yield from recruit(play, effect.add_fighter, 0, effect.do, effect.gear)
    elif effect.roll:
        yield from roll_on(play, effect.roll, reroll=effect.reroll, dice=effect.dice)
    elif effect.test is not None:
        yield from _test(play, effect, effect.test)
    elif effect.check:
        yield from _check(play, effect, effect.check)
    elif effect.choose:
        yield from _choose(play, effect)
    elif effect.fighters:
        yield from _fighters(play, effect)
    elif effect.gangs:
        for gang in (play.gang, *play.gangs.others):
            with play.acting_as(gang.id), play.within(gang.id), attempt(play):
                stock = play.take_stock()
                yield from perform(play, effect.do)
                play.take_stock(stock)
    elif effect.shop:
        yield from shops.shop_effect(play, effect, effect.shop)
    elif effect.actions:
        yield from actions.actions(play, effect.actions, perform)
    elif effect.remind:
        gang_effects.remind(play, effect.remind, effect.when, effect.tag)
    elif effect.call:
        yield from _call(play, effect.call, effect.with_)


def recruit(
    play: Play, role: str, price: int, then: Iterable[Effect] = (), gear: Iterable[str] = ()
) -> Procedure[None]:
    if why := legality.no_room_for(play.gang, play.pack, role):
        raise Refusal(why)
    fighter_id = play.new_id("recruit")
    suggested = hiring.random_name(play.gang, play.pack, role, Random(fighter_id))
    name = yield from play.ask.text("name", "The recruit’s name", suggested)
    fighter = hiring.recruit(play.gang, play.pack, role, name, fighter_id)
    play.pay(price, f"Hiring {name}")
    play.update(fighter.but(paid=price))
    with play.within(fighter_id, fighter=fighter_id):
        for source in gear:
            gang_effects.add_item(play, source, fighter_id)
        yield from perform(play, then)


def roll_on(
    play: Play,
    table_id: str,
    *,
    modifier: int = 0,
    reroll: Iterable[str] = (),
    dice: str | None = None,
) -> Procedure[Row]:
    """Roll on a table, and carry out its row."""
    if play.pack.table(table_id).injury and not play.subject:
        chosen = yield from fighter_effects.whom(play)
        with play.within(chosen, fighter=chosen):
            return (yield from roll_on(play, table_id, modifier=modifier, reroll=reroll, dice=dice))
    at_the_table = _rolled_in_battle(play, table_id)
    own = play.table_for(table_id)
    table = play.pack.table(own)
    if dice and own == table_id:
        table = table.but(dice=dice)
    name = table_name(play.pack, own)
    prompt = f"{name} for {play.name}" if play.subject else name
    with play.within(own, cause=name):
        for _ in range(MAX_TIMES):
            total = yield from play.ask.roll(
                "roll", prompt, table.dice, table=table, modifier=modifier, assumed=at_the_table
            )
            row = table.row(total)
            if not any(total in span(again) for again in reroll):
                break
            play.ask.explain(f"{row.text}: roll again")
            at_the_table = ()
        play.ask.explain(describe(row))
        before, earlier = play.gang.find(play.subject), len(play.outcome.results)
        if table.injury and before:
            play.record("injury", row.text, fighter=before.id)
            with play.injuring(before):
                yield from perform(play, row.do)
        else:
            if len(table.rows) > 1:
                play.record("news", row.text, fighter=play.subject, about=name)
            yield from perform(play, row.do)
    if table.injury and before:
        # Injuries rolled inside this one are part of it, and are corrected with it.
        play.outcome.results[earlier:] = [
            it for it in play.outcome.results[earlier:] if it.subject != before.id
        ]
        play.outcome.results.append(_injured(play, before, row))
    return row


def _injured(play: Play, before: Fighter, row: Row) -> RecordedResult:
    after = play.fighter
    return RecordedResult(
        kind="injury",
        subject=after.id,
        text=f"{after.name}: {row.text}",
        amount=after.xp - before.xp,
        marks=tuple(mark.id for mark in after.marks if mark not in before.marks),
        state=after.state if after.state != before.state else "",
    )


def describe(row: Row) -> str:
    words = " · ".join(filter(None, (row.text, row.note))) or f"Row {row.on}"
    return f"{words} (provisional)" if row.provisional else words


def _rolled_in_battle(play: Play, table_id: str) -> tuple[int, ...]:
    """An injury that was rolled at the table is applied here, once, and not asked for again."""
    member = play.battle.find(play.subject) if play.battle else None
    facts = play.facts.of[play.subject]
    if member is None or table_id != play.pack.battle.injury_table or "rolled" in facts:
        return ()
    facts.add("rolled")
    return member.injury_dice


def _test(play: Play, effect: Effect, dice: str) -> Procedure[None]:
    name = effect.text or play.cause
    who = f"{play.name}: " if play.subject else ""
    prompt, bonus = f"{who}{name} on {effect.needs}+", sum(map(play.number, effect.bonus))
    total = yield from play.ask.roll(slug(f"test {name}"), prompt, dice, modifier=bonus)
    play.ask.explain("Passed" if total >= effect.needs else "Failed")
    yield from perform(play, effect.pass_ if total >= effect.needs else effect.fail)


def _check(play: Play, effect: Effect, name: str) -> Procedure[None]:
    """A test against one of the subject's characteristics."""
    if play.at_table and play.battle:
        model = play.battle.member(play.subject)
        passed = yield from stat_rolls.take_check(play, model, name, effect.text or play.cause)
    else:
        who = play.subject or (yield from fighter_effects.whom(play))
        with play.within(who, fighter=who):
            model = lineup.member(play.gang, play.fighter)
            passed = yield from stat_rolls.take_check(
                play, model, name, effect.text or play.cause, gang=play.gang
            )
    yield from perform(play, effect.pass_ if passed else effect.fail)


def _why_not(play: Play, option: Option) -> str:
    roles = (effect.add_fighter for effect in option.do if effect.add_fighter)
    full = (legality.no_room_for(play.gang, play.pack, role) for role in roles)
    return play.too_dear(option.pay) or next(filter(None, full), "")


def _choose(play: Play, effect: Effect) -> Procedure[None]:
    options = {slug(it.name): it for it in effect.choose or () if play.holds(it.if_)}
    choices = [Choice(key, it.name, it.text, _why_not(play, it)) for key, it in options.items()]
    first = next(iter(options), None) if effect.optional else None
    chosen = yield from play.ask.choose("choose", effect.text or play.cause, choices, assumed=first)
    with play.within(chosen):
        play.pay(options[chosen].pay, options[chosen].name)
        yield from perform(play, options[chosen].do)


def _fighters(play: Play, effect: Effect) -> Procedure[None]:
    if effect.fighters == "target":
        chosen = [play.target] if play.target else []
    elif play.at_table:
        models = table_effects.models(play, effect.who)
        chosen = yield from _some(play, effect, [table_effects.choice(play, it) for it in models])
    else:
        yield from fighter_effects.recollect(play, effect.who)
        among = [fighter_choice(each) for each in play.gang.roster if play.was(each, effect.who)]
        chosen = yield from _some(play, effect, among)
    for fighter in chosen:
        with play.within(fighter, fighter=fighter), attempt(play):
            yield from perform(play, effect.do)


def _some(play: Play, effect: Effect, among: list[Choice]) -> Procedure[list[str]]:
    if effect.fighters == "all" or not among:
        return [each.id for each in among]
    what = effect.text or play.cause
    dice = effect.count or str(len(among) if effect.optional else 1)
    count = max(0, (yield from play.ask.roll("count", f"{what}: how many", dice)))
    if effect.fighters == "random":
        chosen = yield from play.ask.draw("draw", f"{what}: who is drawn?", among, count)
        if len(chosen) == len(among):
            play.note(f"{what}: {listed(each.name for each in among)}.")
        return chosen
    key = f"who/{slug(what)}"
    if effect.optional:
        return (yield from play.ask.choose_some(key, what, among, most=count, usual=()))
    return (yield from play.ask.choose_some(key, what, among, least=count, most=count))


@cache
def _arguments(procedure: Callee) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (it.annotation, ... if it.default is Parameter.empty else it.default)
        for name, it in signature(procedure).parameters.items()
        if it.kind is Parameter.KEYWORD_ONLY
    }
    return create_model("Arguments", __base__=Frozen, **fields)


@by_identity
def arguments(procedure: Callee, given: dict[str, Any]) -> dict[str, Any]:
    """A pack's `with`, checked against the procedure's keyword-only parameters."""
    return dict(_arguments(procedure).model_validate(given))


def _call(play: Play, name: str, given: dict[str, Any]) -> Procedure[None]:
    procedure = play.context.procedures[name]
    try:
        checked = arguments(procedure, given)
    except ValidationError as error:
        keys = listed(str(each["loc"][0]) for each in error.errors())
        raise Refusal(f"{play.pack.name} calls “{name}” with a wrong or missing {keys}.") from None
    if running := procedure(play, **checked):
        yield from running
