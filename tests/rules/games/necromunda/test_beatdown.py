"""The Beatdown, in both editions. Gang A's fighters are a1, a2 and so on."""

from random import Random

import pytest

from app.models.base import Refusal
from app.rules.battle import lineup, ready_markers, rounds, tracker
from tests.builders import change, found, names
from tests.playing import DATE, defaults, fight, play
from tests.rules.helpers import settle

BEATDOWN = {"Scenario": "beatdown"}


@pytest.fixture(params=["2026", "2023"])
def edition(request, pack, n23):
    return pack if request.param == "2026" else n23


@pytest.fixture
def rules(edition):
    return edition.battle


def mob(pack, letter, size=4):
    """Each costs 50."""
    gang = found(
        pack, "goliath", *((f"{letter}{n + 1}", "bully") for n in range(size)), name=letter
    )
    return gang.but(fighters=tuple(each.but(base_cost=50, xp=0) for each in gang.fighters))


@pytest.fixture
def gangs(edition):
    return mob(edition, "A"), mob(edition, "B")


def begun(pack, gangs, battle_id="battle", guests=()):
    scenario = pack.scenarios["beatdown"]
    battle = lineup.new_battle(battle_id, DATE, gangs, *guests)
    battle = battle.but(scenario=scenario, tags=("one-off", *scenario.tags), stake_agreed=True)
    return rounds.begin(battle, pack.battle)


def next_round(battle, rules):
    this = battle.round
    while battle.round == this and not battle.over:
        battle = rounds.next_phase(battle, rules)
    return battle


def played(pack, gangs, *marked):
    """Each of `marked` is a round's markers. The last round is left in its Action phase."""
    battle = begun(pack, gangs)
    for number, members in enumerate(marked):
        battle = next_round(battle, pack.battle) if number else battle
        for member in members.split():
            if battle.member(member).marker != "ready":
                battle = ready_markers.place(battle, member)
    return rounds.next_phase(battle, pack.battle)


def pre_battle(pack, *gangs, dice=(), **picks):
    answers = {"picks": BEATDOWN | picks, "asker": defaults(Random(1))}
    return play(pack, "pre-battle", *gangs, dice=dice, **answers)


def earned(gang):
    return [each.xp for each in gang.fighters]


def test_each_gang_draws_its_own_d3_plus_4_or_all_that_it_has(edition):
    gangs = mob(edition, "A", 9), mob(edition, "B", 9), mob(edition, "C", 5), mob(edition, "D", 6)
    gangs = (*gangs[:3], change(gangs[3], "d1", state="recovery"))
    battle = pre_battle(edition, *gangs, dice=[1, 3, 3, 2]).battle
    assert [len(side.members) for side in battle.sides] == [5, 7, 5, 5]
    assert battle.find("d1") is None


@pytest.mark.parametrize(("gap", "extra"), [(0, 0), (99, 0), (100, 1), (250, 2)])
def test_each_picks_two_tactics_and_the_cheaper_crew_draws_one_for_each_100(
    edition, gangs, gap, extra
):
    dearer = change(gangs[1], "b1", base_cost=50 + gap)
    battle = pre_battle(edition, gangs[0], dearer).battle
    assert [len(side.tactics) for side in battle.sides] == [2 + extra, 2]


def test_tactics_go_by_the_dearest_crew_and_not_by_rating(edition):
    gangs = mob(edition, "A", 2), mob(edition, "B", 3), mob(edition, "C", 12)
    battle = pre_battle(edition, *gangs, dice=[1, 1, 1]).battle
    assert [(it.crew_value, len(it.tactics)) for it in battle.sides] == [
        (100, 3),
        (150, 3),
        (250, 2),
    ]


def test_an_extra_tactic_comes_from_the_gangs_own_while_any_is_left(edition):
    small = mob(edition, "A", 2).but(tactics=("Feint", "Gas", "Trap"))
    side = pre_battle(edition, small, mob(edition, "B")).battle.sides[0]
    assert side.tactics == ("Feint", "Gas", "Trap")


