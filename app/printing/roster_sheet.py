"""The roster sheet."""

from itertools import compress

from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.printing.drawing import Align, Drawing
from app.printing.flow import FlowBlock, row
from app.printing.lettering import Pen, TextRun
from app.printing.options import PrintOptions
from app.printing.sheet import PrintedSheet
from app.rules.gang import founding, roster
from app.rules.gang.roster import RosterLine
from app.rules.text import capital, listed

_FIGURES_ACROSS = 6


def roster_sheet(gang: Gang, pack: Pack, options: PrintOptions) -> list[Drawing]:
    sheet, words = PrintedSheet(gang, "Roster", options), gang.game.words
    lines = [(fighter, roster.line(gang, fighter)) for fighter in gang.fighters]
    blocks = _figures(sheet, gang)
    blocks += _fighters(
        sheet, gang, capital(words.fighters), [it for it in lines if not it[1].gone]
    )
    if options.include_dead and (gone := [it for it in lines if it[1].gone]):
        states = listed(dict.fromkeys(line.state.lower() for _, line in gone))
        blocks += _fighters(sheet, gang, capital(states), gone)

    money = gang.game.counter(gang.game.money).name
    columns = sheet.columns((30, "left"), (58, "left"), (12, "right"))
    known = gang.territories or pack.territories or gang.game.triumphs
    if known and founding.holds_land(gang, pack):
        held = (
            (it.name, it.text, f"{it.income:,}" if it.income else "") for it in gang.territories
        )
        blocks += sheet.table(words.territories, columns, ("Name", "Effect", "Income"), held)
    if triumphs := [(it.name, it.why, f"{it.value:,}") for it in roster.triumphs(gang)]:
        blocks += sheet.table("Triumphs", columns, ("Name", "Awarded for", "Progress"), triumphs)
    stash = ((name, f"{value:,}") for name, value in roster.stash(gang))
    blocks += sheet.table(
        words.stash, sheet.columns((88, "left"), (12, "right")), ("Item", money), stash
    )
    if gang.tactics:
        blocks.append(sheet.paragraph(words.tactics, ", ".join(gang.tactics)))
    if gang.memos:
        blocks.append(sheet.paragraph("Kept for later", "\n".join(it.text for it in gang.memos)))
    if gang.notes.strip():
        blocks.append(sheet.paragraph("Notes", gang.notes.strip()))
    return sheet.pages(blocks)


def _figures(sheet: PrintedSheet, gang: Gang) -> list[FlowBlock]:
    figures, large = roster.figures(gang), Pen(17, sheet.inks.text, bold=True)
    part: tuple[float, Align] = (1, "centre")
    blocks = []
    for start in range(0, len(figures), _FIGURES_ACROSS):
        some = figures[start : start + _FIGURES_ACROSS]
        columns = sheet.columns(*[part] * len(some))
        names = row(sheet.width, columns, [[TextRun(it.name, sheet.label)] for it in some], 10)
        values = row(
            sheet.width, columns, [[TextRun(f"{it.value:,}", large)] for it in some], 20, 3
        )
        blocks.append(FlowBlock([sheet.shaded([Drawing(sheet.width, 7), *names, *values])]))
    return blocks


def _fighters(
    sheet: PrintedSheet, gang: Gang, title: str, lines: list[tuple[Fighter, RosterLine]]
) -> list[FlowBlock]:
    words, led = gang.game.words, any(each.leader for each in gang.fighters)
    coming = words.advancement and f"Next {words.advancement}"
    # A column that the game has no word for is left out.
    fields: list[tuple[str, float, Align]] = [
        ("Name", 120, "left"),
        ("Type", 125, "left"),
        ("Leader" if led else "", 95, "left"),
        ("Cost", 26, "right"),
        (coming and "XP", 20, "right"),
        (coming, 56, "centre"),
        ("State", 52, "left"),
        (words.injuries, 95, "left"),
    ]
    titles = [heading for heading, _, _ in fields]
    columns = sheet.columns(*((width, align) for heading, width, align in fields if heading))
    rows = (list(compress(_cells(*each), titles)) for each in lines)
    return sheet.table(title, columns, list(filter(None, titles)), rows)


def _cells(fighter: Fighter, line: RosterLine) -> tuple[str, ...]:
    coming = f"at {line.next_advancement}" if line.next_advancement.isdigit() else "–"
    cost = f"{line.cost:,}"
    return line.name, line.type, fighter.leader, cost, line.xp, coming, line.state, line.injuries
