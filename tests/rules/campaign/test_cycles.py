import pytest

from app.models.base import Refusal
from app.models.operations import Hire
from app.rules.campaign import cycles, members, standings, territory_pool
from app.rules.engine.questions import ShopQuestion, as_answer
from app.rules.fighter import totals
from app.rules.gang import counters
from tests.club import Club, crew


def order(club):
    return [each.id for each in cycles.challengers(club.board)]


def due(club, gang):
    return cycles.due(club.board, club.campaign.player(gang))


def end(club, times=1):
    for _ in range(times):
        club.do(cycles.end_cycle)


def test_each_gang_starts_with_a_settlement_and_one_more_and_the_pool_has_three_each(club):
    for gang in ("ash", "briar", "cog", "dusk"):
        settlement, rolled = club[gang].territories
        assert (settlement.name, rolled.name != "Settlement") == ("Settlement", True)
    assert len(territory_pool.pool(club.board)) == 12


def test_the_first_cycle_goes_by_lot_and_later_ones_by_the_lowest_rating(shelf, pack):
    gangs = [
        crew(pack, "goliath", name, size) for name, size in (("Big", 6), ("Wee", 2), ("Mid", 4))
    ]
    clubs = [Club(shelf, "necromunda-2026", gangs=gangs, seed=seed) for seed in range(12)]
    assert {order(each)[0] for each in clubs} == {"big", "wee", "mid"}
    for each in clubs:
        end(each)
        assert order(each) == ["wee", "mid", "big"]


def test_a_gang_has_one_challenge_a_cycle_and_may_make_it_out_of_order(club):
    first, *middle, last = order(club)
    club.fight(last, first, last)
    assert order(club) == [first, *middle]
    end(club)
    assert last in order(club)


def test_an_absent_gang_holds_nobody_up_and_owes_a_sequence_for_each_cycle(club):
    end(club, 2)
    assert (club.campaign.cycle, due(club, "ash")) == (3, ["post-cycle"] * 2)
    club.play("post-cycle", "ash")
    assert due(club, "ash") == ["post-cycle"]
    club.do(cycles.let_off, club.campaign.player("ash"), "post-cycle")
    assert (due(club, "ash"), due(club, "briar")) == ([], ["post-cycle"] * 2)


def test_a_sequence_played_before_the_cycle_ends_is_not_owed_again(club):
    club.play("post-cycle", "ash")
    end(club)
    assert due(club, "ash") == []


def test_a_late_joiner_owes_nothing_for_the_past_and_brings_three_more_to_the_pool(club, pack):
    end(club, 2)
    club.join(crew(pack, "cawdor", "Ember"))
    assert (due(club, "ember"), len(territory_pool.pool(club.board))) == ([], 15)
    end(club)
    assert due(club, "ember") == ["post-cycle", "downtime"]


def test_a_leaver_returns_its_territories_and_keeps_its_settlement_and_its_battles(club):
    club.fight("ash", "briar", "ash", territory_pool.pool(club.board)[0].id)
    club.do(members.leave, "ash")
    assert [each.name for each in club["ash"].territories] == ["Settlement"]
    assert len(territory_pool.pool(club.board)) == 13
    last = standings.standings(club.board)[-1]
    assert (last.name, last.place, last.figures["wins"]) == ("Ash", 0, 1)
    assert "ash" not in order(club)


@pytest.mark.parametrize(("bullies", "own_money_spent"), [(0, 0), (4, 0), (10, 0), (12, 50)])
def test_downtime_gives_250_credits_to_spend_or_lose(club, bullies, own_money_spent):
    def hire(question, page):
        hires = [Hire(id=f"new-{n}", role="bully", name=f"New {n}") for n in range(bullies)]
        return as_answer(hires) if isinstance(question, ShopQuestion) else None

    end(club, 3)
    before = club["ash"]
    assert order(club) == []
    club.play("downtime", "ash", answer=hire)
    assert club["ash"].money == before.money - own_money_spent
    assert totals.rating(club["ash"]) == totals.rating(before) + 25 * bullies


def test_a_battle_in_downtime_is_logged_and_pays_nothing(club):
    end(club, 3)
    before = club["ash"].counters
    club.fight("ash", "briar", "ash")
    assert [club["ash"].counters[it] - before[it] for it in ("credits", "reputation")] == [0, 0]
    assert club.campaign.battles[-1].cycle == 4


def test_in_takeover_a_win_is_two_reputation_and_a_lost_territory_costs_one(club):
    end(club, 4)
    plain = next(it for it in territory_pool.pool(club.board) if "Reputation" not in it.text)
    club.do(territory_pool.move, plain, "briar", "Given")
    club.edit("briar", lambda gang: counters.set_counter(gang, "reputation", 5))
    before = club["ash"].counters["reputation"]
    club.fight("ash", "briar", "ash", plain.id)
    assert club["ash"].counters["reputation"] == before + 2
    assert club["briar"].counters["reputation"] == 4


def test_the_arbitrator_can_change_the_cycles_that_are_still_to_come(club):
    end(club, 2)
    longer = cycles.with_lengths(club.campaign, {"occupation": 4, "downtime": 0, "takeover": 5})
    assert [longer.phase_of(n) for n in (4, 5, 9, 10)] == ["occupation", "takeover", "takeover", ""]
    shorter = cycles.with_lengths(club.campaign, {"occupation": 2, "downtime": 1, "takeover": 1})
    assert (shorter.phase.name, shorter.players[0].owes[-1]) == ("Downtime", "downtime")
    with pytest.raises(Refusal, match="Cycle 2 has been played already, in Occupation"):
        cycles.with_lengths(club.campaign, {"occupation": 1, "downtime": 1, "takeover": 3})


def test_there_is_no_eighth_cycle_to_end(club):
    end(club, 7)
    with pytest.raises(Refusal, match="no Cycle left"):
        end(club)


def test_a_territory_offers_its_hanger_on_for_30_less_in_place_of_income(club, pack):
    gang = club["ash"]
    den = gang.territories[1].but(source="bullet-den", name="Bullet Den", income=15)
    club.edit(
        "ash", lambda it: it.but(territories=(den,), counters={"credits": 100, "reputation": 1})
    )
    club.play("post-cycle", "ash", picks={"Bullet Den": "boon"})
    recruit = club["ash"].fighters[-1]
    assert (recruit.role, recruit.provisional) == ("Ammo-Jack", True)
    assert club["ash"].money == 100 - (recruit.base_cost - 30) + 10
