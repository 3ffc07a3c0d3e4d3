"""Using the House rules pages as a player does."""

from PySide6.QtWidgets import QAbstractItemView, QApplication, QWidget

from app.views.house_rules.form import PartPanel
from tests.finding import shown


class PackDriver:
    def __init__(self, window):
        self.window = window

    def packs(self):
        self.window.menu("View", "House rules")

    def open(self, name, section="About"):
        self.packs()
        self.window.click(f"Open {name}")
        self.section(section)

    def start(self, name, extends, with_list=False):
        self.packs()
        self.window.click("New pack…")
        if with_list:
            self.window.click("With a new gang list")
        self.window.submit({"Name": name, "Starts from": extends}, "Start it")

    def section(self, name, entry=None):
        self.window.select(name, "Sections")
        if entry:
            self.window.select(entry, name)

    def new(self, noun, name):
        self.new_part(f"+ New {noun}", name)

    def new_part(self, button, name):
        self.window.click(button)
        self.window.submit({"Name": name}, "OK")

    def paste(self, *rows):
        QApplication.clipboard().setText("\n".join("\t".join(map(str, row)) for row in rows))
        self.window.click("Paste rows")

    def cell(self, grid, row, heading, text):
        """Type over a cell of the row with that name."""
        window = self.window
        window.select(row, grid)
        view = window.find(grid, QAbstractItemView)
        column = [it.heading for it in view.sheet.columns].index(heading)
        window.press(*["Right"] * column, "F2", "Ctrl+A")
        window.type(text)
        window.press("Return")

    def part(self, *place):
        """The row, step or effect whose place ends so."""
        (found,) = (
            it for it in shown(self.window.front, PartPanel) if it.place[-len(place) :] == place
        )
        return found

    def enter(self, name, text, within=None):
        """Type over the first field of that name, and leave it."""
        self.type(name, text, within)
        self.window.press("Return")

    def type(self, name, text, within=None):
        self._first(name, within).setFocus()
        self.window.press("Ctrl+A", "Del")
        self.window.type(text)

    def click(self, name, *entries, within):
        self.window.click_on(self._first(name, within))
        self.window.choose(*entries)

    def _first(self, name, within):
        named = [
            it for it in shown(within or self.window.front, QWidget) if it.accessibleName() == name
        ]
        return min(named, key=lambda it: it.mapTo(self.window.front, it.pos()).y())

    def chances(self):
        rows = (it for it in shown(self.window.front, PartPanel) if it.model == "Row")
        return [it.note.text() for it in rows]

    def files(self):
        return {
            it.name: it.read_text("utf-8") for it in (self.window.folder / "packs").glob("*.toml")
        }
