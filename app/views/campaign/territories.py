"""Who holds which Territory, and the Arbitrator's changes to them."""

from functools import partial
from random import Random

from PySide6.QtWidgets import QLayout, QMenu, QWidget

from app.models.base import new_id
from app.models.gang import Territory
from app.rules.campaign import grants, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.gang import territories
from app.views.widgets import builders as w
from app.views.widgets.panels import line, named, panel
from app.views.widgets.territory_form import ask_territory
from app.workspace.campaign_editor import CampaignEditor


def holdings(page: QWidget, campaign_editor: CampaignEditor, board: CampaignState) -> QLayout:
    def lines(held: list[Territory], holder: str) -> list[QWidget]:
        return [_line(page, campaign_editor, board, each, holder) for each in held]

    owned = [
        panel(board.name(it.id), None, lines(list(board.holdings(it)), it.id), "None.")
        for it in board.campaign.playing
    ]
    add = w.menu_button("Add", partial(_fill_new, page, campaign_editor, None), "small")
    add.setEnabled(not board.campaign.finished)
    pool = panel(
        "Unclaimed", named(add, "Add a Territory"), lines(territory_pool.pool(board), ""), "None."
    )
    both = w.row(gap=12)
    both.addLayout(w.column(*owned, None, gap=10), 1)
    both.addLayout(w.column(pool, None), 1)
    return both


def _line(
    page: QWidget,
    campaign_editor: CampaignEditor,
    board: CampaignState,
    land: Territory,
    holder: str,
) -> QWidget:
    ends: list[QWidget] = (
        [w.badge("At stake", "warning")] if land.id in territory_pool.contested(board) else []
    )
    if land.income:
        ends.append(w.label(f"{land.income:,} {board.campaign.game.currency}", "small"))
    if not board.campaign.finished:
        change = w.menu_button(
            "Change", partial(_fill, page, campaign_editor, land, holder), "quiet"
        )
        ends.append(named(change, f"Change {land.name}"))
    return line(land.name, land.text, *ends)


def _fill(
    page: QWidget, campaign_editor: CampaignEditor, land: Territory, holder: str, menu: QMenu
) -> None:
    board = campaign_editor.board
    places = {it.id: f"Give it to {board.name(it.id)}" for it in board.campaign.playing}
    for to, text in (places | {"": "Put it in the pool"}).items():
        if to != holder and territory_pool.may_hold(board, to):
            hand_over = partial(grants.hand_over, territory=land, to=to)
            w.entry(menu, text, partial(campaign_editor.change, f"Move {land.name}", hand_over))
    menu.addSeparator()
    _fill_new(page, campaign_editor, land, menu.addMenu("Swap it for"))
    remove = partial(territory_pool.remove, territory=land)
    w.entry(
        menu,
        "Take it out of the campaign",
        partial(campaign_editor.change, f"Remove {land.name}", remove),
    )


def _fill_new(
    page: QWidget, campaign_editor: CampaignEditor, old: Territory | None, menu: QMenu
) -> None:
    """Each is listed with its roll, for those who would rather throw real dice."""
    pack = campaign_editor.pack

    def put(new: Territory) -> None:
        label = f"Swap {old.name} for {new.name}" if old else f"Add {new.name}"
        campaign_editor.change(
            label,
            lambda it: territory_pool.swap(it, old, new) if old else territory_pool.add(it, new),
        )

    for drawn in territory_pool.draw(pack, 1, Random(), campaign_editor.campaign.territories):
        w.entry(menu, "One at random", partial(put, drawn))
    for source, entry in pack.territories.items():
        new = territories.copy_of(pack, source, new_id())
        if not entry.permanent:
            w.entry(
                menu, f"{entry.name} ({entry.on})" if entry.on else entry.name, partial(put, new)
            )
    w.entry(menu, "Another…", partial(ask_territory, page, put))
