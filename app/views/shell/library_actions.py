"""Gangs and campaigns coming into the library, and going out of it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from app.bundled import RESOURCES
from app.models.base import Refusal
from app.models.campaign import Campaign, Parcel
from app.models.gang import Gang
from app.rosters.exports import forums, gang_files
from app.rosters.tables import importing
from app.rules.campaign import scheduling
from app.rules.gang import founding, history
from app.rules.packs import updating
from app.rules.text import counted
from app.storage import campaigns, documents
from app.storage.documents import Document
from app.storage.overlay import Files
from app.views.campaign import gang_exchange
from app.views.campaign.enduring import open_heir
from app.views.campaign.restoring import open_deleted
from app.views.campaign.setup import NewCampaignForm
from app.views.house_rules import pack_actions
from app.views.library import recovery
from app.views.library.backups import open_backups
from app.views.library.moving import move_library
from app.views.new_gang.founding_form import FoundingForm
from app.views.new_gang.import_dialog import ImportDialog
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.saving import FileSaver
from app.workspace.clock import now
from app.workspace.workspace import Workspace

_EXPORTS = {".csv": "Spreadsheet (*.csv)", ".md": "Markdown (*.md)", ".txt": "Plain text (*.txt)"}


class LibraryActions:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace

    def _refuse(self, title: str, refusal: Refusal) -> None:
        forms.tell(self.window, title, str(refusal))

    def found(self, *, from_paper: bool = False) -> None:

        forms.show(FoundingForm(self.window, self.workspace, from_paper=from_paper))

    def new_campaign(self) -> None:
        # This and the like below are imported late, so that starting the app does not wait.

        forms.show(NewCampaignForm(self.window, self.workspace))

    def found_heir(self, gang: Gang) -> None:

        open_heir(self.window, self.workspace, gang.id)

    def send(self, gang: Gang) -> None:

        gang_exchange.send(self.window, self.workspace, gang)

    def add_demo(self) -> None:
        workspace, folder = self.workspace, RESOURCES / "demo"
        paths = (*sorted(folder.glob("*.json")), *sorted(folder.glob("*/*.json")))
        demo = [documents.read(path) for path in paths]
        fresh = [
            updating.decline(each, workspace.pack(each)) if isinstance(each, Gang) else each
            for each in demo
            if not workspace.library.find(each.id)
        ]
        if fresh:
            workspace.commit("Add the demo", fresh)
        workspace.go(next(each.id for each in demo if isinstance(each, Gang)))

    def open(self) -> None:
        kinds = f"Readymark files and rosters (*.json *.toml {importing.PATTERNS});;All files (*)"
        if path := forms.file_to_open(self.window, "Open", kinds):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """The library takes a copy, and the file itself is left alone."""
        if path.suffix.lower() == ".toml":
            pack_actions.install(self.window, self.workspace, path)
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
        known = self.workspace.library.find(found.id)
        if isinstance(found, Campaign):
            self._open_campaign(found, known, path)
        elif known is None:
            self.workspace.commit(f"Open {path.name}", [found])
        elif known != found:
            hint = f"“{path.name}” is another version of this {documents.NOUNS[found.kind]}."
            replace = partial(self._replace, f"Replace it with {path.name}", found)
            forms.Form(self.window, "It is here already", "Replace mine", hint).run(replace)
        self.workspace.go(found.id)

    def _replace(
        self, label: str, version: Document, *others: Document, packs: Files | None = None
    ) -> None:
        """Put a version in the library, once the one that is there is backed up."""
        self.workspace.library.back_up_now(version.id)
        self.workspace.commit(label, [version, *others], packs=packs)

    def _open_gang(self, sent: Gang | Parcel, path: Path) -> None:

        workspace = self.workspace
        gang, luggage = gang_exchange.unpacked(workspace, sent)
        known = workspace.find_gang(gang.id)
        campaign = scheduling.running(workspace.library.campaigns(), gang.id)

        def take() -> None:
            label = f"Replace {known.name} with {path.name}" if known else f"Open {path.name}"
            self._replace(label, gang, packs=luggage.files())
            workspace.go(gang.id)

        if campaign and (known != gang or luggage.differing):
            gang_exchange.open_receipt(self.window, workspace, campaign, gang, luggage)
        elif known and known != gang:
            workspace.go(gang.id)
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
            workspace.go(gang.id)

    def _offer_both(self, known: Gang, other: Gang, path: Path, take: w.Handler) -> forms.Form:
        differences = recovery.differences(known, other)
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
        gangs = [gang for key, gang in near.items() if not self.workspace.library.find(key)]
        label = f"Open {path.name}"
        if not isinstance(known, Campaign) or (gangs and known == campaign):
            self.workspace.commit(label, [campaign, *gangs])
        elif known != campaign:
            theirs, mine = (counted(len(each.battles), "battle") for each in (campaign, known))
            hint = f"“{path.name}” is another version of it, with {theirs}. Yours has {mine}."
            replace = partial(self._replace, label, campaign, *gangs)
            forms.Form(self.window, known.name, "Replace mine", hint).run(replace)

    def import_table(self, path: Path | None = None) -> None:

        dialog = ImportDialog(self.workspace.shelf, path, self.window, self.workspace.settings.game)

        def add() -> None:
            if gang := dialog.gang:
                self.workspace.add_gang(gang, f"Import {gang.name}")

        dialog.accepted.connect(add)
        forms.show(dialog)

    def rename(self, gang: Gang) -> None:
        def rename(name: str) -> None:
            self.workspace.edit(
                gang.id, f"Rename {gang.name} to {name}", lambda it: it.but(name=name)
            )

        forms.ask_name(self.window, f"Rename {gang.name}", gang.name, rename)

    def duplicate(self, gang: Gang, packs: Files | None = None) -> None:
        label, twin = f"Duplicate {gang.name}", founding.duplicate_gang(gang, f"{gang.name} (copy)")
        self.workspace.commit(label, [history.opening(twin, label, now())], packs=packs)
        self.workspace.go(twin.id)

    def delete(self, gang: Gang) -> None:
        self.workspace.commit(f"Delete {gang.name}", (), [gang.id])
        self.workspace.told.emit(f"{gang.name} is deleted. Undo, or Deleted gangs, brings it back.")

    def show_backups(self, gang: Gang) -> None:

        open_backups(self.window, self.workspace, gang)

    def move_library(self) -> None:

        move_library(self.window, self.workspace)

    def show_deleted(self) -> None:
        deleted = [
            (it.id, f"{it.name} · {it.list_name} · {it.rating:,}")
            for it in self.workspace.library.deleted()
        ]
        if not deleted:
            self.workspace.told.emit("No gang has been deleted.")
            return
        form = forms.Form(self.window, "Deleted gangs", "Bring it back")
        chosen = form.add("Gang", w.combo(deleted, "Gang"))

        def restore() -> None:
            gang = self.workspace.library.deleted_gang(chosen.currentData())
            label = f"Bring back {gang.name}"
            self.workspace.add_gang(history.record(gang, gang, label, now()), label)

        form.run(restore)

    def show_deleted_campaigns(self) -> None:

        open_deleted(self.window, self.workspace)

    @property
    def saver(self) -> FileSaver:
        return FileSaver(self.window, self.workspace)

    def export(self, gang: Gang, ending: str) -> None:

        self.saver.save_as(gang.name, ending, _EXPORTS[ending], partial(gang_files.export, gang))

    def copy_as_text(self, gang: Gang) -> None:

        QApplication.clipboard().setText(forums.as_text(gang))
        self.workspace.told.emit("The roster is on the clipboard.")
