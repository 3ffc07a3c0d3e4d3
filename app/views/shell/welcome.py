"""The page that shows when no gang is open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from app.bundled import RESOURCES
from app.rules.engine.questions import Choice
from app.views.shell.library_actions import LibraryActions
from app.views.widgets import builders as w
from app.views.widgets.page import Page
from app.views.widgets.tiles import Tiles
from app.workspace.workspace import Workspace

_WAYS_IN = (
    Choice("found", "Found a gang", "Pick a game, then hire and equip within a budget."),
    Choice("open", "Open", "A gang’s file, or a roster from another tool or a spreadsheet."),
    Choice("demo", "Try the demo", "Finished gangs, ready to print and to fight."),
)


def _tiles(library_actions: LibraryActions) -> Tiles:
    handlers: dict[str, w.Handler] = {
        "found": library_actions.found,
        "open": library_actions.open,
        "demo": library_actions.add_demo,
    }
    tiles = Tiles(_WAYS_IN, lambda way: handlers[way](), across=3)
    tiles.setFixedSize(690, 104)
    for tile in tiles.tiles.values():
        tile.setCheckable(False)
        tile.inside.setContentsMargins(18, 16, 18, 16)
        w.styled(tile, "way")
        w.styled(tile.name, "heading")
    return tiles


class WelcomePage(Page):
    def __init__(self, workspace: Workspace, library_actions: LibraryActions) -> None:
        super().__init__(workspace, "")
        enter_from_paper = partial(library_actions.found, from_paper=True)
        logo = w.label()
        logo.setPixmap(QIcon(str(RESOURCES / "icons" / "readymark.svg")).pixmap(72, 72))
        parts = (
            logo,
            w.label("Welcome to Readymark", "title"),
            w.label("Your gangs, their cards and their battles, kept on this laptop.", "muted"),
            20,
            _tiles(library_actions),
            10,
            w.button("Enter a gang I already play", enter_from_paper, "quiet"),
            30,
            w.label("Every change is saved at once, and can be undone.", "small"),
            w.label("Readymark is unofficial. You need the rulebooks to play.", "small"),
        )
        column = w.column(None, *parts, None, None, gap=6)
        self.setLayout(column)
        for part in parts:
            if isinstance(part, QWidget):
                column.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)
