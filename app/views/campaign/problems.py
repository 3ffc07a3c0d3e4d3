"""The notices at the top of a campaign's page: files that are missing, behind or at odds."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.models.campaign import Player
from app.rules.campaign import ending, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.text import counted, listed
from app.views.campaign import gang_exchange
from app.views.campaign.line_panel import EndButton, LineEnds
from app.views.widgets import builders as w
from app.views.widgets.row_list import RowList
from app.workspace.workspace import Workspace


@dataclass(frozen=True)
class _FileProblem:
    badge: str
    text: str
    buttons: tuple[EndButton, ...] = ()


class _FileProblemRow(QFrame):
    def __init__(self) -> None:
        super().__init__()
        w.styled(self, "panel")
        self._badge = w.badge("", "warning")
        self._text = w.label(wrap=True)
        self._ends = LineEnds()
        self.setLayout(
            w.row(self._badge, self._text, self._ends.box, margins=(12, 6), grow=self._text)
        )

    def show_value(self, problem: _FileProblem) -> None:
        self._badge.setText(problem.badge)
        self._text.setText(problem.text)
        self._ends.show_ends(problem.buttons)


class FileProblemList:
    """A notice for each thing that is wrong with the members' files. `receive` asks for a file."""

    def __init__(self, page: QWidget, workspace: Workspace, receive: w.Handler) -> None:
        self.box = w.column(gap=10)
        self._page = page
        self._workspace = workspace
        self._receive = receive
        self._rows = RowList[str, _FileProblem](self.box, lambda _: _FileProblemRow())

    def show_state(self, state: CampaignState) -> None:
        self._rows.show_values(self._missing(state) | self._behind(state) | _held_twice(state))

    def _missing(self, state: CampaignState) -> dict[str, _FileProblem]:
        playing = state.campaign.playing
        names = listed(
            player.name for player in playing if state.missing(player) and not player.until
        )
        if not names:
            return {}
        text = f"No file is here for {names}. Their battles and holdings are kept meanwhile."
        button = EndButton("Open a file…", "", self._receive, "small")
        return {"missing": _FileProblem("Missing", text, (button,))}

    def _behind(self, state: CampaignState) -> dict[str, _FileProblem]:
        problems = {}
        for player in state.campaign.playing:
            gang = state.gangs.get(player.id)
            if gang and (lacking := self._lacking(state, player)):
                review = partial(
                    gang_exchange.open_receipt, self._page, self._workspace, state.campaign, gang
                )
                button = EndButton("Catch up…", f"Catch up {gang.name}", review, "small")
                text = f"The file of {gang.name} lacks {lacking}."
                problems[f"behind/{gang.id}"] = _FileProblem("Behind", text, (button,))
        return problems

    def _lacking(self, state: CampaignState, player: Player) -> str:
        """Return what a player's file lacks, in a few words, or "" if it is up to date."""
        if ending.missed_wrap_up(state, player):
            return "what the wrap-up gave it"
        if state.campaign.finished:
            return ""
        changes = gang_exchange.lacks(self._workspace, state.campaign, state.gangs[player.id])
        if not changes:
            return ""
        return f"{counted(len(changes), 'change')} made here"


def _held_twice(state: CampaignState) -> dict[str, _FileProblem]:
    problems = {}
    for territory in state.campaign.territories:
        holders = territory_pool.holders(state, territory.id)
        if len(holders) > 1:
            names = listed(state.name(holder.id) for holder in holders)
            text = f"{names} each hold {territory.name}. Give it to one of them."
            problems[f"twice/{territory.id}"] = _FileProblem("Twice", text)
    return problems
