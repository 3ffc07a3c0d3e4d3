"""`readymark export`: a gang as CSV, Markdown or plain text, or a campaign's report."""

from argparse import Namespace

from app.commands import campaign_file, console, outputs
from app.commands.rulebooks import Rulebooks
from app.models.base import Refusal
from app.models.campaign import Campaign
from app.rosters import campaign_report
from app.rosters.exports.gang_files import export


def main(arguments: Namespace) -> int:
    found = campaign_file.read_gang_or_campaign(arguments.file)
    outputs.check_report(arguments.output, arguments.output.suffix.lower(), spare=[arguments.file])
    if not isinstance(found, Campaign):
        export(Rulebooks(arguments.packs).open(found)[0], arguments.output)
    elif arguments.output.suffix.lower() == ".md":
        board = campaign_file.open_board(arguments.file, found, arguments.packs)
        campaign_report.write_markdown(arguments.output, board)
    else:
        raise Refusal(
            f"A campaign is exported as Markdown, so “{arguments.output}” must end in .md."
        )
    console.say(f"Exported {found.name} to {arguments.output}.")
    return 0
