"""A BattleScribe or New Recruit roster: as a gang of its own game, and as rows to match."""

from collections.abc import Iterator

from app.models.base import MAX_NUMBER, Refusal, new_id, slug
from app.models.fighter import Fighter
from app.models.game import Counter, Game, Words
from app.models.gang import Gang
from app.models.item import Item
from app.rosters.formats import find_fighters
from app.rosters.formats.columns import GuessedColumns
from app.rosters.formats.lines import FighterReader
from app.rosters.formats.selections import Army, ArmySelection
from app.rosters.tables import cells, limits
from app.rosters.tables.sheet import MOST_ROWS
from app.rosters.tables.stated import StatedRoster
from app.rules.fighter import characteristics, totals
from app.rules.gang import sizes
from app.rules.text import capital, listed

_MOST_CHARACTERISTICS, _MOST_WEAPON_COLUMNS = 14, 9
_MOST_MODELS = 1000
_WORDS = Words(
    gang="force",
    fighter="model",
    fighters="models",
    list="Faction",
    rating="Total",
    injury="Injury",
    injuries="Injuries",
    territories="",
    tactics="",
    wealth="",
)


def read(army: Army, source: str) -> StatedRoster:
    _check_selections(army, source)
    mustered = [(each, find_fighters.members(each)) for each in army.selections]
    members = [member for _, found in mustered for member in found]
    _check(army, members, source)
    others = [each for each, found in mustered if not found]
    bought = [lot for each in others if each.total > 0 for lot in _lots(each)]
    bodies = [body for each in members for body in each.of_sort("body")[:1]]
    everything = (each for top in army.selections for each in top.everything())
    weapons = [weapon for each in everything for weapon in each.of_sort("weapon")]
    profile = GuessedColumns(bodies, _MOST_CHARACTERISTICS)
    armoury = GuessedColumns(weapons, _MOST_WEAPON_COLUMNS)
    lines = FighterReader(profile, armoury)
    fighters = tuple(_fighters(lines, members, source))
    stash = tuple(_lot(lines, each) for each in bought)
    notes, remarks = _notes(army, [each for each in others if each.total <= 0])
    remarks += (
        f"“{item.name}” ({item.value:,} {army.money.lower()}) belongs to nobody, so it is in the "
        "Stash and not in the total."
        for item in stash
    )
    remarks += (f"{it.name} has no profile in the file." for it in fighters if not it.profile)
    spent = sum(map(totals.cost, fighters)) + sum(item.value for item in stash)
    game = _game(army, profile, armoury)
    if not any(each.gains_xp for each in fighters):
        game = game.but(words=game.words.but(advancement=""))
    gang = Gang(
        id=new_id(),
        name=army.name,
        pack="",
        list_id="",
        list_name=listed(army.factions) or "No faction",
        mode="skirmish",
        stage="active",
        budget=round(army.limit) if army.limit else spent,
        fighters=fighters,
        stash=stash,
        notes=notes,
        reminders=lines.reminders,
        game=game,
    )
    return StatedRoster(
        source,
        _rows(gang),
        list(dict.fromkeys(remarks)),
        tool="BattleScribe or New Recruit",
        name=army.name,
        game=army.game,
        faction=listed(army.factions),
        total=None if army.total is None else round(army.total),
        budget=round(army.limit) if army.limit else None,
        stash=[item.name for item in stash],
        notes=notes,
        own=gang,
    )


def _fighters(lines: FighterReader, members: list[ArmySelection], source: str) -> Iterator[Fighter]:
    entries = 0
    for member in members:
        where = f"{sizes.quoted(member.own_name or member.name)} in {source}"
        if member.number > _MOST_MODELS:
            raise Refusal(f"{where} has {member.number:,} models, and may have {_MOST_MODELS:,}.")
        fighter = lines.fighter(member)
        sizes.check_entries(sizes.entries(fighter), where)
        entries += sizes.entries(fighter)
        limits.check_total(entries, where)
        yield fighter