def test_the_wizard_says_who_may_pick_it_and_how_to_deploy(edition, gangs):
    log = pre_battle(edition, *gangs, dice=[1, 1, 4, 4, 2, 5]).log
    for words in ("Goliath", "Arbitrator", "B deploy first.", 'within 12"', 'within 1"'):
        assert words in log


def test_the_first_marker_falls_on_one_of_each_crew_at_random(edition, gangs):
    battles = [begun(edition, gangs, f"battle-{n}") for n in range(30)]
    ready = [[it.id for it in battle.members if it.marker == "ready"] for battle in battles]
    assert {"".join(each[0] for each in pair) for pair in ready} == {"ab"}
    assert {pair[0] for pair in ready} == {"a1", "a2", "a3", "a4"}


def test_a_guest_whose_models_come_late_still_gets_its_first_marker(edition, rules, gangs):
    battle = tracker.add_quick_member(begun(edition, gangs[:1]), "guest", "Rat", 1)
    assert ready_markers.conceding(battle) == []
    battle = rounds.next_phase(battle, rules)
    assert (battle.over, battle.side("guest").members[0].marker) == (False, "ready")


def test_round_n_gives_n_markers_and_one_to_a_fighter(edition, rules, gangs):
    battle = next_round(played(edition, gangs, "a1 b1"), rules)
    assert {it.marker for it in battle.members} == {"none"}
    battle = ready_markers.place(ready_markers.place(battle, "a1"), "a2")
    with pytest.raises(Refusal, match="only 2 markers"):
        ready_markers.place(battle, "a3")
    assert ready_markers.place(battle, "a1").sides[0].readied[2] == ("a2",)


def test_the_seriously_injured_can_be_readied_but_not_the_out_or_the_fled(edition, rules, gangs):
    battle = played(edition, gangs, "a1 b1", "a1 a2 b1")
    battle = tracker.set_status(battle, rules, "a1", "seriously-injured")
    battle = next_round(tracker.flee(tracker.put_out(battle, rules, "a2"), "a3"), rules)
    assert ready_markers.place(battle, "a1").member("a1").marker == "ready"
    for gone in ("a2", "a3"):
        with pytest.raises(Refusal, match="not on the table"):
            ready_markers.place(battle, gone)


@pytest.mark.parametrize(
    "act",
    [
        lambda battle, rules, who: tracker.set_wounds(battle, rules, who, 0),
        lambda battle, rules, who: tracker.set_status(battle, rules, who, "seriously-injured"),
        lambda battle, rules, who: tracker.put_out(battle, rules, who),
        rounds.flip_marker,
    ],
)
def test_a_spectator_is_out_of_the_fight_but_one_that_has_activated_is_not(
    edition, rules, gangs, act
):
    battle = rounds.flip_marker(played(edition, gangs, "a1 b1"), rules, "a1")
    assert act(battle, rules, "a1").member("a1") != battle.member("a1")
    with pytest.raises(Refusal, match="A2 is spectating"):
        act(battle, rules, "a2")


def test_spectators_count_for_bottle_tests_and_may_flee_but_do_not_recover(n23):
    gangs, rules = (mob(n23, "A"), mob(n23, "B")), n23.battle
    battle = tracker.set_status(played(n23, gangs, "a1 b1"), rules, "a1", "seriously-injured")
    battle = ready_markers.place(ready_markers.place(next_round(battle, rules), "a2"), "b1")
    # A crew of 4 with one down fails on a 4. Then each tests its Cool of 7+.
    dice = [4, *[6, 6], *[6, 6], *[1, 1], *[6, 6]]
    battle = play(n23, "end-phase", *gangs, battle=battle, dice=dice).battle
    assert names(it for it in battle.members if it.place == "fled") == ["A3"]
    assert (battle.member("a1").status, battle.member("a1").flesh_wounds) == (
        "seriously-injured",
        0,
    )


def test_placing_no_marker_concedes(edition, gangs):
    battle = played(edition, gangs, "a1 b1", "b2")
    assert (battle.over, battle.winner, battle.round) == (True, gangs[1].id, 2)


