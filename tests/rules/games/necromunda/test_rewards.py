"""Credits, Reputation and the stake."""

import pytest

from app.models.battle import Stake
from app.rules.gang import counters, territories, transfers
from tests.playing import AT, fight, play
from tests.rules.helpers import holding, names, out, settle


@pytest.mark.parametrize(
    ("phase", "result", "side_job", "dice", "credits", "reputation"),
    [
        ("occupation", "Won", False, [3, 2], 50, 1),
        ("occupation", "Drew", False, [2], 20, 0),
        ("occupation", "Lost to Wild Roses", False, [3], 30, 0),
        ("occupation", "Lost to Wild Roses", True, [1, 3], 40, 0),
        ("takeover", "Won", False, [6, 5], 110, 2),
        ("takeover", "Won", True, [1, 1, 6], 80, 2),
        ("takeover", "Drew", False, [4], 40, 0),
        ("takeover", "Lost to Wild Roses", False, [6], 60, 0),
        ("one-off", "Won", True, [], 0, 0),
    ],
)
def test_rewards_go_by_phase(
    pack, kings, roses, phase, result, side_job, dice, credits, reputation
):
    battle = fight(kings, roses, phase="").but(winner=None)
    picks = {"Result": result, "Campaign phase": phase}
    played = settle(
        pack, kings, roses, battle, picks=picks, facts={"side-job": side_job}, dice=dice
    )
    assert (played.gang.money, played.gang.counters["reputation"]) == (
        280 + credits,
        1 + reputation,
    )
    rolls = [it.question.dice for it in played.asked if hasattr(it.question, "dice")]
    assert {side for each in rolls for side in each.sides} <= {3 if phase == "occupation" else 6}


def test_a_staked_fence_hangout_adds_to_the_side_job(pack, kings, roses):
    battle = fight(kings, roses, winner="", tags=("occupation", "staked-fence-hangout"))
    gang = settle(pack, kings, roses, battle, facts={"side-job": True}, dice=[1, 2, 3]).gang
    assert gang.money == 280 + 10 + 20 + 30


def test_a_staked_corpse_farm_pays_10_for_each_takedown_of_this_battle(pack, kings, roses):
    gang = counters.gain(kings, "takedowns", 7)
    battle = fight(gang, roses, tags=("one-off", "staked-corpse-farm"))
    gang = settle(pack, gang, roses, battle, grid={"krag": {"deeds": {"takedown": 3}}}).gang
    assert (gang.money, gang.counters["takedowns"], gang.counters["battles"]) == (310, 10, 1)


@pytest.fixture
def landed(pack, roses):
    return counters.set_counter(holding(roses, pack, "tunnels"), "reputation", 4)


def for_tunnels(kings, landed, **fields):
    stake = Stake(territory=landed.territories[-1], holder=landed.id)
    return fight(kings, landed, stake=stake, **fields)


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_stake_moves_once_whichever_gang_settles_first(pack, kings, landed, order, together):
    gangs, battle = [kings, landed], for_tunnels(kings, landed, phase="takeover")
    for turn in order:
        here = (gangs[1 - turn],) if together else ()
        dice = [1] if turn else [1, 1]
        played = play(pack, "post-battle", gangs[turn], battle=battle, here=here, dice=dice)
        gangs, battle = [played.other(each) for each in gangs], played.battle
        assert not together or sum(len(each.territories) for each in gangs) == 3
    assert [names(each.territories) for each in gangs] == [
        ["Settlement", "Tunnels"],
        ["Settlement"],
    ]
    assert [each.counters["reputation"] for each in gangs] == [1 + 2, 4 - 1]


@pytest.mark.parametrize("holder_wins", [True, False])
def test_the_stake_stays_after_a_draw_or_the_holders_win(pack, kings, landed, holder_wins):
    battle = for_tunnels(kings, landed, winner=landed.id if holder_wins else "")
    played = settle(pack, kings, landed, battle)
    assert (len(played.gang.territories), played.other(landed)) == (1, landed)


def test_losing_a_territory_costs_no_reputation_in_the_occupation(pack, kings, landed):
    battle = for_tunnels(kings, landed, phase="occupation")
    gang = settle(pack, landed, kings, battle, dice=[1]).gang
    assert (len(gang.territories), gang.counters["reputation"]) == (1, 4)


