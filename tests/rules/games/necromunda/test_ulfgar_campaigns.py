"""Whatever the answers, through 200 post-battle sequences of the Ulfgar."""

from collections import Counter
from random import Random

from app.rules.engine.questions import ActionsQuestion
from app.rules.gang import history
from tests.playing import AT, fight
from tests.rules.engine.test_invariants import anything, check_books, check_items
from tests.ulfgar import after_battle, captured, counting, irons, pack_of, rules, wolves

PATHS = (
    *("Pillage", "Forage", "Reaving", "Rite of Glory", "A buyer is found", "A free recruit"),
    *("Survivor", "Wolf's injury", "refuses the duel", "wins the duel", "dies in the duel"),
)


def eager(random, pack):
    """Left to chance, an action of the whole gang would nearly always shut out the duel."""
    otherwise = anything(random, pack)

    def answer(question, page):
        if isinstance(question, ActionsQuestion) and random.random() < 0.5:
            own = ("challenge", "find-a-buyer")
            return question.completed({who: random.choice(own) for who in question.allowed})
        return otherwise(question, page)

    return answer


def campaign(random):
    """Each sequence of four battles: the gangs before it, and the run."""
    rivals = captured(counting(wolves(), credits=600), irons(), random.choice(["grom", "dorn"]))
    gangs = [history.opening(gang, "Found", AT) for gang in rivals]
    for _ in range(4):
        if any(gang.stage == "dissolved" for gang in gangs):
            return
        scenario = random.choice(list(rules().scenarios.values()))
        winner = random.choice(["", *(gang.id for gang in gangs)])
        battle = fight(*gangs, winner=winner, phase="", scenario=scenario)
        for turn in random.sample([0, 1], 2):
            gang, other = gangs[turn], gangs[1 - turn]
            played = after_battle(gang, other, battle=battle, asker=eager(random, pack_of(gang)))
            yield gangs, played
            battle, gangs = played.battle, [played.other(each) for each in gangs]


def test_no_wolf_gains_xp_no_turf_is_held_and_no_item_is_lost_or_doubled():
    seen = Counter()
    for seed in range(50):
        for before, played in campaign(Random(seed)):
            pack, rival = after = [played.other(gang) for gang in before]
            for old, new, other in zip(before, after, after[::-1], strict=True):
                check_items(old, played, new, other)
                check_books(new)
            assert (pack.counters["turf"], pack.territories) == (0, ())
            for wolf in (each for each in pack.fighters if each.role_id == "wolf"):
                assert (wolf.xp, wolf.marks) == (0, ())
            held = {each.id for each in rival.roster if each.state == "captured"}
            assert held <= {each.id for each in pack.captives}
            if played.gang.id == pack.id:
                log = played.log
                seen.update(["sequences", *(path for path in PATHS if path in log)])
    assert seen.pop("sequences") > 150
    assert set(seen) == set(PATHS)
