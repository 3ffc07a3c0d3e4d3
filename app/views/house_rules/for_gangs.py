"""Where a gang's page meets its house rules: updates, provisional values, Save to a pack."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.rules.gang import history
from app.rules.packs import entries, updating
from app.rules.text import counted, plural
from app.storage.packs.pack_files import PackSource
from app.views.house_rules import PAGE
from app.views.house_rules.pack_page import PackPage
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.clock import now
from app.workspace.pack_editor import PackEditor
from app.workspace.workspace import Workspace


def updates(workspace: Workspace, gang: Gang) -> list[updating.PackUpdate]:
    """None while one of its packs is broken, or they would undo what that pack says."""
    return (
        [] if workspace.shelf.trouble_with(gang) else updating.offered(gang, workspace.pack(gang))
    )


def news(workspace: Workspace, gang: Gang) -> str:
    """A sentence for a notice, if the gang's pack has changed."""
    found = updates(workspace, gang)
    more = f", and {counted(len(found) - 1, 'more change')}" if len(found) > 1 else ""
    return f"The rules have changed. {found[0]}{more}." if found else ""


def review(parent: QWidget, workspace: Workspace, gang_id: str) -> None:
    gang = workspace.library.gang(gang_id)
    hint = "Until you accept, each card keeps what it has. What was paid stays paid."
    form = forms.Form(parent, f"What would change in {gang.name}", "Accept", hint)
    form.setMinimumWidth(620)
    lines = [w.label(str(each), wrap=True) for each in updates(workspace, gang)]
    area = w.scrolled(w.column(*lines, None, gap=6))
    area.setMinimumHeight(min(340, 26 * len(lines) + 10))
    form.fields.addRow(area)

    def close_with(action: Callable[[], object]) -> None:
        action()
        form.accept()

    declining = partial(decline, workspace, gang)
    form.buttons.insertWidget(0, w.button("Decline", partial(close_with, declining)))
    if len(waiting := _waiting(workspace, gang)) > 1:
        everyone = partial(close_with, partial(accept, workspace, waiting))
        gangs = plural(gang.game.words.gang, gang.game.plurals)
        button = w.button(f"Accept for all {len(waiting)} {gangs}", everyone)
        form.buttons.insertWidget(3, w.tip(button, "\n".join(each.name for each in waiting)))
    form.run(partial(accept, workspace, [gang]))


def _waiting(workspace: Workspace, gang: Gang) -> list[Gang]:
    """Only gangs of the same packs, so that none takes a change from rules not under review."""
    found = filter(None, (workspace.find_gang(each.id) for each in workspace.library.gangs()))
    alike = (each for each in found if (each.pack, each.packs) == (gang.pack, gang.packs))
    return [each for each in alike if updates(workspace, each)]


def accept(workspace: Workspace, gangs: Iterable[Gang]) -> None:
    label, changed = "Accept the changed rules", []
    for gang in (workspace.library.gang(each.id) for each in gangs):
        pack = workspace.pack(gang)
        lines = map(str, updating.offered(gang, pack))
        changed += [history.record(gang, updating.accept(gang, pack), label, now(), lines=lines)]
    workspace.commit(label, changed)


def decline(workspace: Workspace, gang: Gang) -> None:
    workspace.edit(
        gang.id, "Decline the changed rules", lambda it: updating.decline(it, workspace.pack(it))
    )


def _homes(workspace: Workspace, gang: Gang) -> list[PackSource]:
    """The packs that can hold something for this gang: its own list's, and those over that."""
    shelf = workspace.shelf
    found = [
        each
        for each in shelf.used_by(gang.pack, *gang.packs)[::-1]
        if not each.built_in and any(it.id == gang.pack for it in shelf.used_by(each.id))
    ]
    return found or [shelf.source(gang.pack)]


def open_provisional(parent: QWidget, workspace: Workspace, gang: Gang, fighter: Fighter) -> None:

    window = parent.window()
    try:
        workspace.go(f"{PAGE}/{_homes(workspace, gang)[0].id}")
    except Refusal as refusal:
        workspace.told.emit(str(refusal))
    for page in window.findChildren(PackPage):
        if page.isVisible():
            page.show_provisional(entries.stand_in(page.shop.raw, gang, fighter))


def save_to_pack(parent: QWidget, workspace: Workspace, gang: Gang, thing: Fighter | Item) -> None:
    """A custom fighter's role, or a custom item."""

    name = thing.role if isinstance(thing, Fighter) else thing.name
    try:
        shops = [PackEditor(workspace, each.id) for each in _homes(workspace, gang)]
    except Refusal as refusal:
        workspace.told.emit(str(refusal))
        return
    noun = gang.game.words.gang
    hint = f"It joins the {gang.list_name} list, for every {noun} that plays by the pack."
    form = forms.Form(parent, f"Save {name} to a pack", "Save", hint)
    names = (("", ("My " if each.source.built_in else "") + each.source.name) for each in shops)
    picker = form.add("Pack", w.combo(names, "Pack"))

    def save() -> None:
        shop, before = shops[picker.currentIndex()], workspace.library.gang(gang.id)
        if isinstance(thing, Fighter):
            raw, after = entries.with_role(shop.raw, before, thing)
        else:
            raw, after = entries.with_item(shop.raw, before, thing)
        shop.save(f"Save {name} to a pack", raw, [after])
        workspace.told.emit(f"{name} is now in “{shop.source.name}”.")

    form.run(save)
