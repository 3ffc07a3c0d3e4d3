"""The report: what the terminal, the PDF and the Markdown all say about a campaign."""

from dataclasses import dataclass

from app.models.campaign import Campaign
from app.models.fighter import CAPTURED
from app.rules.campaign import cycles, log, standings, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.gang import captives
from app.rules.text import counted, listed


@dataclass(frozen=True)
class ReportSection:
    title: str
    headings: list[str]
    rows: list[list[str]]
    numbers: int = 0
    """So many columns at the end hold numbers."""


def description(campaign: Campaign) -> str:
    return " · ".join(
        filter(None, (campaign.game.name, campaign.rules.name, cycles.where(campaign)))
    )


def progress(campaign: Campaign) -> str:
    """Enough to tell two versions of it apart."""
    parts = cycles.where(campaign), counted(len(campaign.battles), "battle")
    return " · ".join(dict.fromkeys((*parts, counted(len(campaign.playing), "player"))))


def figure(value: int | None) -> str:
    return "–" if value is None else f"{value:,}"


def sections(board: CampaignState) -> list[ReportSection]:
    found = (table(board), triumphs(board), holdings(board), prisoners(board), battles(board))
    return [each for each in found if each.rows]


def table(board: CampaignState) -> ReportSection:
    words, columns = board.campaign.game.words, standings.columns(board)
    rows = [
        [
            f"{it.place}. {it.name}" if it.place else it.name,
            it.about,
            *map(figure, it.figures.values()),
        ]
        for it in standings.standings(board)
    ]
    headings = ["Name", words.list, *columns.values()]
    return ReportSection("Standings", headings, rows, len(columns))


def triumphs(board: CampaignState) -> ReportSection:
    rows = [
        [
            race.triumph.name,
            race.triumph.text,
            listed(board.name(each.id) for each in race.winners) or "Nobody",
            ", ".join(f"{board.name(each.id)} {score:,}" for each, score in race.scores),
        ]
        for race in standings.races(board)
    ]
    ahead = "Won by" if board.campaign.finished else "Ahead"
    return ReportSection("Triumphs", ["Triumph", "Awarded for", ahead, "Progress"], rows)


def holdings(board: CampaignState) -> ReportSection:
    held = [(board.name(each.id), board.holdings(each)) for each in board.campaign.playing]
    held += [("Unclaimed", tuple(territory_pool.pool(board)))] if board.campaign.territories else []
    rows = [[name, ", ".join(each.name for each in own) or "None"] for name, own in held]
    title = board.campaign.game.words.territories
    return ReportSection(
        title, ["Held by", title], rows if standings.has_territories(board) else []
    )


def prisoners(board: CampaignState) -> ReportSection:
    """As their captors have them or, where a captor is not here, as their own gangs do."""
    rows, gangs = {}, [board.gangs[it.id] for it in board.campaign.playing if it.id in board.gangs]
    for gang in gangs:
        for fighter in (each for each in gang.roster if each.state == CAPTURED):
            rows[fighter.id] = [fighter.name, gang.name, fighter.captor_name or "Unknown"]
    for gang in gangs:
        for captive in captives.held(gang, dict(board.gangs)):
            rows[captive.id] = [captive.name, captive.gang_name, gang.name]
    return ReportSection("Captives", ["Captive", "Of", "Held by"], list(rows.values()))


def battles(board: CampaignState) -> ReportSection:
    """The newest first."""
    headings = ["Date", "Cycle", "Result", "Stake", "Scenario and notes"]
    rows = [
        [
            each.date,
            str(each.cycle or ""),
            log.headline(board, each) + (" (being fought)" if each.winner is None else ""),
            log.stake_text(board, each),
            ". ".join(filter(None, (each.scenario, each.note))),
        ]
        for each in board.campaign.battles[::-1]
    ]
    used = [at for at in range(len(headings)) if any(row[at] for row in rows)]
    return ReportSection(
        "Battles", [headings[at] for at in used], [[row[at] for at in used] for row in rows]
    )
