"""From a roster to a gang."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from app.models.base import MAX_NUMBER, Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rosters.tables import assets, cells, guessing, limits, progression, recruiting
from app.rosters.tables.catalogue import ItemFinder, equipment_entries
from app.rosters.tables.equipment_cell import Outfitter
from app.rosters.tables.notes import ImportHint, ImportNote, gathered
from app.rosters.tables.pets import PetLine, PetMatcher
from app.rosters.tables.sheet import MOST_ROWS, SheetRow, read_sheet
from app.rosters.tables.stated import StatedRoster
from app.rules.fighter import totals
from app.rules.gang import counters, founding, groups, sizes


@dataclass(frozen=True)
class ImportedGang:
    gang: Gang
    remarks: list[ImportNote]
    """Whatever was kept as a custom entry, left out or assumed."""
    stated_total: int | None = None

    @property
    def notes(self) -> list[str]:
        return list(map(str, self.remarks))

    @property
    def difference(self) -> int:
        """Other tools count money, so a Rating that is made of something else will not do."""
        total = totals.rating if self.gang.game.rating.cost else totals.roster_cost
        return 0 if self.stated_total is None else total(self.gang) - self.stated_total

    @property
    def verdict(self) -> str:
        """How the gang compares with the file's own total, if it has one."""
        if self.stated_total is None:
            return ""
        game, stated = self.gang.game, self.stated_total
        if not self.difference:
            return f"{stated:,} {game.currency}, the same as the file’s own total."
        return (
            f"The {game.words.fighters} come to {stated + self.difference:,} {game.currency}, "
            f"which is {abs(self.difference):,} {'more' if self.difference > 0 else 'less'} "
            f"than the file’s own total of {stated:,}."
        )

    @property
    def matched(self) -> dict[str, list[str]]:
        """The names that the pack has, by heading."""
        fighters = self.gang.fighters
        items = (*(item for each in fighters for item in each.items), *self.gang.stash)
        found = {
            "Roles": [each.role for each in fighters if each.role_id],
            "Equipment": [item.name for item in items if item.source],
            "Skills": [it.name for each in fighters for it in each.skills if it.source],
            "Injuries": [it.name for each in fighters for it in each.injuries if it.source],
            self.gang.game.words.territories: [
                each.name for each in self.gang.territories if each.source
            ],
        }
        return {heading: sorted(set(names)) for heading, names in found.items() if names}


def import_roster(
    roster: StatedRoster,
    pack: Pack,
    list_id: str,
    name: str,
    *,
    budget: int | None = None,
    accepted: Collection[ImportHint] = (),
) -> ImportedGang:
    """A founded campaign gang, whatever rules it breaks."""
    budget = roster.budget if budget is None else budget
    _check_budget(budget)
    gang = founding.new_gang(pack, list_id, name, budget=budget)
    sheet = read_sheet(roster, pack.game, accepted)
    fighters = _fighters(gang, pack, [row for row in sheet.rows if _is_fighter(row)])
    if not fighters:
        raise Refusal(
            f"There are no {pack.game.words.fighters} under the header of {roster.source}."
        )
    gang = gang.but(fighters=tuple(fighters))
    notes = [*map(ImportNote, roster.remarks), *sheet.notes]
    notes += (note for row in sheet.rows for note in row.notes)
    if not guessing.is_for(roster, pack):
        notes.insert(
            0, ImportNote(f"The file is not for {pack.name}, so check each characteristic.")
        )
    if (rating := max(totals.rating(gang), totals.roster_cost(gang))) > MAX_NUMBER:
        raise Refusal(f"The costs in {roster.source} come to too much to count: {rating:,}.")
    gang = assets.with_holdings(gang, pack, roster, notes, accepted)
    sizes.check_gang(gang, roster.source)
    if not assets.states_money(roster, pack.game):
        gang = _with_what_is_left(gang, notes)
    return ImportedGang(founding.finish_founding(gang, pack), gathered(notes), roster.total)


def import_as_it_is(
    roster: StatedRoster, own: Gang, name: str, budget: int | None = None
) -> ImportedGang:
    """For a game that has no pack: `own` is the roster's own gang."""
    _check_budget(budget)
    notes = list(map(ImportNote, roster.remarks))
    gang = own.but(name=name, budget=own.budget if budget is None else budget)
    sizes.check_gang(gang, roster.source)
    return ImportedGang(_with_what_is_left(gang, notes), notes, roster.total)


def _check_budget(budget: int | None) -> None:
    if budget is not None and not 0 <= budget <= MAX_NUMBER:
        raise Refusal(f"The budget must be from 0 to {MAX_NUMBER:,}, and {budget:,} is not.")


