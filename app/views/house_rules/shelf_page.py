"""The House rules page: every pack, what it extends, and which gangs use it."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.models.base import Refusal, slug
from app.models.gang import Gang
from app.rules.text import listed
from app.storage import backups
from app.storage.packs.pack_files import PackSource
from app.views.house_rules import about, pack_actions
from app.views.widgets import builders as w
from app.views.widgets.page import Page
from app.workspace import pack_editor
from app.workspace.workspace import Workspace

_HINT = "A pack holds lists, items, tables and steps. Drop one on the window to install it."
_GANGS_NAMED = 4
_MISTAKES_SHOWN = 3


class PackListPage(Page):
    def __init__(self, workspace: Workspace, page_id: str) -> None:
        super().__init__(workspace, page_id)
        workspace.shelf.reread()
        self.lines = w.column(gap=6, margins=(0, 0, 10, 0))
        title = w.column(w.label(self.title, "title"), w.Elided(_HINT, "muted"), gap=2)
        install = w.button("Install…", partial(pack_actions.ask_install, self, workspace))
        new = w.button("New pack…", partial(pack_actions.ask_new, self, workspace), "primary")
        area = w.scrolled(self.lines)
        top = w.row(title, install, new, grow=title, margins=(0, 0, 10, 0))
        self.setLayout(w.column(top, area, gap=14, margins=(24, 16, 14, 16), grow=area))

    @property
    def title(self) -> str:
        return "House rules"

    def refresh(self) -> None:
        shelf, gangs = self.workspace.shelf, pack_editor.gangs(self.workspace)
        rulebooks = {each.id for each in shelf.rulebooks()}
        sources = sorted(shelf.sources(), key=lambda each: slug(each.title))
        own = [self._line(each, gangs) for each in sources if not each.built_in]
        built_in = [self._line(it, gangs) for it in sources if it.built_in and it.id in rulebooks]
        none = w.label("None yet. Start a new pack, or open a built-in one and change it.", "muted")
        w.clear(self.lines)
        w.fill(self.lines, w.label("Yours", "caption"), *own or [none], 12)
        w.fill(self.lines, w.label("Built in", "caption"), *built_in, None)

    def _line(self, source: PackSource, gangs: list[Gang]) -> QWidget:
        workspace, name = self.workspace, source.title
        using = [each.name for each in gangs if pack_editor.uses(workspace, each, source.id)]
        if len(using) > _GANGS_NAMED:
            using[_GANGS_NAMED - 1 :] = [f"{len(using) - _GANGS_NAMED + 1:,} more"]
        facts, readable = [f"Used by {listed(using)}" if using else "Not in use"], False
        with suppress(Refusal):
            workspace.shelf.layers(source.id)
            parents = listed(workspace.shelf.source(each).name for each in source.extends)
            facts, readable = ([f"Extends {parents}"] if parents else []) + facts, True
        said = w.column(w.Elided(name, "strong"), w.Elided(" · ".join(facts), "small"), gap=2)
        if faults := None if source.built_in else pack_editor.faults(workspace, source.id):
            found = about.sentences(faults, source)
            more = len(found) - _MISTAKES_SHOWN
            found[_MISTAKES_SHOWN:] = [f"And {more:,} more."] if more > 0 else []
            said.addWidget(w.label("\n".join(found), tone="bad", wrap=True))
        button = w.button("Open", partial(pack_actions.open_pack, workspace, source.id), "small")
        button.setAccessibleName(f"Open {name}")
        button.setEnabled(readable)
        options = w.menu_button("More", partial(self._fill_menu, source), "quiet")
        options.setAccessibleName(f"More for {name}")
        return w.frame(w.row(said, options, button, margins=(14, 9), grow=said), "panel")

    def _fill_menu(self, source: PackSource, menu: QMenu) -> None:
        w.entry(
            menu,
            "Start a pack from it…",
            partial(pack_actions.ask_new, self, self.workspace, source.id),
        )
        if not source.built_in:
            w.entry(menu, "Share…", partial(pack_actions.share, self, self.workspace, source))
            if kept := backups.of_pack(self.workspace.library.folder, source.id):
                dates = menu.addMenu("Go back to a backup")
                for path in kept:
                    restore = partial(pack_actions.install, self, self.workspace, path)
                    w.entry(dates, backups.date(path), restore)
            w.entry(menu, "Remove", partial(pack_actions.remove, self.workspace, source))