def _check_selections(army: Army, source: str) -> None:
    """Refuse units that would swell into too much once each model has its share of their gear."""
    entries = 0
    for top in army.selections:
        for selection in top.everything():
            models = sum(child.type == "model" for child in selection.children)
            gear = (child for child in selection.children if child.type != "model")
            shared = sum(1 for child in gear for _ in child.everything()) + len(selection.profiles)
            entries += models * shared + (selection.type != "model")
            limits.check_total(entries, f"{sizes.quoted(top.name)} in {source}")


def _check(army: Army, members: list[ArmySelection], source: str) -> None:
    if not members:
        raise Refusal(f"There are no models in {source}.")
    if len(members) > MOST_ROWS:
        raise Refusal(f"{source} has {len(members):,} entries. A roster may have {MOST_ROWS:,}.")
    if sum(abs(it.cost) for top in army.selections for it in top.everything()) > MAX_NUMBER // 2:
        raise Refusal(f"The costs in {source} come to too much to count.")


def _game(army: Army, profile: GuessedColumns, armoury: GuessedColumns) -> Game:
    name = army.game or "Another game"
    wounds = (
        heading
        for heading, column in profile.by_heading.items()
        if slug(column.name) in ("w", "wounds", "health", "hp")
    )
    return Game(
        id=f"imported-{slug(name)}",
        name=name,
        money="money",
        wounds=next(wounds, ""),
        words=_WORDS,
        characteristics=profile.by_heading,
        columns=armoury.by_heading,
        counters={"money": Counter(name=capital(army.money))},
    )


def _lots(selection: ArmySelection) -> tuple[ArmySelection, ...]:
    """One that costs nothing itself, such as "Stash", is a heading."""
    return (selection,) if selection.cost else selection.children


def _lot(lines: FighterReader, selection: ArmySelection) -> Item:
    first = next(lines.items(selection), None) or Item(id=new_id(), name=selection.name)
    value = max(0, round(selection.total))
    return first.but(name=_described(selection), value=value, paid=value)


def _described(selection: ArmySelection) -> str:
    name = selection.own_name or selection.name
    name += f" × {selection.number}" if selection.number > 1 else ""
    chosen = ", ".join(map(_described, selection.children))
    return f"{name} ({chosen})" if chosen else name


def _notes(army: Army, settings: list[ArmySelection]) -> tuple[str, list[str]]:
    """What belongs to the whole force, and the remarks that say where it has gone."""
    chosen = (each for top in settings for each in top.everything())
    rules = (*army.rules, *(profile for each in chosen for profile in each.profiles))
    parts = {
        "Settings": list(dict.fromkeys(map(_described, settings))),
        "Other costs": [f"{name} {value:g}" for name, value in army.other_costs.items()],
        "Rules of the whole force": list(dict.fromkeys(rule.name for rule in rules)),
    }
    kept = {heading: "; ".join(names) for heading, names in parts.items() if names}
    notes = (army.notes, *(f"{heading}: {names}" for heading, names in kept.items()))
    remarks = [f"{heading}, kept in the notes: {names}." for heading, names in kept.items()]
    if any(rule.text for rule in rules):
        remarks.append("The rules of the whole force keep their names, but not their texts.")
    return "\n".join(filter(None, notes)), remarks


def _rows(gang: Gang) -> list[list[str]]:
    header = ["Name", "Role", "Count", "Cost", "XP", "Equipment", "Skills", "Injuries", "Notes"]
    header += (column.name for column in gang.game.characteristics.values())
    return [header, *(_row(gang, fighter) for fighter in gang.fighters)]


def _row(gang: Gang, fighter: Fighter) -> list[str]:
    return [
        cells.guarded(fighter.name),
        fighter.role,
        str(fighter.count),
        str(totals.cost(fighter)),
        str(fighter.xp) if fighter.gains_xp else "",
        cells.joined(item.name for item in fighter.items),
        cells.joined(skill.name for skill in fighter.skills),
        cells.joined(injury.name for injury in fighter.injuries),
        cells.guarded(fighter.notes),
        *(
            cells.readable(shown) if name in fighter.profile else ""
            for name, shown in characteristics.profile(gang.game, fighter).items()
        ),
    ]
