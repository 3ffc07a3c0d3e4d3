"""A campaign's report, for the club wall."""

from itertools import chain
from pathlib import Path

from app.printing.campaign_chart import ChartStyle, rating_chart
from app.printing.drawing import Align, Drawing
from app.printing.flow import FlowBlock
from app.printing.job import write_pages
from app.printing.options import PrintOptions
from app.printing.sheet import GAP, PrintedSheet
from app.printing.widths import share
from app.rules.campaign import report, standings
from app.rules.campaign.campaign_state import CampaignState
from app.rules.gang import sizes

_LINE_COLOURS = ("#2f72b5", "#cc3f36", "#2f8a4c", "#8450b8")
_CHART_HEIGHT = 150


def pages(state: CampaignState, options: PrintOptions) -> list[Drawing]:
    """Return the report's pages: its tables, with the chart of Ratings after the first."""
    campaign = state.campaign
    sections = list(report.sections(state))
    _check_lengths(campaign.name, sections)
    sheet = PrintedSheet(
        (campaign.name, report.description(campaign)), "Report", options, size=10.5
    )
    tables = [_table(sheet, section) for section in sections]
    ratings = standings.ratings(state)
    if len(ratings.times) > 1:
        style = ChartStyle(9, sheet.inks.quiet, sheet.inks.rule, _LINE_COLOURS)
        chart = rating_chart(state, ratings, sheet.width, _CHART_HEIGHT, style)
        tables.insert(1, [FlowBlock([chart], sheet.heading(campaign.game.words.rating))])
    return sheet.pages(block for table in tables for block in table)


def _check_lengths(name: str, sections: list[report.ReportSection]) -> None:
    sizes.check_length(name, f"The name of {sizes.quoted(name)}", sizes.MAX_NAME)
    letters = 0
    for section in sections:
        for cell in chain.from_iterable(section.rows):
            sizes.check_length(cell, f"Under {section.title}, {sizes.quoted(cell)}")
            letters += len(cell)
    sizes.check_print_length(letters, sizes.quoted(name))


def _table(sheet: PrintedSheet, section: report.ReportSection) -> list[FlowBlock]:
    """Lay out one section. A heading may take two lines, so only its longest word needs room."""
    wanted = []
    for heading, *cells in zip(section.headings, *section.rows, strict=True):
        needed = [sheet.label.width(word) for word in heading.split()]
        needed += [sheet.bold.width(cell) for cell in cells]
        wanted.append(1 + max(needed, default=0))
    widths = share(sheet.width - 2 * sheet.inset - GAP * (len(wanted) - 1), wanted)
    aligns: list[Align] = ["left"] * (len(widths) - section.numbers)
    aligns += ["right"] * section.numbers
    columns = sheet.columns(*zip(widths, aligns, strict=True))
    return sheet.table(section.title, columns, section.headings, section.rows)


def write_report(path: Path, state: CampaignState, options: PrintOptions) -> int:
    """Write the report as a PDF, and return the number of pages."""
    report_pages = pages(state, options)
    write_pages(path, state.campaign.name, report_pages, options.paper)
    return len(report_pages)
