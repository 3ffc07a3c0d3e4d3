"""Pillage, the five actions, and the Ulfgar's post-battle sequence."""

from fractions import Fraction
from itertools import product

import pytest

from app.models.effects import (
    GainEffect,
)
from app.models.operations import Buy, Hire, Sell
from app.models.scenario import Scenario
from app.rules.engine import shops
from app.rules.engine.questions import ShopQuestion
from app.rules.fighter import totals
from app.rules.gang import trade
from app.rules.odds import expected_value, spreads
from tests.builders import buy, change, names
from tests.playing import fight
from tests.rules.helpers import out
from tests.ulfgar import after_battle, counting, irons, rules, run, states, wolves, xp

PURSE = 255
OUT_COLD, GRIEVOUS, DEATH = (2, 1), (3, 1), (6, 6)
AVAILABILITY = (3, 3)


def take(*items):
    return [Buy(id=f"new-{n}", item=item, shop="trading-post") for n, item in enumerate(items)]


def pages(played):
    return [it.question for it in played.asked if isinstance(it.question, ShopQuestion)]


def paying(counter, amount, gang, enemy):
    scenario = Scenario(name="Raid", rewards=(GainEffect(gain=counter, amount=str(amount)),))
    return fight(gang, enemy, phase="", scenario=scenario)


@pytest.mark.parametrize(("pick", "reputation"), [("Raze it", 2), ("Leave it", 1)])
def test_a_place_with_nothing_to_pillage_may_be_razed(pick, reputation):
    gang = run("pillage", wolves(), dice=[1], picks={"Raze": pick}).gang
    assert (gang.money, gang.counters["reputation"]) == (PURSE, reputation)


@pytest.mark.parametrize(
    ("table", "dice", "credits"),
    [
        ("pillage", (2, 1), 20),
        ("pillage", (3, 2), 30),
        ("pillage", (4, 3), 40),
        ("forage", (1,), 0),
        ("forage", (2, 1), 20),
        ("forage", (2, 3), 40),
        ("forage", (3, 1, 1), 30),
        ("forage", (4, 3, 3), 70),
        ("forage", (5, 1), 30),
        ("forage", (6, 6), 105),
    ],
)
def test_each_row_pays_its_credits(table, dice, credits):
    assert run(table, wolves(), dice=dice).gang.money == PURSE + credits


@pytest.mark.parametrize(
    ("dice", "wanted", "taken"),
    [
        # A shotgun is 30, a lasgun 15, an autopistol 10; a bolt pistol is 45 and Rare (8).
        ((5, 3), ("shotgun", "lasgun", "autopistol"), ["Shotgun", "Lasgun"]),
        ((5, 1), ("autopistol", "autopistol"), ["Autopistol"]),
        ((5, 3), ("bolt-pistol", "lasgun"), ["Lasgun"]),
        # A boltgun is 55 and Rare (8); an arc rifle 100 and Rare (13).
        ((6, 2, 3), ("boltgun", "bolt-pistol", "autopistol"), ["Bolt pistol"]),
        ((6, 5, 5), ("arc-rifle",), ["Arc rifle"]),
    ],
)
def test_pillaged_goods_are_free_within_their_count_worth_and_rarity(dice, wanted, taken):
    gang = run("pillage", wolves(), dice=dice, shop={"pillage": take(*wanted)}).gang
    assert (names(gang.stash), gang.money) == (taken, PURSE)


def test_a_win_is_a_pillage_roll_and_no_turf():
    gang = after_battle(wolves(), irons(), winner=wolves(), dice=[2, 3, *AVAILABILITY]).gang
    assert (gang.money, gang.counters["turf"], gang.territories) == (PURSE + 40, 0, ())


def test_each_turf_of_a_scenario_is_one_roll_and_the_winner_gets_no_more():
    battle = paying("turf", 2, wolves(), irons())
    played = after_battle(wolves(), irons(), battle=battle, dice=[2, 1, 3, 3, *AVAILABILITY])
    assert (played.gang.money, played.gang.counters["turf"]) == (PURSE + 20 + 40, 0)


def test_stolen_turf_leaves_the_enemy_and_is_pillaged():
    steal = {"winner": wolves(), "picks": {"winner's Turf": "Steal 1"}}
    played = after_battle(wolves(), irons(), dice=[2, 1, *AVAILABILITY], **steal)
    assert (played.gang.money, played.other(irons()).counters["turf"]) == (PURSE + 20, 0)


def test_nobody_steals_turf_from_the_ulfgar():
    played = after_battle(irons(), wolves(), winner=irons(), picks={"winner's Turf": "Steal 1"})
    assert (played.gang.counters["turf"], played.other(wolves())) == (1, wolves())


def reave(*dice, hurt, gang=None):
    gang = gang or counting(wolves(), reputation=5)
    return run("reaving", gang, dice=dice, picks={"who is drawn": hurt})


