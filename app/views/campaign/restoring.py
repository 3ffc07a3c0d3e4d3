"""Bringing a deleted campaign back, and going back to one of a campaign's backups."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.campaign import Campaign
from app.rules.campaign import report, scheduling
from app.storage import backups, documents
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.workspace import Workspace


def open_deleted(parent: QWidget, workspace: Workspace) -> None:
    """Open the form that brings a deleted campaign back, or say that there is none."""
    deleted = {
        campaign.id: (campaign.name, campaign) for campaign in workspace.library.deleted_campaigns()
    }
    if deleted:
        _choose(forms.Form(parent, "Deleted campaigns", "Bring it back"), workspace, deleted)
    else:
        workspace.told.emit("No campaign has been deleted.")


def open_backups(parent: QWidget, workspace: Workspace, campaign: Campaign) -> None:
    """Open the form that restores an older version of a campaign, or say that it has none."""
    workspace.library.flush()
    versions = {}
    for path in workspace.library.backups(campaign.id):
        with suppress(Refusal):
            found = documents.read(path)
            if isinstance(found, Campaign) and found != campaign:
                versions[path.name] = backups.date(path), found.but(id=campaign.id)
    hint = "Its members keep all that they have now: each has backups of its own."
    if versions:
        form = forms.Form(parent, f"Backups of {campaign.name}", "Restore", hint)
        _choose(form, workspace, versions)
    else:
        workspace.told.emit(f"{campaign.name} has no older version yet.")


def _choose(
    form: forms.Form, workspace: Workspace, versions: dict[str, tuple[str, Campaign]]
) -> None:
    options = (
        (key, f"{name} · {report.progress(version)}") for key, (name, version) in versions.items()
    )
    chosen = form.add("Campaign", w.combo(options, "Campaign"))
    form.setMinimumWidth(600)

    def restore() -> None:
        _, campaign = versions[chosen.currentData()]
        scheduling.require_free(campaign, workspace.library.campaigns())
        workspace.restore(campaign, f"Bring back {campaign.name}")
        workspace.go(campaign.id)

    form.run(restore)
