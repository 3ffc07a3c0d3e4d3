"""The Campaign tab: Territories, captives, Triumphs, Gang Tactics, notes and reminders."""

from contextlib import suppress
from functools import partial
from random import Random

from PySide6.QtWidgets import QMenu, QWidget

from app.models.base import Refusal, new_id
from app.models.dice import parse
from app.models.gang import Gang
from app.models.operations import GainTerritory, LoseTerritory
from app.rules.campaign import cycles, scheduling
from app.rules.fighter import card_content
from app.rules.gang import founding, roster, territories
from app.rules.gang.captives import without
from app.views.gang import captives, memos
from app.views.gang.buttons import remove_button
from app.views.gang.header import edit_counter
from app.views.gang.reminders import edit_reminder
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.panels import line, named, panel
from app.views.widgets.territory_form import ask_territory
from app.workspace.gang_editor import GangEditor


class CampaignTab(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self.left, self.right = w.column(gap=10), w.column(gap=10)
        columns = w.row(gap=16)
        columns.addLayout(self.left, 1)
        columns.addLayout(self.right, 1)
        self.setLayout(w.column(w.scrolled(columns)))

    def refresh(self) -> None:
        w.clear(self.left)
        w.clear(self.right)
        gang, game = self.editor.gang, self.editor.gang.game
        panels = (
            self._campaign(),
            self._territories() if founding.holds_land(gang, self.editor.pack) else None,
            *self._captives(),
            self._triumphs() if game.triumphs else None,
            self._tactics() if game.words.tactics else None,
            self._notes(),
        )
        w.fill(self.left, *self._memos(), *filter(None, panels), None)
        settings = (*self._house_rules(), *self._standings())
        w.fill(self.right, *settings, self._reminders(), *self._allowed(), None)

    def _campaign(self) -> QWidget | None:
        workspace = self.editor.workspace
        if (
            campaign := scheduling.running(workspace.library.campaigns(), self.editor.gang.id)
        ) is None:
            return None
        go = w.button("Open the campaign", partial(workspace.go, campaign.id), "small")
        return panel("Plays in", None, [line(campaign.name, cycles.where(campaign), go)])

    def _memos(self) -> list[QWidget]:
        editor, lines = self.editor, []
        for position, memo in enumerate(editor.gang.memos):
            said = w.label(memo.text, wrap=True)
            when = w.label(memos.comes_up(editor.pack, memo), "small")
            dismiss = w.button("Dismiss", partial(memos.dismiss, editor, position), "quiet")
            dismiss.setAccessibleName(f"Dismiss {memo.text}")
            parts = w.row(said, when, dismiss, margins=(0, 3), grow=said)
            lines.append(w.frame(w.column(w.frame(kind="rule"), parts, gap=0)))
        return [panel("Kept for later", None, lines)] if lines else []

    def _house_rules(self) -> list[QWidget]:
        """One that is on stays in view even if it has left the library, to be switched off."""
        gang, shelf = self.editor.gang, self.editor.workspace.shelf
        known = {each.id: each.name for each in shelf.rulebooks()}
        names = {key: known.get(key, f"{key} (missing)") for key in gang.packs}
        with suppress(Refusal):
            names = {each.id: each.name for each in shelf.add_ons(gang.pack)} | names
        ticks: list[QWidget] = [
            w.check(name, key in gang.packs, partial(self._switch, key, name))
            for key, name in names.items()
        ]
        return [panel("House rules", None, ticks)] if ticks else []

    def _switch(self, pack_id: str, name: str, on: bool) -> None:
        gang, shelf = self.editor.gang, self.editor.workspace.shelf
        packs = tuple(each for each in gang.packs if each != pack_id) + (pack_id,) * on

        def switch(gang: Gang) -> Gang:
            pack = shelf.load(gang.pack, *packs) if on else shelf.for_gang(gang.but(packs=packs))
            return founding.with_packs(gang, packs, pack)

        self.editor.change(f"Switch {name} {'on' if on else 'off'}", switch)
        self.refresh()

    def _territories(self) -> QWidget:
        editor, game = self.editor, self.editor.gang.game
        lines = [
            line(
                each.name,
                each.text,
                w.label(f"{each.income:,} {game.currency}", "muted"),
                remove_button(each.name, partial(editor.do, LoseTerritory(territory=each.id))),
            )
            for each in editor.gang.territories
        ]
        add = w.menu_button("Add", self._fill_territories, "small")
        return panel(game.words.territories, add, lines, "None yet.")

    def _fill_territories(self, menu: QMenu) -> None:
        pack = self.editor.pack
        table, sources = territories.table(pack)
        if sources:
            total = parse(table.dice).total(parse(table.dice).roll(Random()))
            rolled = sources[table.rows.index(table.row(total))]
            w.entry(menu, "Roll for one", partial(self._gain, rolled))
        for source, entry in pack.territories.items():
            w.entry(
                menu,
                f"{entry.name} ({entry.on})" if entry.on else entry.name,
                partial(self._gain, source),
            )
        w.entry(menu, "Another…", self._make_up_territory)

    def _gain(self, source: str) -> None:
        territory = territories.copy_of(self.editor.pack, source, new_id())
        self.editor.do(GainTerritory(territory=territory))

    def _make_up_territory(self) -> None:
        ask_territory(self, lambda made: self.editor.do(GainTerritory(territory=made)))

    def _captives(self) -> list[QWidget]:
        editor, lines = self.editor, []
        for captive, name, news in captives.cases(editor):
            ways = captives.settling(editor, captive).items()
            ends: list[QWidget] = [
                named(w.button(text, start, "quiet"), f"Settle for {name}") for text, start in ways
            ]
            if any(each.id == captive and not each.gang for each in editor.gang.captives):
                drop = partial(without, captive=captive)
                ends.append(remove_button(name, partial(editor.change, f"Remove {name}", drop)))
            lines.append(line(name, news, *ends))
        if not lines and captives.SEQUENCE not in editor.pack.sequences:
            return []
        add = w.button("Add a guest’s…", partial(captives.add_guest, self, editor), "small")
        return [panel("Captives", add, lines, "None.")]

    def _standings(self) -> list[QWidget]:
        ticks: list[QWidget] = [
            w.check(name, key in self.editor.gang.standings, partial(self._stand, key))
            for key, name in self.editor.pack.standings.items()
        ]
        return [panel("Standing", None, ticks)] if ticks else []

    def _stand(self, standing: str, holds: bool) -> None:
        others = tuple(each for each in self.editor.gang.standings if each != standing)
        label = f"{'Now' if holds else 'No longer'} {self.editor.pack.standings[standing]}"
        self.editor.change(label, lambda it: it.but(standings=others + (standing,) * holds))

    def _triumphs(self) -> QWidget:
        lines = []
        for figure in roster.triumphs(self.editor.gang):
            change = partial(edit_counter, self, self.editor, figure.counter)
            edit = named(w.button("Edit", change, "quiet"), f"Edit {figure.name}")
            ends = [edit] if figure.counter else []
            lines.append(
                line(figure.name, figure.why, *ends, w.label(f"{figure.value:,}", "strong"))
            )
        return panel("Progress to each Triumph", None, lines)

    def _tactics(self) -> QWidget:
        gang, editor = self.editor.gang, self.editor

        def add(name: str) -> None:
            editor.apply(f"Add the tactic {name}", lambda it: it.but(tactics=(*it.tactics, name)))

        def drop(position: int) -> None:
            left = gang.tactics[:position] + gang.tactics[position + 1 :]
            editor.change(
                f"Remove the tactic {gang.tactics[position]}", lambda it: it.but(tactics=left)
            )

        lines = [
            line(name, "", remove_button(name, partial(drop, position)))
            for position, name in enumerate(gang.tactics)
        ]
        ask = w.button("Add…", lambda: forms.ask_name(self, "Add a tactic", "", add), "small")
        return panel(gang.game.words.tactics, ask, lines, "None yet. Add the ones that you own.")

    def _notes(self) -> QWidget:
        gang = self.editor.gang

        def keep(notes: str) -> None:
            self.editor.apply("Edit the notes", lambda it: it.but(notes=notes))

        edit = w.button("Edit…", lambda: forms.ask_notes(self, "Notes", gang.notes, keep), "small")
        return panel("Notes", edit, [w.label(gang.notes, wrap=True)] * bool(gang.notes), "None.")

    def _reminders(self) -> QWidget:
        hint = "Type a few words for any of these, and its tooltip and the printed sheet use them."
        lines: list[QWidget] = []
        for terms in card_content.reminders(self.editor.gang).values():
            for term in terms:
                change = partial(edit_reminder, self, self.editor, term.name, term.text)
                edit = named(
                    w.button("Edit", change, "quiet"), f"Edit the reminder for {term.name}"
                )
                lines.append(line(term.name, term.text, edit))
        if lines:
            lines.insert(0, w.frame(w.column(w.label(hint, "small", wrap=True), 6, gap=0)))
        empty = "The skills, traits and rules on the cards will be listed here."
        return panel("Your reminders of what is on the cards", None, lines, empty)

    def _allowed(self) -> list[QWidget]:
        if not (allowed := self.editor.gang.allowed):
            return []
        check = partial(self.editor.change, "Check every rule again", lambda it: it.but(allowed=()))
        tool = w.button("Check them again", check, "small")
        return [panel("Broken rules", tool, [], f"You have allowed {len(allowed)}.")]
