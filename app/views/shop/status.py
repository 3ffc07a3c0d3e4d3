"""The money left, and any broken rule, under a shop dialog."""

from PySide6.QtWidgets import QFrame

from app.rules.gang import legality
from app.views.shop.shop_target import ShopTarget, purse
from app.views.widgets import builders as w

_MOST_PROBLEMS = 2


class ShopStatus(QFrame):
    """The money left and any broken rule, which stay in view while the player shops."""

    def __init__(self, target: ShopTarget) -> None:
        super().__init__()
        self.target = target
        self.money = w.label(kind="heading")
        self.said = w.label(tone="good")
        self.refused = w.label(tone="bad", wrap=True)
        self.broken = w.label(tone="warning", wrap=True)
        top = w.row(self.money, 8, self.said, None)
        self.setLayout(w.column(top, self.refused, self.broken, None, gap=2))
        # Room for a broken rule, or the buttons above would move from under the pointer.
        self.setMinimumHeight(62)
        self.refresh()

    def refresh(self, said: str = "", refused: str = "") -> None:
        """Show the gang as it stands, with what has just been done or refused."""
        problems = legality.problems(self.target.gang, self.target.pack)
        lines = [problem.text for problem in problems]
        if len(lines) > _MOST_PROBLEMS:
            lines[_MOST_PROBLEMS:] = [f"And {len(lines) - _MOST_PROBLEMS} more."]
        self.money.setText(purse(self.target))
        self.said.setText(said[:70])
        self.refused.setText(refused)
        self.refused.setVisible(bool(refused))
        self.broken.setText("\n".join(lines))
        self.broken.setVisible(bool(lines))
