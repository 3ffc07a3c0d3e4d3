"""From one row to one fighter."""

from collections.abc import Iterator
from dataclasses import replace

from app.models.base import MAX_NUMBER, Refusal, new_id
from app.models.fighter import ACTIVE, Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rosters.tables import cells
from app.rosters.tables.sheet import SheetRow, hint_for
from app.rules.fighter import characteristics, successors, totals
from app.rules.gang import hiring, recruits
from app.rules.text import capital, listed, singulars


def role_id(gang: Gang, pack: Pack, text: str) -> str:
    """A role may be followed by a specialism: "Bruiser (Heavy)". Or by a Subtype."""
    roles = pack.gang_list(gang.list_id).roles
    roles = roles | {
        key: pack.hired_guns[key] for key in recruits.staying_guns(gang, pack) if key not in roles
    }
    role, inside = cells.bracketed(text)
    found = next(filter(None, (cells.find(it, roles) for it in (text, *singulars(text)))), "")
    known = cells.find(inside, pack.specialisms) or cells.find(inside, pack.game.subtypes)
    return found or (cells.find(role, roles) if known else "")


def recruit(gang: Gang, pack: Pack, row: SheetRow) -> Fighter:
    """The fighter as it was hired, with its row's count, XP, state and notes."""
    role = row.text("Hired as") or row.text("Role")
    name = row.values["Name"].replace("\u00a0", " ")
    if not name:
        name = row.text("Role")
        row.note(f"There is no name, so this one is called “{name}”.")
    if source := role_id(gang, pack, role):
        fighter = hiring.recruit(gang, pack, source, name, new_id())
        inside = cells.bracketed(role)[1]
        if cells.find(inside, pack.specialisms) and not row.text("Specialism"):
            row.values["Specialism"] = inside
    else:
        fighter = _custom(gang, pack, row, name, role)
    xp = row.whole_number("XP", "XP")
    xp = fighter.xp if xp is None else xp
    upkeep, rating = row.whole_number("Upkeep", gang.game.currency), row.whole_number("Own rating")
    return fighter.but(
        count=row.whole_number("Count", least=1, most=1000) or fighter.count,
        leader=row.text("Leader"),
        upkeep=fighter.upkeep if upkeep is None else upkeep,
        rating=fighter.rating if rating is None else rating,
        xp=xp,
        # The Advancements that this XP earned are on the sheet already.
        advanced_to=max(xp, fighter.advanced_to),
        state=_state(gang, row),
        notes=row.values.get("Notes", ""),
    )


def one_by_one(gang: Gang, row: SheetRow, group: Fighter) -> Iterator[SheetRow]:
    """A row for each of a Count, numbered. They share the row's cost as evenly as they can."""
    cost = stated_cost(gang, row)
    for position in range(group.count):
        own = {"Name": f"{group.name} {position + 1}", "Count": "1"}
        if cost is not None:
            own["Cost"] = str(cost // group.count + (position < cost % group.count))
        yield replace(row, values=row.values | own)


def _custom(gang: Gang, pack: Pack, row: SheetRow, name: str, role: str) -> Fighter:
    game = gang.game
    known = [each.name for each in pack.gang_list(gang.list_id).roles.values()]
    if role and not known:
        kinds = [kind.name for kind in game.subtypes.values()][:3]
        unsaid = not row.text("Subtypes") and not cells.find(role, game.subtypes)
        sentence = f"{gang.list_name} has no roles of its own, so the role is a custom one."
        if kinds and unsaid:
            sentence += f" Give it its Subtypes, such as {listed(kinds, 'or')}."
        row.note(sentence, custom=True)
    elif role:
        row.note_custom(role, f"a role of {gang.list_name}", known, "Role", "Hired as")
    else:
        row.note(f"{name} has no role, and is kept as a custom {game.words.fighter}.")
    subtype = cells.find(role, game.subtypes)
    return Fighter(
        id=new_id(),
        name=name,
        role=role or capital(game.words.fighter),
        subtypes=(game.subtypes[subtype].name,) if subtype else (),
        unit=any(each.figures for each in pack.gang_list(gang.list_id).roles.values()),
        gains_xp=bool(game.words.advancement),
    )


def _state(gang: Gang, row: SheetRow) -> str:
    stated, states = row.text("State"), gang.game.states
    source = cells.find(stated, states)
    if stated and not source and cells.key(stated) != ACTIVE:
        names = [each.name for each in states.values()]
        hint = hint_for(stated, names, "State")
        advice = "" if hint or row.by_name else f" Write {listed(names, 'or')}."
        active = gang.game.state(ACTIVE).name
        row.note(f"“{stated}” is not a known state, and is taken as {active}.{advice}", hint)
    return source or ACTIVE


def succeeded(gang: Gang, pack: Pack, row: SheetRow, fighter: Fighter) -> Fighter:
    """One that was hired as something else has its present role, and keeps what it carries."""
    role = row.text("Role")
    if not role or cells.key(row.text("Hired as") or role) == cells.key(role):
        return fighter
    now = recruit(gang, pack, replace(row, values={"Name": role, "Role": role}))
    heir = successors.promote(gang, pack, fighter, now)
    return heir.but(
        role=now.role,
        role_id=now.role_id,
        subtypes=fighter.subtypes if row.text("Subtypes") else heir.subtypes,
        primary=now.primary,
        secondary=now.secondary,
    )


def with_stated_profile(gang: Gang, row: SheetRow, fighter: Fighter) -> Fighter:
    game = gang.game
    for name, column in game.characteristics.items():
        if not (text := row.values.get(name)):
            continue
        value = cells.characteristic(text)
        if value is None:
            advice = f"Write a number such as {column.show(4)}, or put words in brackets."
            raise row.unreadable(name, advice)
        if name not in fighter.profile and value != "-":
            fighter = fighter.but(profile={**fighter.profile, name: value})
        if column.show(characteristics.read(game, fighter, name).value) != column.show(value):
            fighter = characteristics.override(game, fighter, name, value)
    return fighter


def stated_cost(gang: Gang, row: SheetRow) -> int | None:
    return row.whole_number("Cost", gang.game.currency, "points", "pts")


def with_stated_cost(gang: Gang, row: SheetRow, fighter: Fighter) -> Fighter:
    """A custom fighter's own value is whatever its equipment and Advancements leave over."""
    stated, computed = stated_cost(gang, row), totals.cost(fighter)
    if computed > MAX_NUMBER:
        raise Refusal(f"{row.where} costs too much to count: {computed:,}.")
    if stated is not None:
        if not fighter.role_id and not fighter.base_cost:
            fighter = fighter.but(base_cost=max(0, stated - computed) // fighter.kits)
        if totals.cost(fighter) != stated:
            fighter = totals.override_cost(fighter, stated)
    return fighter.but(paid=fighter.base_cost * fighter.kits)
