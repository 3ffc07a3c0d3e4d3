from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.models.operations import GainCounter, GiveXp
from app.rules.campaign import catch_up, cycles, grants, patches, territory_pool
from app.rules.gang import counters, history, territories
from tests.club import Club, casualties, crew


def at_home(gang, label="At home", sequence="", **changes):
    return history.record(
        gang, gang.but(**changes), label, "2026-03-03T10:00:00", sequence=sequence
    )


def receive(club, copy, decline=()):
    board = club.board
    copy = catch_up.recognised(board, copy)
    offered = catch_up.lacks(board, copy)
    chosen = [each.id for each in offered if not each.doubt and each.text not in decline]
    club.save(catch_up.receive(board, catch_up.catch_up(board, copy, offered, chosen), "Receive"))
    return [each.text for each in offered]


def roster(gang):
    fighters = [each.but(bequests=()) for each in gang.fighters]
    return gang.counters, fighters, gang.stash, gang.territories, gang.captives, gang.tactics


def test_a_copy_is_offered_each_battle_and_grant_that_it_lacks_once(club):
    copy = at_home(club["ash"], notes="Painted at last")
    club.fight(
        "briar", "ash", "ash", territory_pool.pool(club.board)[0].id, casualties(Random(4), 4)
    )
    club.do(grants.grant, "ash", GainCounter(counter="credits", amount=50), "Best painted")
    here = club["ash"]
    offered = receive(club, copy)
    assert offered[-2:] == ["Ash beat Briar", "From the Arbitrator: Credits +50 (Best painted)"]
    assert (roster(club["ash"]), club["ash"].notes) == (roster(here), "Painted at last")
    assert club["ash"].money == sum(it.counters.get("credits", 0) for it in club["ash"].history)
    assert receive(club, at_home(club["ash"])) == []
    assert roster(club["ash"]) == roster(here)


def test_what_is_declined_is_not_applied_and_not_offered_again(club):
    copy, xp = at_home(club["ash"]), club["ash"].fighters[0].xp
    club.do(grants.grant, "ash", GiveXp(fighter="ash-leader-0", amount=2), "")
    receive(club, copy, decline=["From the Arbitrator: Ash Leader 0: +2 XP"])
    assert (club["ash"].fighters[0].xp, receive(club, at_home(club["ash"]))) == (xp, [])


def test_a_sequence_played_at_home_counts_and_is_not_paid_twice(club):
    copy = club["ash"]
    copy = at_home(
        copy, sequence="post-cycle", counters=copy.counters | {"credits": copy.money + 40}
    )
    club.do(cycles.end_cycle)
    club.play("post-cycle", "ash")
    assert receive(club, copy) == ["After the Cycle"]
    assert (club["ash"].money, cycles.due(club.board, club.campaign.player("ash"))) == (
        copy.money,
        [],
    )


def test_a_territory_won_on_another_laptop_ends_up_in_one_place(club):
    unclaimed, briars = territory_pool.pool(club.board)[0], club["briar"].territories[1]
    won = (unclaimed.but(id="rolled-at-home"), briars)
    receive(club, at_home(club["ash"], territories=(*club["ash"].territories, *won)))
    assert club.held("ash")[2:] == [unclaimed.id, briars.id]
    assert (len(club.held("briar")), len(territory_pool.pool(club.board))) == (1, 11)


def test_what_a_missing_gang_is_given_waits_for_its_file(club, pack):
    den = territories.copy_of(pack, "gambling-den", "den")
    copy = club["ash"]
    club.commit(removed=["ash"])
    club.do(grants.hand_over, den, "ash")
    club.do(grants.grant, "ash", GainCounter(counter="credits", amount=-30), "A fine")
    assert len(receive(club, copy)) == 2
    assert (club["ash"].money, club.held("ash")[-1]) == (copy.money - 30, "den")
    assert club["ash"].counters["reputation"] == copy.counters["reputation"] + 1


def test_a_patch_passes_over_a_fighter_that_the_copy_no_longer_has(club, pack):
    before = club["ash"]
    club.fight("ash", "briar", "ash")
    copy = counters.gain(before.but(fighters=before.fighters[:2]), "credits", 7)
    caught_up = patches.apply(copy, pack, patches.between(before, club["ash"], pack))
    assert (len(caught_up.fighters), caught_up.money) == (2, club["ash"].money + 7)


@settings(max_examples=8)
@given(st.integers(0, 10_000))
def test_a_copy_that_catches_up_on_everything_is_the_gang_that_is_here(shelf, pack, seed):
    gangs = [crew(pack, "goliath", "Ash"), crew(pack, "escher", "Briar")]
    club, random = Club(shelf, "necromunda-2026", gangs=gangs, seed=seed), Random(seed)
    copy = club["ash"]
    for _ in range(2):
        stake, winner = territory_pool.pool(club.board)[0].id, random.choice(["ash", "briar"])
        club.fight("briar", "ash", winner, stake, casualties(random, 4))
        club.play("post-cycle", "ash")
    here = club["ash"]
    receive(club, copy)
    assert roster(club["ash"]) == roster(here)
