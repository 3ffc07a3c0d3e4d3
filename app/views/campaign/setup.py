"""Setting a campaign up, and changing its set-up later."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from app.models.base import Refusal, new_id
from app.models.campaign import Campaign
from app.models.campaign_rules import MAX_CYCLES, CampaignRules
from app.models.game import Triumph
from app.models.pack.pack import Pack
from app.rules.campaign import cycles, members, standings
from app.rules.campaign.campaign_state import CampaignState
from app.storage.packs.repository import PackListing, PackRepository
from app.views.campaign.players import Newcomers
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.panels import named
from app.workspace.campaign_editor import CampaignEditor, board_of, save
from app.workspace.clock import now
from app.workspace.workspace import Workspace


def _games(shelf: PackRepository) -> list[PackListing]:
    """Not a pack that only adds a list to another game: its gangs join that game's campaigns."""
    games = shelf.games()
    ids = {each.id for each in games}
    return [it for it in games if not any(base.id in ids for base in shelf.layers(it.id)[:-1])]


class _CampaignForm(forms.Form):
    """What a new campaign and an old one both ask."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, verb: str, name: str = ""
    ) -> None:
        super().__init__(parent, title, verb)
        self.workspace = workspace
        self.setMinimumWidth(580)
        self.name = self.add("Name", w.line_edit(name, "Name"))
        self.budget = w.spin(0, "Budget")
        self.budget.setSingleStep(50)
        self.packs: dict[str, QCheckBox] = {}
        self.lengths: dict[str, QSpinBox] = {}
        self._packs, self._lengths = w.column(gap=6), w.row()

    def add_rules(self) -> None:
        self.add("Budget", self.budget)
        self.add_layout("House rules", self._packs)
        self.add_layout("Cycles", self._lengths)

    @property
    def switched_on(self) -> tuple[str, ...]:
        return tuple(key for key, tick in self.packs.items() if tick.isChecked())

    def show_packs(self, game: str, on: tuple[str, ...] = ()) -> None:
        names = {each: each for each in on} | {
            it.id: it.name for it in self.workspace.shelf.add_ons(game)
        }
        self.packs = {key: w.check(name, key in on, self.show_rules) for key, name in names.items()}
        w.clear(self._packs)
        w.fill(self._packs, *self.packs.values())
        self.fields.setRowVisible(self._packs, bool(self.packs))

    def rules(self) -> CampaignRules:
        raise NotImplementedError

    def show_rules(self, *_: object) -> None:
        try:
            phases = self.rules().phases
        except Refusal as refusal:
            self.refusal.setText(str(refusal))
            return
        self.refusal.clear()
        w.clear(self._lengths)
        self.lengths = {
            key: w.spin(it.cycles, it.name, 0, MAX_CYCLES) for key, it in phases.items()
        }
        for key, field in self.lengths.items():
            w.fill(self._lengths, w.label(phases[key].name), field, 6)
        self.fields.setRowVisible(self._lengths, bool(phases))

    def with_lengths(self, campaign: Campaign) -> Campaign:
        return cycles.with_lengths(
            campaign, {key: w.number(it) for key, it in self.lengths.items()}
        )


class NewCampaignForm(_CampaignForm):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "A new campaign", "Begin it")
        games = {each.id: each.name for each in _games(workspace.shelf)}
        likely = (workspace.settings.game, *(each.game for each in workspace.library.gangs()))
        first = next((each for each in likely if each in games), "")
        self.game = self.add("Game", w.combo(games.items(), "Game", first))
        self.add_rules()
        self.newcomers = Newcomers(self, workspace, lambda: self._pack().game.id)
        self.game.currentIndexChanged.connect(self._show_game)
        self._show_game()
        self.submit = self._begin

    def _pack(self, *extras: str) -> Pack:
        return self.workspace.shelf.load(self.game.currentData(), *extras)

    def rules(self) -> CampaignRules:
        return self._pack(*self.switched_on).campaign

    def show_rules(self, *_: object) -> None:
        super().show_rules()
        with suppress(Refusal):
            self.newcomers.show_rules(self.rules())

    def _show_game(self) -> None:
        try:
            self.budget.setValue(self._pack().budget)
        except Refusal as refusal:
            self.refusal.setText(str(refusal))
            return
        self.show_packs(self.game.currentData())
        self.show_rules()
        self.newcomers.show()

    def _begin(self) -> None:
        name, ids = (
            forms.required(self.name.text(), "a name"),
            (self.game.currentData(), *self.switched_on),
        )
        campaign = members.new_campaign(
            name, ids, self._pack(*ids[1:]), w.number(self.budget), now()
        )
        workspace = self.workspace

        def keep(board: CampaignState) -> None:
            save(workspace, f"Begin {name}", board)
            workspace.go(campaign.id)

        self.newcomers.admit(board_of(workspace, self.with_lengths(campaign)), keep)


class SetUpForm(_CampaignForm):
    def __init__(self, parent: QWidget, campaign_editor: CampaignEditor) -> None:
        self.campaign = campaign = campaign_editor.campaign
        super().__init__(parent, campaign_editor.workspace, "Set-up", "Change it", campaign.name)
        self.add_rules()
        self.budget.setValue(campaign.budget)
        self.show_packs(campaign.pack, campaign.packs)
        self.show_rules()
        self.submit = lambda: campaign_editor.apply(
            f"Change the set-up of {campaign.name}", self._changed
        )

    def _with_packs(self) -> Campaign:
        if self.switched_on == self.campaign.packs:
            return self.campaign
        return members.with_packs(self.campaign, self.switched_on, self.workspace.shelf.load)

    def rules(self) -> CampaignRules:
        return self._with_packs().rules

    def _changed(self, board: CampaignState) -> CampaignState:
        name = forms.required(self.name.text(), "a name")
        campaign = self.with_lengths(self._with_packs()).but(
            name=name, budget=w.number(self.budget)
        )
        return members.change_rules(board, campaign, self.workspace.shelf.load)


class TriumphsForm(forms.Form):
    def __init__(self, parent: QWidget, campaign_editor: CampaignEditor) -> None:
        hint = "A Triumph is a title. At the wrap-up it goes to whoever has the most of something."
        super().__init__(parent, "Triumphs", "Change them", hint)
        self.setMinimumWidth(560)
        self.campaign_editor, self.list = campaign_editor, w.column(gap=6)
        self.measures = standings.measures(campaign_editor.campaign.game)
        self.rows: dict[str, Callable[[], Triumph | None]] = {}
        self.fields.addRow(self.list)
        self.buttons.insertWidget(0, w.button("+ Triumph", self._add_new))
        for key, triumph in campaign_editor.campaign.game.triumphs.items():
            self._add(key, triumph)
        self.submit = lambda: campaign_editor.apply("Change the Triumphs", self._changed)

    def _add_new(self) -> None:
        self._add(new_id(), Triumph(name="", measure="wins"))

    def _add(self, key: str, old: Triumph) -> None:
        called = old.name or "the new Triumph"
        name = w.line_edit(old.name, f"Name of {called}", "Name")
        measure = w.combo(self.measures.items(), f"Measure of {called}", old.measure)
        row = w.frame(parts := w.row())
        parts.addWidget(name, 2)
        parts.addWidget(measure, 3)
        parts.addWidget(named(w.button("×", row.hide, "sign"), f"Remove {called}"))
        self.list.addWidget(row)
        if not old.name or self.list.count() == 1:
            name.setFocus()

        def read() -> Triumph | None:
            if row.isHidden() or not name.text().strip():
                return None
            same = measure.currentData() == old.measure and old.text
            text = old.text if same else f"Highest score: {measure.currentText()}"
            return Triumph(name=name.text().strip(), measure=measure.currentData(), text=text)

        self.rows[key] = read

    def _changed(self, board: CampaignState) -> CampaignState:
        triumphs = {key: it for key, read in self.rows.items() if (it := read())}
        campaign = board.campaign.but(game=board.campaign.game.but(triumphs=triumphs))
        return members.change_rules(board, campaign, self.campaign_editor.workspace.shelf.load)
