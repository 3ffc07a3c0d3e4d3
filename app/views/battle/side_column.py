"""One side's column in the tracker."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from app.models.battle import Battle, Side
from app.printing.options import PrintOptions
from app.rules.battle import ready_markers, rounds, stat_checks, tracker
from app.rules.text import counted
from app.views.battle import model_forms
from app.views.battle.member_row import MemberRow, look_of
from app.views.printing.dialog import PrintDialog
from app.views.widgets import builders as w
from app.views.widgets import forms, theme
from app.workspace.battle_editor import BattleEditor

_ROOMY = 12
"""With more models than this, the rows close up."""
_WIDTH_FOR_TACTICS = 250
"""In a narrower column, they are only in its menu."""


class SideColumn(QWidget):
    def __init__(
        self, table: BattleEditor, side: Side, position: int, select: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.table, self.id, self.select = table, side.id, select
        self.rows: dict[str, MemberRow] = {}
        self._has_tactics = False
        self.name, self.count = w.Elided(kind="heading"), w.Elided(kind="small")
        self.turn = w.badge("Their turn", "warning")
        colours = theme.colours().sides
        stripe = w.frame()
        stripe.setFixedHeight(3)
        stripe.setStyleSheet(f"background: {colours[position % len(colours)]};")
        self.members = w.column(gap=4)
        self.outlook = w.label(wrap=True)
        self.warning = w.label(tone="warning", wrap=True)
        self.points = w.label(kind="strong")
        self.menu = w.menu_button("More", self._fill_more, "quiet")
        self.menu.setAccessibleName(f"Side: {side.name}")
        self.tactics = w.menu_button("Tactics", self._fill_tactics, "quiet")
        self.tactics.setAccessibleName(f"Tactics of {side.name}")
        less = w.button("−", partial(self.score, -1), "sign", "One victory point fewer")
        more = w.button("+", partial(self.score, 1), "sign", "One victory point more")
        less.setAccessibleName(f"{side.name}: one victory point fewer")
        more.setAccessibleName(f"{side.name}: one victory point more")
        buttons = w.row(self.menu, self.tactics, None, less, self.points, more, gap=0)
        for widget in (less, self.points, more) if not table.rules.words.points else ():
            widget.hide()
        news = w.column(self.outlook, self.warning, gap=0, margins=(6, 0))
        foot = w.frame(w.column(news, buttons, gap=0, margins=(6, 4)), "panel")
        add = partial(model_forms.add_quick, self, table, side.id)
        quick = not side.gang and not side.wild
        rows = w.column(
            self.members, *[w.button(f"+ Add a {table.rules.words.model}", add)] * quick, gap=6
        )
        rows.setStretchFactor(self.members, 100)
        rows.addStretch(1)
        self.area = w.scrolled(rows)
        narrow = len(table.battle.sides) > 2
        if narrow:
            self.count.setMinimumHeight(20)
            top = w.column(self.name, w.row(self.count, None, self.turn), stripe, gap=2)
        else:
            top = w.column(w.row(self.name, self.turn, None, self.count), stripe, gap=3)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        cards = [w.button("Print their cards…", self._print, "small")] if side.wild else []
        self.setLayout(w.column(top, self.area, foot, *cards, gap=6))
        foot.setVisible(not side.wild and not table.battle.run)

    def refresh(self, battle: Battle, selected: str) -> None:
        side, rules = battle.side(self.id), self.table.rules
        self.name.setText(side.name)
        w.tip(self.name, f"{side.name}, {side.part}" if side.part else side.name)
        acting = rules.player_turns or battle.phase not in (rules.ready_in, *rules.guided)
        self.turn.setVisible(battle.turn == side.id and acting)
        w.tip(self.count, text := self._standing(battle, side)).setText(text)
        self.points.setText(f"{side.points} {rules.words.points}")
        held = len(side.tactics) - len(side.played)
        self.tactics.setText(f"Tactics: {held}")
        self._has_tactics = bool(side.tactics)
        self._show_tactics()
        self._show_news(battle, side)
        looks = {it.id: look_of(battle, rules, side, it, selected) for it in side.members}
        if list(looks) != list(self.rows):
            w.clear(self.members)
            self.members.setSpacing(4 if len(looks) <= _ROOMY else 1)
            self.rows = {key: self._row(key, MemberRow(look)) for key, look in looks.items()}
        for key, look in looks.items():
            self.rows[key].show_look(look)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_tactics()

    def _show_tactics(self) -> None:
        self.tactics.setVisible(self._has_tactics and self.width() >= _WIDTH_FOR_TACTICS)

    def _standing(self, battle: Battle, side: Side) -> str:
        rules = self.table.rules
        standing = sum(map(tracker.on_table, side.members))
        if ready_markers.terms(battle):
            count = (
                f"{len(ready_markers.placed(battle, side))} of {counted(battle.round, 'marker')}"
            )
        elif rules.ready_in:
            ready = sum(member.marker == "ready" for member in side.members)
            count = f"{ready} of {standing} {rules.words.ready}"
        else:
            count = f"{standing} of {len(side.members)} left"
        first = rules.words.priority if battle.priority == side.id else ""
        return " · ".join(filter(None, (side.part, first, count if side.members else "")))

    def _show_news(self, battle: Battle, side: Side) -> None:
        rules, terms = self.table.rules, ready_markers.terms(battle)
        prize = self.table.pack.game.counter(terms.counter).name if terms else ""
        pays, warning = ready_markers.outlook(battle, side, prize)
        placing = ready_markers.placing(battle, rules)
        if placing and side in ready_markers.conceding(battle):
            warning = "With no marker placed, they concede."
        elif not placing or battle.round <= max(1, ready_markers.most_placed(side)):
            # No marker that can be placed now would lower it.
            pays, warning = f"{pays} {warning}".strip(), ""
        flags = (f"{rules.flags.get(flag, flag)}." for flag in side.flags)
        for label, text in (
            (self.outlook, " ".join((pays, *flags)).strip()),
            (self.warning, warning),
        ):
            label.setText(text)
            label.setVisible(bool(text))

    def _row(self, member: str, row: MemberRow) -> MemberRow:
        table = self.table
        row.chosen.connect(partial(self.select, member))
        row.flipped.connect(partial(table.play, rounds.flip_marker, member))
        row.wounds_set.connect(lambda wounds: table.play(tracker.set_wounds, member, wounds))
        self.members.addWidget(row)
        return row

    def score(self, amount: int) -> None:
        if self.table.rules.words.points:
            self.table.do(tracker.score, self.id, amount)

    def go_first(self) -> None:
        if self.table.rules.player_turns:
            self.table.play(rounds.give_first_turn, self.id)
        else:
            self.table.do(rounds.give_priority, self.id)

    def _fill_tactics(self, menu: QMenu) -> None:
        side = self.table.battle.side(self.id)
        for place, name in enumerate(side.tactics):
            played = place in side.played
            toggle = partial(self.table.do, tracker.toggle_tactic, self.id, place)
            w.entry(menu, f"{name}: played" if played else f"Play {name}", toggle, checked=played)

    def _fill_more(self, menu: QMenu) -> None:
        table, battle = self.table, self.table.battle
        side, rules = battle.side(self.id), table.rules
        w.entry(menu, rules.words.priority, self.go_first, checked=battle.priority == side.id)
        for flag, name in rules.flags.items():
            toggle = partial(table.play, tracker.toggle_flag, side.id, flag)
            w.entry(menu, name, toggle, checked=flag in side.flags)
        menu.addSeparator()
        self._fill_tactics(menu)
        if table.pack.game.words.tactics:
            w.entry(menu, "Take another tactic…", self._add_tactic)
        add = partial(model_forms.add_quick, self, table, side.id)
        if not side.gang:
            w.entry(menu, f"Add a {rules.words.model}…", add)
        menu.addSeparator()
        w.entry(menu, "Concede", partial(table.do, rounds.concede, side.id)).setEnabled(
            not side.conceded
        )

    def _add_tactic(self) -> None:
        def take(name: str) -> None:
            self.table.do(tracker.add_tactic, self.id, name)

        forms.ask_name(self, "Take a tactic", "", take)

    def _print(self) -> None:

        side, pack = self.table.battle.side(self.id), self.table.pack
        if gang := stat_checks.holder(pack.game, *side.members):
            forms.show(
                PrintDialog(gang.but(name=side.name), pack, PrintOptions(), (), self.window())
            )