def _with_what_is_left(gang: Gang, notes: list[ImportNote]) -> Gang:
    spent, currency = totals.roster_cost(gang) + totals.stash_value(gang), gang.game.currency
    if spent > gang.budget:
        notes.append(
            ImportNote(
                f"The roster costs {spent:,} {currency}, which is {spent - gang.budget:,} over "
                f"the budget of {gang.budget:,}. That leaves 0 {currency}."
            )
        )
    return counters.set_counter(gang, gang.game.money, max(0, gang.budget - spent))


def _is_fighter(row: SheetRow) -> bool:
    """Sheets also have totals, subheadings and footnotes, none of which has a role."""
    if row.text("Role") or row.by_name:
        return True
    name, filled = row.values["Name"], list(filter(None, row.values.values()))
    if name and len(filled) > 1 and not cells.key(name).startswith(("total", "subtotal")):
        return True
    if filled:
        row.note(f"“{', '.join(filled)}” has no role, and is left out.")
    return False


def _recruited(gang: Gang, pack: Pack, row: SheetRow) -> Fighter:
    fighter = progression.with_advancements(pack, row, recruiting.recruit(gang, pack, row))
    return progression.with_kinds(pack, row, progression.with_injuries(pack, row, fighter))


def _move_gear_from_skills(pack: Pack, catalogue: ItemFinder, row: SheetRow) -> None:
    skills, gear = row.entries("Skills"), row.entries("Equipment")
    held = set(map(cells.key, gear))
    moved = [
        name
        for name in skills
        if catalogue.is_part_of_a_fighter(name)
        and not cells.find(name, pack.skills)
        and cells.key(name) not in held
    ]
    if moved and not row.by_name:
        row.values["Skills"] = cells.joined(name for name in skills if name not in moved)
        row.values["Equipment"] = cells.joined([*gear, *moved])


def _lines(gang: Gang, pack: Pack, catalogue: ItemFinder, rows: list[SheetRow]) -> list[PetLine]:
    """A Count is one line where the game has groups, and so many fighters where it has not."""
    _check_counts(gang, pack, rows)
    lines: list[PetLine] = []
    for row in rows:
        _move_gear_from_skills(pack, catalogue, row)
        fighter = _recruited(gang, pack, row)
        if _is_one_line(gang, fighter):
            lines.append(PetLine(row, fighter, equipment_entries(row, catalogue)))
        else:
            lines += (
                PetLine(each, _recruited(gang, pack, each), equipment_entries(each, catalogue))
                for each in recruiting.one_by_one(gang, row, fighter)
            )
        # An entry such as "+9 WS" is several, which only now shows.
        limits.check_total(sum(len(line.fighter.marks) for line in lines), row.where)
    return lines


def _is_one_line(gang: Gang, fighter: Fighter) -> bool:
    return fighter.kits == 1 or groups.largest(gang.game, fighter) > 1


def _check_counts(gang: Gang, pack: Pack, rows: list[SheetRow]) -> None:
    """Refuse Counts that would make too many fighters, or too many items, before making any."""
    lines = entries = letters = 0
    for row in rows:
        copies = 1
        if row.text("Count") not in ("", "1"):
            unnoted = replace(row, values=dict(row.values), notes=[])
            fighter = progression.with_kinds(pack, unnoted, recruiting.recruit(gang, pack, unnoted))
            copies = 1 if _is_one_line(gang, fighter) else fighter.count
        lines += copies
        entries += copies * row.size
        if lines > MOST_ROWS:
            raise Refusal(
                f"{row.where} is too many: a roster may have {MOST_ROWS:,} "
                f"{gang.game.words.fighters}."
            )
        limits.check_total(entries, row.where)
        letters += copies * sum(map(len, row.values.values()))
        limits.check_letters(letters, row.where)


def _fighters(gang: Gang, pack: Pack, rows: list[SheetRow]) -> list[Fighter]:
    catalogue, kennel = ItemFinder(pack), PetMatcher(gang, pack)
    lines = _lines(gang, pack, catalogue, rows)
    kennel.give_owners(lines)
    fighters = []
    for line in lines:
        row, pets = line.row, kennel.take_from_equipment(line)
        fighter = Outfitter(gang, pack, catalogue, row, line.fighter).outfit(line.entries)
        fighter = progression.with_skills(gang, pack, row, fighter)
        fighter = recruiting.succeeded(gang, pack, row, fighter)
        line.fighter = recruiting.with_stated_profile(gang, row, fighter)
        fighters.append(recruiting.with_stated_cost(gang, row, line.fighter))
        fighters += kennel.counted_once(line, pets)
    return fighters
