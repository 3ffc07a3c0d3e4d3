"""What a key may name, by id, in the words that a menu shows."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

from app.models.base import slug
from app.models.effects import ShopPage
from app.rules.campaign.standings import FROM_THE_LOG
from app.rules.engine.table_effects import PLACES
from app.rules.games.registry import PROCEDURES
from app.rules.mistakes import Place
from app.rules.packs import vocabulary
from app.rules.packs.editing import get
from app.rules.packs.merging import Raw
from app.rules.packs.schema import KeyShape
from app.workspace.pack_labels import in_game, spoken

Choices = dict[str, str]
_Finder = Callable[[Raw], Choices]

TAGGED = (
    *("who", "is", "by", "only", "target", "no_more_than", "led_by", "victim", "more_with"),
    *("listed_only", "rerolled_by", "two_dice", "best_of_two", "hunters", "free"),
    *("hagglers", "handlers", "both_tools", "casters", "last_resort", "heirs"),
)
"""Keys that hold tags, which may be joined with "not" and "or"."""
BARE_TAGS = ("tag", "tags", "steadied_by", "spares", "expendable")
"""Keys that hold tags as they are, with no "not" or "or"."""
OPEN = ("category", "traits", "subtypes", "gains", "loses", "never_carries", "not_on", "type")
"""Keys that take any words, and only suggest those already in use."""
NUMBERS = ("number", "per", "bonus")


def is_open(shape: KeyShape) -> bool:
    return shape.key in OPEN and f"{shape.owner}.{shape.key}" not in _MAPS


def names(raw: Raw, *place: str | int) -> Choices:
    """An entry may be only its name, as a phase is."""
    return {
        key: (it if isinstance(it, str) else get(it, ("name",), "")) or spoken(key)
        for key, it in get(raw, place, {}).items()
    }


def _in(*paths: str, **fixed: str) -> _Finder:
    def find(raw: Raw) -> Choices:
        found = {key.replace("_", "-"): in_game(raw, text) for key, text in fixed.items()}
        for path in paths:
            found = found | names(raw, *path.split("."))
        return found

    return find


def _roles(raw: Raw) -> Choices:
    return {
        key: f"{role} ({name})"
        for each, name in names(raw, "lists").items()
        for key, role in names(raw, "lists", each, "roles").items()
    }


def _states(raw: Raw) -> Choices:
    found = _in("game.states", "battle.statuses", "battle.conditions", "battle.tokens")(raw)
    return found | {each: spoken(each) for each in PLACES if each not in found}


def _moments(raw: Raw) -> Choices:
    found = names(raw, "sequences")
    for key, name in list(found.items()):
        for step in get(raw, ("sequences", key, "steps"), []):
            if own := get(step, ("id",), ""):
                found.setdefault(own, f"{name}: {get(step, ('name',), '') or spoken(own)}")
    return found


def _numbers(raw: Raw) -> Choices:
    counters = names(raw, "game", "counters")
    return {
        **counters,
        "injuries": "Injuries owed",
        **{total: spoken(total) for total in vocabulary.TOTALS},
        **{f"gained.{key}": f"{name} just gained" for key, name in counters.items()},
        **{f"took.{key}": f"Those who took {it}" for key, it in names(raw, "actions").items()},
        **{f"count.{key}": f"{spoken(key)} counted" for key in _counts(raw)},
        **{
            f"fighters.{key}": f"{in_game(raw, 'Fighters')}: {spoken(key)}"
            for key in _numbers_in_use(raw, "fighters.")
        },
    }


def _numbers_in_use(raw: Raw, prefix: str) -> Iterator[str]:
    used = (it for it in _used(raw, NUMBERS) if it.startswith(prefix) and "/" not in it)
    return (it.removeprefix(prefix) for it in used)


def _counts(raw: Raw) -> Iterator[str]:
    """The numbers that scenarios ask for, and those that built-in rules count."""
    yield from _numbers_in_use(raw, "count.")
    for scenario in names(raw, "scenarios"):
        yield from names(raw, "scenarios", scenario, "counts")


def _measures(raw: Raw) -> Choices:
    """What players can be ranked by."""
    totals = {total: spoken(total) for total in vocabulary.TOTALS}
    return totals | names(raw, "game", "counters") | FROM_THE_LOG


def _used(data: Any, keys: tuple[str, ...]) -> Iterator[str]:
    for key, each in data.items() if isinstance(data, dict) else enumerate(data):
        if key in keys:
            words = each if isinstance(each, list) else [each]
            yield from (it for it in words if isinstance(it, str) and it)
        elif isinstance(each, dict | list):
            yield from _used(each, keys)


def _words(*keys: str, also: str = "") -> _Finder:
    def find(raw: Raw) -> Choices:
        declared = names(raw, *also.split(".")).values() if also else ()
        return {each: each for each in sorted({*declared, *_used(raw, keys)})}

    return find


def tags(raw: Raw) -> dict[str, Choices]:
    """In groups, for a menu."""
    groups = {
        in_game(raw, "Kind of fighter"): {slug(it): it for it in _subtypes(raw)}
        | names(raw, "game", "types"),
        "Role": {key: spoken(key) for key in _roles(raw)},
        "State": names(raw, "game", "states"),
        "What happened": {key: spoken(key) for key in vocabulary.RUN_TAGS}
        | names(raw, "standings"),
    }
    known = {key for each in groups.values() for key in each}
    clauses = _used(raw, (*TAGGED, "tag", "tags"))
    used = {slug(it.removeprefix("not ")) for clause in clauses for it in clause.split(" or ")}
    return groups | {"Other": {key: spoken(key) for key in sorted(used - known)}}


_subtypes = _words("subtypes", also="game.subtypes")
_counters, _items = _in("game.counters"), _in("items")
_characteristics, _sets = _in("game.characteristics"), _in("skill_sets")
_FINDERS: dict[str, _Finder] = {
    **dict.fromkeys(("gain", "lose", "while_held", "counter", "tally", "Effect.points"), _counters),
    **dict.fromkeys(("add_item", "gear", "fits", "item", "prices"), _items),
    **dict.fromkeys(("improve", "worsen", "check", "mends", "characteristic"), _characteristics),
    **dict.fromkeys(("profile", "maxima", "Injury.changes", "Status.changes"), _characteristics),
    **dict.fromkeys(("primary", "secondary", "fixed_picks", "optional_picks"), _sets),
    **dict.fromkeys(("Role.skills", "SkillSet.skills", "Specialism.skill"), _in("skills")),
    **dict.fromkeys(("equipment", "GangList.stash", "Effect.list"), _in("equipment")),
    **dict.fromkeys(("roll", "table", "tables", "injury_table"), _in("tables")),
    **dict.fromkeys(("actions", "action_limits"), _in("actions")),
    **dict.fromkeys(("add_fighter", "pet"), _roles),
    **dict.fromkeys(("Gear.like", "Gear.pair", "Gear.replaces", "Weapon.items"), _items),
    **dict.fromkeys(("after_cycle", "begins_with"), _in("sequences")),
    **dict.fromkeys(("with.territory", "with.lost"), _in("territories")),
    "Game.money": _counters,
    **dict.fromkeys(("Gear.alongside", "with.whip", "with.catcher"), _items),
    **dict.fromkeys(("Triumph.measure", "CampaignRules.rank", "CampaignRules.tie"), _measures),
    **dict.fromkeys(("Rating.without", "with.state", "with.freed"), _in("game.states")),
    **dict.fromkeys(("with.shards", "with.placing"), _in("tables")),
    **dict.fromkeys(("Deed.among", "with.deed"), _in("battle.deeds")),
    **dict.fromkeys(("with.standing", "with.rerolls"), _in("standings")),
    **dict.fromkeys(("Stampede.may_hold", "Stampede.of"), _in("wildlife.animals")),
    "with.action": _in("actions"),
    "with.condition": _in("battle.conditions"),
    "with.flag": _in("battle.flags"),
    "with.gets_up": _in("battle.statuses"),
    "with.list": _in("equipment"),
    "with.skills": _sets,
    "BattleRules.ready_in": _in("battle.phases"),
    "BattleRules.no_wounds": _in("battle.conditions", out="Out of the battle"),
    "Kind.only": _in("game.types"),
    "Bonus.recruits": _in("hired_guns"),
    "Status.ends": _states,
    "role": lambda raw: _roles(raw) | names(raw, "hired_guns"),
    **dict.fromkeys((*NUMBERS, "more_per"), _numbers),
    **dict.fromkeys(("subtypes", "gains", "loses"), _subtypes),
    **dict.fromkeys(("category", "never_carries", "not_on", "categories"), _words("category")),
    "traits": _words("traits"),
    "type": _words("type", also="game.types"),
    "values": _in("game.columns"),
    "GangList.names": _in("names"),
    "GangList.never": _in(
        "battle.flags",
        hired_guns="Hired Guns",
        territories="Territories",
        captive_sales="Sales of captives",
    ),
    "Effect.when": _moments,
    "Effect.add": _in("injuries", "skills"),
    "Effect.state": _states,
    "Effect.remove": _in("items", injury="An injury", equipment="All its equipment"),
    "Effect.fighters": _in(
        all="Every fighter",
        random="Fighters drawn at random",
        chosen="Fighters that the player picks",
        target="The target",
    ),
    "Effect.gangs": _in(all="Every gang in the battle"),
    "Effect.shop": lambda _: {word: spoken(word) for word in get_args(ShopPage)},
    "Effect.call": lambda _: {name: spoken(name) for name in PROCEDURES},
}
_MAPS: dict[str, tuple[_Finder | None, _Finder]] = {
    "BattleRules.guided": (_in("battle.phases"), _in("sequences")),
    "BattleRules.offers": (
        _in("sequences"),
        _in("battle.phases", model="For the chosen fighter", battle="At any time"),
    ),
    "with.places": (None, _in("tables")),
    "with.traits": (_words("traits"), _in("tables")),
}
"""Maps whose keys name one kind of thing, and whose values another."""


def _meanings(raw: Raw, table: Place) -> Choices:
    """Whichever kind of thing the table's rows stand for, or else every kind."""
    kinds = [names(raw, "advances"), names(raw, "scenarios"), _states(raw)]
    used = set(_used(get(raw, table, {}), ("means",)))
    likeliest = max(kinds, key=lambda kind: len(used & kind.keys()))
    known = likeliest if used else {key: it for kind in kinds for key, it in kind.items()}
    own = {key: spoken(key) for key in sorted(used - known.keys())}
    return known | own if not used or used & known.keys() else own


def choices(raw: Raw, place: Place, shape: KeyShape) -> Choices | None:
    """For a map, its keys. None if it names nothing."""
    if shape.owner == "Gear" and shape.key in ("changes", "sets"):
        attaches = get(raw, (*place[:2], "kind")) in ("accessory", "ammunition")
        return names(raw, "game", "columns" if attaches else "characteristics")
    if shape.key == "means":
        return told_apart(_meanings(raw, place[:2]))
    if pair := _MAPS.get(f"{shape.owner}.{shape.key}"):
        own = pair[shape.form != "map"]
        return told_apart(own(raw)) if own else None
    if finder := _FINDERS.get(f"{shape.owner}.{shape.key}") or _FINDERS.get(shape.key):
        return told_apart(finder(raw))
    words = (shape.inner or shape).words
    return {word: spoken(word) for word in words if word} if words else None


def told_apart(found: Choices) -> Choices:
    seen: dict[str, int] = {}
    for key, name in found.items():
        seen[name] = seen.get(name, 0) + 1
        found[key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return found
