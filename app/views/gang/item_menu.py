"""What can be done to one item, on a fighter or in the Stash."""

from PySide6.QtWidgets import QMenu, QWidget

from app.models.gang import Gang
from app.models.operations import Move
from app.rules.fighter import equipment
from app.rules.gang import trade
from app.views.house_rules import gang_links
from app.views.shop import roster_forms
from app.views.shop.custom_item import ItemForm
from app.views.widgets import builders as w
from app.workspace.gang_editor import GangEditor


def sells(gang: Gang) -> bool:
    """Return whether the gang sells what it gives up. If not, that is refunded or was free."""
    return gang.stage == "active" and not gang.game.rebuilt


def fill_item_menu(parent: QWidget, editor: GangEditor, item_id: str, menu: QMenu) -> None:
    gang = editor.gang
    item, owner = equipment.locate(gang, item_id)

    def edit() -> None:
        form = ItemForm(parent, gang.game, item)
        label = f"Edit {item.name}"
        form.run(lambda: editor.apply(label, lambda gang: equipment.replace(gang, form.item())))

    def stash() -> None:
        editor.attempt(lambda: editor.do(Move(item=item_id)))

    def refund() -> None:
        editor.change(f"Return {item.name}", lambda gang: trade.refund(gang, item_id))

    def discard() -> None:
        editor.change(f"Remove {item.name}", lambda gang: trade.discard(gang, item_id))

    def save_to_pack() -> None:
        gang_links.save_to_pack(parent, editor.workspace, gang, item)

    if not (item.fixed and owner):
        if owner:
            w.entry(menu, f"Move to the {gang.game.words.stash}", stash)
        w.entry(menu, "Give to…", lambda: roster_forms.open_move(parent, editor, item_id))
        if sells(gang):
            w.entry(menu, "Sell…", lambda: roster_forms.open_sell(parent, editor, item_id))
    w.entry(menu, "Edit…", edit)
    if not item.source:
        w.entry(menu, "Save to a pack…", save_to_pack)
    menu.addSeparator()
    if gang.stage == "founding" or gang.game.rebuilt:
        w.entry(menu, "Remove, and refund", discard)
        return
    if item.paid:
        w.entry(menu, "Return for what was paid", refund, hint="For a purchase made by mistake")
    w.entry(menu, "Remove", discard)