def test_with_nobody_ready_the_battle_is_drawn_and_pays_no_reputation(edition, gangs):
    battle = played(edition, gangs, "a1 b1", "")
    assert (battle.over, battle.winner) == (True, "")
    gang = settle(edition, *gangs, battle, dice=[2]).gang
    assert (gang.counters["reputation"], earned(gang)) == (1, [3, 1, 1, 1])


def test_of_three_gangs_one_concedes_for_good_and_the_others_fight_on(edition, rules, gangs):
    third = mob(edition, "C")
    marked = ("a1 b1 c1", "a1 c1 c2")
    battle = next_round(played(edition, (*gangs, third), *marked), rules)
    assert not battle.over
    with pytest.raises(Refusal, match="B have conceded"):
        ready_markers.place(battle, "b1")
    battle = rounds.next_phase(ready_markers.place(battle, "c1"), rules)
    gang = play(edition, "post-battle", third, battle=battle, here=gangs, dice=[5]).gang
    assert (gang.counters["reputation"], earned(gang)) == (1 + 5, [2, 2, 1, 1])
    assert gang.history[-1].label == "C beat A and B"


@pytest.mark.parametrize(
    ("readied", "dice", "xp", "pays", "reputation"),
    [
        (("a1", "a1", "a1"), [3, 2, 3], [4, 1, 1, 1], "2D3", 5),
        (("a1", "a2", "a1"), [1, 3], [2, 2, 1, 1], "2D3", 4),
        (("a1", "a2", "a3"), [3, 3], [1, 1, 1, 1], "2D3", 6),
        (("a1", "a1 a2", "a2"), [6], [2, 2, 1, 1], "D6", 6),
        (("a1", "a1", "a1 a2 a3"), [2], [1, 1, 1, 1], "D3", 2),
    ],
)
def test_the_fewer_the_winner_readied_the_more_it_gains(
    edition, gangs, readied, dice, xp, pays, reputation
):
    battle = played(edition, gangs, f"{readied[0]} b1", f"{readied[1]} b1", readied[2])
    run = settle(edition, *gangs, battle, dice=dice)
    assert (earned(run.gang), run.gang.counters["reputation"]) == (xp, 1 + reputation)
    assert str(run.question("The Beatdown").dice) == pays


def test_the_loser_gains_bonus_xp_too_and_other_xp_stands(edition, rules, gangs):
    battle = tracker.put_out(played(edition, gangs, "a1 b1"), rules, "a1", "b1")
    battle = next_round(ready_markers.place(next_round(battle, rules), "a2"), rules)
    gang = settle(edition, *gangs[::-1], battle, dice=[3]).gang
    assert (earned(gang), gang.counters["reputation"]) == ([1 + 2 + 3, 1, 1, 1], 1)


def test_a_switch_gives_the_xp_for_taking_part_only_to_the_readied(edition, gangs):
    battle = played(edition, gangs, "a1 b1", "a2")
    gang = settle(edition, *gangs, battle, facts={"only-readied": True}, dice=[1, 1]).gang
    assert earned(gang) == [2, 2, 0, 0]


def test_a_campaigns_credits_stand_but_not_its_reputation(pack):
    gangs = mob(pack, "A"), mob(pack, "B")
    battle = played(pack, gangs, "a1 b1", "a2 a3").but(tags=("takeover", "own-reputation"))
    gang = settle(pack, *gangs, battle, dice=[4, 2, 3]).gang
    assert (gang.counters["reputation"], gang.money - gangs[0].money) == (1 + 4, 50)


@pytest.mark.parametrize(
    ("marked", "outlook"),
    [
        ("a1", ("A win gives 2D3 Rep.", "A second marker drops it to D6.")),
        ("a1 a2", ("A win gives D6 Rep.", "A third marker drops it to D3.")),
        ("a1 a2 a3", ("A win gives D3 Rep.", "")),
    ],
)
def test_the_tracker_says_what_a_win_pays_and_warns_before_it_drops(
    edition, gangs, marked, outlook
):
    battle = played(edition, gangs, "a1 b1", "a1 b1", f"{marked} b1")
    assert ready_markers.outlook(battle, battle.sides[0], "Rep") == outlook


