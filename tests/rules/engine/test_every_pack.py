"""Random play in each built-in pack, found on the shelf so that a new pack is played too."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bundled import RESOURCES
from app.models.base import Refusal
from app.rules.battle import lineup, rounds, tracker
from app.rules.engine.sequences import sequence_for
from app.rules.fighter import card_content, totals
from app.rules.gang import history, legality
from app.storage import documents
from app.storage.packs.repository import PackRepository
from tests.playing import AT, DATE, play
from tests.random_play import any_gang, anything, some

SHELF = PackRepository()
PACKS = [each.id for each in SHELF.rulebooks()]


def test_every_built_in_pack_is_played_or_lies_under_one_that_is():
    played = {layer.path for each in PACKS for layer in SHELF.layers(each)}
    assert played == set((RESOURCES / "packs").iterdir())


def playable(pack):
    """The id of everything in the pack that can be run."""
    skills = [key for key, skill in pack.skills.items() if skill.action]
    return [*pack.sequences, *pack.actions, *pack.tables, *skills]


class Evening:
    def __init__(self, pack_id, seed):
        self.pack, self.random = SHELF.load(pack_id), Random(seed)
        lists = [key for key, each in self.pack.lists.items() if each.roles]
        gangs = (any_gang(self.random, self.pack, self.random.choice(lists), it) for it in "AB")
        self.gangs = [history.opening(gang, "Found", AT) for gang in gangs]

    def run(self, name, turn=0, battle=None, fighter=""):
        gang, other = self.gangs[turn], self.gangs[1 - turn]
        steps = sequence_for(self.pack, name).steps
        skip = [it.id for it in steps if self.random.random() < 0.05]
        asker = anything(self.random, self.pack)
        setting = {"battle": battle, "fighter": fighter, "skip": skip, "asker": asker}
        played = play(self.pack, name, gang, here=(other,), **setting)
        saves(played.progress.run)
        self.gangs = [played.other(each) for each in self.gangs]
        return played.battle

    def muster(self):
        if "pre-battle" in self.pack.sequences:
            return self.run("pre-battle")
        return rounds.begin(lineup.new_battle("battle", DATE, self.gangs), self.pack.battle)

    def track(self, battle):
        rules, random = self.pack.battle, self.random
        offered = [it for it in playable(self.pack) if sequence_for(self.pack, it).at_table]
        one, other = (random.choice(battle.members).id for _ in range(2))
        side = random.choice(battle.sides).id
        moves = [
            (rounds.next_phase, rules),
            (rounds.flip_marker, rules, one),
            (tracker.set_wounds, rules, one, random.randrange(3)),
            (tracker.put_out, rules, one, other),
            (tracker.flee, one),
            (tracker.score, side, 1),
            *((tracker.set_status, rules, one, it, other) for it in some(random, rules.statuses)),
            *((tracker.toggle_condition, rules, one, it) for it in some(random, rules.conditions)),
            *((tracker.add_token, rules, one, it) for it in some(random, rules.tokens)),
            *((tracker.toggle_flag, rules, side, it) for it in some(random, rules.flags)),
            *((self.at_table, it, one) for it in some(random, offered) * 4),
        ]
        move, *arguments = random.choice(moves)
        with suppress(Refusal):
            return move(battle, *arguments)
        return battle

    def at_table(self, battle, name, member):
        asker = anything(self.random, self.pack)
        return play(self.pack, name, *self.gangs, battle=battle, fighter=member, asker=asker).battle

    def check(self):
        for gang in self.gangs:
            saves(gang)
            assert gang.history[-1].rating == totals.rating(gang)
            assert all(card_content.content_of(gang, each).name for each in gang.fighters)
            assert all(problem.text for problem in legality.problems(gang, self.pack))


def saves(document):
    path = Path("saved.json")
    assert documents.decode(documents.encode(document, path), path) == document


@pytest.mark.parametrize("pack_id", PACKS)
@settings(max_examples=8)
@given(seed=st.integers(0, 2**32))
def test_a_random_game_night_crashes_nothing_and_can_be_saved(pack_id, seed):
    evening = Evening(pack_id, seed)
    battle = evening.muster()
    for _ in range(25 if battle.members else 0):
        battle = evening.track(battle)
    saves(battle)
    for turn, gang in enumerate(evening.gangs):
        if "post-battle" in evening.pack.sequences and any(
            it.gang == gang.id for it in battle.sides
        ):
            battle = evening.run("post-battle", turn, battle)
    saves(battle)
    evening.check()


@pytest.mark.parametrize("pack_id", PACKS)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_every_sequence_action_and_table_can_be_played_by_itself(pack_id, seed):
    evening = Evening(pack_id, seed)
    founded = evening.gangs
    for name in playable(evening.pack):
        if evening.random.random() < 0.2:
            evening.check()
            evening.gangs = founded
        evening.run(name, evening.random.randrange(2))
    evening.check()
