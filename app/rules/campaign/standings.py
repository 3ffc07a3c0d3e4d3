"""Standings, Triumphs and ratings over time. All come from the log and the gangs' histories."""

from collections import Counter
from dataclasses import dataclass

from app.models.battle import Outcome
from app.models.campaign import Player
from app.models.game import Game, Triumph
from app.models.gang import Gang, HistoryEntry
from app.rules.campaign.campaign_state import CampaignState
from app.rules.fighter import totals

OUTCOMES: dict[str, Outcome] = {"wins": "won", "draws": "drew", "losses": "lost"}
FROM_THE_LOG = {"battles": "Battles", "wins": "Won", "draws": "Drawn", "losses": "Lost"}


@dataclass(frozen=True)
class Standing:
    """One player's row of the standings."""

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
    """Each gang's Rating over the course of the campaign."""

    times: list[str]
    """Each moment at which some gang's Rating changed."""
    lines: dict[str, list[int | None]]
    """By player: its Rating at each of those, while it was in the campaign."""


def measures(game: Game) -> dict[str, str]:
    """Return all that a Triumph or the standings can go by, and what each is called."""
    words = game.words
    own = {"territories": words.territories, "rating": words.rating, "wealth": words.wealth}
    counters = {key: counter.name for key, counter in game.gang_counters.items() if counter.lasts}
    return FROM_THE_LOG | {key: name for key, name in own.items() if name} | counters | FROM_THE_LOG


def measure(state: CampaignState, player: Player, name: str) -> int | None:
    """Return a player's score by one measure.

    It is None for what only a gang's own file could tell, or for what that gang never has.
    """
    if name in FROM_THE_LOG:
        results = (fought.outcome(player.id) for fought in state.campaign.battles)
        outcomes = Counter(filter(None, results))
        if name in OUTCOMES:
            return outcomes[OUTCOMES[name]]
        return outcomes.total()
    if name == "territories":
        return len(state.holdings(player))
    gang = state.gangs.get(player.id)
    if gang is None:
        return None
    if not state.campaign.game.counter(name).shown:
        # A tally counts from the day that the gang joined.
        return sum(entry.counters.get(name, 0) for entry in state.entries(player))
    if not gang.game.counter(name).shown:
        return None
    return totals.measure(gang, name) - _gained_in(gang, name, state.entries_since(player))


def _gained_in(gang: Gang, name: str, latest: tuple[HistoryEntry, ...]) -> int:
    """Return how far a measure has moved in the latest entries of a gang's history."""
    if not latest:
        return 0
    counter = gang.game.money if name == "wealth" else name
    gained = sum(entry.counters.get(counter, 0) for entry in latest)
    earlier = gang.history[: -len(latest)]
    if earlier and name in ("rating", "wealth"):
        gained += totals.rating(gang) - earlier[-1].rating
    return gained


def has_territories(state: CampaignState) -> bool:
    campaign = state.campaign
    held = any(state.holdings(player) for player in campaign.players)
    return bool(campaign.territories or held or "territories" in campaign.rules.rank)


def columns(state: CampaignState) -> dict[str, str]:
    """Return the measures that the standings show, with their headings."""
    game = state.campaign.game
    tallies = {key for key, counter in game.counters.items() if not counter.shown}
    hidden = (tallies - FROM_THE_LOG.keys()) | {game.money}
    if not has_territories(state):
        hidden.add("territories")
    return {key: name for key, name in measures(game).items() if key not in hidden}


def standings(state: CampaignState) -> list[Standing]:
    """Return a row for each player, the best first. Those who have left come last."""

    def merit(player: Player) -> tuple[int, ...]:
        figures = (measure(state, player, name) or 0 for name in state.campaign.rules.rank)
        return (not player.left, *figures)

    players = state.campaign.players
    merits = {player.id: merit(player) for player in players}
    shown = columns(state)
    rows = []
    for player in sorted(players, key=lambda player: merits[player.id], reverse=True):
        ahead = sum(other > merits[player.id] for other in merits.values())
        place = 0 if player.left else ahead + 1
        figures = {name: measure(state, player, name) for name in shown}
        rows.append(Standing(place, player, state.name(player.id), about(state, player), figures))
    return rows


def about(state: CampaignState, player: Player) -> str:
    """Return the line under a player's name: its list, and whether it is a guest and so on."""
    facts = {
        "Guest": player.guest,
        "Missing": state.missing(player),
        "Left": player.left,
        "Dissolved": state.is_dissolved(player),
        "Enduring": player.id in state.campaign.enduring,
    }
    words = [player.list_name, *(fact for fact, holds in facts.items() if holds)]
    return " · ".join(filter(None, words))


def races(state: CampaignState) -> list[TriumphRace]:
    """Return how each Triumph stands."""
    return [_race(state, key, triumph) for key, triumph in state.campaign.game.triumphs.items()]


def _race(state: CampaignState, key: str, triumph: Triumph) -> TriumphRace:
    campaign = state.campaign
    scores = []
    for player in campaign.playing:
        score = measure(state, player, triumph.measure)
        if score is not None:
            scores.append((player, score))
    scores.sort(key=lambda pair: -pair[1])
    if campaign.finished:
        winners = [campaign.player(winner) for winner in campaign.awards.get(key, ())]
    else:
        winners = _leaders(state, scores)
    return TriumphRace(key, triumph, scores, winners)


def _leaders(state: CampaignState, scores: list[tuple[Player, int]]) -> list[Player]:
    """Return who is ahead, after any tie-break. Ruling: nobody wins with a score of nothing."""
    level = [player for player, score in scores if score > 0 and score == scores[0][1]]
    tie_break = state.campaign.rules.tie
    if not tie_break:
        return level
    ties = {player.id: measure(state, player, tie_break) or 0 for player in level}
    return [player for player in level if ties[player.id] == max(ties.values())]


def ratings(state: CampaignState) -> RatingHistory:
    """Return each gang's Rating at every moment at which one of them changed."""
    here = [player for player in state.campaign.players if player.id in state.gangs]
    changes = {player.id: _rating_changes(state, player) for player in here}
    times = sorted({at for moments in changes.values() for at in moments})
    lines = {player.id: _rating_line(player, changes[player.id], times) for player in here}
    return RatingHistory(times, lines)


def _rating_changes(state: CampaignState, player: Player) -> dict[str, int]:
    """Return a gang's Rating by the time at which it changed.

    It begins when the gang has both joined and finished hiring its first crew.
    """
    entries = state.entries(player)
    played = (place for place, entry in enumerate(entries) if entry.sequence or entry.battle)
    first_played = next(played, len(entries))
    began = state.campaign.began
    start = began if player.joined[:10] == began[:10] else player.joined
    changes: dict[str, int] = {}
    for entry in entries[max(0, first_played - 1) :]:
        if not changes:
            changes[start] = entry.rating
        elif entry.rating != next(reversed(changes.values())):
            changes[entry.at] = entry.rating
    return changes


def _rating_line(player: Player, changes: dict[str, int], times: list[str]) -> list[int | None]:
    """Return a player's Rating at each time. The line of one who has left ends early."""
    last_change = max(changes, default="")
    line: list[int | None] = []
    rating = None
    for at in times:
        if at in changes:
            rating = changes[at]
        elif player.left and at > last_change:
            rating = None
        line.append(rating)
    return line
