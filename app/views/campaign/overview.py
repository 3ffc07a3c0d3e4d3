"""The campaign at a glance: standings, ratings, whose battle is next, Triumphs and captives."""

from collections.abc import Iterator
from functools import partial

from pydantic import JsonValue
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QWidget

from app.models.battle import Battle, Side
from app.models.campaign import Player
from app.models.run import POST_BATTLE, PRE_BATTLE
from app.rules.battle import lineup
from app.rules.campaign import cycles, log, report, standings
from app.rules.campaign.campaign_state import CampaignState
from app.rules.text import capital, listed
from app.views.campaign.battles import open_entry
from app.views.campaign.chart import RatingChart
from app.views.campaign.enduring import open_heir
from app.views.widgets import builders as w
from app.views.widgets.panels import line, named, panel
from app.workspace.campaign_editor import CampaignEditor, save, sequence_name

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def overview(page: QWidget, campaign_editor: CampaignEditor, board: CampaignState) -> QLayout:
    chart = RatingChart(board)
    words = board.campaign.game.words
    shown = [chart] if len(chart.ratings.times) > 1 else []
    over_time = panel(
        f"{words.rating} over time", None, shown, "The chart begins with the first change."
    )
    left = w.column(_standings(campaign_editor, board), over_time, None, gap=10)
    left.setStretchFactor(over_time, 100 * len(shown))
    panels = (
        *_next(page, campaign_editor, board),
        *_to_play(campaign_editor, board),
        *_enduring(page, campaign_editor, board),
        *_triumphs(board),
        *_captives(board),
    )
    both = w.row(gap=12)
    both.addLayout(left, 8)
    both.addLayout(w.column(*panels, None, gap=10), 5)
    return both


def _standings(campaign_editor: CampaignEditor, board: CampaignState) -> QWidget:
    grid, rows = QGridLayout(), standings.standings(board)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(9)
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(1, 4)
    grid.setColumnMinimumWidth(1, 96)
    columns = standings.columns(board)
    for at, heading in enumerate(columns.values(), 2):
        short = w.tip(w.label(capital(heading.split()[-1]), "small"), heading)
        grid.addWidget(short, 0, at, _RIGHT)
        grid.setColumnStretch(at, 1)
    for number, each in enumerate(rows, 1):
        grid.addWidget(w.frame(kind="rule"), 2 * number - 1, 0, 1, len(columns) + 2)
        grid.addWidget(w.label(str(each.place or "–"), "muted"), 2 * number, 0)
        name = _Name(each.name)
        if each.player.id in board.gangs:
            name.opens(partial(campaign_editor.workspace.go, each.player.id))
        grid.addLayout(w.column(name, w.Elided(each.about, "small"), gap=0), 2 * number, 1)
        for at, (key, value) in enumerate(each.figures.items(), 2):
            figure = named(w.label(report.figure(value)), f"{columns[key]} of {each.name}")
            grid.addWidget(figure, 2 * number, at, _RIGHT)
    body = [w.frame(grid)] if rows else []
    return panel("Standings", None, body, "Nobody has joined yet. Add players on the Players tab.")


class _Name(w.Elided):
    def __init__(self, name: str) -> None:
        super().__init__(name, "strong")
        self._open: w.Handler = lambda: None
        w.tip(self, name)

    def opens(self, handler: w.Handler) -> None:
        self._open = handler
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: object) -> None:
        self._open()


def _next(
    page: QWidget, campaign_editor: CampaignEditor, board: CampaignState
) -> Iterator[QWidget]:
    campaign, lines = board.campaign, []
    if campaign.finished:
        return
    if len(campaign.playing) < 2:
        yield panel("The next battle", None, [], "It takes two. Add players on the Players tab.")
        return
    for place, player in enumerate(cycles.challengers(board)):
        name = board.name(player.id)
        fill = partial(_fill_opponents, page, campaign_editor, player)
        ends = [named(w.menu_button("Challenge", fill, "small"), f"Challenge by {name}")]
        if campaign.cycle:
            skip = partial(campaign_editor.change, f"{name} pass", partial(_passed, player=player))
            hint = "No challenge in this Cycle"
            ends.insert(0, named(w.button("Pass", skip, "quiet", hint), f"{name} pass"))
        lines.append(line(name, "", *[w.badge("Next", "info")] * (not place), *ends))
    if phase := campaign.phase:
        heading, empty = f"Challenges in Cycle {campaign.cycle}", "Everybody has had a turn."
        empty = empty if phase.challenges else phase.text
    else:
        heading, empty = "The next battle", "Every Cycle has ended. Wrap the campaign up."
    yield panel(heading, None, lines, empty)


def _passed(board: CampaignState, *, player: Player) -> CampaignState:
    return board.but(passed=(*board.campaign.passed, player.id))


def _fill_opponents(
    page: QWidget, campaign_editor: CampaignEditor, challenger: Player, menu: QMenu
) -> None:
    board = campaign_editor.board
    for each in (it for it in board.campaign.playing if it.id != challenger.id):
        w.entry(
            menu, board.name(each.id), partial(_challenge, page, campaign_editor, challenger, each)
        )