@pytest.mark.parametrize(("row", "lost", "reputation"), [(1, 1, 5), (2, 3, 3)])
def test_reavers_who_are_driven_off_gain_xp_only_if_hurt_and_alive(row, lost, reputation):
    gang = reave(row, 3, *GRIEVOUS, *DEATH, 4, lost, hurt=["orm", "toke", "soot"]).gang
    assert (xp(gang), states(gang)) == ({"orm": 1}, {"orm": "recovery", "toke": "dead"})
    assert (gang.money, gang.counters["reputation"]) == (PURSE, reputation)


@pytest.mark.parametrize("row", [3, 4])
def test_a_quick_raid_pays_and_hurts_one(row):
    gang = reave(row, 4, *GRIEVOUS, hurt=["toke"]).gang
    assert (xp(gang), states(gang)) == ({}, {"toke": "recovery"})
    assert (gang.money, gang.counters["reputation"]) == (PURSE + 40, 6)


@pytest.mark.parametrize("row", [5, 6])
def test_after_a_hard_victory_each_survivor_rolls_its_own_xp(row):
    gang = reave(row, 3, 4, 2, *GRIEVOUS, *DEATH, 1, 2, 3, 3, 3, hurt=["orm", "toke"]).gang
    assert xp(gang) == {"sigrun": 1, "orm": 2, "ylva": 2}
    assert (gang.money, gang.counters["reputation"]) == (PURSE + 70, 7)


def test_only_the_available_go_reaving_and_none_is_drawn_twice():
    gang = wolves()
    for fighter, state in {"orm": "recovery", "toke": "captured", "ylva": "dead"}.items():
        gang = change(gang, fighter, state=state)
    draw = run("reaving", gang, dice=[1, 2]).progress.waiting.question
    assert draw.open == ["halvard", "sigrun", "soot", "ember"]
    assert not draw.fits(["soot", "soot"])


def test_a_leader_who_dies_reaving_is_succeeded_but_never_by_the_packmaster():
    gang = change(change(wolves(), "sigrun", state="dead"), "ylva", state="dead")
    gang = reave(3, 1, *DEATH, hurt=["halvard"], gang=gang).gang
    assert [gang.fighter(each).role for each in ("toke", "orm")] == ["Leader", "Packmaster"]


def test_a_death_while_reaving_earns_the_battles_attacker_nothing():
    played = after_battle(
        wolves(),
        irons(),
        grid=out("toke", by="dorn"),
        actions={"halvard": "reaving"},
        dice=[*OUT_COLD, 3, 1, *DEATH, *AVAILABILITY],
        picks={"who is drawn": ["toke"]},
    )
    assert (states(played.gang), xp(played.other(irons()))) == ({"toke": "dead"}, {})


def test_the_rite_of_glory_gives_1_for_the_battle_and_1_for_any_number_of_victims():
    grid = {"sigrun": {"deeds": {"takedown": 3}}, "orm": {"took_part": False}}
    grid["soot"] = {"deeds": {"takedown": 1}}
    played = after_battle(
        wolves(), irons(), grid=grid, actions={"toke": "rite-of-glory"}, dice=AVAILABILITY
    )
    # Each has 1 for taking part, and Sigrun 3 for her victims, before the Rite.
    assert xp(played.gang) == {"halvard": 2, "sigrun": 6, "toke": 2, "ylva": 2}


@pytest.mark.parametrize("action", ["forage", "reaving", "rite-of-glory"])
def test_an_action_of_the_whole_gang_shuts_out_all_others(action):
    page = after_battle(wolves(), irons()).question("Post-battle actions")
    assert not page.may("sigrun", "find-a-buyer", {"halvard": action})
    assert not page.may("sigrun", action, {"halvard": "find-a-buyer"})
    assert page.may("sigrun", "find-a-buyer", {"halvard": "find-a-buyer"})


def test_the_house_actions_are_closed_with_a_reason_and_the_packmaster_is_no_champion():
    played = after_battle(wolves(), irons())
    page = played.question("Post-battle actions")
    assert [it.name for it in page.choices if "Ulfgar" in it.closed] == [
        *("Work the Turf", "Trade", "Sell to the Guilders"),
        *("Post Bounty", "Remove Bounty", "Medical Escort"),
    ]
    seekers = [who for who, may in page.allowed.items() if "find-a-buyer" in may]
    assert seekers == ["halvard", "sigrun", "ylva"]
    assert [it.step.id for it in played.progress.pages if it.skipped] == ["territories"]


@pytest.mark.parametrize(("seekers", "sixths"), [(1, 4), (2, 5), (3, 6)])
def test_a_buyer_is_found_on_3_or_more_with_1_for_each_further_seeker(seekers, sixths):
    actions = dict.fromkeys(["halvard", "sigrun", "ylva"][:seekers], "find-a-buyer")
    runs = (after_battle(wolves(), irons(), actions=actions, dice=[n]) for n in range(1, 7))
    assert sum(any("sell" in it.offers for it in pages(each)) for each in runs) == sixths


