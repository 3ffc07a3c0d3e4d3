"""Founding a gang, or entering one that is already being played."""

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QWidget

from app.models.base import Refusal
from app.models.pack.pack import Pack
from app.rules.gang import founding
from app.storage.packs import pack_store
from app.storage.packs.repository import PackRepository
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.reminders import known_reminders
from app.workspace.workspace import Workspace


def offered_lists(shelf: PackRepository, pack: Pack) -> list[tuple[str, str]]:
    """Ids and names. A pack that is named for one of its lists has rules for that gang alone, so
    the lists that it inherits are left to their own game."""
    bases = shelf.layers(pack.id)[:-1] if pack.id in pack.lists else []
    inherited = {key for it in bases if it.has_gang_lists for key in shelf.load(it.id).lists}
    # A list with no roles of its own is the catch-all, and comes last.
    lists = sorted(pack.lists.items(), key=lambda pair: (not pair[1].roles, pair[1].name))
    return [(key, each.name) for key, each in lists if key == pack.id or key not in inherited]


class FoundingForm(forms.Form):
    def __init__(self, parent: QWidget, workspace: Workspace, *, from_paper: bool = False) -> None:
        super().__init__(parent, "Start a roster", "Found it")
        self.workspace = workspace
        self.setMinimumWidth(520)
        self.name = self.add("Name", w.line_edit(name="Name"))
        games = ((it.id, it.name) for it in workspace.shelf.games())
        self.game = self.add("Game", w.combo(games, "Game", workspace.settings.game))
        self.list = w.combo((), "List")
        self.list_heading, self.about = w.label(kind="muted"), w.label(kind="small", wrap=True)
        self.fields.addRow(self.list_heading, self.list)
        self.add("", self.about)
        self.add_ons: dict[str, QCheckBox] = {}
        self._ticks = w.column(gap=4)
        self.add_layout("House rules", self._ticks)
        self.campaign = QRadioButton("Campaign: what is left of the budget is kept")
        self.skirmish = QRadioButton("Skirmish: what is left is lost")
        self.campaign.setChecked(True)
        modes = QButtonGroup(self)
        modes.addButton(self.campaign)
        modes.addButton(self.skirmish)
        self.add_layout("Played as", w.column(self.campaign, self.skirmish))
        self.budget = self.add("Budget", w.spin(0, "Budget"))
        self._usual: int | None = None
        self.from_paper = self.add("", w.check("", from_paper))
        self.game.currentIndexChanged.connect(self._show_game)
        self.list.currentIndexChanged.connect(self._show_list)
        self.from_paper.toggled.connect(self._show_way)
        self._show_game()
        self._show_way()
        self.submit = self._found

    @property
    def _ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.add_ons.items() if box.isChecked())

    def _pack(self) -> Pack:
        return self.workspace.shelf.load(self.game.currentData(), *self._ticked)

    def _show_game(self) -> None:
        self.add_ons = {}
        w.clear(self._ticks)
        try:
            pack, add_ons = self._pack(), self.workspace.shelf.add_ons(self.game.currentData())
            lists = offered_lists(self.workspace.shelf, pack)
        except Refusal as refusal:
            self.refusal.setText(str(refusal))
            w.refill(self.list, ())
            return
        mine = pack_store.own_changes(self.workspace.shelf, self.game.currentData())
        for each in add_ons:
            box = self.add_ons[each.id] = w.check(
                each.name, each.id in mine, lambda _: self._show_list()
            )
            self._ticks.addWidget(w.tip(box, self.workspace.shelf.load(each.id).text))
        self.fields.setRowVisible(self._ticks, bool(add_ons))
        w.refill(self.list, lists, pack.id)
        words = pack.game.words
        self.list_heading.setText(words.list)
        self.from_paper.setText(w.literal(f"Enter a {words.gang} I already play: charge nothing"))
        self._show_list()

    def _show_list(self) -> None:
        try:
            pack, chosen = self._pack(), self.list.currentData() or ""
        except Refusal as refusal:
            self.refusal.setText(str(refusal))
            return
        self.refusal.clear()
        gang_list = pack.gang_list(chosen)
        roles = ", ".join(role.name for role in gang_list.roles.values() if role.hired)
        self.about.setText(gang_list.text or roles)
        # A budget that the player has typed stands until the usual one changes.
        if (usual := founding.usual_budget(pack, chosen)) != self._usual:
            self._usual = usual
            self.budget.setValue(usual)
            self.budget.setSingleStep(50 if usual >= 250 else 1)

    def _show_way(self) -> None:
        self.budget.setEnabled(not self.from_paper.isChecked())
        self.ok.setText("Enter it" if self.from_paper.isChecked() else "Found it")

    def _found(self) -> None:
        gang = founding.new_gang(
            self._pack(),
            self.list.currentData(),
            forms.required(self.name.text(), "a name"),
            skirmish=self.skirmish.isChecked(),
            budget=w.number(self.budget),
            from_paper=self.from_paper.isChecked(),
        )
        gang = gang.but(
            pack=self.game.currentData(),
            packs=self._ticked,
            reminders=known_reminders(self.workspace, gang.game.id),
        )
        self.workspace.remember(tab="Roster", game=self.game.currentData())
        self.workspace.add_gang(
            gang, f"{'Enter' if gang.stage == 'entering' else 'Found'} {gang.name}"
        )
