"""Finding the fighters among a roster's selections, whose `type` cannot be relied on."""

from dataclasses import replace

from app.rosters.formats.selections import ArmySelection
from app.rules.text import nearest


def members(selection: ArmySelection) -> list[ArmySelection]:
    """A selection for each roster line, with its own profile, all its gear and all its cost.
    Settings have none."""
    models = [child for child in selection.children if child.type == "model"]
    is_one = selection.type == "model" or (not models and bool(selection.of_sort("body")))
    close, further, gear = [], [], []
    for child in selection.children:
        # Beside a fighter, an upgrade with a profile is its mount or its beast.
        carried = (is_one or models) and all(it.type != "model" for it in child.everything())
        if carried or not (found := members(child)):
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
    """What a unit has, each of its lines has. What it pays for, the first line pays for."""
    free = tuple(map(_free, unit.children))
    rules = tuple(profile for profile in unit.profiles if profile.sort != "body")
    bodies = {body.name: body for body in unit.of_sort("body")}
    size = sum(line.number for line in lines)
    shared = []
    for position, line in enumerate(lines):
        alone, borrows = len(lines) == 1, bool(bodies) and not line.of_sort("body")
        body = [bodies[nearest(line.name, bodies) or next(iter(bodies))]] if borrows else []
        gear = free if position else unit.children
        shared.append(
            replace(
                line,
                name=unit.name if alone and borrows else line.name,
                own_name=line.own_name or (unit.own_name if alone else ""),
                cost=line.cost + (0 if position else unit.cost),
                category=unit.category or line.category,
                notes="\n".join(filter(None, (line.notes, *_about(unit, alone, position)))),
                profiles=(*body, *line.profiles, *rules),
                children=(*line.children, *(_share(it, line.number, size) for it in gear)),
            )
        )
    return shared


def _about(unit: ArmySelection, alone: bool, position: int) -> list[str]:
    named = not alone and (unit.own_name or unit.type == "unit")
    return [f"Unit: {unit.own_name or unit.name}" if named else "", "" if position else unit.notes]


def _free(gear: ArmySelection) -> ArmySelection:
    return replace(gear, cost=0, children=tuple(map(_free, gear.children)))


def _share(gear: ArmySelection, part: int, whole: int) -> ArmySelection:
    """Ten knives in a unit of ten are one each."""
    return gear if gear.number % whole else replace(gear, number=gear.number // whole * part)
