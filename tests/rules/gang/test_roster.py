import pytest

from app.models.base import MAX_NUMBER, Refusal
from app.models.gang import Gang
from app.models.operations import Move, Retire
from app.models.pack.pack import Pack
from app.rules.battle import lineup
from app.rules.fighter import card_content, profile_changes, totals
from app.rules.gang import counters, departures, history, operations, roster
from tests.builders import buy, change, found
from tests.playing import AT, play
from tests.rules.helpers import (
    house_rules,
    hurt,
    item_id,
    joined,
    made_up,
    names,
    out,
    problems,
    second_card,
    settle,
    thing,
)


def test_the_roster_has_the_gangs_ten_elements(kings):
    gang = counters.gain(kings.but(stash=(thing("Rope", 15),)), "battles", 2)
    assert (gang.name, roster.description(gang)) == (
        "Slag Kings",
        "Goliath · Necromunda 2026, campaign",
    )
    assert {it.name: it.value for it in roster.figures(gang)} == {
        "Gang Rating": 720,
        "Credits": 280,
        "Wealth": 720 + 280 + 15,
        "Reputation": 1,
    }
    assert names(gang.territories) == ["Settlement"]
    assert {it.name: it.value for it in roster.triumphs(gang)} == {
        "Dominator": 1,
        "Slaughterer": 0,
        "Creditor": 1015,
        "Warmonger": 2,
        "Powerbroker": 1,
    }
    assert roster.stash(gang) == [("Rope", 15)]


def test_a_roster_line_has_the_models_seven_elements(pack, kings):
    gang = change(hurt(kings, pack, "bront", "hobbled", "hobbled"), "bront", state="recovery")
    assert roster.line(gang, gang.fighter("bront"))[:7] == (
        "Bront",
        "Bruiser · Ganger, Specialist",
        85,
        "13",
        "19",
        "In Recovery",
        "Hobbled × 2",
    )


def test_there_is_no_limit_on_models(pack):
    bullies = [(f"Bully {number}", "bully") for number in range(60)]
    gang = found(pack, "goliath", ("Krag", "forge-tyrant"), *bullies, budget=2000)
    assert (totals.rating(gang), problems(gang, pack)) == (140 + 60 * 25, [])


@pytest.mark.parametrize(
    ("state", "rating"),
    [("dead", 635), ("retired", 635), ("recovery", 720), ("critical", 720), ("captured", 720)],
)
def test_the_rating_leaves_out_only_the_dead_and_the_retired(kings, state, rating):
    assert totals.rating(departures.set_state(kings, "bront", state)[0]) == rating


def test_reputation_has_a_start_and_a_floor_of_1(kings):
    assert kings.counters["reputation"] == 1
    assert counters.gain(kings, "reputation", -3).counters["reputation"] == 1


def test_an_absurd_cost_can_still_be_recorded_and_fielded(kings):
    gang = joined(kings, made_up("Titan", base_cost=MAX_NUMBER))
    assert history.record(kings, gang, "Hire", AT).history[-1].rating == MAX_NUMBER
    assert lineup.side(gang).crew_value == MAX_NUMBER


def test_a_dead_fighter_counts_0_and_comes_back_with_its_advancement_and_gear(pack):
    gang = found(pack, "goliath", ("Bront", "bruiser", "shotgun", "telescopic-sight"))
    bront = profile_changes.add(
        gang.fighter("bront"), profile_changes.advancement(pack, "toughness", "t")
    )
    gang = second_card(gang.with_fighter(bront), "bront", "Telescopic sight")
    dead = departures.leave(gang, "bront", "dead")
    assert (totals.rating(dead), totals.stash_value(dead)) == (0, 55)

    back, notes = departures.come_back(dead, "bront")
    assert (totals.rating(back), notes) == (120, [])
    assert back == gang


def test_a_revived_fighter_is_told_what_is_gone(pack, kings):
    gang = departures.leave(kings, "krag", "dead")
    gang = operations.apply(gang, pack, Move(item=item_id(gang, "", "Boltgun"), fighter="bront"))
    gang, notes = departures.come_back(gang.but(stash=gang.stash[1:]), "krag")
    assert names(gang.fighter("krag").items) == ["Mesh armour"]
    assert notes == [
        "Boltgun is now with Bront, and stays there.",
        "Power hammer is gone: it has been sold or discarded.",
    ]


