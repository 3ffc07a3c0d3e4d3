"""Opening a gang, campaign or battle file, which may be another version of one in the library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.campaign import Campaign, Parcel
from app.models.gang import Gang
from app.rules.campaign import scheduling
from app.rules.text import counted
from app.storage import campaigns, documents
from app.storage.documents import Document
from app.storage.overlay import Files
from app.views.campaign import gang_exchange
from app.views.library import recovery
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.workspace import Workspace


class DocumentOpener:
    """Copies a file's document into the library, and asks before it replaces anything there."""

    def __init__(
        self, window: QWidget, workspace: Workspace, keep_both: Callable[[Gang, Files], object]
    ) -> None:
        """`keep_both` adds a gang as a copy beside the one of its id, with its house rules."""
        self.window = window
        self.workspace = workspace
        self._keep_both = keep_both

    def open(self, path: Path) -> None:
        try:
            found = documents.read_as_sent(path)
            if isinstance(found, Gang | Parcel):
                self._open_gang(found, path)
                return
        except Refusal as refusal:
            forms.tell(self.window, "That file cannot be opened", str(refusal))
            return
        known = self.workspace.library.find(found.id)
        if isinstance(found, Campaign):
            self._open_campaign(found, known, path)
        elif known is None:
            self.workspace.commit(f"Open {path.name}", [found])
        self.workspace.go(found.id)
        if known not in (None, found) and not isinstance(found, Campaign):
            hint = f"“{path.name}” is another version of this {documents.NOUNS[found.kind]}."
            replace = partial(self._replace, f"Replace it with {path.name}", found)
            forms.Form(self.window, "It is here already", "Replace mine", hint).run(replace)

    def _replace(
        self, label: str, version: Document, *others: Document, packs: Files | None = None
    ) -> None:
        """Put a version in the library, once the one that is there is backed up."""
        self.workspace.library.back_up_now(version.id)
        self.workspace.commit(label, [version, *others], packs=packs)

    def _open_gang(self, sent: Gang | Parcel, path: Path) -> None:
        workspace = self.workspace
        gang, house_rules = gang_exchange.unpacked(workspace, sent)
        known = workspace.find_gang(gang.id)
        campaign = scheduling.running(workspace.library.campaigns(), gang.id)

        def take() -> None:
            label = f"Open {path.name}"
            if known:
                label = f"Replace {known.name} with {path.name}"
            self._replace(label, gang, packs=house_rules.files())
            workspace.go(gang.id)

        if campaign and (known != gang or house_rules.differing):
            gang_exchange.open_receipt(self.window, workspace, campaign, gang, house_rules)
        elif known and known != gang:
            workspace.go(gang.id)
            form = self._offer_both(known, gang, path, take)
            house_rules.ask(form)
            form.run(lambda: self._keep_both(gang, house_rules.files()))
        elif house_rules.differing:
            hint = "It comes with another version of house rules that you have."
            form = forms.Form(self.window, gang.name, "Open it", hint)
            house_rules.ask(form)
            form.run(take)
        elif known is None or house_rules.files():
            take()
        else:
            workspace.go(gang.id)

    def _offer_both(self, known: Gang, other: Gang, path: Path, take: w.Handler) -> forms.Form:
        """Make the form that keeps both versions of a gang, or else replaces the known one."""
        differences = recovery.differences(known, other)
        opening = f"“{path.name}” is another version of a gang in your library."
        hint = "\n".join((opening, *differences))
        form = forms.Form(self.window, known.name, "Keep both", hint)

        def replace() -> None:
            # Through the form's own button, so that a refusal shows in the form.
            keep_both = form.submit
            form.submit = take
            form.ok.click()
            form.submit = keep_both

        form.buttons.insertWidget(2, w.button("Replace mine", replace))
        return form

    def _open_campaign(self, campaign: Campaign, known: object, path: Path) -> None:
        """Take a campaign in, with its gangs if they are near it and not in the library yet."""
        near = campaigns.gangs_near(path, campaign)
        gangs = [gang for key, gang in near.items() if not self.workspace.library.find(key)]
        label = f"Open {path.name}"
        if not isinstance(known, Campaign) or (gangs and known == campaign):
            self.workspace.commit(label, [campaign, *gangs])
        elif known != campaign:
            theirs = counted(len(campaign.battles), "battle")
            mine = counted(len(known.battles), "battle")
            hint = f"“{path.name}” is another version of it, with {theirs}. Yours has {mine}."
            replace = partial(self._replace, label, campaign, *gangs)
            forms.Form(self.window, known.name, "Replace mine", hint).run(replace)
