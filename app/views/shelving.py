"""Gangs and campaigns coming into the library, and going out of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from app.bundled import RESOURCES
from app.models.base import Refusal
from app.models.campaign import Campaign, Parcel
from app.models.gang import Gang
from app.rules import founding, history
from app.rules.campaign import fixtures
from app.rules.packs import updating
from app.rules.text import counted
from app.storage import campaigns, documents, overwriting
from app.storage.documents import Document
from app.storage.overlay import Files
from app.storage.tables import importing
from app.views import forms, rescue
from app.views import widgets as w
from app.views.desk import Desk, now

_EXPORTS = {".csv": "Spreadsheet (*.csv)", ".md": "Markdown (*.md)", ".txt": "Plain text (*.txt)"}


class Shelving:
    def __init__(self, window: QWidget, desk: Desk) -> None:
        self.window, self.desk = window, desk

    def _refuse(self, title: str, refusal: Refusal) -> None:
        forms.tell(self.window, title, str(refusal))

    def found(self, *, from_paper: bool = False) -> None:
        from app.views.gang.founding import FoundingForm

        forms.show(FoundingForm(self.window, self.desk, from_paper=from_paper))

    def new_campaign(self) -> None:
        # This and the like below are imported late, so that starting the app does not wait.
        from app.views.campaign.setup import NewCampaign

        forms.show(NewCampaign(self.window, self.desk))

    def found_heir(self, gang: Gang) -> None:
        from app.views.campaign.enduring import open_heir

        open_heir(self.window, self.desk, gang.id)

    def send(self, gang: Gang) -> None:
        from app.views.campaign import post

        post.send(self.window, self.desk, gang)

    def add_demo(self) -> None:
        desk, folder = self.desk, RESOURCES / "demo"
        paths = (*sorted(folder.glob("*.json")), *sorted(folder.glob("*/*.json")))
        demo = [documents.read(path) for path in paths]
        fresh = [
            updating.decline(each, desk.pack(each)) if isinstance(each, Gang) else each
            for each in demo
            if not desk.library.find(each.id)
        ]
        if fresh:
            desk.commit("Add the demo", fresh)
        desk.go(next(each.id for each in demo if isinstance(each, Gang)))

    def open(self) -> None:
        kinds = f"Readymark files and rosters (*.json *.toml {importing.PATTERNS});;All files (*)"
        if path := forms.file_to_open(self.window, "Open", kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """The library takes a copy, and the file itself is left alone."""
        if path.suffix.lower() == ".toml":
            from app.views.house_rules import filing

            filing.install(self.window, self.desk, path)
            return
        if importing.is_roster(path):
            self.import_table(path)
            return
        try:
            found = documents.read_as_sent(path)
            if isinstance(found, Gang | Parcel):
                self._open_gang(found, path)
                return
        except Refusal as refusal:
            self._refuse("That file cannot be opened", refusal)
            return
        known = self.desk.library.find(found.id)
        if isinstance(found, Campaign):
            self._open_campaign(found, known, path)
        elif known is None:
            self.desk.commit(f"Open {path.name}", [found])
        elif known != found:
            hint = f"“{path.name}” is another version of this {documents.NOUNS[found.kind]}."
            replace = partial(self._replace, f"Replace it with {path.name}", found)
            forms.Form(self.window, "It is here already", "Replace mine", hint).run(replace)
        self.desk.go(found.id)

    def _replace(
        self, label: str, version: Document, *others: Document, packs: Files | None = None
    ) -> None:
        """Put a version in the library, once the one that is there is backed up."""
        self.desk.library.back_up_now(version.id)
        self.desk.commit(label, [version, *others], packs=packs)

    def _open_gang(self, sent: Gang | Parcel, path: Path) -> None:
        from app.views.campaign import post

        desk = self.desk
        gang, luggage = post.unpacked(desk, sent)
        known = desk.find_gang(gang.id)
        campaign = fixtures.running(desk.library.campaigns(), gang.id)

        def take() -> None:
            label = f"Replace {known.name} with {path.name}" if known else f"Open {path.name}"
            self._replace(label, gang, packs=luggage.files())
            desk.go(gang.id)

        if campaign and (known != gang or luggage.differing):
            post.open_receipt(self.window, desk, campaign, gang, luggage)
        elif known and known != gang:
            desk.go(gang.id)
            form = self._offer_both(known, gang, path, take)
            luggage.ask(form)
            form.run(lambda: self.duplicate(gang, luggage.files()))
        elif luggage.differing:
            hint = "It comes with another version of house rules that you have."
            form = forms.Form(self.window, gang.name, "Open it", hint)
            luggage.ask(form)
            form.run(take)
        elif known is None or luggage.files():
            take()
        else:
            desk.go(gang.id)

    def _offer_both(self, known: Gang, other: Gang, path: Path, take: w.Handler) -> forms.Form:
        differences = rescue.differences(known, other)
        hint = "\n".join(
            (f"“{path.name}” is another version of a gang in your library.", *differences)
        )
        form = forms.Form(self.window, known.name, "Keep both", hint)

        def replace() -> None:
            keep_both, form.submit = form.submit, take
            form.ok.click()
            form.submit = keep_both

        form.buttons.insertWidget(2, w.button("Replace mine", replace))
        return form

    def _open_campaign(self, campaign: Campaign, known: object, path: Path) -> None:
        """Its gangs come too, if they are near it and not in the library yet."""
        near = campaigns.gangs_near(path, campaign)
        gangs = [gang for key, gang in near.items() if not self.desk.library.find(key)]
        label = f"Open {path.name}"
        if not isinstance(known, Campaign) or (gangs and known == campaign):
            self.desk.commit(label, [campaign, *gangs])
        elif known != campaign:
            theirs, mine = (counted(len(each.battles), "battle") for each in (campaign, known))
            hint = f"“{path.name}” is another version of it, with {theirs}. Yours has {mine}."
            replace = partial(self._replace, label, campaign, *gangs)
            forms.Form(self.window, known.name, "Replace mine", hint).run(replace)

    def import_table(self, path: Path | None = None) -> None:
        from app.views.importing.dialog import ImportDialog

        dialog = ImportDialog(self.desk.shelf, path, self.window, self.desk.settings.game)

        def add() -> None:
            if gang := dialog.gang:
                self.desk.add_gang(gang, f"Import {gang.name}")

        dialog.accepted.connect(add)
        forms.show(dialog)

    def rename(self, gang: Gang) -> None:
        def rename(name: str) -> None:
            self.desk.edit(gang.id, f"Rename {gang.name} to {name}", lambda it: it.but(name=name))

        forms.ask_name(self.window, f"Rename {gang.name}", gang.name, rename)

    def duplicate(self, gang: Gang, packs: Files | None = None) -> None:
        label, twin = f"Duplicate {gang.name}", founding.duplicate_gang(gang, f"{gang.name} (copy)")
        self.desk.commit(label, [history.opening(twin, label, now())], packs=packs)
        self.desk.go(twin.id)

    def delete(self, gang: Gang) -> None:
        self.desk.commit(f"Delete {gang.name}", (), [gang.id])
        self.desk.told.emit(f"{gang.name} is deleted. Undo, or Deleted gangs, brings it back.")

    def show_backups(self, gang: Gang) -> None:
        from app.views.backups import open_backups

        open_backups(self.window, self.desk, gang)

    def move_library(self) -> None:
        from app.views.moving import move_library

        move_library(self.window, self.desk)

    def show_deleted(self) -> None:
        deleted = [
            (it.id, f"{it.name} · {it.list_name} · {it.rating:,}")
            for it in self.desk.library.deleted()
        ]
        if not deleted:
            self.desk.told.emit("No gang has been deleted.")
            return
        form = forms.Form(self.window, "Deleted gangs", "Bring it back")
        chosen = form.add("Gang", w.combo(deleted, "Gang"))

        def restore() -> None:
            gang = self.desk.library.deleted_gang(chosen.currentData())
            label = f"Bring back {gang.name}"
            self.desk.add_gang(history.record(gang, gang, label, now()), label)

        form.run(restore)

    def show_deleted_campaigns(self) -> None:
        from app.views.campaign.restoring import open_deleted

        open_deleted(self.window, self.desk)

    def save_copy(self, document: Gang | Campaign) -> None:
        write = partial(overwriting.save_copy, copy=document, library=self.desk.library.folder)
        self._save(document.name, ".json", f"{document.kind.capitalize()} (*.json)", write)

    def export(self, gang: Gang, ending: str) -> None:
        from app.storage.tables import exporting

        self.save_as(gang.name, ending, _EXPORTS[ending], partial(exporting.export, gang))

    def save_as(self, name: str, ending: str, kinds: str, write: Callable[[Path], object]) -> None:
        """Save a PDF or an export, over nothing but a file of its own kind."""

        def check_and_write(path: Path) -> None:
            overwriting.check_report(path, ending)
            write(path)

        self._save(name, ending, kinds, check_and_write)

    def _save(self, name: str, ending: str, kinds: str, write: Callable[[Path], object]) -> None:
        suggested = documents.file_name(name) + ending
        if path := forms.save_file(self.window, f"Save {name}", suggested, kinds, write):
            self.desk.told.emit(f"Saved {path}")

    def copy_as_text(self, gang: Gang) -> None:
        from app.storage.tables import exporting

        QApplication.clipboard().setText(exporting.as_text(gang))
        self.desk.told.emit("The roster is on the clipboard.")
