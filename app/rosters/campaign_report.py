"""A campaign's report as Markdown, to paste into a forum."""

from pathlib import Path

from app.rosters.exports.forums import escaped, markdown_table
from app.rules.campaign import report
from app.rules.campaign.campaign_state import CampaignState
from app.storage import disk


def as_markdown(board: CampaignState) -> str:
    blocks = [f"# {escaped(board.campaign.name)}", escaped(report.description(board.campaign))]
    for each in report.sections(board):
        words = len(each.headings) - each.numbers
        table = markdown_table(each.headings, each.rows, range(words, len(each.headings)))
        blocks += [f"## {escaped(each.title)}", table]
    return "\n\n".join(blocks) + "\n"


def write_markdown(path: Path, board: CampaignState) -> None:
    disk.save(path, as_markdown(board).encode())