@pytest.mark.parametrize(
    "kind", [{"subtypes": ("Brute",)}, {"subtypes": ("Hanger-on",)}, {"type": "Vehicle"}]
)
def test_the_kit_of_a_brute_a_hanger_on_or_a_vehicle_leaves_with_it(pack, kings, kind):
    gang = joined(kings, made_up("Lump", items=(thing("Club", 10),)).but(**kind))
    assert operations.apply(gang, pack, Retire(fighter="lump")).stash == ()


def test_an_entry_in_the_history_says_what_changed(pack, kings):
    entry = history.record(kings, buy(kings, pack, "maul", "bront"), "Buy", AT).history[-1]
    assert entry.lines == ("Credits: 280 → 260", "Bront: + Maul", "Gang Rating: 720 → 740")
    assert (entry.rating, entry.counters) == (740, {"credits": -20})


def test_a_weapon_from_a_house_pack_shows_like_any_other(pack, kings):
    house = house_rules(
        pack,
        """
        [items.slag-gun]
        name = "Slag gun"
        kind = "weapon"
        profiles = [{ values = { SR = 6, LR = 12, Str = 5, AP = -2, L = 1 }, traits = ["Hot"] }]
        [equipment.goliath]
        name = "Goliath list"
        prices = { slag-gun = 70 }
        """,
    )
    saved = Gang.model_validate_json(buy(kings, house, "slag-gun", "bront").model_dump_json())
    line = card_content.content_of(saved, saved.fighter("bront")).weapons[-1]
    assert (line.name, line.values) == ("Slag gun", ('6"', '12"', "5", "-2", "1"))
    assert (names(line.traits), totals.rating(saved)) == (["Hot"], 790)


def test_an_item_removed_from_the_pack_stays_in_the_gang_and_breaks_no_rule(pack, kings, roses):
    thinner = pack.but(items={key: it for key, it in pack.items.items() if key != "boltgun"})
    gang = settle(thinner, kings, roses).gang
    assert card_content.content_of(gang, gang.fighter("krag")).weapons[0].values == (
        '12"',
        '24"',
        "4",
        "-1",
        "2",
    )
    assert (totals.rating(gang), problems(gang, thinner)) == (720, [])


def test_a_label_renamed_in_the_pack_leaves_the_gangs_own(pack, kings, roses):
    renamed = pack.but(game=pack.game.but(characteristics={}, words=pack.game.words.but(stash="X")))
    gang = settle(renamed, kings, roses).gang
    assert (gang.game.words.stash, len(gang.game.characteristics)) == ("Stash", 13)


def test_a_list_that_has_left_the_pack_breaks_no_rule(pack, kings):
    assert problems(kings, pack.but(lists={})) == []


def test_a_role_that_has_left_the_list_keeps_its_own_gear(pack):
    gang = found(pack, "goliath", ("Krag", "forge-tyrant"), ("Lump", "zerker"))
    assert problems(gang, pack.but(lists={"goliath": pack.lists["goliath"].but(roles={})})) == []


@pytest.fixture
def empty(kings):
    return Pack(id=kings.pack, name="Necromunda 2026", game=kings.game)


def test_with_no_pack_a_gang_breaks_no_rule_and_can_still_be_edited(empty, kings):
    gang = operations.apply(kings, empty, Move(item=item_id(kings, "krag", "Boltgun")))
    gang = operations.apply(gang, empty, Retire(fighter="slab"))
    assert (totals.rating(gang), totals.wealth(gang)) == (720 - 55 - 40, 1000 - 25)
    assert problems(gang, empty) == []


def test_with_no_pack_a_sequence_is_refused_by_name(empty, kings):
    with pytest.raises(Refusal, match="has no sequence, action or table “post-cycle”"):
        play(empty, "post-cycle", kings)


def test_with_no_pack_a_past_injury_can_still_be_taken_back(pack, empty, kings, roses):
    gang = settle(pack, kings, roses, grid=out("bront"), dice=[5, 3]).gang
    picks = {"Which result": "Bront: Hobbled", "What should": "none"}
    bront = play(empty, "correct", gang, picks=picks).gang.fighter("bront")
    assert (bront.injuries, bront.state) == ((), "active")
