"""The selected model's card, and all that can happen to it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from app.models.battle import Member
from app.rules.battle import offers, ready_markers, rounds, stat_checks, tracker
from app.views.battle import model_forms, quick_run
from app.views.battle.model_menus import ModelMenus
from app.views.widgets import builders as w
from app.views.widgets.card_view import CardView
from app.workspace.battle_editor import BattleEditor

_ACROSS = 3


class ModelControls(QWidget):
    """The buttons stand at the foot of the window, so that they keep their places however tall
    the card is. Those that come and go are above those that a game always has."""

    def __init__(self, table: BattleEditor) -> None:
        super().__init__()
        self.table, self.id = table, ""
        rules, words = table.rules, table.rules.words
        menus = ModelMenus(self, table, lambda: self.member)
        self.card, self.name = CardView(), w.label(kind="heading", wrap=True)
        self.activate = w.button(words.activate, self.flip, "filled")
        self.test = w.menu_button("Test", menus.tests)
        counted = any(deed.when != "took-part" for deed in rules.deeds.values())
        testable = any(column.test for column in table.pack.game.characteristics.values())
        wanted = {
            " ": rules.ready_in and self.activate,
            "W": w.button(words.wound, partial(self.wound, 1), "filled"),
            "O": w.menu_button(rules.out, menus.out, "filled"),
            "H": w.button(words.heal, partial(self.wound, -1)),
            "S": bool(rules.statuses) and w.menu_button("Status", menus.statuses),
            "C": bool(rules.conditions) and w.menu_button("Condition", menus.conditions),
            "T": testable and self.test,
            "X": counted and w.menu_button("XP", menus.deeds),
            "M": w.menu_button("More", menus.more),
        }
        self.keys = {key: it for key, it in wanted.items() if isinstance(it, QPushButton)}
        for key, button in self.keys.items():
            w.tip(button, key.strip() or "Space")
        self.passing: list[QPushButton] = []
        self._offered: dict[str, w.Handler] = {}
        self.extras = _grid([])
        steady = _grid(list(self.keys.values()))
        self.setLayout(w.column(self.extras, steady, gap=6))
        self.model = w.frame(w.column(self.name, self.card))
        """For the tracker to place."""

    @property
    def member(self) -> Member:
        return self.table.battle.member(self.id)

    def show_member(self, member_id: str) -> None:
        self.id = member_id
        self.setVisible(bool(member_id))
        self.model.setVisible(bool(member_id))
        if not member_id:
            return
        member, table = self.member, self.table
        face = stat_checks.face(table.gang_of(member), table.rules, member)
        self.card.show_face(face)
        self.name.setText(member.name)
        self.name.setVisible(face is None)
        self.test.setEnabled(face is not None)
        self.activate.setText(self._verb(member))
        self.activate.setEnabled(member.place in ("table", "reserve"))
        offered = dict(self._offers(member))
        changed, self._offered = list(offered) != list(self._offered), offered
        if changed:
            w.clear(self.extras)
            self.passing = [
                w.button(text, partial(self._take, text), "filled", f"{text} ({number})")
                for number, text in enumerate(offered, start=1)
            ]
            _place(self.extras, self.passing)
            # Qt would show them a moment later, and lay the others out twice.
            for button in self.passing:
                button.show()

    def _verb(self, member: Member) -> str:
        battle, rules = self.table.battle, self.table.rules
        if member.place == "reserve":
            return "Arrive"
        if member.marker != "ready":
            return rules.words.ready
        placing = ready_markers.placing(battle, rules) and battle.round > 1
        return "Take it back" if placing else rules.words.activate

    def _offers(self, member: Member) -> Iterator[tuple[str, w.Handler]]:
        table, battle, rules = self.table, self.table.battle, self.table.rules
        for key, name in offers.for_model(battle, table.pack, member).items():
            yield f"{name}…", partial(quick_run.start, self, table, key, member.id)
        tokens = offers.open_to(battle, rules, member, rules.tokens)
        for key, token in tokens.items() if tracker.on_table(member) else ():
            add = partial(table.play, tracker.add_token, member.id, key)
            yield f"+ {token.name}", add
            if key in member.tokens:
                yield f"− {token.name}", partial(add, -1)
        for key, text in offers.cures(rules, member).items():
            yield text, partial(table.play, offers.cure, member.id, key)
        may_lead = member.marker == "ready" and self._verb(member) == rules.words.activate
        for group in rounds.groups(rules, member) if may_lead else ():
            if rounds.followers(battle, member, group):
                yield (
                    f"Group of {group.count}…",
                    partial(model_forms.lead, self, table, member, group),
                )

    def _take(self, offer: str) -> None:
        self._offered[offer]()

    def flip(self) -> None:
        self.table.play(rounds.flip_marker, self.id)

    def wound(self, wounds: int) -> None:
        self.table.play(tracker.set_wounds, self.id, self.member.wounds - wounds)

    def button_for(self, key: str) -> QPushButton | None:
        numbered = {str(number): it for number, it in enumerate(self.passing, start=1)}
        return (self.keys | numbered).get(key) if self.id else None


def _grid(buttons: list[QPushButton]) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(6)
    for column in range(_ACROSS):
        grid.setColumnStretch(column, 1)
    _place(grid, buttons)
    return grid


def _place(grid: QGridLayout, buttons: list[QPushButton]) -> None:
    for position, button in enumerate(buttons):
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        grid.addWidget(button, *divmod(position, _ACROSS))
