"""What can be done to one item, on a fighter or in the Stash."""

from PySide6.QtWidgets import QMenu, QWidget

from app.models.gang import Gang
from app.models.operations import Move
from app.rules.fighter import equipment
from app.rules.gang import trade
from app.views.house_rules import for_gangs
from app.views.shop import handling
from app.views.shop.custom_item import ItemForm
from app.views.widgets import builders as w
from app.workspace.gang_editor import GangEditor


def sells(gang: Gang) -> bool:
    """Otherwise what it gives up is refunded, or was never charged."""
    return gang.stage == "active" and not gang.game.rebuilt


def fill_item_menu(parent: QWidget, editor: GangEditor, item_id: str, menu: QMenu) -> None:
    gang = editor.gang
    item, owner = equipment.locate(gang, item_id)

    def edit() -> None:
        form = ItemForm(parent, gang.game, item)
        form.run(
            lambda: editor.apply(f"Edit {item.name}", lambda it: equipment.replace(it, form.item()))
        )

    def stash() -> None:
        editor.attempt(lambda: editor.do(Move(item=item_id)))

    def refund() -> None:
        editor.change(f"Return {item.name}", lambda it: trade.refund(it, item_id))

    def discard() -> None:
        editor.change(f"Remove {item.name}", lambda it: trade.discard(it, item_id))

    if not (item.fixed and owner):
        if owner:
            w.entry(menu, f"Move to the {gang.game.words.stash}", stash)
        w.entry(menu, "Give to…", lambda: handling.open_move(parent, editor, item_id))
        if sells(gang):
            w.entry(menu, "Sell…", lambda: handling.open_sell(parent, editor, item_id))
    w.entry(menu, "Edit…", edit)
    if not item.source:
        w.entry(
            menu,
            "Save to a pack…",
            lambda: for_gangs.save_to_pack(parent, editor.workspace, gang, item),
        )
    menu.addSeparator()
    if gang.stage == "founding" or gang.game.rebuilt:
        w.entry(menu, "Remove, and refund", discard)
        return
    if item.paid:
        w.entry(menu, "Return for what was paid", refund, hint="For a purchase made by mistake")
    w.entry(menu, "Remove", discard)
