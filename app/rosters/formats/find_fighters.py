"""Finding the fighters among a roster's selections, whose `type` cannot be relied on."""

from dataclasses import replace

from app.rosters.formats.selections import ArmySelection
from app.rules.text import nearest


def members(selection: ArmySelection) -> list[ArmySelection]:
    """Return a selection for each roster line, with its profile, all its gear and all its cost.

    A setting has no members.
    """
    models = [child for child in selection.children if child.type == "model"]
    is_one = selection.type == "model" or (not models and bool(selection.of_sort("body")))
    close, further, gear = [], [], []
    for child in selection.children:
        # Beside a fighter, an upgrade with a profile is its mount or its beast.
        carried = (is_one or models) and all(part.type != "model" for part in child.everything())
        found = [] if carried else members(child)
        if not found:
            gear.append(child)
        elif child.type == "model" or not models:
            close.append(found[0])
            further += found[1:]
        else:
            further += found
    rest = replace(selection, children=tuple(gear))
    if is_one or (selection.type == "unit" and not close):
        return [rest, *close, *further]
    return [*_sharing(rest, close), *further]


def _sharing(unit: ArmySelection, lines: list[ArmySelection]) -> list[ArmySelection]:
    """Give each of a unit's lines what the unit has. The first line pays for it."""
    free_unit = replace(_free(unit), notes="")
    size = sum(line.number for line in lines)
    shared = []
    for position, line in enumerate(lines):
        giver = unit if position == 0 else free_unit
        shared.append(_with_share(line, giver, size, alone=len(lines) == 1))
    return shared


def _with_share(
    line: ArmySelection, unit: ArmySelection, size: int, *, alone: bool
) -> ArmySelection:
    """Return one line with its part of a unit of `size` models. `alone` is for its only line."""
    name = line.name
    profiles = [*line.profiles, *(rule for rule in unit.profiles if rule.sort != "body")]
    bodies = {body.name: body for body in unit.of_sort("body")}
    if bodies and not line.of_sort("body"):
        profiles.insert(0, bodies[nearest(line.name, bodies) or next(iter(bodies))])
        if alone:
            name = unit.name

    own_name = line.own_name
    unit_note = ""
    if alone:
        own_name = own_name or unit.own_name
    elif unit.own_name or unit.type == "unit":
        unit_note = f"Unit: {unit.own_name or unit.name}"
    return replace(
        line,
        name=name,
        own_name=own_name,
        cost=line.cost + unit.cost,
        category=unit.category or line.category,
        notes="\n".join(filter(None, (line.notes, unit_note, unit.notes))),
        profiles=tuple(profiles),
        children=(*line.children, *(_share(gear, line.number, size) for gear in unit.children)),
    )


def _free(gear: ArmySelection) -> ArmySelection:
    return replace(gear, cost=0, children=tuple(map(_free, gear.children)))


def _share(gear: ArmySelection, part: int, whole: int) -> ArmySelection:
    """Return some models' share of a unit's gear: ten knives in a unit of ten are one each."""
    if gear.number % whole:
        return gear
    return replace(gear, number=gear.number // whole * part)
