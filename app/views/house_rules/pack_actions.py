"""Packs coming into the library, and going out of it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.storage import documents
from app.storage.packs import pack_sharing, pack_store
from app.storage.packs.pack_files import PackSource
from app.storage.packs.repository import merged_unchecked
from app.views.house_rules import PAGE, starters
from app.views.house_rules.pack_route import PackRoute
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace import pack_editor
from app.workspace.workspace import Workspace

KINDS = "House rules (*.toml)"


def open_pack(workspace: Workspace, pack_id: str) -> None:
    workspace.go(str(PackRoute(pack_id)))


def ask_new(parent: QWidget, workspace: Workspace, extends: str = "") -> None:
    """Ask for a new pack's name and base, then make it and open it."""
    packs = workspace.packs
    hint = "It has everything that the pack it starts from has, until you change it."
    form = forms.Form(parent, "A new pack of house rules", "Start it", hint)
    name = form.add("Name", w.line_edit(name="Name"))
    rulebooks = [(rulebook.id, rulebook.name) for rulebook in packs.rulebooks()]
    base = w.combo(rulebooks, "Starts from", extends or workspace.settings.game)
    form.add("Starts from", base)
    with_list = form.add("", w.check("With a new gang list of this name", False))

    def start() -> None:
        called = forms.required(name.text(), "a name")
        source = pack_store.started(packs, called, base.currentData())
        raw = merged_unchecked([*packs.layers(*source.extends), source])
        if with_list.isChecked():
            raw, _ = starters.with_list(raw, "lists", called)
        workspace.commit(f"Start {called}", (), packs=pack_store.changed(packs, source, raw))
        open_pack(workspace, source.id)

    form.run(start)


def ask_install(parent: QWidget, workspace: Workspace) -> None:
    """Ask for a pack's file, and install it."""
    if path := forms.file_to_open(parent, "Install house rules", f"{KINDS};;All files (*)"):
        install(parent, workspace, path)


def install(parent: QWidget, workspace: Workspace, path: Path) -> None:
    """Copy a pack into the library. One with mistakes comes in too, so that it can be mended."""
    source = PackSource(path)
    try:
        workspace.packs.reread()
        known = any(other.id == source.id for other in workspace.packs.sources())
        files = pack_sharing.install(workspace.packs, [source])
        if files:
            workspace.commit(f"Install {source.name}", (), packs=files)
    except Refusal as refusal:
        forms.tell(parent, "Those house rules cannot be installed", str(refusal))
        return
    workspace.go(PAGE)
    how = ""
    if not files:
        how = " already"
    elif known:
        how = " in place of the version that you had. Undo brings that back"
    workspace.told.emit(f"{source.name} is installed{how}.")


def share(parent: QWidget, workspace: Workspace, source: PackSource) -> None:
    """Ask where, and save a pack there as one file."""
    suggested = f"{documents.file_name(source.title)}.toml"
    write = partial(pack_sharing.share, workspace.packs, source.id)
    if path := forms.save_file(parent, f"Share {source.title}", suggested, KINDS, write):
        workspace.told.emit(f"Saved {path}. Another player drops it on their window to install it.")


def remove(workspace: Workspace, source: PackSource) -> None:
    """Take a pack out of the library. Gangs that had it switched on go back to the rules without
    it."""
    try:
        freed = []
        for gang in pack_editor.gangs(workspace):
            if source.id in gang.packs:
                kept = tuple(pack_id for pack_id in gang.packs if pack_id != source.id)
                freed.append(gang.but(packs=kept))
        files = pack_store.put_away(workspace.packs, source)
        workspace.commit(f"Remove {source.title}", freed, packs=files)
    except Refusal as refusal:
        workspace.told.emit(str(refusal))
    else:
        workspace.told.emit(f"{source.title} is removed. Undo brings it back.")
