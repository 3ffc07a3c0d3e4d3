"""One pack, open to be read and changed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QMenu

from app.models.base import Refusal
from app.models.game import Game, Words
from app.models.pack.pack import Pack
from app.rules.mistakes import Place
from app.rules.packs import editing, schema
from app.rules.text import listed
from app.storage.packs import pack_store
from app.views.house_rules import PAGE, about, grid_sections, pack_actions
from app.views.house_rules.entries import (
    ActionsSection,
    EntriesSection,
    ProvisionalSection,
    TablesSection,
)
from app.views.house_rules.form import EntryFields
from app.views.house_rules.section import PackSection, SectionPane
from app.views.widgets import builders as w
from app.views.widgets.page import Page
from app.views.widgets.relay import listen
from app.views.widgets.saved_label import SavedLabel
from app.workspace import pack_labels
from app.workspace.pack_editor import PackEditor
from app.workspace.workspace import Workspace

ABOUT, PROVISIONAL = "About", "Provisional values"
_GRIDS = (
    grid_sections.RolesSection,
    grid_sections.ItemsSection,
    grid_sections.ProfilesSection,
    grid_sections.PricesSection,
)
_LISTED = {
    "lists": ("Gang lists", "gang list"),
    "skills": ("Skills", "skill"),
    "skill_sets": ("Skill sets", "skill set"),
    "injuries": ("Injuries", "injury"),
    "territories": ("Territories", "Territory"),
    "limits": ("Limits", "limit"),
    "tables": ("Tables", "table"),
    "actions": ("Actions", "action"),
    "scenarios": ("Scenarios", "scenario"),
    "sequences": ("Sequences", "sequence"),
}
_OTHER_NAMES = {"equipment": "Equipment lists", "loads": "Limits on what is carried"}


class _Single(PackSection):
    """A part of the pack that is one form."""

    def __init__(self, shop: PackEditor, place: Place) -> None:
        super().__init__(shop)
        apart = [each[-1] for each in other_places() if each[:-1] == place]
        self.pane = SectionPane(
            shop, lambda: [EntryFields(shop, place, without=list(map(str, apart)))]
        )
        self.setLayout(w.column(self.pane))

    def refresh(self) -> None:
        self.pane.refresh()


def other_places() -> list[Place]:
    """Every part of a pack that has no line of its own down the side."""
    keys, game = schema.keys(Pack), schema.keys(Game)
    places: list[Place] = [(key,) for key, it in keys.items() if it.name and key not in _LISTED]
    places += [("game", key) for key, it in game.items() if it.form == "map" and it.name]
    return [each for each in places if each != ("items",)]


def _name(place: Place) -> str:
    return _OTHER_NAMES.get(str(place[-1])) or pack_labels.spoken(str(place[-1]))


class PackPage(Page):
    fills_window = True

    def __init__(self, workspace: Workspace, page_id: str) -> None:
        super().__init__(workspace, page_id)
        workspace.shelf.reread()
        self.shop = shop = PackEditor(workspace, page_id.removeprefix(f"{PAGE}/"))
        self.makers: dict[str, Callable[[], PackSection]] = {
            ABOUT: partial(about.AboutSection, shop, self.reveal),
            **{each.name: partial(each, shop) for each in _GRIDS},
            **{name: partial(self._section, (key,)) for key, (name, _) in _LISTED.items()},
            PROVISIONAL: partial(ProvisionalSection, shop),
        }
        for key in ("injuries", "territories"):
            if not pack_labels.own_word(shop.raw, key) and not shop.get((key,)):
                del self.makers[_LISTED[key][0]]
        self.sections = QListWidget()
        self.sections.setAccessibleName("Sections")
        self.sections.setStyleSheet("QListView { background: transparent; }")
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sections.addItems(list(map(shop.say, self.makers)))
        self.name, self.about = w.Elided(kind="title"), w.Elided(kind="muted")
        self.saved, self.trouble = SavedLabel(workspace, 360), w.Elided()
        self.body, self.hint = w.column(), w.Elided(kind="small")
        self.heading = w.label(kind="caption")
        self._lay_out()
        self.sections.currentRowChanged.connect(self._show_section)
        listen(self, workspace.changed, self._leave_if_gone)
        self.sections.setCurrentRow(0)

    def _lay_out(self) -> None:
        back = w.button("‹ House rules", partial(self.workspace.go, PAGE), "link")
        others = w.menu_button("Everything else", self._fill_others, "quiet")
        side = w.column(
            back, self.sections, w.row(3, others, None, gap=0), margins=(10, 14), grow=self.sections
        )
        sidebar = w.frame(side, "sidebar")
        sidebar.setFixedWidth(196)
        show = w.button("Show", self._show_mistake, "small")
        line = w.row(w.badge("Not playable", "bad"), self.trouble, show, grow=self.trouble)
        self.notice = w.frame(w.column(line, margins=(12, 4)), "panel")
        title = w.column(self.name, self.about, gap=0)
        share = w.button(
            "Share…", lambda: pack_actions.share(self, self.workspace, self.shop.source)
        )
        self.share = w.tip(share, "Save it as one file, to send to other players")
        top = w.row(title, self.saved, share, gap=14, grow=title)
        purpose = w.row(self.heading, self.hint, gap=12, grow=self.hint, margins=(0, 6, 0, 0))
        # The notice is below, so that a field does not jump from under the pointer when it comes.
        main = w.column(
            top, purpose, self.body, self.notice, gap=10, margins=(20, 12, 20, 14), grow=self.body
        )
        self.setLayout(w.row(sidebar, main, gap=0, grow=main))

    @property
    def title(self) -> str:
        return self.shop.source.name

    @property
    def words(self) -> Words | None:
        return self.shop.pack.game.words if self.shop.pack else None

    def _section(self, place: Place) -> PackSection:
        if schema.at(self.shop.raw, place).form != "map":
            return _Single(self.shop, place)
        name, noun = _LISTED.get(str(place[0])) or (_name(place), "entry")
        kind = {"tables": TablesSection, "actions": ActionsSection}.get(
            str(place[0]), EntriesSection
        )
        return kind(self.shop, place, self.shop.say(name), self.shop.say(noun))

    def _fill_others(self, menu: QMenu) -> None:
        for place in sorted(other_places(), key=_name):
            w.entry(menu, self.shop.say(_name(place)), partial(self.reveal, place))

    def show_section(self, name: str) -> None:
        self.sections.setCurrentRow(list(self.makers).index(name))

    def focus_search(self) -> None:
        if search := self.section.search:
            search.setFocus()
            search.selectAll()

    def show_provisional(self, place: Place) -> None:
        self.show_section(PROVISIONAL)
        self.section.reveal(place)

    def _show_section(self, position: int) -> None:
        w.clear(self.body)
        name, make = list(self.makers.items())[position]
        self.hint.setText(self.shop.say(pack_labels.HINTS.get(name, "")))
        self.heading.setText(self.shop.say(name).upper())
        self.section = make()
        self.body.addWidget(self.section)
        self.section.refresh()
        self.section.show()

    def reveal(self, place: Place) -> None:
        """Go to the section that has a place, and to its entry."""
        grids = {("lists", "roles"): "Roles", ("equipment", "prices"): "Prices"}
        others = (each for each in other_places() if each == place[: len(each)])
        if name := grids.get((str(place[0]), str(place[2]))) if len(place) > 2 else "":
            self.show_section(name)
        elif place[:1] == ("items",):
            self.show_section("Weapon profiles" if "profiles" in place[2:3] else "Items")
        elif place and place[0] in _LISTED and _LISTED[str(place[0])][0] in self.makers:
            self.show_section(_LISTED[str(place[0])][0])
        elif other := max(others, key=len, default=None):
            if _name(other) not in self.makers:
                self.makers[_name(other)] = partial(self._section, other)
                self.sections.addItem(self.shop.say(_name(other)))
            self.show_section(_name(other))
        else:
            self.show_section(ABOUT)
        self.section.reveal(place)

    def _show_mistake(self) -> None:
        found = list(about.mistakes(self.shop))
        self.reveal(found[0][1] if len(found) == 1 else ())

    def _leave_if_gone(self) -> None:
        if self.isVisible() and not self._reload():
            self.workspace.go(PAGE)

    def _reload(self) -> bool:
        try:
            self.shop.reload()
        except Refusal:
            return False
        return True

    def refresh(self) -> None:
        if not self._reload():
            return
        shop, source = self.shop, self.shop.source
        self.name.setText(source.name)
        parents = listed(self.workspace.shelf.source(each).name for each in source.extends)
        own = f"Starts from {parents}. What it changes is in bold." if parents else ""
        if any(pack_store.own_version(self.workspace.shelf, it) is source for it in source.extends):
            own = f"Your changes to {parents}, in bold. " + shop.say(
                "About says which gangs use them."
            )
        built_in = shop.say("Built in. A change goes into a pack of your own, for all its gangs.")
        self.about.setText(built_in if source.built_in else own)
        self.share.setVisible(not source.built_in)
        found = [text for text, _ in about.mistakes(shop)]
        more = f" ({len(found) - 1:,} more)" if len(found) > 1 else ""
        self.trouble.setText("".join(found[:1]) + more)
        self.notice.setVisible(bool(found))
        stand_ins = sum(1 for _ in editing.provisional(shop.raw))
        line = self.sections.item(list(self.makers).index(PROVISIONAL))
        line.setText(f"{PROVISIONAL} ({stand_ins})" if stand_ins else PROVISIONAL)
        self.section.refresh()
