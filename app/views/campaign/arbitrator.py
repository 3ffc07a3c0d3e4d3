"""The Arbitrator's own forms: granting or taking something, and the wrap-up."""

from collections.abc import Callable
from random import Random

from PySide6.QtWidgets import QGridLayout, QWidget

from app.models.base import MAX_NUMBER, new_id
from app.models.gang import Gang
from app.models.operations import GainCounter, GiveXp, Hire, Operation, Retire, Sell
from app.rules.campaign import cycles, ending, grants, standings, territory_pool
from app.rules.campaign.campaign_state import CampaignState
from app.rules.fighter import equipment
from app.rules.gang import hiring
from app.rules.text import listed
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.panels import named
from app.workspace.campaign_editor import CampaignEditor

_ACROSS = 4
_COLUMN = 200
Options = dict[str, str]


class GrantForm(forms.Form):
    def __init__(self, parent: QWidget, campaign_editor: CampaignEditor) -> None:
        hint = "It goes in the history with your note, and to the player’s own copy."
        super().__init__(parent, "Grant or take", "Do it", hint)
        self.setMinimumWidth(500)
        self.board = board = campaign_editor.board
        players = ((each.id, board.name(each.id)) for each in board.campaign.playing)
        self.player = self.add("Player", w.combo(players, "Player"))
        self.what = self.add("What", w.combo((), "What"))
        self.which = self.add("Which", w.combo((), "Which"))
        self.amount = self.add("More, or less", w.spin(0, "Amount", -MAX_NUMBER))
        self.note = self.add("Note", w.line_edit(name="Note", placeholder="Why"))
        self.kinds: dict[str, tuple[str, Options | None]] = {}
        self.player.currentIndexChanged.connect(self._show_player)
        self.what.currentIndexChanged.connect(self._show_kind)
        self._show_player()
        self.submit = lambda: campaign_editor.apply(
            f"Grant to {self.player.currentText()}", self._granted
        )

    def _show_player(self) -> None:
        """Each kind has its name, and what there is to choose among."""
        board, key = self.board, self.player.currentData()
        campaign, gang = board.campaign, board.gangs.get(key)
        player, game = campaign.player(key), gang.game if gang else campaign.game
        lasting = {} if player.guest else {k: it for k, it in game.counters.items() if it.lasts}
        self.kinds = {
            f"counter/{k}": (it.name, None)
            for k, it in lasting.items()
            if k not in standings.FROM_THE_LOG and not it.instead
        }
        others = (each for each in campaign.playing if each.id != key)
        free = {it.id: f"{it.name}, unclaimed" for it in territory_pool.pool(board)}
        free |= {
            it.id: f"{it.name}, of {board.name(who.id)}"
            for who in others
            for it in board.holdings(who)
        }
        lists = {
            "give-land": ("Give a Territory", free if territory_pool.may_hold(board, key) else {}),
            "take-land": ("Take a Territory", {it.id: it.name for it in board.holdings(player)}),
        } | (self._of_gang(gang) if gang else {})
        self.kinds |= {kind: pair for kind, pair in lists.items() if pair[1]}
        w.refill(
            self.what, ((kind, it[0]) for kind, it in self.kinds.items()), self.what.currentData()
        )
        self._show_kind()

    def _of_gang(self, gang: Gang) -> dict[str, tuple[str, Options]]:
        pack, words = self.board.pack_of(gang), gang.game.words
        wares = sorted(pack.items.items(), key=lambda pair: pair[1].name)
        owned = {
            item.id: f"{item.name}, of {owner.name if owner else f'the {words.stash}'}"
            for owner in (None, *gang.roster)
            for item in equipment.held_by(gang, owner)
            if not item.fixed
        }
        roles = pack.gang_list(gang.list_id).roles | pack.hired_guns
        return {
            "xp": ("XP", {it.id: it.name for it in gang.roster if it.gains_xp}),
            "give-item": ("Give an item", {k: it.name for k, it in wares if not it.pet}),
            "take-item": ("Take an item", owned),
            "hire": (
                f"Give a {words.fighter}",
                {k: it.name for k, it in roles.items() if it.hired},
            ),
            "retire": (f"Retire a {words.fighter}", {it.id: it.name for it in gang.roster}),
        }

    def _show_kind(self) -> None:
        kind = self.what.currentData()
        options = self.kinds[kind][1] if kind else {}
        w.refill(self.which, (options or {}).items())
        self.fields.setRowVisible(self.which, bool(options))
        self.fields.setRowVisible(self.what, bool(kind))
        self.refusal.setText("" if kind else "A guest has no file here to change.")
        self.ok.setEnabled(bool(kind))
        self.fields.setRowVisible(self.amount, options is None or kind == "xp")

    def _granted(self, board: CampaignState) -> CampaignState:
        player, kind, which = (it.currentData() for it in (self.player, self.what, self.which))
        note = self.note.text().strip()
        if kind in ("give-land", "take-land"):
            held = (it for each in board.campaign.playing for it in board.holdings(each))
            land = next(it for it in (*territory_pool.pool(board), *held) if it.id == which)
            return grants.hand_over(board, land, player if kind == "give-land" else "", note)
        return grants.grant(board, player, self._operation(board, player, kind, which), note)

    def _operation(self, board: CampaignState, player: str, kind: str, which: str) -> Operation:
        amount = w.number(self.amount)
        if kind.startswith("counter/"):
            return GainCounter(counter=kind.removeprefix("counter/"), amount=amount)
        gang = board.gangs[player]
        pack = board.pack_of(gang)
        ways: dict[str, Callable[[], Operation]] = {
            "xp": lambda: GiveXp(fighter=which, amount=amount),
            "give-item": lambda: grants.free_item(gang, pack, which),
            "take-item": lambda: Sell(item=which, price=0),
            "retire": lambda: Retire(fighter=which),
            "hire": lambda: Hire(
                id=new_id(),
                role=which,
                name=hiring.random_name(gang, pack, which, Random()),
                price=0,
            ),
        }
        return ways[kind]()


