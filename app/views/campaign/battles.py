"""The battle log, and the form that enters or corrects a line of it."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from app.models.base import MAX_NUMBER, Refusal, new_id
from app.models.battle import Stake
from app.models.campaign import LoggedBattle
from app.models.run import POST_BATTLE
from app.rules.campaign import log, rewards, scheduling
from app.rules.campaign.campaign_state import CampaignState
from app.rules.text import listed
from app.views.widgets import builders as w
from app.views.widgets import forms
from app.views.widgets.open_choice import chosen_in, refill_open
from app.views.widgets.panels import line, named, panel
from app.workspace.campaign_editor import CampaignEditor, save
from app.workspace.clock import today


def battle_log(page: QWidget, campaign_editor: CampaignEditor, board: CampaignState) -> QLayout:
    campaign = board.campaign
    cycles = sorted({each.cycle for each in campaign.battles}, reverse=True) or [0]
    panels = []
    for cycle in cycles:
        phase = campaign.rules.phases.get(campaign.phase_of(cycle))
        fought = (each for each in campaign.battles[::-1] if each.cycle == cycle)
        lines = [_line(page, campaign_editor, board, each) for each in fought]
        heading = f"Cycle {cycle}, {phase.name}" if phase else "Battles"
        panels.append(panel(heading, None, lines, "None has been fought yet."))
    granted = [
        line(board.name(it.player), it.text.partition(": ")[2], w.label(it.at[:10], "small"))
        for it in campaign.dealings[::-1]
        if it.granted
    ]
    panels += [panel("From the Arbitrator", None, granted)] if granted else []
    return w.column(*panels, None, gap=10)


def _line(
    page: QWidget, campaign_editor: CampaignEditor, board: CampaignState, fought: LoggedBattle
) -> QWidget:
    headline = log.headline(board, fought)
    about = " · ".join(filter(None, (log.stake_text(board, fought), fought.scenario, fought.note)))
    ends: list[QWidget] = [w.label(fought.date, "small")]
    if not fought.settled:
        ends.insert(0, w.badge("In battle" if fought.winner is None else "Unfinished", "warning"))
    if campaign_editor.battle(fought.id):
        show = w.button("Open", partial(campaign_editor.workspace.go, fought.id), "quiet")
        ends.insert(-1, named(show, f"Open {headline}"))
    if not board.campaign.finished:
        correct = w.button("Correct…", partial(open_entry, page, campaign_editor, fought), "quiet")
        ends.append(named(correct, f"Correct {headline}"))
    return line(headline, about, *ends)


def open_entry(
    parent: QWidget,
    campaign_editor: CampaignEditor,
    old: LoggedBattle | None = None,
    sides: tuple[str, ...] = (),
) -> None:
    if len(campaign_editor.campaign.playing) < 2 and old is None:
        campaign_editor.workspace.told.emit(
            "A battle takes two players. Add them on the Players tab."
        )
        return
    forms.show(EntryForm(parent, campaign_editor, old, old.players if old else sides))


def _day(text: str) -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise Refusal(f"“{text}” is not a date. Type it as {today()}.") from None


class EntryForm(forms.Form):
    def __init__(
        self,
        parent: QWidget,
        campaign_editor: CampaignEditor,
        old: LoggedBattle | None,
        sides: tuple[str, ...],
    ) -> None:
        hint = (
            "The stake moves to match. Injuries are corrected in each side’s History."
            if old
            else "One that was played without the tracker, or on another laptop."
        )
        super().__init__(parent, "Correct a battle" if old else "Enter a battle", "Log it", hint)
        self.campaign_editor, self.old, self.board = campaign_editor, old, campaign_editor.board
        campaign = self.board.campaign
        self.battle = campaign_editor.battle(old.id) if old else None
        able = (it for it in campaign.players if not it.left or it.id in sides)
        players = [(each.id, self.board.name(each.id)) for each in able]
        self.sides = [
            self.add(name, w.combo(players, name, side))
            for name, side in zip(("Challenger", "Opponent"), sides or dict(players), strict=False)
        ]
        self.outcome = self.add("Result", w.combo((), "Result"))
        self.stake = self.add("At stake", w.combo((), "At stake"))
        self.stakes: dict[str, Stake] = {}
        last = min(campaign.cycle, campaign.cycles)
        self.cycle = self.add(
            "Cycle", w.spin(old.cycle if old else last, "Cycle", min(1, last), last)
        )
        self.fields.setRowVisible(self.cycle, last > 1)
        self.date = self.add("Date", w.line_edit(old.date if old else today(), "Date"))
        self.note = self.add("Note", w.line_edit(old.note if old else "", "Note"))
        for side in self.sides:
            # The sides of a battle that has a file are what that file says.
            side.setEnabled(self.battle is None)
            side.currentIndexChanged.connect(self._show_sides)
        self.rewards: dict[str, dict[str, QSpinBox]] = {}
        if old:
            self._add_rewards(old)
            self.ok.setText("Correct it")
            self.buttons.insertWidget(0, w.button("Strike it from the log", self._strike, "quiet"))
            self.submit = partial(self._correct, old)
        else:
            self.settle = w.check("Settle up here, as after any battle", True)
            self.add(
                "", w.tip(self.settle, "Untick it if the players settle up on their own copies.")
            )
            self.submit = self._enter
        self._show_sides()

    @property
    def players(self) -> tuple[str, ...]:
        more = self.old.players[2:] if self.old else ()
        return (*(each.currentData() for each in self.sides), *more)

    def _add_rewards(self, old: LoggedBattle) -> None:
        for player in old.players:
            if paid := rewards.paid(self.board, old.id, player):
                gang = self.board.gangs[player]
                who = w.Elided(f"{gang.name} got", "muted")
                row = w.row(who, grow=who)
                for key, amount in paid.items():
                    name = gang.game.counter(key).name
                    field = w.spin(amount, f"{name} of {gang.name}", -MAX_NUMBER)
                    self.rewards.setdefault(player, {})[key] = field
                    field.setFixedWidth(84)
                    w.fill(row, w.label(name), field, 6)
                self.fields.addRow(row)
                self.setMinimumWidth(700)
        warning = w.label(tone="warning", wrap=True)
        self.fields.addRow(warning)
        self.outcome.currentIndexChanged.connect(lambda: warning.setText(self._unearned(old)))

    def _unearned(self, old: LoggedBattle) -> str:
        new, said = old.but(winner=self.outcome.currentData()), []
        for player in self.rewards:
            if (now := new.outcome(player)) and now != old.outcome(player):
                gang = self.board.gangs[player]
                due = rewards.due(self.board.pack_of(gang), self.battle, now) if self.battle else ""
                if due or any(rewards.paid(self.board, old.id, player).values()):
                    said.append(f"{gang.name} now {now}" + (f": {due}." if due else "."))
        ask = "They were paid for the old result. Type what each should have got."
        return "\n".join((*said, ask)) if said else ""

    def _repaid(self, board: CampaignState, battle: str, note: str) -> CampaignState:
        for player, fields in self.rewards.items():
            amounts = {key: w.number(field) for key, field in fields.items()}
            board = rewards.put_right(board, battle, player, amounts, note)
        return board

    def _show_sides(self) -> None:
        board, old, players = self.board, self.old, dict.fromkeys(self.players)
        results = [(each, f"{board.name(each)} won") for each in players] + [("", "A draw")]
        refill_open(self.outcome, results, old.winner if old else None)
        offered = scheduling.stakes(board, players, old.id if old else "")
        self.stakes = {each.territory.id: each for each in offered}
        if old and old.stake:
            holder = old.holder if old.holder in players else ""
            self.stakes[old.stake.id] = Stake(territory=old.stake, holder=holder)
        options = [
            (
                key,
                f"{it.territory.name}, "
                + (f"of {board.name(it.holder)}" if it.holder else "unclaimed"),
            )
            for key, it in self.stakes.items()
        ]
        staked = None
        if old:
            staked = old.stake.id if old.stake else ""
        refill_open(self.stake, [("", "Nothing"), *options], staked)
        self.fields.setRowVisible(self.stake, bool(options))
        if not old:
            self.fields.setRowVisible(self.settle, self._can_settle)

    @property
    def _can_settle(self) -> bool:
        here = (self.board.gangs[each] for each in self.players if each in self.board.gangs)
        return any(POST_BATTLE in self.board.pack_of(gang).sequences for gang in here)

    def _entry(self) -> LoggedBattle:
        old, winner = self.old, chosen_in(self.outcome, "Say how the battle ended.")
        stake = self.stakes.get(chosen_in(self.stake, "Say what was at stake."))
        return LoggedBattle(
            id=old.id if old else new_id(),
            date=_day(self.date.text()),
            cycle=w.number(self.cycle),
            players=self.players,
            winner=winner,
            scenario=old.scenario if old else "",
            stake=stake.territory if stake else None,
            holder=stake.holder if stake else "",
            settled=old.settled if old and self.battle else True,
            note=self.note.text().strip(),
        )

    def _enter(self) -> None:
        campaign_editor, fought = self.campaign_editor, self._entry()
        label = f"Log {log.headline(self.board, fought)}"
        if not (self.settle.isChecked() and self._can_settle):
            campaign_editor.apply(label, lambda board: log.enter(board, fought))
            return
        board, battle = log.to_settle(campaign_editor.board, fought)
        save(campaign_editor.workspace, label, board, [battle])

    def _correct(self, old: LoggedBattle) -> None:
        fought, battle = self._entry(), self.battle
        board = log.correct(self.campaign_editor.board, old, fought)
        board = self._repaid(board, old.id, f"Correction: {log.headline(board, fought)}")
        also = [log.corrected_battle(battle, fought)] if battle else []
        save(self.campaign_editor.workspace, f"Correct {log.headline(board, old)}", board, also)

    def _strike(self) -> None:
        """Its own file stays, as a battle outside the campaign."""
        if old := self.old:
            board = log.strike(self.campaign_editor.board, old)
            board = self._repaid(board, old.id, f"Struck out: {log.headline(board, old)}")
            also = [log.without_campaign(self.battle)] if self.battle else []
            save(self.campaign_editor.workspace, f"Strike {log.headline(board, old)}", board, also)
            paid = {it: rewards.paid(board, old.id, it) for it in self.rewards}
            if kept := listed(board.name(it) for it in paid if any(paid[it].values())):
                self.campaign_editor.workspace.told.emit(
                    f"{kept} keep its rewards. Grant or take changes them."
                )
        self.accept()
