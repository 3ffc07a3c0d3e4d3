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
from app.views.house_rules import gang_links
from app.views.house_rules.form import EntryFields
from app.views.house_rules.section import PackSection, SectionPane
from app.views.new_gang.founding_form import FoundingForm
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace import pack_editor, pack_labels
from app.workspace.pack_editor import PackEditor

MISTAKES_SHOWN = 20


def sentences(faults: PackFaults, source: PackSource) -> list[str]:
    """Return a sentence for each fault, with its file's name but not the way to it."""
    folder = f"{source.path.parent}{os.sep}"
    return [sentence.replace(folder, "") for sentence in faults.sentences]


def mistakes(editor: PackEditor) -> Iterator[tuple[str, Place]]:
    """Yield the text and the place of each mistake. One that has a place in the forms is told in
    their words. Any other has an empty place."""
    if editor.faults is None:
        return
    short = sentences(editor.faults, editor.source)
    for sentence, plain in zip(editor.faults.sentences, short, strict=True):
        mistake = editor.faults.placed.get(sentence)
        if not mistake or len(mistake.place) < 2:
            yield plain, ()
            continue
        place = mistake.place
        if len(place) > 2:
            field = pack_labels.label(editor.raw, schema.at(editor.raw, place))
        else:
            field = pack_labels.spoken(str(place[0]))
        yield f"{editor.name(place)} ({field}): {mistake.cause}", place


class AboutSection(PackSection):
    """The pack's mistakes, its own keys, and its gangs. `show_place` leads to a mistake."""

    def __init__(self, editor: PackEditor, show_place: Callable[[Place], object]) -> None:
        super().__init__(editor)
        self._show_place = show_place
        self.pane = SectionPane(editor, self._parts)
        self.setLayout(w.column(self.pane))

    def refresh(self) -> None:
        self.pane.refresh()

    def _parts(self) -> list[w.Part]:
        elsewhere = [key for key, shape in schema.keys(Pack).items() if shape.inner or shape.model]
        form = EntryFields(self.editor, (), without=elsewhere)
        panel = w.frame(w.column(form, margins=(14, 12)), "panel")
        return [*self._mistakes(), panel, 6, *self._gangs()]

    def _mistakes(self) -> Iterator[w.Part]:
        editor = self.editor
        if editor.faults is None:
            return
        yield w.label("Mistakes", "caption")
        exact = sentences(editor.faults, editor.source)
        for (text, place), sentence in zip(mistakes(editor), exact[:MISTAKES_SHOWN], strict=False):
            yield self._mistake_panel(text, place, sentence)
        if len(exact) > MISTAKES_SHOWN:
            yield w.label(f"And {len(exact) - MISTAKES_SHOWN:,} more.", "muted")

    def _mistake_panel(self, text: str, place: Place, sentence: str) -> w.Part:
        words = w.column(w.label(text, tone="bad", wrap=True), gap=2)
        line = w.row(words, margins=(14, 8), grow=words)
        if place:
            words.addWidget(w.label(sentence, "small", wrap=True))
            line.addWidget(w.button("Show", partial(self._show_place, place), "small"))
        return w.frame(line, "panel")

    def _gangs(self) -> Iterator[w.Part]:
        editor = self.editor
        game_id = editor.get(("game", "id"))
        using = []
        others = []
        for gang in pack_editor.gangs(editor.workspace):
            if gang.game.id != game_id:
                continue
            if pack_editor.uses(editor.workspace, gang, editor.source.id):
                using.append(gang)
            elif not editor.source.built_in:
                others.append(gang)
        yield self._gangs_heading(using)
        for gang in using:
            yield self._gang_panel(gang, using=True)
        for gang in others:
            yield self._gang_panel(gang, using=False)
        if not using and not others:
            yield w.label(
                editor.say("None yet. Each gang of this game will be listed here."), "muted"
            )

    def _gangs_heading(self, using: list[Gang]) -> w.Part:
        editor = self.editor
        workspace = editor.workspace
        line = w.row(w.label(editor.say("Gangs that play by it"), "caption"), None)
        waiting = [gang for gang in using if gang_links.updates(workspace, gang)]
        if waiting:
            accept = partial(gang_links.accept, workspace, waiting)
            line.addWidget(w.button("Accept for all", accept, "small"))
        if editor.pack and any(game.id == editor.pack_id for game in workspace.packs.games()):
            line.addWidget(w.button(editor.say("Found a gang…"), self._found, "small"))
        return line

    def _found(self) -> None:
        self.editor.workspace.remember(game=self.editor.pack_id)
        forms.show(FoundingForm(self, self.editor.workspace))

    def _gang_panel(self, gang: Gang, *, using: bool) -> w.Part:
        workspace = self.editor.workspace
        line = w.row(margins=(14, 8))
        if using and self.editor.source.id not in gang.packs:
            # It is part of the gang's game, and cannot be switched off.
            line.addWidget(w.label(gang.name))
        else:
            line.addWidget(w.check(gang.name, using, partial(self._switch, gang)))
        w.fill(line, w.label(gang.list_name, "muted"), None)
        if using and (updates := gang_links.updates(workspace, gang)):
            review = partial(gang_links.review, self, workspace, gang.id)
            line.addWidget(w.badge(counted(len(updates), "change"), "info"))
            line.addWidget(w.button("Review…", review, "small"))
        return w.frame(line, "panel")

    def _switch(self, gang: Gang, on: bool) -> None:
        workspace = self.editor.workspace
        try:
            before = workspace.library.gang(gang.id)
            after = pack_editor.switched(workspace, before, self.editor.source, on)
        except Refusal as refusal:
            workspace.told.emit(str(refusal))
            self.refresh()
        else:
            workspace.commit(after.history[-1].label, [after])