def _unscored(board: CampaignState, race: standings.TriumphRace) -> Options:
    """A guest's Wealth is not known here, yet it may be the highest."""
    scored = {player.id for player, _ in race.scores}
    return {each.id: "" for each in board.campaign.playing if each.id not in scored}


class WrapUp(forms.Form):
    def __init__(self, parent: QWidget, campaign_editor: CampaignEditor) -> None:
        self.board = board = campaign_editor.board
        campaign, races = board.campaign, standings.races(board)
        self._across = min(_ACROSS, len(campaign.playing))
        hint = ["Those who are ahead are ticked, and you have the last word."] if races else []
        hint = hint or ["The standings become final, and its members are free to join another."]
        if campaign.phase:
            hint.append(f"It is only Cycle {campaign.cycle} of {campaign.cycles}.")
        if owing := listed(board.name(it.id) for it in campaign.playing if cycles.due(board, it)):
            hint.append(f"{owing} still have a sequence to play, which may change the scores.")
        super().__init__(parent, f"Wrap up {campaign.name}", "End the campaign", " ".join(hint))
        self.setMinimumWidth(max(440, 170 + _COLUMN * self._across * bool(races)))
        self.awards = {
            race.id: self._ticks(
                race.triumph.name,
                {it.id: f" ({score:,})" for it, score in race.scores} | _unscored(board, race),
                {each.id for each in race.winners},
            )
            for race in races
        }
        able = [each.id for each in ending.may_endure(board)]
        self.enduring = self._ticks("Enduring", dict.fromkeys(able, ""), set(able))
        self.submit = lambda: campaign_editor.apply(f"Wrap up {campaign.name}", self._ended)

    def _ticks(self, heading: str, players: Options, ticked: set[str]) -> Callable[[], list[str]]:
        grid, ticks = QGridLayout(), {}
        for at, (key, more) in enumerate(players.items()):
            name = self.board.name(key)
            short = name if len(name) < 24 else f"{name[:22]}…"
            ticks[key] = named(w.check(short + more, key in ticked), f"{heading}: {name}")
            grid.addWidget(ticks[key], *divmod(at, _ACROSS))
        grid.setVerticalSpacing(6)
        for column in range(self._across):
            grid.setColumnStretch(column, 1)
            grid.setColumnMinimumWidth(column, _COLUMN - 20)
        if ticks:
            self.add_layout(heading, grid)
        return lambda: [key for key, tick in ticks.items() if tick.isChecked()]

    def _ended(self, board: CampaignState) -> CampaignState:
        awards = {key: ticked() for key, ticked in self.awards.items()}
        return ending.wrap_up(board, awards, self.enduring())
