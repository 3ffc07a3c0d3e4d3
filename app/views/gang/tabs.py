"""The tabs of a gang's page."""

from collections.abc import Callable

from app.views.gang.campaign_tab import CampaignTab
from app.views.gang.cards_tab import CardsTab
from app.views.gang.history_tab import HistoryTab
from app.views.gang.roster_tab import RosterTab
from app.views.gang.stash_tab import StashTab
from app.workspace.gang_editor import GangEditor

Tab = RosterTab | CardsTab | StashTab | CampaignTab | HistoryTab

KINDS: dict[str, Callable[[GangEditor], Tab]] = {
    "Roster": RosterTab,
    "Cards": CardsTab,
    "Stash": StashTab,
    "Campaign": CampaignTab,
    "History": HistoryTab,
}
