"""Standings, Triumphs and ratings over time. All come from the log and the gangs' histories."""

from collections import Counter
from dataclasses import dataclass

from app.models.battle import Outcome
from app.models.campaign import Campaign, Player
from app.models.game import Game, Triumph
from app.rules.campaign.campaign_state import CampaignState
from app.rules.fighter import totals

OUTCOMES: dict[str, Outcome] = {"wins": "won", "draws": "drew", "losses": "lost"}
FROM_THE_LOG = {"battles": "Battles", "wins": "Won", "draws": "Drawn", "losses": "Lost"}


@dataclass(frozen=True)
class Standing:
    place: int
    """Equals share one. A player who has left has none: 0."""
    player: Player
    name: str
    about: str
    figures: dict[str, int | None]


@dataclass(frozen=True)
class TriumphRace:
    """How one Triumph stands."""

    id: str
    triumph: Triumph
    scores: list[tuple[Player, int]]
    """The highest first."""
    winners: list[Player]


@dataclass(frozen=True)
class RatingHistory:
    times: list[str]
    """Each moment at which some gang's Rating changed."""
    lines: dict[str, list[int | None]]
    """By player: its Rating at each of those, while it was in the campaign."""


def measures(game: Game) -> dict[str, str]:
    """All that a Triumph or the standings can go by, and what each is called."""
    words = game.words
    own = {"territories": words.territories, "rating": words.rating, "wealth": words.wealth}
    counters = {key: it.name for key, it in game.counters.items() if it.lasts}
    return FROM_THE_LOG | {key: name for key, name in own.items() if name} | counters | FROM_THE_LOG


def measure(board: CampaignState, player: Player, name: str) -> int | None:
    """None for what only a gang's own file could tell, or for what that gang never has."""
    if name in FROM_THE_LOG:
        outcomes = Counter(filter(None, (it.outcome(player.id) for it in board.campaign.battles)))
        return outcomes[OUTCOMES[name]] if name in OUTCOMES else outcomes.total()
    if name == "territories":
        return len(board.holdings(player))
    if (gang := board.gangs.get(player.id)) is None:
        return None
    if not board.campaign.game.counter(name).shown:
        # A tally counts from the day that the gang joined.
        return sum(each.counters.get(name, 0) for each in board.entries(player))
    if not gang.game.counter(name).shown:
        return None
    now, since = totals.measure(gang, name), board.entries_since(player)
    if not since:
        return now
    then = gang.history[: -len(since)]
    grown = totals.rating(gang) - then[-1].rating if then else 0
    moved = sum(
        each.counters.get(gang.game.money if name == "wealth" else name, 0) for each in since
    )
    return now - moved - (grown if name in ("rating", "wealth") else 0)


def has_territories(board: CampaignState) -> bool:
    campaign = board.campaign
    held = any(board.holdings(each) for each in campaign.players)
    return bool(campaign.territories or held or "territories" in campaign.rules.rank)


def columns(board: CampaignState) -> dict[str, str]:
    game, known = board.campaign.game, measures(board.campaign.game)
    hidden = {key for key, it in game.counters.items() if not it.shown} - FROM_THE_LOG.keys()
    hidden |= {game.money} | (set() if has_territories(board) else {"territories"})
    return {key: name for key, name in known.items() if key not in hidden}


def standings(board: CampaignState) -> list[Standing]:
    def merit(player: Player) -> tuple[int, ...]:
        figures = (measure(board, player, name) or 0 for name in board.campaign.rules.rank)
        return (not player.left, *figures)

    merits = {each.id: merit(each) for each in board.campaign.players}
    return [
        Standing(
            0 if each.left else 1 + sum(it > merits[each.id] for it in merits.values()),
            each,
            board.name(each.id),
            about(board, each),
            {name: measure(board, each, name) for name in columns(board)},
        )
        for each in sorted(board.campaign.players, key=lambda it: merits[it.id], reverse=True)
    ]


def about(board: CampaignState, player: Player) -> str:
    gang = board.gangs.get(player.id)
    facts = {
        "Guest": player.guest,
        "Missing": board.missing(player),
        "Left": player.left,
        "Dissolved": gang is not None and gang.stage == "dissolved",
        "Enduring": player.id in board.campaign.enduring,
    }
    return " · ".join(filter(None, (player.list_name, *(it for it in facts if facts[it]))))


def races(board: CampaignState) -> list[TriumphRace]:
    campaign = board.campaign
    return [_race(board, campaign, key, it) for key, it in campaign.game.triumphs.items()]


def _race(board: CampaignState, campaign: Campaign, key: str, triumph: Triumph) -> TriumphRace:
    """Ruling: nobody wins with a score of nothing."""
    known = ((each, measure(board, each, triumph.measure)) for each in campaign.playing)
    scores = sorted(((it, n) for it, n in known if n is not None), key=lambda pair: -pair[1])
    level = [player for player, score in scores if score > 0 and score == scores[0][1]]
    if campaign.rules.tie:
        ties = {each.id: measure(board, each, campaign.rules.tie) or 0 for each in level}
        level = [each for each in level if ties[each.id] == max(ties.values())]
    if campaign.finished:
        level = [campaign.player(each) for each in campaign.awards.get(key, ())]
    return TriumphRace(key, triumph, scores, level)


def ratings(board: CampaignState) -> RatingHistory:
    """A gang's line begins when it has both joined and finished hiring its first crew."""
    changes: dict[str, dict[str, int]] = {}
    for player in (each for each in board.campaign.players if each.id in board.gangs):
        entries, seen = board.entries(player), dict[str, int]()
        played = (place for place, it in enumerate(entries) if it.sequence or it.battle)
        began = board.campaign.began
        start = began if player.joined[:10] == began[:10] else player.joined
        for entry in entries[max(0, next(played, len(entries)) - 1) :]:
            if not seen or entry.rating != next(reversed(seen.values())):
                seen[entry.at if seen else start] = entry.rating
        changes[player.id] = seen
    times = sorted({at for seen in changes.values() for at in seen})
    lines: dict[str, list[int | None]] = {}
    for key, seen in changes.items():
        player, line = board.campaign.player(key), lines.setdefault(key, [])
        for at in times:
            gone = player.left and at > max(seen, default="")
            line.append(seen.get(at, line[-1] if line and not gone else None))
    return RatingHistory(times, lines)
