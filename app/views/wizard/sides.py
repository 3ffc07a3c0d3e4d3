"""The wizard's two margins: the steps on the left, and what changes on the right."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from app.bundled import RESOURCES
from app.models.game import Tone
from app.rules.engine.battle_setup import CREW_CHOSEN
from app.rules.engine.pages import StepPage
from app.rules.engine.replay import ReplayResult
from app.rules.fighter import card_content
from app.rules.gang import history
from app.views.widgets import builders as w
from app.views.widgets import fitting

_BESIDE = 16
"""A longer change goes under its subject."""


class StepList(QFrame):
    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        self.go_to = go_to
        self._shown: object = None
        fitting.side_panel(w.styled(self, "sidebar"), 184, 236)
        self.title, self.about = (
            w.label(kind="heading", wrap=True),
            w.label(kind="small", wrap=True),
        )
        self.steps = w.column(gap=2)
        heading = w.column(self.title, self.about, gap=2, margins=(10, 0))
        self.setLayout(
            w.column(heading, w.scrolled(w.column(self.steps, None)), gap=14, margins=(10, 16))
        )

    def show_progress(self, progress: ReplayResult, current: int, about: str) -> None:
        self.title.setText(progress.name)
        self.about.setText(about)
        shown = (current, [(page.skipped, page.gang is None) for page in progress.pages])
        if shown != self._shown:
            self._shown = shown
            w.clear(self.steps)
            for position, page in enumerate(progress.pages):
                self.steps.addWidget(self._step(page, position, current))

    def _step(self, page: StepPage, position: int, current: int) -> QPushButton:
        step = page.step
        tone: Tone = "warning" if position == current else "plain"
        done = position < current and not page.skipped
        badge = w.badge("–" if page.skipped else str(position + 1), "good" if done else tone)
        badge.setAlignment(Qt.AlignmentFlag.AlignCenter)
        badge.setFixedSize(26, 20)
        if done:
            badge.setPixmap(QIcon(str(RESOURCES / "icons" / "done.svg")).pixmap(12, 12))
        if step.changed_by:
            note = step.note or f"{'Skipped' if step.skip else 'Changed'} by {step.changed_by}"
        else:
            note = "Skipped" if page.skipped else ""
        words = w.column(
            None, w.Elided(step.name), *[w.Elided(note, "small")] * bool(note), None, gap=0
        )
        made = w.button("", partial(self.go_to, position), "entry")
        w.tip(made, note or step.name).setAccessibleName(step.name)
        made.setLayout(w.row(badge, words, margins=(10, 0), grow=words))
        made.setFixedHeight(52 if note else 40)
        made.setCheckable(position == current)
        made.setChecked(position == current)
        made.toggled.connect(lambda: made.setChecked(True))
        made.setEnabled(page.gang is not None)
        return made


Line = tuple[str, str, Tone, str]
"""A subject, what becomes of it, a tone, and why."""


def _changes(progress: ReplayResult, current: int) -> list[Line]:
    pages = progress.pages[: current + 1]
    causes = defaultdict(list)
    for counter, cause in (each for page in pages for each in page.causes):
        causes[counter].append(cause)
    start = progress.play.gangs.start
    alike: dict[tuple[str, Tone, str], list[str]] = defaultdict(list)
    for change in history.changes(start, pages[-1].gang or start):
        alike[change.text, change.tone, change.counter].append(change.subject)
    joined: dict[tuple[str, Tone, str], list[str]] = defaultdict(list)
    for (text, tone, counter), subjects in alike.items():
        joined[", ".join(subjects), tone, _reasons(causes[counter])].append(text)
    return [(who, ", ".join(texts), tone, why) for (who, tone, why), texts in joined.items()]


def _elsewhere(progress: ReplayResult) -> list[Line]:
    """What the run does to other gangs."""
    play, load = progress.play, progress.play.context.load
    told: dict[str, list[str]] = defaultdict(list)
    if load:
        for other in play.gangs.others:
            told[other.name] += map(str, history.changes(load(other.id), other))
    for transfer in play.outcome.transfers:
        told[play.fought.side(transfer.side).name].append(transfer.text)
    return [(name, "", "plain", "\n".join(texts)) for name, texts in told.items() if texts]


def _reasons(causes: list[str]) -> str:
    return ", ".join(term.name for term in card_content.tallied(map(card_content.CardTerm, causes)))


def _plan(progress: ReplayResult, current: int) -> list[Line]:
    """The battle as far as this page has settled it."""
    battle = progress.pages[current].battle
    if battle is None:
        return []
    calls = [effect.call for page in progress.pages[current + 1 :] for effect in page.step.do]
    lines: list[Line] = [(detail.heading, "", "plain", detail.text) for detail in battle.details]
    if battle.scenario and battle.scenario.name:
        lines.insert(0, ("Scenario", "", "plain", battle.scenario.name))
    for side in battle.sides:
        names = ", ".join(it.name for it in side.members if it.place == "table")
        unchosen = progress.waiting and f"{CREW_CHOSEN}{side.id}" not in progress.play.facts.tags
        early = side.gang and ("crews" in calls or unchosen)
        value = "" if early else f"{side.crew_value:,}"
        lines.append((side.name, value, "plain", "" if early else names))
    return lines


class ChangesPanel(QFrame):
    def __init__(self, adjust: w.Handler) -> None:
        super().__init__()
        self._shown: dict[tuple[Line, int], QWidget] = {}
        fitting.side_panel(w.styled(self, "aside"), 212, 280)
        self.title, self.lines = w.label(kind="heading"), w.column(gap=0)
        self.adjust = w.button("Change something by hand…", adjust, "small")
        hint = w.label("Nothing is final until you finish.", "small", wrap=True)
        self.area = w.scrolled(w.column(self.lines, None))
        parts = (self.title, hint, 6, self.area, self.adjust)
        self.setLayout(w.column(*parts, gap=2, margins=(12, 16)))

    def show_progress(self, progress: ReplayResult, current: int) -> None:
        planning = progress.run.name == "pre-battle"
        self.title.setText("The battle" if planning else "What changes")
        self.adjust.setVisible(not planning)
        lines = (
            _plan(progress, current)
            if planning
            else _changes(progress, current) + _elsewhere(progress)
        )
        keys = [(line, lines[:at].count(line)) for at, line in enumerate(lines)]
        if keys != list(self._shown):
            self._shown = {key: self._shown.get(key) or self._line(*key[0]) for key in keys}
            with w.rearranging(self.area):
                w.arrange(self.lines, list(self._shown.values()))

    def _line(self, subject: str, text: str, tone: Tone, why: str) -> QWidget:
        long = len(text) > _BESIDE
        # A line never ends between a sign and what it adds or takes.
        text = text.replace(", + ", ", +\N{NO-BREAK SPACE}").replace(
            ", − ", ", −\N{NO-BREAK SPACE}"
        )
        name, value = w.label(subject, wrap=True), w.label(text, "strong", tone=tone, wrap=long)
        reason = [w.label(why, "small", wrap=True)] if why else []
        top = w.column(name, value, gap=2) if long else w.row(name, value, grow=name)
        body = w.column(top, *reason, gap=3, margins=(0, 6))
        return w.frame(w.column(w.frame(kind="rule"), body, gap=0))
