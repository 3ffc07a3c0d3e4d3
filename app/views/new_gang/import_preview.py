"""What an import would give: the fighters, and what the player should know about them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from app.models.fighter import Fighter
from app.models.game import Tone
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.rosters.tables import wording
from app.rosters.tables.matching import ImportedGang
from app.rosters.tables.notes import ImportHint, ImportNote
from app.rules.fighter import card_content, totals
from app.rules.gang import legality, roster
from app.views.widgets import builders as w
from app.views.widgets import theme

NAME, ROLE, COST, XP, STATE, EQUIPMENT = range(6)
_WIDTHS = {NAME: 170, ROLE: 130, COST: 62, XP: 50, STATE: 100}
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_REMARKS = 200
_NO_PACK = (
    "This is {}, with the file’s own profiles, weapons and costs. You can view, edit and print it. "
    "Readymark checks none of its rules."
)


class ImportPreview(QWidget):
    def __init__(self, on_hint: Callable[[ImportHint], None]) -> None:
        super().__init__()
        self._on_hint = on_hint
        self.fighters = QTreeWidget()
        self.fighters.setAccessibleName("Roster")
        self.fighters.setHeaderLabels(["Name", "Role", "Cost", "XP", "State", "Equipment"])
        self.fighters.setRootIsDecorated(False)
        self.fighters.setUniformRowHeights(True)
        self.fighters.header().setSectionsMovable(False)
        self.fighters.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for position, width in _WIDTHS.items():
            self.fighters.setColumnWidth(position, width)
        for position in (COST, XP):
            self.fighters.headerItem().setTextAlignment(position, _RIGHT)
        self._remarks = w.column(margins=(14, 12))
        self.remarks = w.frame(w.column(w.scrolled(self._remarks)), "panel")
        self.remarks.setFixedWidth(360)
        self.setLayout(w.row(self.fighters, self.remarks, gap=12, grow=self.fighters))

    def show_import(self, imported: ImportedGang, pack: Pack) -> None:
        gang = imported.gang
        self.fighters.clear()
        self.fighters.setColumnHidden(XP, not gang.game.words.advancement)
        self.fighters.addTopLevelItems([_line(gang, fighter) for fighter in gang.fighters])
        w.clear(self._remarks)
        if imported.verdict:
            tone: Tone = "warning" if imported.difference else "good"
            self._section("Total", [ImportNote(imported.verdict)], tone)
        if not gang.pack:
            self._section("Rules", [ImportNote(_NO_PACK.format(gang.game.name))])
        self._section("Kept as custom", [note for note in imported.remarks if note.custom])
        self._section("Notes", [note for note in imported.remarks if not note.custom])
        if problems := [ImportNote(problem.text) for problem in legality.problems(gang, pack)]:
            advice = "These can be mended, or allowed, after the import."
            self._section("Broken rules", problems, "warning", advice)
        matched = [
            ImportNote(", ".join(names), heading) for heading, names in imported.matched.items()
        ]
        everything = not any(note.custom for note in imported.remarks)
        self._section("Matched", matched, "plain", "Every name was matched." if everything else "")
        self._remarks.addStretch(1)

    def _section(
        self, heading: str, notes: list[ImportNote], tone: Tone = "plain", ending: str = ""
    ) -> None:
        if not notes:
            return
        self._remarks.addWidget(w.label(heading, "caption"))
        for note in notes[:_MOST_REMARKS]:
            self._remarks.addWidget(w.label(str(note), tone=tone, wrap=True))
            if hint := note.hint:
                name = hint.right if len(hint.right) < 32 else f"{hint.right[:30]}…"
                use = w.button(f"Use “{name}”", partial(self._on_hint, hint), "filled")
                self._remarks.addLayout(w.row(use, None))
        if len(notes) > _MOST_REMARKS:
            self._remarks.addWidget(w.label(f"And {len(notes) - _MOST_REMARKS:,} more.", "muted"))
        if ending:
            self._remarks.addWidget(w.label(ending, "small", wrap=True))
        self._remarks.addSpacing(10)


def _line(gang: Gang, fighter: Fighter) -> QTreeWidgetItem:
    line, colours = roster.line(gang, fighter), theme.colours()
    carried = ", ".join(wording.equipment(gang, fighter))
    texts = (
        line.name,
        card_content.role_text(fighter),
        f"{line.cost:,}",
        line.xp,
        line.state,
        carried,
    )
    item = QTreeWidgetItem([" ".join(text.split()) for text in texts])
    tips = {
        NAME: line.name,
        ROLE: card_content.subtitle(fighter),
        COST: totals.explain_cost(fighter),
        EQUIPMENT: carried,
    }
    for position, text in tips.items():
        item.setToolTip(position, w.plain_tip(text))
    item.setFont(NAME, theme.font(14, QFont.Weight.DemiBold))
    for position in (COST, XP):
        item.setTextAlignment(position, _RIGHT)
    for position in range(len(texts)) if line.gone else (ROLE, EQUIPMENT):
        item.setForeground(position, QColor(colours.muted))
    item.setForeground(STATE, QColor(colours.tones[gang.game.state(fighter.state).tone][0]))
    return item
