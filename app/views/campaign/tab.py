"""What a campaign's page needs of each of its tabs."""

from PySide6.QtWidgets import QWidget

from app.rules.campaign.campaign_state import CampaignState
from app.workspace.campaign_editor import CampaignEditor


class CampaignPageTab(QWidget):
    """One tab, which is built once and then updated."""

    def __init__(self, page: QWidget, campaign_editor: CampaignEditor) -> None:
        super().__init__(page)
        self.page = page
        self.campaign_editor = campaign_editor
        self.workspace = campaign_editor.workspace

    def show_state(self, state: CampaignState) -> None:
        """Bring the tab up to date. It is called only while the tab is the current one."""
        raise NotImplementedError
