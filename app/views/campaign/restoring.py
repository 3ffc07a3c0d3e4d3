"""Bringing a deleted campaign back, and going back to one of a campaign's backups."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.campaign import Campaign
from app.rules.campaign import fixtures, report
from app.storage import backups, documents
from app.views import forms
from app.views import widgets as w
from app.views.desk import Desk


def open_deleted(parent: QWidget, desk: Desk) -> None:
    deleted = {it.id: (it.name, it) for it in desk.library.deleted_campaigns()}
    if deleted:
        _choose(forms.Form(parent, "Deleted campaigns", "Bring it back"), desk, deleted)
    else:
        desk.told.emit("No campaign has been deleted.")


def open_backups(parent: QWidget, desk: Desk, campaign: Campaign) -> None:
    desk.library.flush()
    versions = {}
    for path in desk.library.backups(campaign.id):
        with suppress(Refusal):
            if isinstance(found := documents.read(path), Campaign) and found != campaign:
                versions[path.name] = backups.date(path), found.but(id=campaign.id)
    hint = "Its members keep all that they have now: each has backups of its own."
    if versions:
        _choose(forms.Form(parent, f"Backups of {campaign.name}", "Restore", hint), desk, versions)
    else:
        desk.told.emit(f"{campaign.name} has no older version yet.")


def _choose(form: forms.Form, desk: Desk, versions: dict[str, tuple[str, Campaign]]) -> None:
    options = ((key, f"{name} · {report.progress(it)}") for key, (name, it) in versions.items())
    chosen = form.add("Campaign", w.combo(options, "Campaign"))
    form.setMinimumWidth(600)

    def restore() -> None:
        _, campaign = versions[chosen.currentData()]
        fixtures.require_free(campaign, desk.library.campaigns())
        desk.restore(campaign, f"Bring back {campaign.name}")
        desk.go(campaign.id)

    form.run(restore)