def _challenge(
    page: QWidget, campaign_editor: CampaignEditor, challenger: Player, opponent: Player
) -> None:
    """In the ordinary wizard. With neither gang here, only the result can be entered."""
    board = campaign_editor.board
    host, other = (challenger, opponent) if challenger.id in board.gangs else (opponent, challenger)
    gang = board.gangs.get(host.id)
    sequence = board.pack_of(gang).sequences.get(PRE_BATTLE) if gang and gang.roster else None
    steps = sequence.steps if sequence else ()
    step = next((it.id for it in steps if any(do.call == "opponents" for do in it.do)), "")
    if not step:
        open_entry(page, campaign_editor, sides=(challenger.id, opponent.id))
        return
    answers: dict[str, JsonValue] = {f"{step}/opponent": [other.id]}
    if other.id not in board.gangs:
        answers = {f"{step}/opponent": [lineup.GUEST], f"{step}/guest": other.name}
    if other is challenger:
        answers[f"{step}/challenger"] = [lineup.GUEST]
    campaign_editor.start(PRE_BATTLE, host.id, answers=answers)


def _to_play(campaign_editor: CampaignEditor, board: CampaignState) -> Iterator[QWidget]:
    workspace, lines = campaign_editor.workspace, []
    for fought in board.campaign.battles:
        if (battle := campaign_editor.battle(fought.id)) is None:
            continue
        if not battle.over:
            back = w.button("To the table", partial(workspace.go, battle.id), "small")
            lines.append(line(log.headline(board, fought), f"Round {battle.round}", back))
        for side in (it for it in battle.sides if it.gang in board.gangs and not it.settled):
            settle = partial(campaign_editor.start, POST_BATTLE, side.gang, battle=battle.id)
            button = named(w.button("Settle up", settle, "small"), f"Settle up {side.name}")
            hint = "Its player has settled up on another laptop"
            done = w.button(
                "Done at home", partial(_at_home, campaign_editor, battle, side), "quiet", hint
            )
            ends = named(done, f"{side.name} settled up at home"), button
            against = listed(it.name for it in battle.players if it.id != side.id)
            lines += [line(side.name, f"v {against}", *ends)] if battle.over else []
    for player in board.campaign.playing:
        if due := cycles.due(board, player):
            lines.append(_owed(campaign_editor, board, player, due))
    if lines:
        yield panel("Left to play", None, lines)


def _at_home(campaign_editor: CampaignEditor, battle: Battle, side: Side) -> None:
    board, battle = log.settled_elsewhere(campaign_editor.board, battle, side.id)
    runs = campaign_editor.workspace.library.runs()
    paused = [each.id for each in runs if each.battle == battle.id and side.gang in each.gangs]
    save(campaign_editor.workspace, f"{side.name} settled up at home", board, [battle], paused)


def _owed(
    campaign_editor: CampaignEditor, board: CampaignState, player: Player, due: list[str]
) -> QWidget:
    gang = board.gangs[player.id]
    names = [sequence_name(board.pack_of(gang), each) for each in due]
    let_off = partial(cycles.let_off, player=player, sequence=due[0])
    waive = partial(campaign_editor.change, f"Let {gang.name} off {names[0]}", let_off)
    play = partial(campaign_editor.start, due[0], gang.id)
    return line(
        gang.name,
        ", then ".join(names),
        named(w.button("Let off", waive, "quiet"), f"Let {gang.name} off"),
        named(w.button("Play", play, "small"), f"Play {names[0]} for {gang.name}"),
    )


def _enduring(
    page: QWidget, campaign_editor: CampaignEditor, board: CampaignState
) -> Iterator[QWidget]:
    lines = []
    for gang in (board.gangs[it] for it in board.campaign.enduring if it in board.gangs):
        found = w.button(
            "Found its heir…", partial(open_heir, page, campaign_editor.workspace, gang.id), "small"
        )
        lines.append(line(gang.name, "", named(found, f"Found the heir of {gang.name}")))
    if lines:
        yield panel("Enduring", None, lines)


def _triumphs(board: CampaignState) -> Iterator[QWidget]:
    lines = []
    for race in standings.races(board):
        ahead = listed(board.name(each.id) for each in race.winners) or "Nobody yet"
        scores = [f"{board.name(each.id)} {score:,}" for each, score in race.scores]
        scores = [each.replace(" ", "\N{NO-BREAK SPACE}") for each in scores]
        name = w.Elided(ahead)
        top = w.row(w.label(race.triumph.name, "strong"), None, name)
        progress = w.label(" · ".join(scores), "small", wrap=True)
        both = w.column(w.frame(kind="rule"), 3, top, progress, 4, gap=0)
        lines.append(w.tip(w.frame(both), race.triumph.text))
    if lines:
        yield panel(
            "Triumphs" if board.campaign.finished else "Progress to each Triumph", None, lines
        )


def _captives(board: CampaignState) -> Iterator[QWidget]:
    rows = report.prisoners(board).rows
    if rows and not board.campaign.finished:
        lines = [line(name, f"of {home}, held by {captor}") for name, home, captor in rows]
        yield panel("Captives", None, lines)
