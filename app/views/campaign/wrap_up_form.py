"""The form that ends a campaign: who wins each Triumph, and which gangs are Enduring."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from app.rules.campaign import cycles, ending, standings
from app.rules.campaign.campaign_state import CampaignState
from app.rules.text import listed
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.panels import named
from app.workspace.campaign_editor import CampaignEditor

_ACROSS = 4
_COLUMN = 200
_LONGEST_NAME = 23


def _scores(state: CampaignState, race: standings.TriumphRace) -> dict[str, int | None]:
    """Return every player's score. A guest's Wealth is not known, yet may be the highest."""
    scores: dict[str, int | None] = {player.id: score for player, score in race.scores}
    for player in state.campaign.playing:
        scores.setdefault(player.id, None)
    return scores


def _hint(state: CampaignState) -> str:
    campaign = state.campaign
    if campaign.game.triumphs:
        hint = "Those who are ahead are ticked, and you have the last word."
    else:
        hint = "The standings become final, and its members are free to join another."
    if campaign.phase:
        hint += f" It is only Cycle {campaign.cycle} of {campaign.cycles}."
    owing = [state.name(player.id) for player in campaign.playing if cycles.due(state, player)]
    if owing:
        hint += f" {listed(owing)} still have a sequence to play, which may change the scores."
    return hint


def _ticked(ticks: dict[str, QCheckBox]) -> list[str]:
    return [player for player, tick in ticks.items() if tick.isChecked()]


class WrapUpForm(forms.Form):
    def __init__(self, parent: QWidget, campaign_editor: CampaignEditor) -> None:
        state = campaign_editor.board
        title = f"Wrap up {state.campaign.name}"
        super().__init__(parent, title, "End the campaign", _hint(state))
        self.state = state
        self._across = min(_ACROSS, len(state.campaign.playing))
        self.setMinimumWidth(440)
        if state.campaign.game.triumphs:
            self.setMinimumWidth(max(440, 170 + _COLUMN * self._across))
        self.awards = {}
        for race in standings.races(state):
            ahead = [player.id for player in race.winners]
            self.awards[race.id] = self._add_ticks(race.triumph.name, _scores(state, race), ahead)
        able = [player.id for player in ending.may_endure(state)]
        self.enduring = self._add_ticks("Enduring", dict.fromkeys(able), able)
        self.submit = lambda: campaign_editor.apply(title, self._ended)

    def _add_ticks(
        self, heading: str, scores: dict[str, int | None], ticked: list[str]
    ) -> dict[str, QCheckBox]:
        """Add a tick box for each of these players, with its score if it has one."""
        grid = QGridLayout()
        ticks = {}
        for position, (player, score) in enumerate(scores.items()):
            text = name = self.state.name(player)
            if len(name) > _LONGEST_NAME:
                text = f"{name[: _LONGEST_NAME - 1]}…"
            if score is not None:
                text += f" ({score:,})"
            ticks[player] = named(w.check(text, player in ticked), f"{heading}: {name}")
            grid.addWidget(ticks[player], *divmod(position, _ACROSS))
        grid.setVerticalSpacing(6)
        for column in range(self._across):
            grid.setColumnStretch(column, 1)
            grid.setColumnMinimumWidth(column, _COLUMN - 20)
        if ticks:
            self.add_layout(heading, grid)
        return ticks

    def _ended(self, state: CampaignState) -> CampaignState:
        awards = {triumph: _ticked(ticks) for triumph, ticks in self.awards.items()}
        return ending.wrap_up(state, awards, _ticked(self.enduring))
