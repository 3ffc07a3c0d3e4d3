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

_MOST_CHARACTERISTICS = 14
_MOST_WEAPON_COLUMNS = 9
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
    """Return the army as rows to match to a pack, and as a gang that needs none."""
    _check_selections(army, source)
    members, bought, settings = _sorted_out(army)
    _check_members(army, members, source)
    gang = _own_gang(army, members, bought, source)
    notes, remarks = _notes(army, settings)
    gang = gang.but(notes=notes)
    for item in gang.stash:
        remarks.append(
            f"“{item.name}” ({item.value:,} {army.money.lower()}) belongs to nobody, so it is in "
            "the Stash and not in the total."
        )
    for fighter in gang.fighters:
        if not fighter.profile:
            remarks.append(f"{fighter.name} has no profile in the file.")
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
        stash=[item.name for item in gang.stash],
        notes=notes,
        own=gang,
    )


def _sorted_out(army: Army) -> tuple[list[ArmySelection], list[ArmySelection], list[ArmySelection]]:
    """Return the army's members, what was bought for nobody, and its settings."""
    members: list[ArmySelection] = []
    bought: list[ArmySelection] = []
    settings: list[ArmySelection] = []
    for selection in army.selections:
        found = find_fighters.members(selection)
        if found:
            members += found
        elif selection.total <= 0:
            settings.append(selection)
        elif selection.cost:
            bought.append(selection)
        else:
            # One that costs nothing itself, such as "Stash", is a heading.
            bought += selection.children
    return members, bought, settings


def _own_gang(
    army: Army, members: list[ArmySelection], bought: list[ArmySelection], source: str
) -> Gang:
    """Return a gang whose game is worked out from the file's own profiles."""
    bodies = [body for member in members for body in member.of_sort("body")[:1]]
    weapons = [weapon for selection in army.everything() for weapon in selection.of_sort("weapon")]
    body_columns = GuessedColumns(bodies, _MOST_CHARACTERISTICS)
    weapon_columns = GuessedColumns(weapons, _MOST_WEAPON_COLUMNS)
    reader = FighterReader(body_columns, weapon_columns)
    fighters = tuple(_fighters(reader, members, source))
    stash = tuple(_stash_item(reader, selection) for selection in bought)
    spent = sum(map(totals.cost, fighters)) + sum(item.value for item in stash)
    game = _game(army, body_columns, weapon_columns)
    if not any(fighter.gains_xp for fighter in fighters):
        game = game.but(words=game.words.but(advancement=""))
    return Gang(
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
        reminders=reader.reminders,
        game=game,
    )


def _fighters(
    reader: FighterReader, members: list[ArmySelection], source: str
) -> Iterator[Fighter]:
    entries = 0
    for member in members:
        where = f"{sizes.quoted(member.own_name or member.name)} in {source}"
        if member.number > _MOST_MODELS:
            raise Refusal(f"{where} has {member.number:,} models, and may have {_MOST_MODELS:,}.")
        fighter = reader.fighter(member)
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
            entries += models * shared
            if selection.type != "model":
                entries += 1
            limits.check_total(entries, f"{sizes.quoted(top.name)} in {source}")


def _check_members(army: Army, members: list[ArmySelection], source: str) -> None:
    if not members:
        raise Refusal(f"There are no models in {source}.")
    if len(members) > MOST_ROWS:
        raise Refusal(f"{source} has {len(members):,} entries. A roster may have {MOST_ROWS:,}.")
    if sum(abs(selection.cost) for selection in army.everything()) > MAX_NUMBER // 2:
        raise Refusal(f"The costs in {source} come to too much to count.")


def _game(army: Army, body_columns: GuessedColumns, weapon_columns: GuessedColumns) -> Game:
    name = army.game or "Another game"
    wounds = (
        heading
        for heading, column in body_columns.by_heading.items()
        if slug(column.name) in ("w", "wounds", "health", "hp")
    )
    return Game(
        id=f"imported-{slug(name)}",
        name=name,
        money="money",
        wounds=next(wounds, ""),
        words=_WORDS,
        characteristics=body_columns.by_heading,
        columns=weapon_columns.by_heading,
        counters={"money": Counter(name=capital(army.money))},
    )


def _stash_item(reader: FighterReader, selection: ArmySelection) -> Item:
    first = next(reader.items(selection), None) or Item(id=new_id(), name=selection.name)
    value = max(0, round(selection.total))
    return first.but(name=_described(selection), value=value, paid=value)


def _described(selection: ArmySelection) -> str:
    name = selection.own_name or selection.name
    if selection.number > 1:
        name += f" × {selection.number}"
    return cells.with_bracket(name, ", ".join(map(_described, selection.children)))


def _notes(army: Army, settings: list[ArmySelection]) -> tuple[str, list[str]]:
    """Return notes on what belongs to the whole force, and remarks that say where it has gone."""
    rules = list(army.rules)
    for setting in settings:
        for choice in setting.everything():
            rules += choice.profiles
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
            for name, shown in characteristics.profile(gang, fighter).items()
        ),
    ]
