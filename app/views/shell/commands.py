"""Every command and its shortcut, declared in one place."""

import sys
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence

from app import __version__
from app.views import house_rules
from app.views.battle.tracker import TrackerPage
from app.views.campaign.page import CampaignPage
from app.views.gang.page import TABS, GangPage
from app.views.house_rules.pack_page import PackPage
from app.views.shell import routes
from app.views.widgets import forms
from app.views.widgets.page import Page

if TYPE_CHECKING:
    from app.views.gang.progression_forms import ProgressionForms
    from app.views.shell.window import MainWindow

ABOUT = (
    "An offline companion for tabletop skirmish campaigns, under the MIT licence.\n\n"
    "It is unofficial, and no games publisher has endorsed it. You need the rulebooks to play."
)

ANY, GANG, CAMPAIGN, TRACKER = (Page,), (GangPage,), (CampaignPage,), (TrackerPage,)


class MenuTitle(StrEnum):
    FILE = "&File"
    EDIT = "&Edit"
    GANG = "{Gang}"
    FIGHTER = "{Fighter}"
    BATTLE = "&Battle"
    CAMPAIGN = "&Campaign"
    VIEW = "&View"
    HELP = "&Help"


# On macOS Qt reads Ctrl as Command. There Command-H, Command-Tab and F11 are the system's.
_KEYS = {
    "darwin": {
        "Ctrl+H": ["Ctrl+Shift+A"],
        "Ctrl+Del": ["Ctrl+Backspace"],
        "F11": ["Ctrl+Meta+F"],
        "Ctrl+Tab": ["Meta+Tab"],
    },
    "win32": {"Ctrl+Shift+Z": ["Ctrl+Y", "Ctrl+Shift+Z"]},
    "linux": {"Ctrl+Shift+Z": ["Ctrl+Shift+Z", "Ctrl+Y"]},
}


def keys(shortcut: str, system: str = sys.platform) -> list[QKeySequence]:
    """The keys for a shortcut on that system. The menu shows the first."""
    return [QKeySequence(key) for key in _KEYS.get(system, {}).get(shortcut, [shortcut]) if key]


class Command(NamedTuple):
    text: str
    """It may have a game's word in it, such as {stash}, or {Hire} with a capital."""
    shortcut: str
    pages: tuple[type[Page], ...]
    """The kinds of page that it works on and is called with."""
    run: Callable[[Any], object]
    needs: str = ""
    """A word that the game must have."""

    @property
    def keys(self) -> list[QKeySequence]:
        return keys(self.shortcut)

    def is_pressed(self, event: QKeyEvent) -> bool:
        return QKeySequence(event.keyCombination()) in self.keys

    def works_on(self, page: Page) -> bool:
        return isinstance(page, self.pages)


def _fighter(text: str, shortcut: str, run: Callable[["ProgressionForms"], object]) -> Command:
    def on_selected(page: GangPage) -> None:
        page.show_tab("Roster")
        if page.roster.table.fighter:
            run(page.roster.panel.fighter_actions)

    return Command(text, shortcut, GANG, on_selected)


def _campaign(text: str, shortcut: str, method: str) -> Command:
    return Command(text, shortcut, CAMPAIGN, methodcaller(method))


def _find(page: Any) -> None:
    if isinstance(page, GangPage):
        page.show_tab("Roster")
        page.roster.search.setFocus()
    else:
        page.focus_search()


