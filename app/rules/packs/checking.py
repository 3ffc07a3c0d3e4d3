"""Whether everything that a merged pack names is there."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from inspect import Parameter, signature

from pydantic import ValidationError

from app.models import dice
from app.models.effects import GOES_WITH, ON_ANY_EFFECT, Condition, Effect, span
from app.models.pack.pack import Pack, Role
from app.rules.campaign.standings import FROM_THE_LOG
from app.rules.engine.context import Callee
from app.rules.engine.effects import arguments
from app.rules.engine.table_effects import PLACES
from app.rules.games import registry
from app.rules.mistakes import Mistake, Place, unknown
from app.rules.packs import tagging

SHOP_WORDS = ("hire", "buy", "sell", "move", "retire", "take", "hired-gun")
TOTALS = ("wealth", "rating", "territories", "captives")
REMOVABLE = ("injury", "equipment")
_INSTEAD = {
    **dict.fromkeys(("amount", "count"), " To repeat an effect, use “times”."),
    "who": " To say who, put it in the “do” of a “fighters” effect.",
}

_Mistakes = Iterator[Mistake]


def mistakes(pack: Pack, procedures: Mapping[str, Callee]) -> list[Mistake]:
    checks = (
        _game,
        _lists,
        _items,
        _progress,
        _campaign,
        _battle,
        _endless_tables,
        _tags,
        *registry.CHECKS,
    )
    return [*(each for check in checks for each in check(pack)), *_effects(pack, procedures)]


def _if_given(at: Place, noun: str, name: str, known: Collection[str]) -> _Mistakes:
    return unknown(at, noun, [name] if name else [], known)


def _keys(at: Place, noun: str, keys: Iterable[str], known: Collection[str]) -> _Mistakes:
    for key in keys:
        yield from unknown((*at, key), noun, key, known)


def _swaps(at: Place, swaps: dict[str, str], pack: Pack) -> _Mistakes:
    for usual, own in swaps.items():
        yield from unknown((*at, "tables", usual), "table", (usual, own), pack.tables)


def _roles(pack: Pack) -> dict[str, Role]:
    return {key: role for each in pack.lists.values() for key, role in each.roles.items()}


def _game(pack: Pack) -> _Mistakes:
    game = pack.game
    yield from unknown(("game", "money"), "counter", game.money, game.counters)
    for group, kinds in (("types", game.types), ("subtypes", game.subtypes)):
        for key, kind in kinds.items():
            yield from _swaps(("game", group, key), kind.tables, pack)
    measures = [*game.counters, *TOTALS]
    for key, characteristic in game.characteristics.items():
        try:
            dice.parse(characteristic.test or "0")
        except dice.DiceError as error:
            yield Mistake(("game", "characteristics", key, "test"), str(error))
    for key, limit in pack.limits.items():
        yield from _keys(("limits", key, "more_per"), "counter", limit.more_per, measures)
    for key, territory in pack.territories.items():
        at = ("territories", key)
        yield from _keys((*at, "while_held"), "counter", territory.while_held, game.counters)
        try:
            span(territory.on or "0")
        except ValueError as error:
            yield Mistake((*at, "on"), f"{error}.")


def _campaign(pack: Pack) -> _Mistakes:
    rules, game, at = pack.campaign, pack.game, ("campaign",)
    measures = [*game.counters, *TOTALS, *FROM_THE_LOG]
    for key, triumph in game.triumphs.items():
        yield from unknown(("game", "triumphs", key, "measure"), "total", triumph.measure, measures)
    yield from unknown((*at, "rank"), "total", rules.rank, measures)
    yield from _if_given((*at, "tie"), "total", rules.tie, measures)
    yield from _if_given((*at, "after_cycle"), "sequence", rules.after_cycle, pack.sequences)
    for key, phase in rules.phases.items():
        place = (*at, "phases", key, "begins_with")
        yield from _if_given(place, "sequence", phase.begins_with, pack.sequences)
    for key, bonus in rules.bonuses.items():
        place = (*at, "bonuses", key, "recruits")
        yield from unknown(place, "hired gun", bonus.recruits, pack.hired_guns)
        yield from _keys(
            (*at, "bonuses", key, "counters"), "counter", bonus.counters, game.counters
        )


def _lists(pack: Pack) -> _Mistakes:
    for key, shop in pack.equipment.items():
        yield from _keys(("equipment", key, "prices"), "item", shop.prices, pack.items)
    for name, role in pack.hired_guns.items():
        yield from _role(("hired_guns", name), role, pack)
    for key, each in pack.lists.items():
        at = ("lists", key)
        yield from unknown((*at, "equipment"), "equipment list", each.equipment, pack.equipment)
        yield from unknown((*at, "stash"), "equipment list", each.stash or (), pack.equipment)
        yield from _if_given((*at, "names"), "list of names", each.names, pack.names)
        yield from _keys((*at, "action_limits"), "action", each.action_limits, pack.actions)
        lifted = (name for name, limit in each.limits.items() if limit is False)
        yield from _keys((*at, "limits"), "limit", lifted, pack.limits)
        for name, role in each.roles.items():
            yield from _role((*at, "roles", name), role, pack)


def _role(at: Place, role: Role, pack: Pack) -> _Mistakes:
    yield from _keys((*at, "profile"), "characteristic", role.profile, pack.game.characteristics)
    yield from unknown((*at, "primary"), "skill set", role.primary, pack.skill_sets)
    yield from unknown((*at, "secondary"), "skill set", role.secondary, pack.skill_sets)
    yield from _keys((*at, "fixed_picks"), "skill set", role.fixed_picks, pack.skill_sets)
    yield from _keys((*at, "optional_picks"), "skill set", role.optional_picks, pack.skill_sets)
    yield from unknown((*at, "skills"), "skill", role.skills, pack.skills)
    yield from unknown((*at, "gear"), "item", role.gear, pack.items)
    yield from unknown((*at, "equipment"), "equipment list", role.equipment or (), pack.equipment)
    yield from _swaps(at, role.tables, pack)


def _items(pack: Pack) -> _Mistakes:
    game, roles = pack.game, _roles(pack)
    weapons = {key for key, item in pack.items.items() if item.kind == "weapon"}
    for key, item in pack.items.items():
        at = ("items", key)
        yield from unknown((*at, "fits"), "weapon", item.fits, weapons)
        yield from _if_given((*at, "pet"), "role", item.pet, roles)
        noun = "weapon column" if item.attaches else "characteristic"
        changeable = game.columns if item.attaches else game.characteristics
        yield from _keys((*at, "changes"), noun, item.changes, changeable)
        yield from _keys((*at, "sets"), noun, item.sets, changeable)
        yield from _keys((*at, "mends"), "characteristic", item.mends, game.characteristics)
        for position, profile in enumerate(item.profiles):
            values = (*at, "profiles", position, "values")
            yield from _keys(values, "weapon column", profile.values, game.columns)


def _progress(pack: Pack) -> _Mistakes:
    known = pack.game.characteristics
    for key, skill_set in pack.skill_sets.items():
        yield from unknown(("skill_sets", key, "skills"), "skill", skill_set.skills, pack.skills)
    for key, specialism in pack.specialisms.items():
        yield from unknown(("specialisms", key, "skill"), "skill", specialism.skill, pack.skills)
    for key, injury in pack.injuries.items():
        yield from _keys(("injuries", key, "changes"), "characteristic", injury.changes, known)
    for key, advance in pack.advances.items():
        yield from _if_given(("advances", key, "improve"), "characteristic", advance.improve, known)


def _battle(pack: Pack) -> _Mistakes:
    rules, counters = pack.battle, pack.game.counters
    yield from _if_given(("battle", "ready_in"), "phase", rules.ready_in, rules.phases)
    ends = [*rules.conditions, "out"]
    yield from _if_given(("battle", "no_wounds"), "condition", rules.no_wounds, ends)
    yield from _if_given(("battle", "injury_table"), "table", rules.injury_table, pack.tables)
    yield from _keys(("battle", "reminders"), "phase", rules.reminders, rules.phases)
    yield from _keys(("battle", "guided"), "phase", rules.guided, rules.phases)
    yield from unknown(("battle", "guided"), "sequence", rules.guided.values(), pack.sequences)
    yield from _keys(("battle", "offers"), "sequence", rules.offers, pack.sequences)
    places = ("model", "battle", *rules.phases)
    yield from unknown(("battle", "offers"), "place", rules.offers.values(), places)
    for key, scenario in pack.scenarios.items():
        if scenario.markers:
            yield from unknown(
                ("scenarios", key, "markers"), "counter", scenario.markers.counter, counters
            )
    for key, deed in rules.deeds.items():
        yield from _if_given(("battle", "deeds", key, "tally"), "counter", deed.tally, counters)


def _effects(pack: Pack, procedures: Mapping[str, Callee]) -> _Mistakes:
    game, rules = pack.game, pack.battle
    at_table = {*rules.conditions, *rules.tokens}
    named: dict[str, tuple[str, Collection[str]]] = {
        "gain": ("counter", game.counters),
        "lose": ("counter", game.counters),
        "add_item": ("item", pack.items),
        "add_fighter": ("role", _roles(pack)),
        "improve": ("characteristic", game.characteristics),
        "worsen": ("characteristic", game.characteristics),
        "check": ("characteristic", game.characteristics),
        "state": ("state", {*game.states, *at_table, *rules.statuses, *PLACES}),
        "add": ("injury or skill", {*pack.injuries, *pack.skills}),
        "remove": ("item", {*REMOVABLE, *pack.items, *at_table}),
        "roll": ("table", pack.tables),
        "shop": ("shop page", SHOP_WORDS),
        "actions": ("action", pack.actions),
        "call": ("procedure", procedures),
    }
    moments = {*pack.sequences, *(step.id for it in pack.sequences.values() for step in it.steps)}
    for key, action in pack.actions.items():
        yield from _condition(("actions", key), action.if_, pack)
    for at, effect in _all_effects(pack):
        verb = effect.verb
        yield from _unread_keys(at, effect)
        if verb in named:
            noun, known = named[verb]
            yield from unknown((*at, verb), noun, getattr(effect, verb), known)
        yield from _if_given((*at, "points"), "counter", effect.points, game.counters)
        yield from _number((*at, "per"), effect.per, pack)
        for number in effect.bonus:
            yield from _number((*at, "bonus"), number, pack)
        yield from unknown((*at, "gear"), "item", effect.gear, pack.items)
        yield from _if_given((*at, "when"), "step or sequence", effect.when, moments)
        yield from _if_given((*at, "list"), "equipment list", effect.list, pack.equipment)
        yield from _condition(at, effect.if_, pack)
        for position, option in enumerate(effect.choose or ()):
            yield from _condition((*at, "choose", position), option.if_, pack)
        if effect.call and effect.call in procedures:
            yield from _arguments((*at, "with"), effect, procedures[effect.call])


def _unread_keys(at: Place, effect: Effect) -> _Mistakes:
    """Passed over in silence, `count = 2` on an item would give only one."""
    read = (effect.verb, *GOES_WITH.get(effect.verb, ()), *ON_ANY_EFFECT)
    for key in sorted(name.removesuffix("_") for name in effect.model_fields_set):
        if key not in read:
            cause = f"this does not go with “{effect.verb}”.{_INSTEAD.get(key, '')}"
            yield Mistake((*at, key), cause)


def _condition(at: Place, condition: Condition | None, pack: Pack) -> _Mistakes:
    if condition is None:
        return
    if not condition.number and (condition.at_least, condition.at_most) != (None, None):
        yield Mistake((*at, "if"), 'it needs a number to compare, such as number = "rating".')
    yield from _number((*at, "if", "number"), condition.number, pack)


def _number(at: Place, name: str, pack: Pack) -> _Mistakes:
    """A misspelt number would read as 0, and its rule would never apply."""
    name, _, each = name.partition("/")
    if each and not each.isdecimal():
        yield Mistake(at, f"“{each}” is not a whole number to divide by.")
    plain = name.removeprefix("-").isdecimal() and len(name) < 10
    if name and not plain and name != "injuries" and not name.startswith(("fighters.", "count.")):
        gained = (f"gained.{counter}" for counter in pack.game.counters)
        took = (f"took.{action}" for action in pack.actions)
        yield from unknown(at, "number", name, [*pack.game.counters, *TOTALS, *gained, *took])


def _arguments(at: Place, effect: Effect, procedure: Callee) -> _Mistakes:
    try:
        arguments(procedure, effect.with_)
    except ValidationError as error:
        parameters = signature(procedure).parameters.values()
        keys = [each.name for each in parameters if each.kind is Parameter.KEYWORD_ONLY]
        yield from _keys(at, "key", effect.with_, keys)
        for key in dict.fromkeys(str(each["loc"][0]) for each in error.errors()):
            if key not in effect.with_:
                yield Mistake((*at, key), f"“{effect.call}” needs this.")
            elif key in keys:
                yield Mistake((*at, key), f"“{effect.call}” cannot use this value.")


def _all_effects(pack: Pack) -> Iterator[tuple[Place, Effect]]:
    for key, action in pack.actions.items():
        yield from _within(("actions", key, "do"), action.do)
    for key, skill in pack.skills.items():
        yield from _within(("skills", key, "action", "do"), skill.action.do if skill.action else ())
    for key, territory in pack.territories.items():
        yield from _within(("territories", key, "instead"), territory.instead)
        yield from _within(("territories", key, "do"), territory.do)
    for key, scenario in pack.scenarios.items():
        yield from _within(("scenarios", key, "rewards"), scenario.rewards)
    for key, counter in pack.game.counters.items():
        yield from _within(("game", "counters", key, "instead"), counter.instead)
    for key, table in pack.tables.items():
        for position, row in enumerate(table.rows):
            yield from _within(("tables", key, "rows", position, "do"), row.do)
    for key, sequence in pack.sequences.items():
        for position, step in enumerate(sequence.steps):
            yield from _within(("sequences", key, "steps", position, "do"), step.do)


def _within(place: Place, effects: Iterable[Effect]) -> Iterator[tuple[Place, Effect]]:
    for position, effect in enumerate(effects):
        at = (*place, position)
        yield at, effect
        for key, inner in (("do", effect.do), ("pass", effect.pass_), ("fail", effect.fail)):
            yield from _within((*at, key), inner)
        for number, option in enumerate(effect.choose or ()):
            yield from _within((*at, "choose", number, "do"), option.do)


def _tags(pack: Pack) -> _Mistakes:
    return tagging.mistakes(pack, _all_effects(pack))


def _endless_tables(pack: Pack) -> _Mistakes:
    endless = set(pack.tables)
    while ending := {
        key for key in endless if any(_can_end(row.do, endless) for row in pack.tables[key].rows)
    }:
        endless -= ending
    for key in sorted(endless):
        yield Mistake(("tables", key), "every row leads to another roll, so it would never end.")


def _can_end(effects: Iterable[Effect], endless: Set[str]) -> bool:
    def can_end(effect: Effect) -> bool:
        times = dice.parse(effect.times)
        if effect.if_ or effect.who or effect.per or times.total([1] * len(times.sides)) < 1:
            return True
        if effect.test is not None:
            return _can_end(effect.pass_, endless) or _can_end(effect.fail, endless)
        if effect.choose:
            return any(_can_end(option.do, endless) for option in effect.choose)
        return effect.roll not in endless and _can_end(effect.do, endless)

    return all(map(can_end, effects))