def test_a_buyer_pays_the_standard_price_and_without_one_nothing_is_sold():
    gang = buy(wolves(), rules(), "boltgun")
    sale = {"update-roster": [Sell(item=gang.stash[0].id, roll=20)]}
    seeking = {"actions": {"sigrun": "find-a-buyer"}, "shop": sale}
    sold = after_battle(gang, irons(), dice=[3, *AVAILABILITY], **seeking).gang
    assert (sold.stash, sold.money) == ((), PURSE - 55 + 35)
    [page] = pages(after_battle(gang, irons(), dice=AVAILABILITY))
    assert "sell" not in page.offers


def finds(item, dice, gang):
    [page] = pages(after_battle(gang, irons(), dice=dice))
    return not shops.why_not(page, gang, rules(), trade.ware(rules(), "trading-post", item))


def test_a_common_item_is_available_7_times_in_12():
    rolls = product(range(1, 7), repeat=2)
    assert Fraction(sum(finds("lasgun", dice, wolves()) for dice in rolls), 36) == Fraction(7, 12)


@pytest.mark.parametrize(
    ("reputation", "dice", "found"), [(9, (4, 4), False), (9, (4, 5), True), (10, (4, 4), True)]
)
def test_a_rare_item_is_sought_at_minus_1_and_plus_1_for_10_reputation(reputation, dice, found):
    assert finds("boltgun", dice, counting(wolves(), reputation=reputation)) == found


def test_the_ulfgar_list_and_one_merc_are_on_offer_whatever_the_roll():
    order = [Buy(id="gun", item="boltgun", shop="ulfgar"), Hire(id="a", role="merc", name="A")]
    played = after_battle(wolves(), irons(), dice=(1, 1), shop={"update-roster": order})
    assert (names(played.gang.stash), played.gang.money) == (["Boltgun"], PURSE - 55 - 60)
    assert played.warnings == []
    roles = shops.roles_at(pages(played)[0], wolves(), rules())
    assert list(roles) == ["leader", "champion", "packmaster", "ganger", "wolf", "merc"]


def renowned(gained, gang=None, dice=(), **answers):
    """The Turf for the win is 20 credits."""
    gang = gang or wolves()
    battle = paying("reputation", gained, gang, irons())
    return after_battle(gang, irons(), battle=battle, dice=(2, 1, *dice), **answers)


@pytest.mark.parametrize(
    ("pick", "gear", "value"),
    [("A Wolf", [], 100), ("A Ganger", ["Fighting Harness", "Axe", "Stub Pistol"], 80)],
)
def test_5_reputation_draw_a_free_recruit_at_its_full_value(pick, gear, value):
    gang = renowned(5, dice=AVAILABILITY, picks={"free recruit": pick}).gang
    assert names(it for it in gang.fighters[-1].items if not it.fixed) == gear
    assert (gang.money, totals.rating(gang)) == (PURSE + 20, 745 + value)


@pytest.mark.parametrize(("gained", "lost", "offered"), [(4, 0, 0), (6, 1, 1), (6, 2, 0)])
def test_the_free_recruit_goes_by_the_net_gain(gained, lost, offered):
    reaving = {"actions": {"toke": "reaving"}, "picks": {"who is drawn": ["soot"]}}
    waiting = renowned(gained, dice=(1, 1, 6, lost + 1), **reaving).progress.waiting
    assert waiting.question.prompt.count("free recruit") == offered


@pytest.mark.parametrize(("gained", "room"), [(8, False), (9, True)])
def test_a_free_wolf_keeps_to_the_limit(gained, room):
    pups = (wolves().fighter("soot").but(id=f"pup-{n}", items=()) for n in range(3))
    gang = wolves().but(fighters=(*wolves().fighters, *pups))
    assert ("a-wolf" in renowned(gained, gang).question("free recruit").open) == room


def test_the_tables_have_the_stated_means():
    forage, reaving, pillage = (
        expected_value.table_outlook(rules(), table) for table in ("forage", "reaving", "pillage")
    )
    assert (forage["credits"].mean, forage["credits"].bounds) == (Fraction(265, 6), (0, 105))
    assert (reaving["credits"].mean, reaving["reputation"].mean) == (35, Fraction(1, 3))
    assert reaving[spreads.Measure.INJURY_ROLLS].mean == Fraction(5, 3)
    assert pillage["credits"].mean == 15


@pytest.mark.parametrize(("gained", "told"), [(3, False), (4, True), (5, False)])
def test_a_gang_one_reputation_short_of_a_free_recruit_is_told_before_it_acts(gained, told):
    battle = paying("reputation", gained, wolves(), irons())
    played = after_battle(wolves(), irons(), battle=battle, dice=[2, 1], skip=["update-roster"])
    assert ("One more Reputation earns a free recruit." in played.log) == told