def test_a_recorded_battle_can_be_for_the_other_gangs_territory(pack, kings, landed):
    battle = fight(kings, landed, stake_agreed=False)
    played = settle(pack, kings, landed, battle, picks={"At stake": "Tunnels"})
    assert names(played.gang.territories) == ["Settlement", "Tunnels"]
    assert names(played.other(landed).territories) == ["Settlement"]


def test_a_settlement_is_never_staked(pack, kings, landed):
    offered = play(pack, "pre-battle", kings, landed).question("At stake").choices
    assert names(offered) == ["Nothing", "An unclaimed Territory", "Tunnels"]


def test_a_territory_lost_in_another_battle_since_is_not_won_again(pack, kings, landed):
    since = territories.lose(landed, pack, "tunnels")
    played = settle(pack, kings, since, for_tunnels(kings, landed))
    assert played.warnings == ["Wild Roses no longer hold Tunnels."]
    assert names(played.gang.territories) == ["Settlement"]


def test_the_stake_moves_once_though_both_gangs_settle_up(pack, kings, roses):
    stake = Stake(territory=territories.copy_of(pack, "tunnels", "tunnels"))
    first = settle(pack, kings, roses, fight(kings, roses, stake=stake))
    second = settle(pack, roses, first.gang, first.battle)
    assert names(second.gang.territories) == ["Settlement"]
    assert names(second.other(first.gang).territories) == ["Settlement", "Tunnels"]


TERRITORIES = {
    11: ("Bullet Den", 15),
    13: ("Rogue Doc Shop", 15),
    15: ("Mess Shack", 15),
    21: ("Drinking Hole", 15),
    23: ("Fence Hangout", 15),
    25: ("Bounty Den", 25),
    31: ("Generatorium", 15),
    33: ("Corpse Farm", 25),
    35: ("Tunnels", 20),
    41: ("Tech Bazaar", 15),
    43: ("Promethium Cache", 15),
    45: ("Collapsed Dome", 20),
    51: ("Bone Shrine", 25),
    53: ("Mine Workings", 20),
    55: ("Gambling Den", 15),
    61: ("Synth Still", 20),
    63: ("Old Ruins", 20),
    65: ("Fighting Pit", 25),
}


@pytest.mark.parametrize("first", TERRITORIES)
def test_an_unclaimed_territory_is_rolled_for_and_goes_to_the_winner(pack, kings, roses, first):
    battle, picks = fight(kings, roses, stake_agreed=False), {"At stake": "unclaimed"}
    for roll in (first, first + 1):
        won = settle(pack, kings, roses, battle, picks=picks, dice=divmod(roll, 10)).gang
        assert (won.territories[-1].name, won.territories[-1].income) == TERRITORIES[first]


@pytest.mark.parametrize("source", ["generatorium", "gambling-den"])
def test_some_territories_give_1_reputation_while_held(pack, kings, source):
    gang = holding(kings, pack, source)
    assert gang.counters["reputation"] == 2
    assert territories.lose(gang, pack, source).counters["reputation"] == 1


@pytest.mark.parametrize("here", [True, False])
def test_a_transfer_is_applied_once_now_or_when_its_gang_settles(pack, kings, roses, here):
    answers = {"grid": out("bront"), "dice": [6, 1, 2, 4], "picks": {"Pay": "pay"}}
    battle, library = fight(kings, roses), (roses,) if here else ()
    first = play(pack, "post-battle", kings, battle=battle, here=library, **answers)
    assert first.other(roses).money == (525 if here else 485)

    captor = settle(pack, first.other(roses), first.gang, first.battle).gang
    (ransom,) = first.battle.transfers
    assert captor.money == 485 + 40
    assert transfers.receive(captor, pack, ransom, AT, battle.id) == captor


def test_xp_for_an_attacker_who_has_since_been_deleted_is_dropped(pack, kings, roses):
    since = roses.but(fighters=roses.fighters[:2])
    battle = fight(kings, roses)
    played = settle(pack, kings, since, battle, grid=out("bront", by="ivy"), dice=[6, 6])
    assert played.other(since).fighters == since.fighters
