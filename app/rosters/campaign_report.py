"""A campaign's report as Markdown, to paste into a forum."""

from pathlib import Path

from app.rosters.exports.forums import escaped, markdown_table
from app.rules.campaign import report
from app.rules.campaign.campaign_state import CampaignState
from app.storage import disk


def as_markdown(state: CampaignState) -> str:
    """Return the report, with a heading and a table for each section."""
    blocks = [f"# {escaped(state.campaign.name)}", escaped(report.description(state.campaign))]
    for section in report.sections(state):
        width = len(section.headings)
        number_columns = range(width - section.numbers, width)
        blocks.append(f"## {escaped(section.title)}")
        blocks.append(markdown_table(section.headings, section.rows, number_columns))
    return "\n\n".join(blocks) + "\n"


def write_markdown(path: Path, state: CampaignState) -> None:
    disk.save(path, as_markdown(state).encode())
