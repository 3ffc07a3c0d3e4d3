"""A campaign on the command line: its standings, to read or as JSON."""

from collections.abc import Iterator
from pathlib import Path

from app.commands import console
from app.commands.rulebooks import Rulebooks
from app.models.base import Refusal
from app.models.campaign import Campaign
from app.models.gang import Gang
from app.rules.campaign import cycles, report, standings, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.storage import campaigns, documents, layout
from app.storage.location import home


def read_gang_or_campaign(path: Path) -> Gang | Campaign:
    found = documents.read(path)
    if not isinstance(found, Gang | Campaign):
        noun = documents.NOUNS[found.kind]
        raise Refusal(f"“{path}” cannot be opened: it is a {noun}, not a gang or a campaign.")
    return found


def open_board(path: Path, campaign: Campaign, packs: list[str]) -> CampaignState:
    rulebooks = Rulebooks(packs)
    rulebooks.require_game(campaign.game.id, campaign.name)
    gangs = campaigns.gangs_near(path, campaign, home() / layout.GANGS)
    board = CampaignState(campaign, gangs, rulebooks.shelf.for_gang)
    for player in filter(board.missing, campaign.playing):
        console.warn(f"The file of {player.name} is missing, so only its battles are counted.")
    return board


def as_json(board: CampaignState) -> dict[str, object]:
    campaign = board.campaign
    return {
        "name": campaign.name,
        "game": campaign.game.name,
        "cycle": min(campaign.cycle, campaign.cycles),
        "cycles": campaign.cycles,
        "phase": campaign.phase.name if campaign.phase else "",
        "finished": bool(campaign.finished),
        "next": [board.name(each.id) for each in cycles.challengers(board)],
        "standings": [
            {
                "place": each.place,
                "name": each.name,
                "guest": each.player.guest,
                "missing": board.missing(each.player),
                "left": each.player.left,
                **each.figures,
                "holds": [it.name for it in board.holdings(each.player)],
            }
            for each in standings.standings(board)
        ],
        "unclaimed": [each.name for each in territory_pool.pool(board)],
        "triumphs": {
            race.triumph.name: [board.name(each.id) for each in race.winners]
            for race in standings.races(board)
        },
        "battles": [
            {
                "date": each.date,
                "cycle": each.cycle,
                "sides": [board.name(it) for it in each.players],
                "winner": each.winner and board.name(each.winner),
                "stake": each.stake.name if each.stake else "",
            }
            for each in campaign.battles
        ],
    }


def as_text(board: CampaignState) -> Iterator[str]:
    yield f"{board.campaign.name} · {report.description(board.campaign)}"
    for section in report.sections(board):
        rows = [[" ".join(it.split()) for it in row] for row in (section.headings, *section.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        words = len(widths) - section.numbers
        yield from ("", section.title)
        for row in rows:
            cells = (
                text.ljust(width) if at < words else text.rjust(width)
                for at, (text, width) in enumerate(zip(row, widths, strict=True))
            )
            yield f"  {'  '.join(cells)}".rstrip()
