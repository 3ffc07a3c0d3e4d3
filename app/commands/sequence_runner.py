"""Taking the gangs through a run: together before a battle, and otherwise each in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256

from app.commands.answering.answerer import Answerer
from app.models.base import Refusal, new_id
from app.models.battle import Battle
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.models.run import POST_BATTLE, PRE_BATTLE, Run
from app.rules.battle import lineup, offers
from app.rules.engine import battle_setup, finish, held_captives
from app.rules.engine.actions import why_closed
from app.rules.engine.context import RunContext
from app.rules.engine.pages import StepPage
from app.rules.engine.play import Play
from app.rules.engine.questions import Answer, Choice, ChoiceQuestion, Question, strings
from app.rules.engine.replay import Asker, ReplayResult, replay
from app.rules.engine.results_grid import GridQuestion
from app.rules.engine.sequences import sequence_for
from app.rules.games.registry import PROCEDURES
from app.rules.text import listed


@dataclass
class SequenceRunner:
    """The gangs and their battle, as the run has left them so far."""

    name: str
    gangs: list[Gang]
    packs: Sequence[Pack]
    answerer: Answerer
    battle: Battle | None = None
    logs: list[tuple[str, list[str]]] = field(default_factory=list)
    """A heading and its sentences, for each turn."""
    now: datetime = field(default_factory=datetime.now)

    def play(self) -> None:
        if self.name == PRE_BATTLE:
            self._set_up()
        elif self.name == POST_BATTLE:
            self._settle()
        elif sequence_for(self.packs[0], self.name).at_table:
            self._at_the_table()
        else:
            self._take_turns()

    def crews(self) -> list[list[str]]:
        sides = {side.gang: side.members for side in self.battle.sides} if self.battle else {}
        return [
            [member.name for member in sides.get(gang.id, ()) if member.place == "table"]
            for gang in self.gangs
        ]

    def _set_up(self) -> None:
        # Gangs that cannot fight each other are refused here, not in a note on every step.
        fresh = self._new_battle()
        asker = self.answerer.asker(self.gangs, self.packs[0])
        progress = replay(self._new_run(0), self._setting(0), asker)
        self._keep(self._finish(progress, self.gangs))
        self.battle = self.battle and self.battle.but(id=fresh.id)

    def _at_the_table(self) -> None:
        """A roll of the tracker's is made once, with all the gangs on the table."""
        self._require_different_gangs()
        run = self._new_run(0)
        run = run.but(fighter=self._actor(run))
        self._keep(self._finish(self._replay(0, run, self._setting(0)), self.gangs[:1]))

    def _actor(self, run: Run) -> str:
        """In the tracker, the player would have clicked a model first."""
        pack, gang = self.packs[0], self.gangs[0]
        if self.name not in pack.skills and pack.battle.offers.get(self.name) != "model":
            return ""
        sequence = sequence_for(pack, self.name)
        battle = self.battle or battle_setup.muster(Play(run, self._setting(0)))
        able = tuple(
            Choice(it.id, it.name, it.role)
            for it in battle.members
            if self.name in offers.for_model(battle, pack, it)
        )
        if not able and self.name in pack.skills:
            raise Refusal(f"Nobody on the table can use {sequence.name} now.")
        if not able:
            return ""
        question = ChoiceQuestion(prompt=f"{sequence.name}: who?", choices=able)
        return strings(self.answerer.asker([gang], pack)(question, StepPage(sequence.steps[0])))[0]

    def _take_turns(self) -> None:
        """An action must be open to the first gang. Any other that cannot take it stands by."""
        self._require_different_gangs()
        for turn, pack in enumerate(self.packs):
            run, setting = self._new_run(turn), self._setting(turn)
            is_action = self.name in self.packs[0].actions and self.name not in pack.sequences
            if is_action and self.name not in pack.actions:
                continue
            if is_action and (closed := self._why_closed(run, setting)):
                if turn == 0:
                    raise Refusal(closed)
                self.logs.append((self.gangs[turn].name, [closed]))
            else:
                self._keep(self._finish(self._replay(turn, run, setting), [self.gangs[turn]]))

    def _why_closed(self, run: Run, setting: RunContext) -> str:
        action, play = setting.pack.actions[self.name], Play(run, setting)
        play.gang = held_captives.with_true_captives(play)
        why = why_closed(play, action)
        return why and f"{play.gang.name} cannot take the action “{action.name}”. {why}"

    def _require_different_gangs(self) -> None:
        if len({gang.id for gang in self.gangs}) < len(self.gangs):
            raise Refusal("The same gang is given twice.")

    def _settle(self) -> None:
        self._require_different_gangs()
        runs = [self._new_run(turn) for turn in range(len(self.gangs))]
        if self.battle is None:
            self.battle = self._new_battle()
        if done := [gang.name for gang in self.gangs if self.battle.side(gang.id).settled]:
            raise Refusal(f"This battle has been settled already by {listed(done)}.")
        if len(runs) > 1:
            runs = self._hear_results(runs)
        for turn, run in enumerate(runs):
            progress = self._replay(turn, run, self._setting(turn))
            self._keep(self._finish(progress, [self.gangs[turn]]))

    def _hear_results(self, runs: list[Run]) -> list[Run]:
        """Every gang says who fell before any settles up. Otherwise the first would miss the XP
        for the casualties that the second reports."""
        heard = []
        for turn, run in enumerate(runs):
            gang = self.gangs[turn]
            asker = _as_far_as_the_grid(self.answerer.asker([gang], self.packs[turn]))
            progress = replay(run, self._setting(turn), asker)
            if self.battle and (told := progress.play.battle):
                side = self.battle.side(gang.id).but(members=told.side(gang.id).members)
                self.battle = self.battle.but(winner=told.winner).with_side(side)
            heard.append(progress.run)
        # A battle has one result: the last that was given.
        winner: Answer = [(self.battle and self.battle.winner) or "draw"]
        return [
            run.but(answers=run.answers | {k: winner for k in run.answers if k.endswith("/winner")})
            for run in heard
        ]

    def _new_battle(self) -> Battle:
        return lineup.new_battle(new_id(), self.now.date().isoformat(), self.gangs)

    def _new_run(self, turn: int) -> Run:
        """A recruit's name comes from the run's id, so a seed has to fix that too. It is still
        new to the gang, because a gang that has been through a run is no longer the same."""
        gang, script = self.gangs[turn], self.answerer.script
        run_id = new_id()
        if script is not None:
            story = (self.name, script, turn, [each.model_dump_json() for each in self.gangs])
            run_id = sha256(ascii(story).encode()).hexdigest()[:12]
        return Run(id=run_id, date=self.now.date().isoformat(), name=self.name, gangs=(gang.id,))

    def _setting(self, turn: int) -> RunContext:
        others = (gang for position, gang in enumerate(self.gangs) if position != turn)
        packs = {gang.id: pack for gang, pack in zip(self.gangs, self.packs, strict=True)}
        gangs = (self.gangs[turn], *others)
        return RunContext(
            PROCEDURES, self.packs[turn], gangs, self.battle, pack_of=lambda gang: packs[gang.id]
        )

    def _replay(self, turn: int, run: Run, setting: RunContext) -> ReplayResult:
        return replay(run, setting, self.answerer.asker([self.gangs[turn]], self.packs[turn]))

    def _finish(self, progress: ReplayResult, players: Sequence[Gang]) -> finish.FinishedRun:
        if progress.waiting:
            raise Refusal(f"Nothing answers “{progress.waiting.question.prompt}”.")
        names = listed(gang.name for gang in players)
        self.logs.append((f"{names}: {progress.name}", finish.log(progress)))
        here = {gang.id: gang for gang in self.gangs}
        return finish.finish(progress, self.now.isoformat(timespec="seconds"), here.get)

    def _keep(self, finished: finish.FinishedRun) -> None:
        changed = {gang.id: gang for gang in finished.gangs}
        self.gangs = [changed.get(gang.id, gang) for gang in self.gangs]
        self.battle = finished.battle


def _as_far_as_the_grid(asker: Asker) -> Asker:
    reached = False

    def ask(question: Question, page: StepPage) -> Answer:
        nonlocal reached
        if reached:
            return None
        reached = isinstance(question, GridQuestion)
        return asker(question, page)

    return ask
