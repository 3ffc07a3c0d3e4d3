"""A gang as CSV, Markdown or plain text. None of it needs a pack."""

import csv
import io
import re
from pathlib import Path

from app.models.base import Refusal
from app.models.fighter import WHOLE_KIT, Fighter
from app.models.gang import Gang
from app.rosters.exports.forums import as_markdown, as_text
from app.rosters.tables import cells, wording
from app.rules.fighter import card_content, characteristics, totals
from app.rules.text import listed, plural
from app.storage import disk

ENDINGS = (".csv", ".md", ".txt")


def export(gang: Gang, path: Path) -> None:
    """Write the gang in the form that the path's ending names."""
    match path.suffix.lower():
        case ".csv":
            # Without a byte-order mark, Excel reads UTF-8 as Windows-1252.
            data = as_csv(gang).encode("utf-8-sig", "replace")
        case ".md":
            data = as_markdown(gang).encode("utf-8", "replace")
        case ".txt":
            data = as_text(gang).encode("utf-8", "replace")
        case _:
            raise Refusal(
                f"{path.name} cannot be exported to: its name must end in {listed(ENDINGS, 'or')}."
            )
    try:
        disk.replace(path.resolve(), data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {disk.cause(error)}.") from error


def as_csv(gang: Gang) -> str:
    rows = [_row(gang, fighter) for fighter in gang.fighters]
    unneeded = {column for column, needed in _optional(gang).items() if not needed}
    every = _row(gang, Fighter(id="", name="", role=""))
    columns = [column for column in every if column not in unneeded]
    text = io.StringIO()
    writer = csv.writer(text)
    words = gang.game.words
    own = {"Skills": words.skills, "Advancements": plural(words.advancement or "Advancement")}
    writer.writerow(_cell(own.get(column, column)) for column in columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def _cell(text: str) -> str:
    return cells.guarded(re.sub("[\x00-\x08]", "", text).strip())


def _optional(gang: Gang) -> dict[str, bool]:
    fighters, words = gang.fighters, gang.game.words
    return {
        "Count": any(each.count > 1 or each.unit for each in fighters),
        "Leader": any(each.unit for each in fighters),
        "XP": bool(words.advancement) or any(each.xp for each in fighters),
        "Spells": any(card_content.spells(gang, each) for each in fighters),
        "Injuries": bool(words.injuries) or any(each.injuries for each in fighters),
        "Advancements": bool(words.advancement) or any(each.advancements for each in fighters),
        "Upkeep": any(each.upkeep for each in fighters),
        "Own rating": any(each.rating is not None for each in fighters),
        "Type": any(each.type != Fighter.model_fields["type"].default for each in fighters),
        "Subtypes": any(each.subtypes for each in fighters),
        # Even an empty one tells an import not to guess a specialism from the skills.
        "Specialism": any(
            each.specialism or (each.skills and "specialist" in map(cells.key, each.subtypes))
            for each in fighters
        ),
        "Hired as": any(each.promotion for each in fighters),
        "Owner": any(each.owner for each in fighters),
    }


def _row(gang: Gang, fighter: Fighter) -> dict[str, str]:
    # A row lists all that the fighter owns, so its characteristics are those with all of it on.
    profile = characteristics.profile(gang.game, fighter, WHOLE_KIT)
    return {
        "Name": fighter.name,
        "Role": fighter.role,
        "Count": str(fighter.count),
        "Leader": fighter.leader,
        "Cost": str(totals.cost(fighter)),
        "Upkeep": str(fighter.upkeep or ""),
        "Own rating": "" if fighter.rating is None else str(fighter.rating),
        "XP": str(fighter.xp) if fighter.gains_xp or fighter.xp else "",
        "State": gang.game.state(fighter.state).name,
        **{name: cells.readable(shown) for name, shown in profile.items()},
        "Equipment": cells.joined(wording.equipment(gang, fighter)),
        "Skills": cells.joined(it.name for it in fighter.skills if it.origin != "spell"),
        "Spells": cells.joined(spell.name for spell in card_content.spells(gang, fighter)),
        "Injuries": cells.joined(wording.injuries(fighter)),
        "Advancements": cells.joined(wording.advancements(fighter)),
        "Type": fighter.type,
        "Subtypes": cells.joined(fighter.subtypes),
        "Specialism": fighter.specialism,
        "Hired as": fighter.promotion.role if fighter.promotion else "",
        "Owner": _owner(gang, fighter),
        "Notes": fighter.notes,
    }


def _owner(gang: Gang, pet: Fighter) -> str:
    owner = gang.find(pet.owner)
    if owner is None:
        return ""
    namesakes = sum(cells.key(each.name) == cells.key(owner.name) for each in gang.fighters)
    plain = namesakes == 1 and owner.name.strip() not in cells.DASHES
    return owner.name if plain else f"{owner.name} (row {gang.fighters.index(owner) + 2})"
