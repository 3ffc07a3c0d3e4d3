"""The notices under a gang's name."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from app.models.base import Refusal
from app.models.game import Tone
from app.rules.battle.log import headline
from app.rules.engine.sequences import sequence_for
from app.rules.gang import founding
from app.rules.text import listed, plural
from app.views.campaign.notices import for_gang
from app.views.gang import captives, memos
from app.views.house_rules import for_gangs
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.workspace.gang_editor import GangEditor

Notice = tuple[str, Tone, str, dict[str, w.Handler]]
"""A badge, its tone, a sentence, and buttons."""


class GangNotices(QWidget):
    """What the gang is in the middle of."""

    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self._shown: object = None
        self.setLayout(lines := w.column(gap=6))
        self.lines = lines

    def refresh(self) -> None:
        notices = [*self._stage(), *self._battles(), *self._captives(), *self._runs()]
        notices += [*self._updates(), *self._memos(), *self._campaign()]
        self.setVisible(bool(notices))
        shown = [(notice[:3], [repr(each) for each in notice[3].values()]) for notice in notices]
        if shown == self._shown:
            return
        self._shown = shown
        w.clear(self.lines)
        for badge, tone, text, actions in notices:
            said = w.label(text, wrap=True)
            buttons = (w.button(name, action, "small") for name, action in actions.items())
            line = w.row(w.badge(badge, tone), said, *buttons, margins=(12, 6), grow=said)
            self.lines.addWidget(w.frame(line, "panel"))

    def _stage(self) -> Iterator[Notice]:
        gang = self.editor.gang
        if trouble := self.editor.workspace.shelf.trouble_with(gang):
            yield "Pack", "bad", trouble, {}
        if gang.stage == "founding":
            fate = "is lost" if gang.mode == "skirmish" else "is kept"
            left = (
                f"{gang.money:,} of {gang.budget:,} {gang.game.currency} left. What is left {fate}."
            )
            yield (
                "Founding",
                "info",
                left,
                {"Budget…": self._budget, "Finish founding": self._finish},
            )
        elif gang.stage == "entering":
            words = gang.game.words
            past = listed(
                filter(None, (words.injuries, plural(words.advancement, gang.game.plurals)))
            )
            then = f", then add past {past}, which leave typed figures alone" * bool(past)
            text = (
                f"Nothing is charged. For each card: {words.hire.lower()}, type the profile as it "
                f"stands on paper{then}. Click the totals above to set them."
            )
            yield "Entering", "info", text, {"Finish entering": self._finish}
        elif gang.stage == "dissolved":
            yield "Dissolved", "bad", "Nobody was left to lead.", {"Carry on anyway": self._revive}

    def _battles(self) -> Iterator[Notice]:
        workspace, gang = self.editor.workspace, self.editor.gang_id
        for battle in workspace.open_battles():
            if not any(side.gang == gang and not side.settled for side in battle.sides):
                continue
            if not battle.over:
                text = f"{battle.name}, round {battle.round}"
                yield (
                    "In battle",
                    "info",
                    text,
                    {"Back to the table": partial(workspace.go, battle.id)},
                )
            else:
                text = f"{headline(battle)}, on {battle.date}. It is not settled yet."
                settle = partial(workspace.start, "post-battle", gang, battle=battle.id)
                yield "Unfinished", "warning", text, {"Settle up": settle}

    def _captives(self) -> Iterator[Notice]:
        for captive, name, news in captives.cases(self.editor):
            yield "Captive", "bad", f"{name} {news}.", captives.settling(self.editor, captive)

    def _updates(self) -> Iterator[Notice]:
        workspace, gang = self.editor.workspace, self.editor.gang

        if news := for_gangs.news(workspace, gang):
            yield (
                "Pack",
                "info",
                news,
                {"Review…": partial(for_gangs.review, self, workspace, gang.id)},
            )

    def _campaign(self) -> Iterator[Notice]:
        yield from for_gang(self, self.editor.workspace, self.editor.gang)

    def _memos(self) -> Iterator[Notice]:
        """Only the next one, or they would crowd out the roster. The Campaign tab has all."""
        waiting = self.editor.gang.memos
        for memo in waiting[:1]:
            more = f" The Campaign tab has {len(waiting) - 1} more." * (len(waiting) > 1)
            text = f"{memo.text.rstrip('.')}.{more}"
            dismiss = partial(memos.dismiss, self.editor, 0)
            yield memos.comes_up(self.editor.pack, memo), "info", text, {"Dismiss": dismiss}

    def _runs(self) -> Iterator[Notice]:
        workspace = self.editor.workspace
        for run in workspace.library.runs():
            if self.editor.gang_id in run.gangs and not run.battle:
                name = run.name
                with suppress(Refusal):
                    name = sequence_for(self.editor.pack, run.name).name
                drop = partial(workspace.commit, f"Discard “{name}”", (), [run.id])
                actions: dict[str, w.Handler] = {
                    "Discard": drop,
                    "Go on": partial(workspace.go, run.id),
                }
                yield "Paused", "warning", f"{name}, begun on {run.date}", actions

    def _finish(self) -> None:
        pack = self.editor.pack
        label = "Finish founding" if self.editor.gang.stage == "founding" else "Finish entering"
        self.editor.change(label, lambda gang: founding.finish_founding(gang, pack))

    def _revive(self) -> None:
        self.editor.change("Carry on without a Leader", lambda gang: gang.but(stage="active"))

    def _budget(self) -> None:
        def keep(budget: int) -> None:
            self.editor.apply(f"Budget {budget:,}", lambda gang: founding.set_budget(gang, budget))

        forms.ask_number(self, "Founding budget", "Budget", self.editor.gang.budget, keep)
