"""Where a gang's page meets its house rules: updates, provisional values, Save to a pack."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.rules.gang import history
from app.rules.packs import custom_entries, updating
from app.rules.text import counted, plural
from app.storage.packs.pack_files import PackSource
from app.views.house_rules.pack_route import PackRoute
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace import pack_editor
from app.workspace.clock import now
from app.workspace.pack_editor import PackEditor
from app.workspace.workspace import Workspace


def updates(workspace: Workspace, gang: Gang) -> list[updating.PackUpdate]:
    """Return the changes that the gang's packs offer it. There are none while one of its packs is
    broken, since they would undo what that pack says."""
    if workspace.packs.trouble_with(gang):
        return []
    return updating.offered(gang, workspace.pack(gang))


def news(workspace: Workspace, gang: Gang) -> str:
    """Return a sentence for a notice if the gang's pack has changed, and else nothing."""
    changes = updates(workspace, gang)
    if not changes:
        return ""
    summary = str(changes[0])
    if len(changes) > 1:
        summary += f", and {counted(len(changes) - 1, 'more change')}"
    return f"The rules have changed. {summary}."


def review(parent: QWidget, workspace: Workspace, gang_id: str) -> None:
    """Show what the changed rules would do to a gang, to be accepted or declined."""
    gang = workspace.library.gang(gang_id)
    hint = "Until you accept, each card keeps what it has. What was paid stays paid."
    form = forms.Form(parent, f"What would change in {gang.name}", "Accept", hint)
    form.setMinimumWidth(620)
    lines = [w.label(str(update), wrap=True) for update in updates(workspace, gang)]
    area = w.scrolled(w.column(*lines, None, gap=6))
    area.setMinimumHeight(min(340, 26 * len(lines) + 10))
    form.fields.addRow(area)

    def close_with(action: Callable[[], object]) -> None:
        action()
        form.accept()

    declining = partial(decline, workspace, gang)
    form.buttons.insertWidget(0, w.button("Decline", partial(close_with, declining)))
    waiting = _waiting(workspace, gang)
    if len(waiting) > 1:
        everyone = partial(close_with, partial(accept, workspace, waiting))
        gangs = plural(gang.game.words.gang, gang.game.plurals)
        button = w.button(f"Accept for all {len(waiting)} {gangs}", everyone)
        form.buttons.insertWidget(3, w.tip(button, "\n".join(other.name for other in waiting)))
    form.run(partial(accept, workspace, [gang]))


def _waiting(workspace: Workspace, gang: Gang) -> list[Gang]:
    """Return the gangs with updates that have the same packs as this one. Any other would take a
    change from rules that are not under review."""
    return [
        other
        for other in pack_editor.gangs(workspace)
        if (other.pack, other.packs) == (gang.pack, gang.packs) and updates(workspace, other)
    ]


def accept(workspace: Workspace, gangs: Iterable[Gang]) -> None:
    """Bring the gangs, as they are now, up to date with their packs, in one step of undo."""
    label = "Accept the changed rules"
    changed = []
    for gang in gangs:
        before = workspace.library.gang(gang.id)
        pack = workspace.pack(before)
        lines = map(str, updating.offered(before, pack))
        after = updating.accept(before, pack)
        changed.append(history.record(before, after, label, now(), lines=lines))
    workspace.commit(label, changed)


def decline(workspace: Workspace, gang: Gang) -> None:
    """Keep the gang's cards as they are, and stop offering it these changes."""

    def declined(current: Gang) -> Gang:
        return updating.decline(current, workspace.pack(current))

    workspace.edit(gang.id, "Decline the changed rules", declined)


def _homes(workspace: Workspace, gang: Gang) -> list[PackSource]:
    """Return the packs that can hold something for this gang, topmost first: its own list's, and
    those over that."""
    packs = workspace.packs
    homes = []
    for source in reversed(packs.used_by(gang.pack, *gang.packs)):
        if not source.built_in and any(base.id == gang.pack for base in packs.used_by(source.id)):
            homes.append(source)
    return homes or [packs.source(gang.pack)]


def open_provisional(parent: QWidget, workspace: Workspace, gang: Gang, fighter: Fighter) -> None:
    """Go to the gang's pack, at the first provisional value on the fighter's card."""
    try:
        editor = PackEditor(workspace, _homes(workspace, gang)[0].id)
    except Refusal as refusal:
        workspace.told.emit(str(refusal))
        return
    place = custom_entries.stand_in(editor.raw, gang, fighter)
    workspace.go(str(PackRoute(editor.pack_id, provisional=place)))


def save_to_pack(parent: QWidget, workspace: Workspace, gang: Gang, thing: Fighter | Item) -> None:
    """Ask for a pack, and add to it a custom fighter's role or a custom item."""
    name = thing.role if isinstance(thing, Fighter) else thing.name
    try:
        editors = [PackEditor(workspace, source.id) for source in _homes(workspace, gang)]
    except Refusal as refusal:
        workspace.told.emit(str(refusal))
        return
    noun = gang.game.words.gang
    hint = f"It joins the {gang.list_name} list, for every {noun} that plays by the pack."
    form = forms.Form(parent, f"Save {name} to a pack", "Save", hint)
    options = [("", _name_once_changed(editor.source)) for editor in editors]
    picker = form.add("Pack", w.combo(options, "Pack"))

    def save() -> None:
        editor = editors[picker.currentIndex()]
        before = workspace.library.gang(gang.id)
        if isinstance(thing, Fighter):
            raw, after = custom_entries.with_role(editor.raw, before, thing)
        else:
            raw, after = custom_entries.with_item(editor.raw, before, thing)
        editor.save(f"Save {name} to a pack", raw, [after])
        workspace.told.emit(f"{name} is now in “{editor.source.name}”.")

    form.run(save)


def _name_once_changed(source: PackSource) -> str:
    """A change to a built-in pack goes into one of the player's own."""
    return f"My {source.name}" if source.built_in else source.name
