"""One campaign's page."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLayout, QMenu, QTabBar, QWidget

from app.models.base import Refusal
from app.models.game import Words
from app.printing.options import remembered
from app.rules.campaign import cycles, ending, fixtures, lands, report, standings
from app.rules.campaign.board import Board
from app.rules.text import counted, listed
from app.storage import campaign_report
from app.views import forms
from app.views import widgets as w
from app.views.campaign import post, restoring
from app.views.campaign.arbitrator import GrantForm, WrapUp
from app.views.campaign.battles import battle_log, open_entry
from app.views.campaign.keeper import Keeper
from app.views.campaign.overview import overview
from app.views.campaign.players import open_joining, player_list
from app.views.campaign.setup import SetUp, Triumphs
from app.views.campaign.territories import holdings
from app.views.desk import Desk
from app.views.page import Page
from app.views.panels import named
from app.views.saved_label import SavedLabel
from app.views.shelving import Shelving

TABS: dict[str, Callable[[QWidget, Keeper, Board], QLayout]] = {
    "Overview": overview,
    "Territories": holdings,
    "Battles": battle_log,
    "Players": player_list,
}


class CampaignPage(Page):
    def __init__(self, desk: Desk, campaign_id: str) -> None:
        super().__init__(desk, campaign_id)
        self.keeper = Keeper(desk, campaign_id)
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
        tabs = w.column(w.row(self.tabs, None, SavedLabel(desk)), w.frame(kind="rule"), gap=0)
        self.body = w.column(gap=10)
        area = w.scrolled(self.body)
        self.setLayout(w.column(top, tabs, area, gap=10, margins=(20, 12, 20, 16), grow=area))
        self.tabs.currentChanged.connect(self.refresh)

    @property
    def title(self) -> str:
        return self.keeper.campaign.name

    @property
    def words(self) -> Words:
        return self.keeper.campaign.game.words

    def refresh(self) -> None:
        board = self.keeper.board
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
        w.fill(self.body, *self._notices(board), build(self, self.keeper, board))

    def next_tab(self) -> None:
        shown = [at for at in range(self.tabs.count()) if self.tabs.isTabVisible(at)]
        self.tabs.setCurrentIndex(next((at for at in shown if at > self.tabs.currentIndex()), 0))

    def _notices(self, board: Board) -> Iterator[QWidget]:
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
            elif not campaign.finished and (changes := post.lacks(self.desk, campaign, gang)):
                lacking = f"{counted(len(changes), 'change')} made here"
            if lacking:
                review = partial(post.open_receipt, self, self.desk, campaign, gang)
                button = named(w.button("Catch up…", review, "small"), f"Catch up {gang.name}")
                yield notice("Behind", f"The file of {gang.name} lacks {lacking}.", button)
        for land in campaign.territories:
            if len(holders := lands.holders(board, land.id)) > 1:
                names = listed(board.name(each.id) for each in holders)
                yield notice("Twice", f"{names} each hold {land.name}. Give it to one of them.")

    def _fill_tools(self, menu: QMenu) -> None:
        if (campaign := self.keeper.campaign).finished:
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
        campaign = self.keeper.campaign
        try:
            if campaign.finished:
                raise Refusal(f"{campaign.name} has ended. The Arbitrator’s menu can reopen it.")
            action()
        except Refusal as refusal:
            self.desk.told.emit(str(refusal))

    def _open(self, form: Callable[[QWidget, Keeper], forms.Form]) -> None:
        self._while_running(lambda: forms.show(form(self, self.keeper)))

    def enter_battle(self) -> None:
        self._while_running(lambda: open_entry(self, self.keeper))

    def add_players(self) -> None:
        self._while_running(lambda: open_joining(self, self.keeper))

    def grant(self) -> None:
        if self.keeper.campaign.playing:
            self._open(GrantForm)
        else:
            self.add_players()

    def set_up(self) -> None:
        self._open(SetUp)

    def edit_triumphs(self) -> None:
        self._open(Triumphs)

    def wrap_up(self) -> None:
        self._open(WrapUp)

    def reopen(self) -> None:
        def reopened(board: Board) -> Board:
            if not board.campaign.finished:
                raise Refusal(f"{board.campaign.name} has not ended.")
            board = ending.reopen(board)
            fixtures.require_free(board.campaign, self.desk.library.campaigns())
            return board

        self.keeper.change(f"Reopen {self.title}", reopened)

    def go_on(self) -> None:
        if self.keeper.campaign.phase:
            self.end_cycle()
        else:
            self.wrap_up()

    def end_cycle(self) -> None:
        self.keeper.change(f"End Cycle {self.keeper.campaign.cycle}", cycles.end_cycle)

    def receive(self) -> None:
        if path := forms.file_to_open(self, "Receive a player’s file", post.KINDS):
            Shelving(self.window(), self.desk).open_file(path)

    def show_backups(self) -> None:
        restoring.open_backups(self, self.desk, self.keeper.campaign)

    def delete(self) -> None:
        name, desk = self.title, self.desk
        desk.commit(f"Delete {name}", (), [self.id])
        way_back = "Undo, or Deleted campaigns, brings it back."
        desk.told.emit(f"{name} is deleted, but none of its members. {way_back}")

    def print(self) -> None:
        from app.printing.campaign_report import write_report

        options = remembered(self.desk.settings.printing)
        self._save(".pdf", "PDF", partial(write_report, board=self.keeper.board, options=options))

    def save_markdown(self) -> None:
        self._save(
            ".md", "Markdown", partial(campaign_report.write_markdown, board=self.keeper.board)
        )

    def save_copy(self) -> None:
        Shelving(self.window(), self.desk).save_copy(self.keeper.campaign)

    def _save(self, suffix: str, kind: str, write: Callable[[Path], object]) -> None:
        Shelving(self.window(), self.desk).save_as(self.title, suffix, f"{kind} (*{suffix})", write)

    def copy_markdown(self) -> None:
        QApplication.clipboard().setText(campaign_report.as_markdown(self.keeper.board))
        self.desk.told.emit("The report is on the clipboard.")
