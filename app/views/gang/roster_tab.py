"""The Roster tab: the table, the broken rules, and the selected fighter."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from app.models.operations import Move
from app.rules.gang import legality, loads, trade
from app.rules.gang.legality import BrokenRule
from app.rules.text import counted
from app.views.gang.fighter_panel import FighterPanel
from app.views.gang.giving_xp import open_give_xp
from app.views.gang.roster import RosterTable
from app.views.shop.buy import open_buy
from app.views.shop.hire import open_hire
from app.views.widgets import builders as w
from app.views.widgets import fitting
from app.workspace.gang_editor import GangEditor

_PROBLEMS_SHOWN = 3


class RosterTab(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        self.editor = editor
        self._problems: list[BrokenRule] | None = None
        self._known: set[str] = set()
        self.table = RosterTable()
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._context_menu)
        self.table.chosen.connect(self._show_fighter)
        self.search = w.line_edit(placeholder=f"Find a {editor.gang.game.words.fighter}")
        self.search.setMinimumWidth(130)
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._filter)
        self.problems = w.column(gap=6)
        self._tools, self._tools_for = fitting.WrappingRow(self.search, 190), object()
        left = w.column(self._tools, self.table, self.problems, gap=10)
        self.panel = FighterPanel(editor)
        right = fitting.side_panel(w.frame(w.column(self.panel)), 420, 460)
        self.setLayout(fitting.sharing_row(left, right, main=left, wants=620, gap=16))

    def refresh(self) -> None:
        gang, pack = self.editor.gang, self.editor.pack
        self._show_tools()
        # While rows come and go, the table's current row is briefly nobody's.
        self.table.blockSignals(True)
        self.table.show_gang(gang, pack)
        ids = [fighter.id for fighter in gang.fighters if not fighter.owner]
        joined = [each for each in ids if each not in self._known]
        if len(joined) == 1:
            self.search.clear()
        self.table.select(joined[0] if len(joined) == 1 else "")
        self.table.blockSignals(False)
        self._known = set(ids)
        self._show_fighter()
        problems = legality.problems(gang, pack)
        if problems != self._problems:
            self._problems = problems
            w.clear(self.problems)
            for problem in problems[:_PROBLEMS_SHOWN]:
                self.problems.addWidget(self._problem(problem))
            if rest := problems[_PROBLEMS_SHOWN:]:
                more = w.label(f"And {counted(len(rest), 'more broken rule')}.", "small")
                self.problems.addWidget(w.tip(more, "\n".join(each.text for each in rest)))

    def _show_tools(self) -> None:
        """House rules can add a sequence, or take one away."""
        words, sequences = self.editor.gang.game.words, self.editor.sequences
        if (words, sequences) == self._tools_for:
            return
        self._tools_for = (words, sequences)
        tools: list[QWidget] = [w.button(f"+ {words.hire}", self.hire, "filled")]
        if words.advancement:
            tools.append(w.button("Give XP", self.give_xp))
        for key, name in sequences.items():
            tools.append(w.button(f"{name}…", partial(self.editor.start, key)))
        self._tools.replace(tools)

    def _show_fighter(self) -> None:
        self.panel.show_fighter(self.table.fighter)
        self.editor.workspace.remember(fighter=self.table.fighter)

    def _filter(self, text: str) -> None:
        self.table.ordered.setFilterFixedString(text.strip())
        self.table.select("")

    def show_card(self, fighter: str, card: str = "") -> None:
        self.search.clear()
        self.table.select(fighter)
        self.panel.show_fighter(fighter, card)

    def _context_menu(self, point: QPoint) -> None:
        if self.table.indexAt(point).isValid():
            self.panel.growth.fill_menu(menu := w.popup(self))
            menu.popup(self.table.viewport().mapToGlobal(point))

    def _problem(self, problem: BrokenRule) -> QWidget:
        text = w.label(problem.text, wrap=True)
        allow = partial(
            self.editor.change, f"Allow: {problem.text}", lambda gang: legality.allow(gang, problem)
        )
        line = w.row(w.badge("!", "warning"), text, margins=(12, 8), grow=text)
        return w.frame(
            w.fill(line, *self._fixes(problem), w.button("Allow it", allow, "small")), "panel"
        )

    def _fixes(self, problem: BrokenRule) -> list[QWidget]:
        editor, gang = self.editor, self.editor.gang
        match problem.fix:
            case "hire":
                return [w.button(f"{gang.game.words.hire}…", self.hire, "small")]
            case "succession":
                return [w.button("Succession…", partial(editor.start, "succession"), "small")]
            case "owner":
                owners = partial(self._fill_owners, problem.fighter)
                return [w.menu_button("Give to", owners, "small")]
            case "stash" if gang.stage == "founding" or gang.game.rebuilt:
                label = "Return an item"
                refund = partial(editor.change, label, lambda it: trade.discard(it, problem.item))
                return [w.button("Remove it", refund, "small")]
            case "stash":
                move = partial(editor.attempt, lambda: editor.do(Move(item=problem.item)))
                return [w.button(f"Move to {gang.game.words.stash}", move, "small")]
        fighter = gang.find(problem.fighter)
        needs = loads.must_buy(gang.game, editor.pack, fighter) if fighter else ""
        if needs and problem.key.startswith("load/"):
            return [w.button("Buy…", partial(self._buy, problem.fighter, needs), "small")]
        show = partial(self.show_card, problem.fighter)
        return [w.button("Show", show, "small")] if problem.fighter else []

    def _fill_owners(self, pet: str, menu: QMenu) -> None:
        self.panel.actions_for(pet).fill_owners(menu)

    def _buy(self, fighter: str, wanted: str) -> None:

        open_buy(self, self.editor, fighter, wanted=wanted)

    def hire(self) -> None:

        open_hire(self, self.editor)

    def give_xp(self) -> None:

        open_give_xp(self, self.editor, self.table.fighter)