def commands(window: "MainWindow") -> dict[MenuTitle, list[Command | None]]:
    """None is a separator."""
    library_actions = window.library_actions

    def always(text: str, shortcut: str, run: Callable[[], object]) -> Command:
        return Command(text, shortcut, ANY, lambda _: run())

    def gang(text: str, shortcut: str, run: Callable[[Any], object]) -> Command:
        return Command(text, shortcut, GANG, lambda page: run(page.editor.gang))

    def save_copy(page: Any) -> None:
        if isinstance(page, GangPage):
            library_actions.saver.save_copy(page.editor.gang)
        else:
            page.save_copy()

    folder = QUrl.fromLocalFile(window.workspace.library.folder)
    return {
        MenuTitle.FILE: [
            always("&New gang…", "Ctrl+N", library_actions.found),
            always(
                "&Enter a gang I already play…",
                "Ctrl+Shift+N",
                partial(library_actions.found, from_paper=True),
            ),
            always("New ca&mpaign…", "", library_actions.new_campaign),
            always("&Open…", "Ctrl+O", library_actions.open),
            always("&Import a roster…", "Ctrl+I", library_actions.import_table),
            always("Add the &demo gangs", "", library_actions.add_demo),
            None,
            Command("&Save a copy…", "Ctrl+S", GANG + CAMPAIGN, save_copy),
            gang("Send, with its &house rules…", "", library_actions.send),
            gang("Export as &CSV…", "Ctrl+E", partial(library_actions.export, ending=".csv")),
            gang("Export as Mar&kdown…", "", partial(library_actions.export, ending=".md")),
            gang("Export as plain &text…", "", partial(library_actions.export, ending=".txt")),
            Command("&Print…", "Ctrl+P", GANG + CAMPAIGN, methodcaller("print")),
            None,
            always("De&leted gangs…", "", library_actions.show_deleted),
            always("Deleted c&ampaigns…", "", library_actions.show_deleted_campaigns),
            always("Show the library &folder", "", partial(QDesktopServices.openUrl, folder)),
            always("Mo&ve the library…", "", library_actions.move_library),
            always("&Quit", "Ctrl+Q", window.close),
        ],
        MenuTitle.EDIT: [
            always("&Undo", "Ctrl+Z", lambda: window.page.undo()),
            always("&Redo", "Ctrl+Shift+Z", lambda: window.page.redo()),
            None,
            Command("&Find", "Ctrl+F", (*GANG, PackPage), _find),
            gang("&Copy the roster as text", "Ctrl+Shift+C", library_actions.copy_as_text),
        ],
        MenuTitle.GANG: [
            Command("{Hire}…", "Ctrl+H", GANG, lambda page: page.roster.hire()),
            Command("&Buy…", "Ctrl+B", GANG, lambda page: page.roster.panel.buy()),
            Command("Buy for the {stash}…", "", GANG, GangPage.buy_for_stash),
            Command("Give &XP…", "Ctrl+G", GANG, lambda page: page.roster.give_xp(), "advancement"),
            None,
            gang("&Rename…", "", library_actions.rename),
            gang("D&uplicate", "", library_actions.duplicate),
            gang("&Found its heir…", "", library_actions.found_heir),
            gang("B&ackups…", "", library_actions.show_backups),
            gang("&Delete", "", library_actions.delete),
        ],
        MenuTitle.FIGHTER: [
            _fighter("&Rename…", "F2", lambda it: it.ask_name()),
            _fighter("Role and &profile…", "", lambda it: it.edit_profile()),
            _fighter("&Notes…", "", lambda it: it.edit_notes()),
            _fighter("P&ortrait…", "", lambda it: it.choose_portrait()),
            None,
            _fighter("Re&tire", "", lambda it: it.set_state("retired")),
            _fighter("D&uplicate", "Ctrl+D", lambda it: it.duplicate()),
            _fighter("&Delete", "Ctrl+Del", lambda it: it.delete()),
        ],
        MenuTitle.BATTLE: [
            Command("&Start a battle…", "Ctrl+T", GANG, GangPage.start_battle),
            Command("&Record a battle…", "Ctrl+R", GANG, GangPage.record_battle),
            Command("&Between battles…", "Ctrl+K", GANG, GangPage.between_battles),
            None,
            Command("&Next phase\tN", "", TRACKER, methodcaller("next_phase")),
            Command("Tracker &keys\t?", "", TRACKER, methodcaller("show_keys")),
        ],
        MenuTitle.CAMPAIGN: [
            _campaign("Enter a &battle…", "Ctrl+Shift+B", "enter_battle"),
            _campaign("&End the Cycle", "Ctrl+Shift+K", "end_cycle"),
            _campaign("&Grant or take…", "Ctrl+Shift+G", "grant"),
            None,
            _campaign("&Add players…", "", "add_players"),
            _campaign("&Receive a player’s file…", "", "receive"),
            _campaign("&Set-up and Cycles…", "", "set_up"),
            _campaign("&Triumphs…", "", "edit_triumphs"),
            _campaign("&Wrap up…", "", "wrap_up"),
            _campaign("Re&open", "", "reopen"),
            None,
            _campaign("Report as &PDF…", "", "print"),
            _campaign("Report as &Markdown…", "", "save_markdown"),
            _campaign("Bac&kups…", "", "show_backups"),
            _campaign("&Delete", "", "delete"),
        ],
        MenuTitle.VIEW: [
            *(
                Command(
                    name.replace("Stash", "{stash}"),
                    f"Ctrl+{number}",
                    GANG,
                    partial(GangPage.show_tab, name=name),
                )
                for number, name in enumerate(TABS, start=1)
            ),
            Command("&Next tab", "Ctrl+Tab", GANG + CAMPAIGN, methodcaller("next_tab")),
            None,
            always("Go to the li&brary", "F6", window.go_to_library),
            always("&House rules", "Ctrl+Shift+H", partial(window.workspace.go, house_rules.PAGE)),
            always("&Dice and odds", "Ctrl+Shift+D", partial(window.workspace.go, routes.ODDS)),
            None,
            always("Dark or &light theme", "Ctrl+L", window.switch_theme),
            always("&Full screen", "F11", window.switch_full_screen),
        ],
        MenuTitle.HELP: [
            always(
                "&About Readymark",
                "",
                partial(forms.tell, window, f"Readymark {__version__}", ABOUT),
            )
        ],
    }
