"""A pack's first section: its name, its mistakes, and the gangs that play by it."""

import os
from collections.abc import Callable, Iterator
from functools import partial

from app.models.base import Refusal
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rules.mistakes import Place
from app.rules.packs import schema
from app.rules.text import counted
from app.storage.packs.pack_files import PackFaults, PackSource
from app.views.house_rules import for_gangs
from app.views.house_rules.form import EntryFields
from app.views.house_rules.section import PackSection, SectionPane
from app.views.new_gang.founding_form import FoundingForm
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace import pack_editor, pack_labels
from app.workspace.pack_editor import PackEditor

MISTAKES_SHOWN = 20


def sentences(faults: PackFaults, source: PackSource) -> list[str]:
    """With each file's name, but not the way to it."""
    return [each.replace(f"{source.path.parent}{os.sep}", "") for each in faults.sentences]


def mistakes(shop: PackEditor) -> Iterator[tuple[str, Place]]:
    """Each in the words of the forms, if it has a place in them."""
    if shop.faults is None:
        return
    short = sentences(shop.faults, shop.source)
    for sentence, plain in zip(shop.faults.sentences, short, strict=True):
        mistake = shop.faults.placed.get(sentence)
        if mistake and len(place := mistake.place) > 1:
            key = pack_labels.label(shop.raw, schema.at(shop.raw, place))
            named = key if len(place) > 2 else pack_labels.spoken(str(place[0]))
            yield f"{shop.name(place)} ({named}): {mistake.cause}", place
        else:
            yield plain, ()


class AboutSection(PackSection):
    def __init__(self, shop: PackEditor, reveal: Callable[[Place], object]) -> None:
        super().__init__(shop)
        self.go = reveal
        self.pane = SectionPane(shop, self._parts)
        self.setLayout(w.column(self.pane))

    def refresh(self) -> None:
        self.pane.refresh()

    def _parts(self) -> list[w.Part]:
        listed = [key for key, it in schema.keys(Pack).items() if it.inner or it.model]
        form = EntryFields(self.shop, (), without=listed)
        return [
            *self._mistakes(),
            w.frame(w.column(form, margins=(14, 12)), "panel"),
            *self._gangs(),
        ]

    def _mistakes(self) -> Iterator[w.Part]:
        shop = self.shop
        if shop.faults is None:
            return
        yield w.label("Mistakes", "caption")
        exact = sentences(shop.faults, shop.source)
        for (text, place), sentence in list(zip(mistakes(shop), exact, strict=True))[
            :MISTAKES_SHOWN
        ]:
            where = [w.label(sentence, "small", wrap=True)] if place else []
            said = w.column(w.label(text, tone="bad", wrap=True), *where, gap=2)
            show = [w.button("Show", partial(self.go, place), "small")] if place else []
            yield w.frame(w.row(said, *show, margins=(14, 8), grow=said), "panel")
        if len(exact) > MISTAKES_SHOWN:
            yield w.label(f"And {len(exact) - MISTAKES_SHOWN:,} more.", "muted")

    def _gangs(self) -> Iterator[w.Part]:
        workspace, source = self.shop.workspace, self.shop.source
        game = self.shop.get(("game", "id"))
        near = [gang for gang in pack_editor.gangs(workspace) if gang.game.id == game]
        using = [gang for gang in near if pack_editor.uses(workspace, gang, source.id)]
        waiting = [gang for gang in using if for_gangs.updates(workspace, gang)]
        yield 6
        say = self.shop.say
        accept = partial(for_gangs.accept, workspace, waiting)
        buttons = [w.button("Accept for all", accept, "small")] if waiting else []
        if self.shop.pack and any(each.id == self.shop.pack_id for each in workspace.shelf.games()):
            buttons += [w.button(say("Found a gang…"), self._found, "small")]
        yield w.row(w.label(say("Gangs that play by it"), "caption"), None, *buttons)
        for gang in (*using, *(each for each in near if each not in using)):
            if gang in using or not source.built_in:
                yield self._line(gang, gang in using)
        if not using and (source.built_in or not near):
            yield w.label(say("None yet. Each gang of this game will be listed here."), "muted")

    def _found(self) -> None:
        self.shop.workspace.remember(game=self.shop.pack_id)
        forms.show(FoundingForm(self, self.shop.workspace))

    def _line(self, gang: Gang, using: bool) -> w.Part:
        workspace, source = self.shop.workspace, self.shop.source
        switch = partial(self._switch, gang)
        for_good = using and source.id not in gang.packs
        name = w.label(gang.name) if for_good else w.check(gang.name, using, switch)
        parts: list[w.Part] = [name, w.label(gang.list_name, "muted"), None]
        if using and (updates := for_gangs.updates(workspace, gang)):
            review = partial(for_gangs.review, self, workspace, gang.id)
            parts += [w.badge(counted(len(updates), "change"), "info")]
            parts += [w.button("Review…", review, "small")]
        return w.frame(w.row(*parts, margins=(14, 8)), "panel")

    def _switch(self, gang: Gang, on: bool) -> None:
        workspace = self.shop.workspace
        try:
            after = pack_editor.switched(
                workspace, workspace.library.gang(gang.id), self.shop.source, on
            )
        except Refusal as refusal:
            workspace.told.emit(str(refusal))
            self.refresh()
        else:
            workspace.commit(after.history[-1].label, [after])
