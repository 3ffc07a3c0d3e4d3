"""The members of a campaign, and choosing new ones."""

from collections.abc import Callable
from functools import partial, reduce
from random import Random

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from app.models.base import Refusal
from app.models.campaign import Player
from app.models.campaign_rules import CampaignRules
from app.rules.campaign import members, scheduling, standings, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.views.campaign import gang_exchange
from app.views.campaign.dealing import DealForm
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.panels import line, named, panel
from app.workspace.campaign_editor import CampaignEditor
from app.workspace.workspace import Workspace


def player_list(page: QWidget, campaign_editor: CampaignEditor, board: CampaignState) -> QLayout:
    add = w.button("Add players…", partial(open_joining, page, campaign_editor), "small")
    add.setEnabled(not board.campaign.finished)
    lines = [_line(page, campaign_editor, board, each) for each in board.campaign.players]
    gang = board.campaign.game.words.gang
    hint = (
        f"To play at home, a player takes a copy of the {gang} with Send, and sends it back "
        "afterwards. Open that file here, or drop it on the window, to see what differs."
    )
    listing = panel("Players", add, lines, "Nobody has joined yet.")
    return w.column(listing, w.label(hint, "small", wrap=True), None, gap=10)


def _line(
    page: QWidget, campaign_editor: CampaignEditor, board: CampaignState, player: Player
) -> QWidget:
    name, workspace, ends = board.name(player.id), campaign_editor.workspace, []
    if gang := board.gangs.get(player.id):
        ends.append(
            named(w.button("Open", partial(workspace.go, gang.id), "quiet"), f"Open {name}")
        )
        send = partial(gang_exchange.send, page, workspace, gang)
        ends.append(named(w.button("Send…", send, "quiet"), f"Send {name}"))
    if board.campaign.has(player.id):
        if player.guest:
            rename = w.button("Rename…", partial(_rename, page, campaign_editor, player), "quiet")
            ends.append(named(rename, f"Rename {name}"))
        leave = partial(
            campaign_editor.change, f"{name} leave", partial(members.leave, player_id=player.id)
        )
        ends.append(named(w.button("Leave", leave, "quiet"), f"{name} leave"))
    about = f"{standings.about(board, player)} · Joined on {player.joined[:10]}"
    return line(name, about, *ends)


def _rename(page: QWidget, campaign_editor: CampaignEditor, guest: Player) -> None:
    def rename(name: str) -> None:
        label = f"Rename {guest.name} to {name}"
        campaign_editor.apply(label, lambda board: members.rename_guest(board, guest.id, name))

    forms.ask_name(page, f"Rename {guest.name}", guest.name, rename)


class Newcomers:
    """The rows of a form that choose who joins: gangs, files and guests."""

    def __init__(self, form: forms.Form, workspace: Workspace, game: Callable[[], str]) -> None:
        self.form, self.workspace, self.game = form, workspace, game
        self.ticks: dict[str, QCheckBox] = {}
        self.list = w.column(gap=6)
        self.area = w.scrolled(self.list)
        form.add("From the library", self.area)
        form.add_layout("", w.row(w.button("Add a player’s file…", self._open, "small"), None))
        hint = "Those with no file, with commas between"
        self.guests = form.add("Guests", w.line_edit(name="Guests", placeholder=hint))
        self.by_hand = form.add("", w.check("Deal the Territories with real dice or cards", False))

    def show_rules(self, rules: CampaignRules) -> None:
        self.form.fields.setRowVisible(self.by_hand, bool(rules.pool or rules.dealt))

    def show(self, *also_ticked: str) -> None:
        ticked = {key for key, tick in self.ticks.items() if tick.isChecked()} | {*also_ticked}
        campaigns, self.ticks = self.workspace.library.campaigns(), {}
        w.clear(self.list)
        for each in (it for it in self.workspace.library.gangs() if it.game == self.game()):
            busy = scheduling.running(campaigns, each.id)
            text = f"{each.name} (in {busy.name})" if busy else f"{each.name}, {each.list_name}"
            self.ticks[each.id] = w.tip(w.check(text, each.id in ticked and not busy), text)
            self.ticks[each.id].setEnabled(not busy)
        order: list[QWidget] = sorted(self.ticks.values(), key=lambda tick: not tick.isEnabled())
        w.fill(self.list, *order or [w.label("None plays this game.", "muted")], None)
        self.area.setFixedHeight(min(150, 25 * max(1, len(order))))

    def _open(self) -> None:
        if path := forms.file_to_open(self.form, "Add a player’s file", gang_exchange.KINDS):
            try:
                self.show(gang_exchange.bring_in(self.workspace, path, self.game()))
                self.form.refusal.clear()
            except Refusal as refusal:
                self.form.refusal.setText(str(refusal))

    def admit(self, board: CampaignState, then: Callable[[CampaignState], object]) -> None:
        """With real dice, a second form takes the rolls, and nobody joins until it is done."""
        campaign, load, random = board.campaign, self.workspace.shelf.load, Random()
        pack = load(campaign.pack, *campaign.packs)
        gangs = [
            self.workspace.library.gang(key) for key, it in self.ticks.items() if it.isChecked()
        ]
        guests = list(filter(None, map(str.strip, self.guests.text().split(","))))

        def joined(thrown: territory_pool.Thrown | None = None) -> CampaignState:
            after = board
            for gang in gangs:
                after = members.join(after, gang, load, random, thrown)
            for name in guests:
                after = members.add_guest(after, name, pack, random, thrown)
            return after

        dealt = joined()
        holders = territory_pool.dealt_since(reduce(CampaignState.with_gang, gangs, board), dealt)
        if holders and self.by_hand.isChecked():
            self.form.hand_on(DealForm(self.form, pack, holders, lambda it: then(joined(it))))
        else:
            then(dealt)


def open_joining(parent: QWidget, campaign_editor: CampaignEditor) -> None:
    campaign = campaign_editor.campaign
    hint = f"A {campaign.game.words.gang} with the name of a guest takes that guest’s place."
    form = forms.Form(parent, f"Join {campaign.name}", "Add them", hint)
    form.setMinimumWidth(580)
    newcomers = Newcomers(form, campaign_editor.workspace, lambda: campaign.game.id)
    newcomers.show()
    newcomers.show_rules(campaign.rules)

    def keep(joined: CampaignState) -> None:
        campaign_editor.apply(f"Add players to {campaign.name}", lambda _: joined)

    form.run(lambda: newcomers.admit(campaign_editor.board, keep))
