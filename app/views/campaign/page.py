"""One campaign's page."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLayout, QMenu, QTabBar, QWidget

from app.models.base import Refusal
from app.models.game import Words
from app.printing.campaign_report import write_report
from app.printing.options import remembered
from app.rosters import campaign_report
from app.rules.campaign import cycles, ending, report, scheduling, standings, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.text import counted, listed
from app.views.campaign import gang_exchange, restoring
from app.views.campaign.arbitrator import GrantForm, WrapUp
from app.views.campaign.battles import battle_log, open_entry
from app.views.campaign.overview import overview
from app.views.campaign.players import open_joining, player_list
from app.views.campaign.setup import SetUpForm, TriumphsForm
from app.views.campaign.territories import holdings
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.page import Page
from app.views.widgets.panels import named
from app.views.widgets.saved_label import SavedLabel
from app.views.widgets.saving import FileSaver
from app.workspace.campaign_editor import CampaignEditor
from app.workspace.workspace import Workspace

TABS: dict[str, Callable[[QWidget, CampaignEditor, CampaignState], QLayout]] = {
    "Overview": overview,
    "Territories": holdings,
    "Battles": battle_log,
    "Players": player_list,
}


class CampaignPage(Page):
    def __init__(self, workspace: Workspace, campaign_id: str) -> None:
        super().__init__(workspace, campaign_id)
        self.campaign_editor = CampaignEditor(workspace, campaign_id)
        self.name, self.about = w.Elided(kind="title"), w.Elided(kind="muted")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Parts of the campaign")
        self.tabs.setExpanding(False)
        for name in TABS:
            self.tabs.addTab(name)
        self.enter = w.button("Enter a battle…", self.enter_battle, hint="Played elsewhere")
        self.onward = w.button("", self.go_on, "primary")
        menus = (
            w.menu_button("Arbitrator", self._fill_tools),
            w.menu_button("Report", self._fill_reports),
        )
        title = w.column(self.name, self.about, gap=0)
        top = w.row(title, *menus, self.enter, self.onward, grow=title)
        tabs = w.column(w.row(self.tabs, None, SavedLabel(workspace)), w.frame(kind="rule"), gap=0)
        self.body = w.column(gap=10)
        area = w.scrolled(self.body)
        self.setLayout(w.column(top, tabs, area, gap=10, margins=(20, 12, 20, 16), grow=area))
        self.tabs.currentChanged.connect(self.refresh)

    @property
    def title(self) -> str:
        return self.campaign_editor.campaign.name

    @property
    def words(self) -> Words:
        return self.campaign_editor.campaign.game.words

    def refresh(self) -> None:
        board = self.campaign_editor.board
        campaign, place = board.campaign, list(TABS).index("Territories")
        w.tip(self.name, campaign.name).setText(campaign.name)
        self.about.setText(report.description(campaign))
        self.tabs.setTabText(place, w.literal(campaign.game.words.territories))
        self.tabs.setTabVisible(place, standings.has_territories(board))
        self.enter.setVisible(not campaign.finished)
        self.onward.setVisible(not campaign.finished)
        self.onward.setText(f"End Cycle {campaign.cycle}" if campaign.phase else "Wrap up…")
        w.styled(self.onward, "primary" if campaign.cycle else "")
        w.clear(self.body)
        build = list(TABS.values())[self.tabs.currentIndex()]
        w.fill(self.body, *self._notices(board), build(self, self.campaign_editor, board))

    def next_tab(self) -> None:
        shown = [at for at in range(self.tabs.count()) if self.tabs.isTabVisible(at)]
        self.tabs.setCurrentIndex(next((at for at in shown if at > self.tabs.currentIndex()), 0))

    def _notices(self, board: CampaignState) -> Iterator[QWidget]:
        def notice(badge: str, text: str, *buttons: QWidget) -> QWidget:
            said = w.label(text, wrap=True)
            parts = w.row(w.badge(badge, "warning"), said, *buttons, margins=(12, 6), grow=said)
            return w.frame(parts, "panel")

        campaign = board.campaign
        away = (it for it in campaign.playing if board.missing(it) and not it.until)
        if missing := listed(each.name for each in away):
            text = f"No file is here for {missing}. Their battles and holdings are kept meanwhile."
            yield notice("Missing", text, w.button("Open a file…", self.receive, "small"))
        for player in (each for each in campaign.playing if each.id in board.gangs):
            gang, lacking = board.gangs[player.id], ""
            if ending.missed_it(board, player):
                lacking = "what the wrap-up gave it"
            elif not campaign.finished and (
                changes := gang_exchange.lacks(self.workspace, campaign, gang)
            ):
                lacking = f"{counted(len(changes), 'change')} made here"
            if lacking:
                review = partial(gang_exchange.open_receipt, self, self.workspace, campaign, gang)
                button = named(w.button("Catch up…", review, "small"), f"Catch up {gang.name}")
                yield notice("Behind", f"The file of {gang.name} lacks {lacking}.", button)
        for land in campaign.territories:
            if len(holders := territory_pool.holders(board, land.id)) > 1:
                names = listed(board.name(each.id) for each in holders)
                yield notice("Twice", f"{names} each hold {land.name}. Give it to one of them.")

    def _fill_tools(self, menu: QMenu) -> None:
        if (campaign := self.campaign_editor.campaign).finished:
            w.entry(menu, "Reopen the campaign", self.reopen)
        else:
            w.entry(menu, "Grant or take…", self.grant)
            w.entry(menu, "Add players…", self.add_players)
            w.entry(menu, "Receive a player’s file…", self.receive)
            menu.addSeparator()
            w.entry(menu, "Set-up and Cycles…" if campaign.cycle else "Set-up…", self.set_up)
            w.entry(menu, "Triumphs…", self.edit_triumphs)
            w.entry(menu, "Wrap up…", self.wrap_up)
        menu.addSeparator()
        w.entry(menu, "Save a copy…", self.save_copy)
        w.entry(menu, "Backups…", self.show_backups)
        w.entry(menu, "Delete the campaign", self.delete)

    def _fill_reports(self, menu: QMenu) -> None:
        w.entry(menu, "Save as PDF…", self.print)
        w.entry(menu, "Save as Markdown…", self.save_markdown)
        w.entry(menu, "Copy as Markdown", self.copy_markdown)

    def _while_running(self, action: w.Handler) -> None:
        """The menu bar offers every command, even on a campaign that has ended."""
        campaign = self.campaign_editor.campaign
        try:
            if campaign.finished:
                raise Refusal(f"{campaign.name} has ended. The Arbitrator’s menu can reopen it.")
            action()
        except Refusal as refusal:
            self.workspace.told.emit(str(refusal))

    def _open(self, form: Callable[[QWidget, CampaignEditor], forms.Form]) -> None:
        self._while_running(lambda: forms.show(form(self, self.campaign_editor)))

    def enter_battle(self) -> None:
        self._while_running(lambda: open_entry(self, self.campaign_editor))

    def add_players(self) -> None:
        self._while_running(lambda: open_joining(self, self.campaign_editor))

    def grant(self) -> None:
        if self.campaign_editor.campaign.playing:
            self._open(GrantForm)
        else:
            self.add_players()

    def set_up(self) -> None:
        self._open(SetUpForm)

    def edit_triumphs(self) -> None:
        self._open(TriumphsForm)

    def wrap_up(self) -> None:
        self._open(WrapUp)

    def reopen(self) -> None:
        def reopened(board: CampaignState) -> CampaignState:
            if not board.campaign.finished:
                raise Refusal(f"{board.campaign.name} has not ended.")
            board = ending.reopen(board)
            scheduling.require_free(board.campaign, self.workspace.library.campaigns())
            return board

        self.campaign_editor.change(f"Reopen {self.title}", reopened)

    def go_on(self) -> None:
        if self.campaign_editor.campaign.phase:
            self.end_cycle()
        else:
            self.wrap_up()

    def end_cycle(self) -> None:
        self.campaign_editor.change(
            f"End Cycle {self.campaign_editor.campaign.cycle}", cycles.end_cycle
        )

    def receive(self) -> None:
        if path := forms.file_to_open(self, "Receive a player’s file", gang_exchange.KINDS):
            self.workspace.file_chosen.emit(path)

    def show_backups(self) -> None:
        restoring.open_backups(self, self.workspace, self.campaign_editor.campaign)

    def delete(self) -> None:
        name, workspace = self.title, self.workspace
        workspace.commit(f"Delete {name}", (), [self.id])
        way_back = "Undo, or Deleted campaigns, brings it back."
        workspace.told.emit(f"{name} is deleted, but none of its members. {way_back}")

    def print(self) -> None:

        options = remembered(self.workspace.settings.printing)
        self._save(
            ".pdf", "PDF", partial(write_report, state=self.campaign_editor.board, options=options)
        )

    def save_markdown(self) -> None:
        self._save(
            ".md",
            "Markdown",
            partial(campaign_report.write_markdown, board=self.campaign_editor.board),
        )

    def save_copy(self) -> None:
        FileSaver(self.window(), self.workspace).save_copy(self.campaign_editor.campaign)

    def _save(self, suffix: str, kind: str, write: Callable[[Path], object]) -> None:
        FileSaver(self.window(), self.workspace).save_as(
            self.title, suffix, f"{kind} (*{suffix})", write
        )

    def copy_markdown(self) -> None:
        QApplication.clipboard().setText(campaign_report.as_markdown(self.campaign_editor.board))
        self.workspace.told.emit("The report is on the clipboard.")