@pytest.mark.parametrize("started", [False, True])
def test_a_beatdown_that_was_played_with_tokens_asks_who_was_readied(edition, gangs, started):
    picks = {"ever given": ["a1", "a2"], "Most markers": 2}
    battle = rounds.end(begun(edition, gangs), gangs[0].id) if started else fight(*gangs)
    gang = settle(
        edition, *gangs, battle, picks=picks | ({} if started else BEATDOWN), dice=[6]
    ).gang
    assert (earned(gang), gang.counters["reputation"]) == ([2, 2, 1, 1], 1 + 6)


def test_conceding_stays_final_when_a_battle_ended_by_hand_goes_on(edition, gangs):
    battle = played(edition, (*gangs, mob(edition, "C")), "a1 b1 c1", "a1 c1")
    battle = rounds.resume(rounds.end(battle, gangs[0].id))
    assert [side.conceded for side in battle.sides] == [False, True, False]


def test_a_marker_that_was_forgotten_takes_the_concession_back(edition, gangs):
    battle = played(edition, (*gangs, mob(edition, "C")), "a1 b1 c1", "a1 b1")
    assert battle.sides[2].conceded
    assert not ready_markers.set_marker(battle, "c2", given=True).sides[2].conceded


def test_a_spectator_cannot_be_webbed(edition, rules, gangs):
    with pytest.raises(Refusal, match="spectating"):
        tracker.toggle_condition(played(edition, gangs, "a1 b1"), rules, "a2", "webbed")


def test_several_guests_each_get_a_crew_value_and_tactics(edition, gangs):
    picks = {"Opponent": "guest", "Guests": 2, "Guest 2: their": 50}
    battle = pre_battle(edition, gangs[0], **picks).battle
    # 150 behind the four of 50 each, for one more than the two that all pick.
    assert [(it.crew_value, len(it.tactics)) for it in battle.sides] == [
        (200, 2),
        (200, 2),
        (50, 3),
    ]


def test_the_last_of_four_gangs_to_place_a_marker_wins(edition, gangs):
    four = (*gangs, mob(edition, "C"), mob(edition, "D"))
    battle = played(edition, four, "a1 b1 c1 d1", "a1 c1 d1 d2", "d1")
    assert (battle.over, battle.winner) == (True, four[3].id)


def test_a_spectator_helps_nobody_to_recover(n23):
    gangs = mob(n23, "A", 8), mob(n23, "B", 8)
    battle = played(n23, gangs, "a1 b1")
    battle = tracker.set_status(battle, n23.battle, "a1", "seriously-injured")
    alone = play(n23, "end-phase", *gangs, battle=battle, dice=[1])
    battle = ready_markers.set_marker(battle, "a2", given=True)
    helped = play(n23, "end-phase", *gangs, battle=battle, dice=[1, 1], picks={"Who helps": "a2"})
    # Only one that gets up unaided takes a Flesh Wound.
    assert [it.battle.member("a1").flesh_wounds for it in (alone, helped)] == [1, 0]
    assert not any("Who helps" in line for line in alone.log)


def test_a_beatdown_that_ends_in_the_tracker_in_round_1_knows_its_spectators(edition, rules, gangs):
    battle = tracker.put_out(played(edition, gangs, "a1 b1"), rules, "b1", "a1")
    run = settle(edition, *gangs, rounds.end(battle, gangs[0].id), dice=[3, 1, 1])
    assert earned(run.gang) == [1 + 2 + 3, 1, 1, 1]
    grid = run.question("who fell")
    assert names(grid.attackers_of("b1")) == ["A1"]
    assert names(grid.attackers_of("a1")) == ["B1"]
    assert [set(grid.ends_of(model)) for model in ("a2", "b2")] == [{"", "fled"}] * 2
