"""Whatever the answers, through whole evenings."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.models.base import Refusal
from app.models.battle import Battle
from app.models.gang import Gang
from app.models.run import Run
from app.rules.battle import rounds, tracker
from app.rules.engine.questions import ShopQuestion
from app.rules.fighter import card_content, equipment, totals
from app.rules.gang import history, legality
from tests.builders import buy, change, hellcats, iron_lords, slag_kings, wild_roses
from tests.playing import AT, play
from tests.random_play import anything, owned
from tests.rules.helpers import holding, second_card, with_rig

seeds = st.integers(0, 2**32)
pytestmark = pytest.mark.filterwarnings("ignore:Generating overly large repr")


@pytest.fixture(scope="module", params=["2026", "2023"])
def edition(request, pack, n23):
    return pack if request.param == "2026" else n23


def at_table(battle, random, pack, gangs, name, member):
    answers = {"battle": battle, "fighter": member, "asker": anything(random, pack)}
    return play(pack, name, *gangs, **answers).battle


def tracked(random, battle, pack, gangs):
    rules = pack.battle
    for _ in range(12 if battle.members else 0):
        one, other = (random.choice(battle.members).id for _ in range(2))
        move, *arguments = random.choice(
            [
                (rounds.next_phase, rules),
                (rounds.flip_marker, rules, one),
                (tracker.set_status, rules, one, "seriously-injured", other),
                (tracker.put_out, rules, one, other),
                (tracker.flee, one),
                (at_table, random, pack, gangs, "injury-dice", one),
                (at_table, random, pack, gangs, "end-phase", ""),
            ]
        )
        with suppress(Refusal):
            battle = move(battle, *arguments)
        assert all(it.marker == "none" for it in battle.members if it.place != "table")
    return battle


def rivals(pack):
    if "post-cycle" not in pack.sequences:
        irons = buy(iron_lords(pack), pack, "sumpkroc", "grom")
        irons = change(change(second_card(irons, "grom", "Boltgun"), "dorn", xp=11), "hask", xp=14)
        lands = ("mine-workings", "collapsed-dome", "refuse-drift")
        return holding(irons, pack, *lands), holding(hellcats(pack), pack, "corpse-farm")
    kings = buy(buy(slag_kings(pack), pack, "telescopic-sight", "krag"), pack, "sumpkroc", "mungo")
    kings = change(second_card(with_rig(kings), "krag", "Boltgun"), "nail", xp=12)
    return holding(kings, pack, "mine-workings"), holding(wild_roses(pack), pack, "generatorium")


def evenings(pack, seed):
    """Each run of two game nights: the gangs before it, the run, and the same run replayed."""
    random = Random(seed)
    gangs = [history.opening(gang, "Found", AT) for gang in rivals(pack)]

    def run(name, turn, battle=None):
        gang, other = gangs[turn], gangs[1 - turn]
        skip = [it.id for it in pack.sequences.get(name, pack.sequences["advance"]).steps]
        setting = {"battle": battle, "here": (other,)}
        setting["skip"] = [step for step in skip if random.random() < 0.08]
        played = play(pack, name, gang, asker=anything(random, pack), **setting)
        saved = Run.model_validate_json(played.progress.run.model_dump_json())
        before, gangs[:] = tuple(gangs), map(played.other, gangs)
        return before, played, play(pack, name, gang, answers=saved.answers, **setting)

    for _ in range(2):
        yield (step := run("pre-battle", random.randrange(2)))
        battle = tracked(random, step[1].battle, pack, gangs)
        for turn in random.sample([0, 1], 2):
            if any(side.gang == gangs[turn].id for side in battle.sides):
                yield (step := run("post-battle", turn, battle))
                battle = step[1].battle
        for turn in (0, 1):
            if gangs[turn].captives:
                yield run("captive", turn)
            if "post-cycle" in pack.sequences:
                yield run("post-cycle", turn)
            yield run(random.choice(["correct", "correct", "lasting-injury", "advance"]), turn)


def sold_in(played):
    pages = (it for it in played.asked if isinstance(it.question, ShopQuestion))
    return {each["item"] for page in pages for each in page.answer if each["do"] == "sell"}


def check_items(before, played, after, other):
    """An item may be sold, be traded to the other gang, or leave with a Hired Gun."""
    ids = Counter(item.id for item in (*owned(after), *owned(other)))
    hired = (it for each in before.fighters if "Hired Gun" in each.subtypes for it in each.items)
    sold = sold_in(played) | {item.id for item in hired}
    was = {item.id: item for item in owned(before)}
    assert set(ids.values()) <= {1}
    lost = [item for item in was.values() if item.id not in ids and item.id not in sold]
    assert [item for item in lost if not (item.attaches and sold)] == []
    assert all(item.value == was[item.id].value for item in owned(after) if item.id in was)
    for holder in (None, *after.fighters):
        held = equipment.held_by(after, holder)
        cards = holder.cards if holder else ()
        named = {it.attached_to for it in held} | {it for card in cards for it in card.leaves_out}
        assert named <= {"", *(item.id for item in held)}


def check_books(gang):
    assert gang.counters["reputation"] >= 1
    assert gang.money >= 0
    for counter, value in gang.counters.items():
        assert sum(entry.counters.get(counter, 0) for entry in gang.history) == value
    assert gang.history[-1].rating == totals.rating(gang)


@settings(max_examples=15)
@given(seeds)
def test_no_answers_lose_an_item_unbalance_the_books_or_replay_differently(edition, seed):
    for before, played, again in evenings(edition, seed):
        after = [played.other(gang) for gang in before]
        for old, new, other in zip(before, after, after[::-1], strict=True):
            check_items(old, played, new, other)
            check_books(new)
        held = [each.id for gang in after for each in gang.territories]
        assert len(held) == len(set(held))
        assert (again.log, again.battle) == (played.log, played.battle)
        assert again.progress.play.gang == played.progress.play.gang


@settings(max_examples=15)
@given(seeds)
def test_finished_gangs_and_battles_survive_saving_and_can_be_shown(edition, seed):
    for _, played, _ in evenings(edition, seed):
        if battle := played.battle:
            assert Battle.model_validate_json(battle.model_dump_json()) == battle
    gang = played.gang
    assert Gang.model_validate_json(gang.model_dump_json()) == gang
    assert [card_content.content_of(gang, each).name for each in gang.fighters] == [
        each.name for each in gang.fighters
    ]
    assert all(problem.text.endswith(".") for problem in legality.problems(gang, edition))
