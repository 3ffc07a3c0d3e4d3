"""An action for each fighter, chosen for the whole gang on one page."""

from functools import partial

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QGridLayout

from app.rules.engine.questions import ActionsQuestion, Answer
from app.views.widgets import builders as w
from app.views.widgets.tiles import Tiles
from app.views.wizard.row import QuestionRow


class ActionsRow(QuestionRow):
    @property
    def page(self) -> ActionsQuestion:
        assert isinstance(self.asked.question, ActionsQuestion)
        return self.asked.question

    @property
    def given(self) -> dict[str, str]:
        return self.page.read(self.so_far)

    @property
    def said(self) -> dict[str, Answer]:
        """The actions given, and "" for each fighter who is to take none."""
        so_far = self.so_far if isinstance(self.so_far, dict) else {}
        idle = [fighter for fighter, action in so_far.items() if not action]
        return {**dict.fromkeys(idle, ""), **self.given}

    def build(self) -> None:
        page, grid = self.page, QGridLayout()
        names = {choice.id: choice.name for choice in page.choices}
        self.tiles = Tiles(page.choices, self._give_to_next)
        self.boxes: dict[str, QComboBox] = {}
        grid.setHorizontalSpacing(48)
        grid.setVerticalSpacing(4)
        down = -(-len(page.fighters) // 2)
        for position, fighter in enumerate(page.fighters):
            options = [("", fighter.closed or "No action")]
            options += [(key, names[key]) for key in page.allowed.get(fighter.id, ())]
            box = self.boxes[fighter.id] = w.styled(
                w.combo(options, f"{fighter.name}: action"), "cell"
            )
            box.setPlaceholderText("Choose…")
            box.setEnabled(len(options) > 1)
            box.setFixedWidth(200)
            box.activated.connect(partial(self._assign, fighter.id))
            name = w.tip(w.Elided(fighter.name, "strong"), fighter.text)
            grid.addLayout(w.row(name, box, grow=name), position % down, position // down)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        self.hint = w.Elided(kind="small")
        clear = w.button("Clear", lambda: self.answer({}), "quiet")
        self.rest = w.button("", lambda: self.answer(self.page.completed(self.said)), "small")
        grid.setContentsMargins(0, 6, 0, 4)
        self.roster = w.frame(grid)
        w.fill(self.body, w.row(self.hint, None, clear, self.rest), self.tiles, self.roster)

    def refresh(self) -> None:
        page, given = self.page, self.given
        self.tiles.mark(given.values())
        whole = [it.name for it in page.choices if it.id in page.alone and it.id in given.values()]
        self.hint.setText(
            f"{whole[0]} shuts out every other action. Click another to take that instead."
            if whole
            else "Click an action to give it to the next who is free, or choose below."
        )
        undecided = page.undecided(self.said)
        self.rest.setText("No action for the rest" if self.said else "No action for anyone")
        self.rest.setVisible(bool(undecided))
        # An action of the whole gang is no one fighter's.
        self.roster.setVisible(not whole)
        for fighter, box in self.boxes.items():
            position = -1 if fighter in undecided else box.findData(given.get(fighter, ""))
            box.setCurrentIndex(position)
            options = box.model()
            assert isinstance(options, QStandardItemModel)
            for position in range(1, box.count()):
                options.item(position).setEnabled(page.may(fighter, box.itemData(position), given))

    def _assign(self, fighter: str, _position: int = 0) -> None:
        self.answer({**self.said, fighter: self.boxes[fighter].currentData()})

    def take_focus(self) -> None:
        self.tiles.setFocus()

    def _give_to_next(self, action: str) -> None:
        """Whoever has the fewest other things to do goes first, which spares the Leader."""
        page, given, said = self.page, self.given, self.said
        if action in page.alone or set(given.values()) & set(page.alone):
            given, said = {}, {}
        free = [who for who in page.allowed if who not in given and page.may(who, action, given)]
        if free:
            said[min(free, key=lambda who: (who in said, len(page.allowed[who])))] = action
        self.answer(said)
