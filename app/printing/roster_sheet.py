"""The roster sheet."""

from collections.abc import Iterator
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
    """Return the pages that list a gang's figures, fighters, holdings and notes."""
    sheet = PrintedSheet(gang, "Roster", options)
    lines = [(fighter, roster.line(gang, fighter)) for fighter in gang.fighters]
    present = [(fighter, line) for fighter, line in lines if not line.gone]
    gone = [(fighter, line) for fighter, line in lines if line.gone]
    blocks = _figures(sheet, gang)
    blocks += _fighters(sheet, gang, capital(gang.game.words.fighters), present)
    if options.include_dead and gone:
        states = listed(dict.fromkeys(line.state.lower() for _, line in gone))
        blocks += _fighters(sheet, gang, capital(states), gone)
    blocks += _holdings(sheet, gang, pack)
    blocks += _paragraphs(sheet, gang)
    return sheet.pages(blocks)


def _holdings(sheet: PrintedSheet, gang: Gang, pack: Pack) -> list[FlowBlock]:
    """Return the tables of territories, Triumphs and the stash."""
    words = gang.game.words
    blocks = []
    columns = sheet.columns((30, "left"), (58, "left"), (12, "right"))
    game_has_land = gang.territories or pack.territories or gang.game.triumphs
    if game_has_land and founding.holds_land(gang, pack):
        held = []
        for territory in gang.territories:
            income = f"{territory.income:,}" if territory.income else ""
            held.append((territory.name, territory.text, income))
        blocks += sheet.table(words.territories, columns, ("Name", "Effect", "Income"), held)

    triumphs = [(award.name, award.why, f"{award.value:,}") for award in roster.triumphs(gang)]
    if triumphs:
        blocks += sheet.table("Triumphs", columns, ("Name", "Awarded for", "Progress"), triumphs)

    money = gang.game.counter(gang.game.money).name
    stash = [(name, f"{value:,}") for name, value in roster.stash(gang)]
    columns = sheet.columns((88, "left"), (12, "right"))
    blocks += sheet.table(words.stash, columns, ("Item", money), stash)
    return blocks


def _paragraphs(sheet: PrintedSheet, gang: Gang) -> Iterator[FlowBlock]:
    if gang.tactics:
        yield sheet.paragraph(gang.game.words.tactics, ", ".join(gang.tactics))
    if gang.memos:
        yield sheet.paragraph("Kept for later", "\n".join(memo.text for memo in gang.memos))
    if gang.notes.strip():
        yield sheet.paragraph("Notes", gang.notes.strip())


def _figures(sheet: PrintedSheet, gang: Gang) -> list[FlowBlock]:
    """Return shaded bands with the gang's totals in large figures."""
    figures = roster.figures(gang)
    large = Pen(17, sheet.inks.text, bold=True)
    equal_part: tuple[float, Align] = (1, "centre")
    blocks = []
    for start in range(0, len(figures), _FIGURES_ACROSS):
        band = figures[start : start + _FIGURES_ACROSS]
        columns = sheet.columns(*[equal_part] * len(band))
        names = [[TextRun(figure.name, sheet.label)] for figure in band]
        values = [[TextRun(f"{figure.value:,}", large)] for figure in band]
        strips = [Drawing(sheet.width, 7)]
        strips += row(sheet.width, columns, names, 10)
        strips += row(sheet.width, columns, values, 20, 3)
        blocks.append(FlowBlock([sheet.shaded(strips)]))
    return blocks


def _fighters(
    sheet: PrintedSheet, gang: Gang, title: str, lines: list[tuple[Fighter, RosterLine]]
) -> list[FlowBlock]:
    words = gang.game.words
    leader_title = xp_title = advancement_title = ""
    if any(fighter.leader for fighter in gang.fighters):
        leader_title = "Leader"
    if words.advancement:
        xp_title = "XP"
        advancement_title = f"Next {words.advancement}"
    # A column that the game has no word for is left out.
    fields: list[tuple[str, float, Align]] = [
        ("Name", 120, "left"),
        ("Type", 125, "left"),
        (leader_title, 95, "left"),
        ("Cost", 26, "right"),
        (xp_title, 20, "right"),
        (advancement_title, 56, "centre"),
        ("State", 52, "left"),
        (words.injuries, 95, "left"),
    ]
    titles = [heading for heading, _, _ in fields]
    columns = sheet.columns(*((width, align) for heading, width, align in fields if heading))
    rows = (list(compress(_cells(fighter, line), titles)) for fighter, line in lines)
    return sheet.table(title, columns, list(filter(None, titles)), rows)


def _cells(fighter: Fighter, line: RosterLine) -> tuple[str, ...]:
    next_at = "–"
    if line.next_advancement.isdigit():
        next_at = f"at {line.next_advancement}"
    cost = f"{line.cost:,}"
    return line.name, line.type, fighter.leader, cost, line.xp, next_at, line.state, line.injuries
