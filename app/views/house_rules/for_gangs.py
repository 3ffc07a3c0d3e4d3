"""Where a gang's page meets its house rules: updates, provisional values, Save to a pack."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.fighter import Fighter
from app.models.gang import Gang
from app.models.item import Item
from app.rules import history
from app.rules.packs import entries, updating
from app.rules.text import counted
from app.storage.pack_files import Source
from app.views import forms
from app.views import widgets as w
from app.views.desk import Desk, now
from app.views.house_rules import PAGE


def updates(desk: Desk, gang: Gang) -> list[updating.Update]:
    """None while one of its packs is broken, or they would undo what that pack says."""
    return [] if desk.shelf.trouble_with(gang) else updating.offered(gang, desk.pack(gang))


def news(desk: Desk, gang: Gang) -> str:
    """A sentence for a notice, if the gang's pack has changed."""
    found = updates(desk, gang)
    more = f", and {counted(len(found) - 1, 'more change')}" if len(found) > 1 else ""
    return f"The rules have changed. {found[0]}{more}." if found else ""


def review(parent: QWidget, desk: Desk, gang_id: str) -> None:
    gang = desk.library.gang(gang_id)
    hint = "Until you accept, each card keeps what it has. What was paid stays paid."
    form = forms.Form(parent, f"What would change in {gang.name}", "Accept", hint)
    form.setMinimumWidth(620)
    lines = [w.label(str(each), wrap=True) for each in updates(desk, gang)]
    area = w.scrolled(w.column(*lines, None, gap=6))
    area.setMinimumHeight(min(340, 26 * len(lines) + 10))
    form.fields.addRow(area)

    def close_with(action: Callable[[], object]) -> None:
        action()
        form.accept()

    declining = partial(decline, desk, gang)
    form.buttons.insertWidget(0, w.button("Decline", partial(close_with, declining)))
    if len(waiting := _waiting(desk, gang)) > 1:
        everyone = partial(close_with, partial(accept, desk, waiting))
        button = w.button(f"Accept for all {len(waiting)} {gang.game.words.gang}s", everyone)
        form.buttons.insertWidget(3, w.tip(button, "\n".join(each.name for each in waiting)))
    form.run(partial(accept, desk, [gang]))


def _waiting(desk: Desk, gang: Gang) -> list[Gang]:
    """Only gangs of the same packs, so that none takes a change from rules not under review."""
    found = filter(None, (desk.find_gang(each.id) for each in desk.library.gangs()))
    alike = (each for each in found if (each.pack, each.packs) == (gang.pack, gang.packs))
    return [each for each in alike if updates(desk, each)]


def accept(desk: Desk, gangs: Iterable[Gang]) -> None:
    label, changed = "Accept the changed rules", []
    for gang in (desk.library.gang(each.id) for each in gangs):
        pack = desk.pack(gang)
        lines = map(str, updating.offered(gang, pack))
        changed += [history.record(gang, updating.accept(gang, pack), label, now(), lines=lines)]
    desk.commit(label, changed)


def decline(desk: Desk, gang: Gang) -> None:
    desk.edit(gang.id, "Decline the changed rules", lambda it: updating.decline(it, desk.pack(it)))


def _homes(desk: Desk, gang: Gang) -> list[Source]:
    """The packs that can hold something for this gang: its own list's, and those over that."""
    shelf = desk.shelf
    found = [
        each
        for each in shelf.used_by(gang.pack, *gang.packs)[::-1]
        if not each.built_in and any(it.id == gang.pack for it in shelf.used_by(each.id))
    ]
    return found or [shelf.source(gang.pack)]


def open_provisional(parent: QWidget, desk: Desk, gang: Gang, fighter: Fighter) -> None:
    from app.views.house_rules.pack_page import PackPage

    window = parent.window()
    try:
        desk.go(f"{PAGE}/{_homes(desk, gang)[0].id}")
    except Refusal as refusal:
        desk.told.emit(str(refusal))
    for page in window.findChildren(PackPage):
        if page.isVisible():
            page.show_provisional(entries.stand_in(page.shop.raw, gang, fighter))


def save_to_pack(parent: QWidget, desk: Desk, gang: Gang, thing: Fighter | Item) -> None:
    """A custom fighter's role, or a custom item."""
    from app.views.house_rules.workshop import Workshop

    name = thing.role if isinstance(thing, Fighter) else thing.name
    try:
        shops = [Workshop(desk, each.id) for each in _homes(desk, gang)]
    except Refusal as refusal:
        desk.told.emit(str(refusal))
        return
    noun = gang.game.words.gang
    hint = f"It joins the {gang.list_name} list, for every {noun} that plays by the pack."
    form = forms.Form(parent, f"Save {name} to a pack", "Save", hint)
    names = (("", ("My " if each.source.built_in else "") + each.source.name) for each in shops)
    picker = form.add("Pack", w.combo(names, "Pack"))

    def save() -> None:
        shop, before = shops[picker.currentIndex()], desk.library.gang(gang.id)
        if isinstance(thing, Fighter):
            raw, after = entries.with_role(shop.raw, before, thing)
        else:
            raw, after = entries.with_item(shop.raw, before, thing)
        shop.save(f"Save {name} to a pack", raw, [after])
        desk.told.emit(f"{name} is now in “{shop.source.name}”.")

    form.run(save)
