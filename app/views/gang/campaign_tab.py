"""The Campaign tab: what the gang has on the left, and the rules that it plays by on the right."""

from PySide6.QtWidgets import QWidget

from app.views.gang import holdings_panels, rules_panels
from app.views.widgets import builders as w
from app.workspace.gang_editor import GangEditor


class CampaignTab(QWidget):
    def __init__(self, editor: GangEditor) -> None:
        super().__init__()
        left = (
            holdings_panels.GangMemosPanel(editor),
            holdings_panels.PlaysInPanel(editor),
            holdings_panels.GangTerritoriesPanel(editor),
            holdings_panels.GangCaptivesPanel(editor),
            holdings_panels.GangTriumphsPanel(editor),
            holdings_panels.GangTacticsPanel(editor),
            holdings_panels.GangNotesPanel(editor),
        )
        right = (
            rules_panels.GangOptionsPanel(editor),
            rules_panels.HouseRulesPanel(editor),
            rules_panels.GangStandingPanel(editor),
            rules_panels.RemindersPanel(editor),
            rules_panels.AllowedRulesPanel(editor),
        )
        self._panels = (*left, *right)
        columns = w.row(gap=16)
        columns.addLayout(w.column(*left, None, gap=10), 1)
        columns.addLayout(w.column(*right, None, gap=10), 1)
        self.setLayout(w.column(w.scrolled(columns)))

    def refresh(self) -> None:
        for panel in self._panels:
            panel.refresh()
