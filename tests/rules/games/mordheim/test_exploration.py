from collections import Counter

import pytest

from app.models.operations import Sell
from app.rules.games.mordheim.exploration import largest_set
from app.rules.gang import operations
from tests.battle_details import shown_details
from tests.builders import change
from tests.warbands import having, kit, rules, run, settle, taught, warband


def explore(gang, faces, *more, picks=None):
    return run(
        "exploration", gang, dice=[*faces, *more], picks={"Dice, for": len(faces), **(picks or {})}
    )


def shards_for(total):
    return 1 + sum(total >= least for least in (6, 12, 18, 25, 31, 36))


def band(list_id):
    leader = {"undead": "vampire", "cult-of-the-possessed": "magister"}
    return warband(list_id, ("Boss", leader.get(list_id, "witch-hunter-captain"), 1))


def test_a_die_for_each_hero_left_standing_and_one_for_winning(company, litter):
    played = settle(company, litter, "exploration", won=True, out=["pim"], dice=[4, 1, 1, 2, 4])
    assert played.question("Dice, for").prompt == "Dice, for Kurt, Otto and the win"
    assert played.gang.counters["wyrdstone"] == 2


@pytest.mark.parametrize(
    ("total", "shards"),
    [
        (6, 2),
        (11, 2),
        (12, 3),
        (17, 3),
        (18, 4),
        (24, 4),
        (25, 5),
        (30, 5),
        (31, 6),
        (35, 6),
        (36, 7),
    ],
)
def test_the_total_gives_the_shards(company, total, shards):
    faces = [total // 6 + (die < total % 6) for die in range(6)]
    assert run("shards", company, dice=faces).gang.counters["wyrdstone"] == shards


def test_up_to_5_is_one_shard_and_no_set_is_no_place(company):
    gang = explore(company, [2, 3]).gang
    assert (gang.counters["wyrdstone"], gang.money) == (1, 195)


def test_only_the_largest_set_counts_and_ties_go_to_the_higher_face():
    assert largest_set([1, 1, 1, 6, 6]) == (3, 1)
    assert largest_set([2, 2, 5, 5, 6]) == (2, 5)


def test_six_dice_are_kept_at_most(company):
    gang = explore(company, [1, 2, 3, 4, 5, 6, 6], 3).gang
    assert (gang.counters["wyrdstone"], gang.money) == (5, 198)


PLACES = {
    "Well, passed": (2, 1, [3], 0, 1, "", {"down the well": "Otto"}),
    "Shop 1": (2, 2, [1], 1, 0, "Lucky charm"),
    "Shop 5": (2, 2, [5], 5, 0, ""),
    "Corpse 2": (2, 3, [2, 4], 4, 0, ""),
    "Corpse 3": (2, 3, [3], 0, 0, "Dagger"),
    "Corpse 4": (2, 3, [4], 0, 0, "Axe"),
    "Corpse 5": (2, 3, [5], 0, 0, "Sword"),
    "Corpse 6": (2, 3, [6], 0, 0, "Light armour"),
    "Cart 2": (2, 5, [2, 4], 0, 0, "Mordheim map"),
    "Cart 3": (2, 5, [3, 4, 5], 9, 0, ""),
    "Cart 5": (2, 5, [5], 0, 0, "Jewelled sword, Jewelled dagger"),
    "Hovels": (2, 6, [3], 3, 0, ""),
    "Tavern, passed": (3, 1, [4, 4, 1, 2, 3, 4], 10, 0, ""),
    "Tavern, failed": (3, 1, [4, 5, 2], 2, 0, ""),
    "Smithy 1": (3, 2, [1], 0, 0, "Sword"),
    "Smithy 2": (3, 2, [2], 0, 0, "Double-handed weapon"),
    "Smithy 3": (3, 2, [3], 0, 0, "Flail"),
    "Smithy 4": (3, 2, [4, 2], 0, 0, "2 Halberd"),
    "Smithy 5": (3, 2, [5], 0, 0, "Lance"),
    "Smithy 6": (3, 2, [6, 1, 2], 3, 0, ""),
    "Prisoners": (3, 3, [2, 3], 5, 0, ""),
    "Fletcher 2": (3, 4, [2, 3], 0, 0, "3 Short bow"),
    "Fletcher 3": (3, 4, [3, 1], 0, 0, "Bow"),
    "Fletcher 4": (3, 4, [4, 2], 0, 0, "2 Long bow"),
    "Fletcher 5": (3, 4, [5], 0, 0, "Hunting arrows"),
    "Fletcher 6": (3, 4, [6, 2], 0, 0, "2 Crossbow"),
    "Market Hall": (3, 5, [6, 5], 11, 0, ""),
    "Gunsmith 1": (4, 1, [1], 0, 0, "Blunderbuss"),
    "Gunsmith 2": (4, 1, [2], 0, 0, "Brace of pistols"),
    "Gunsmith 3": (4, 1, [3], 0, 0, "Brace of duelling pistols"),
    "Gunsmith 4": (4, 1, [4, 2], 0, 0, "2 Handgun"),
    "Gunsmith 5": (4, 1, [5, 3], 0, 0, "3 Superior blackpowder"),
    "Gunsmith 6": (4, 1, [6], 0, 0, "Hunting rifle"),
    "Shrine": (4, 2, [1, 2, 3], 6, 0, ""),
    "Townhouse": (4, 3, [4, 5, 6], 15, 0, ""),
    "Armourer 2": (4, 4, [2, 2], 0, 0, "2 Buckler", {"Shields or": "Bucklers"}),
    "Armourer 3": (4, 4, [3, 2], 0, 0, "2 Helmet"),
    "Armourer 4": (4, 4, [4, 1], 0, 0, "Light armour"),
    "Armourer 5": (4, 4, [5, 3], 0, 0, "3 Heavy armour"),
    "Armourer 6": (4, 4, [6], 0, 0, "Ithilmar armour"),
    "Graveyard": (4, 5, [4], 40, 0, "", {"Rob the": "Rob them"}),
    "Moneylender": (5, 1, [6], 60, 0, ""),
    "Laboratory": (5, 2, [1, 1, 2], 4, 0, "", {"notebook": "Otto"}),
    "Jewelsmith 2": (5, 3, [2, 3], 15, 0, "", {"The jewels": "Sell them"}),
    "Jewelsmith 4": (5, 3, [4], 20, 0, "", {"The jewels": "Sell them"}),
    "Jewelsmith 5": (5, 3, [5], 50, 0, "", {"The jewels": "Sell them"}),
    "Jewelsmith 6": (5, 3, [6, 2], 30, 0, "", {"The jewels": "Sell them"}),
    "Merchant": (5, 4, [2, 5], 35, 0, ""),
    "Merchant, a double": (5, 4, [3, 3], 0, 0, "Trader’s symbol"),
    "Shattered Building, passed": (5, 5, [2, 4, 4], 0, 2, "Wardog"),
    "Shattered Building, failed": (5, 5, [3, 4, 5], 0, 3, ""),
    "The Pit": (6, 1, [2, 4], 0, 5, "", {"the Pit": "Pim"}),
    "The Pit, left alone": (6, 1, [], 0, 0, ""),
    "Treasure, least": (6, 2, [1, 1, 1, 1, 2, 3, 3, 4, 4, 4, 4, 4], 30, 0, ""),
    "Treasure, most": (
        *(6, 2, [1, 1, 1, 1, 2, 4, 2, 4, 3, 5, 5, 5, 5, 5, 4], 60, 2),
        "Holy relic, Heavy armour, Elven cloak, Holy tome, Bow of Seeking",
    ),
    "Dwarf Smithy 1": (6, 3, [1, 2], 0, 0, "2 Double-handed weapon"),
    "Dwarf Smithy 2": (6, 3, [2, 2], 0, 0, "2 Heavy armour"),
    "Dwarf Smithy 3": (6, 3, [3], 0, 0, "Gromril axe"),
    "Dwarf Smithy 4": (6, 3, [4], 0, 0, "Gromril hammer"),
    "Dwarf Smithy 5": (6, 3, [5], 0, 0, "Gromril double-handed weapon"),
    "Dwarf Smithy 6": (6, 3, [6], 0, 0, "Gromril armour"),
    "Slaughter, least": (6, 4, [1, 2, 3, 2, 1, 1, 2, 3, 3, 3, 4, 4], 30, 0, "2 Dagger"),
    "Slaughter, most": (
        *(6, 4, [1, 2, 3, 1, 2, 1, 2, 2, 3, 3, 4, 1, 4, 4, 4, 2, 5, 5, 3], 30, 0),
        "Dagger, Shield, 2 Helmet, 3 Sword, Light armour, Mordheim map, "
        "2 Bow, Heavy armour, 3 Halberd",
    ),
    "Arena": (6, 5, [], 100, 0, "", {"manual": "Sell it"}),
    "Villa 2": (6, 6, [2, 3], 30, 0, ""),
    "Villa 4": (6, 6, [4, 5], 0, 0, "5 Crimson shade"),
    "Artefact 1": (6, 6, [5, 1], 0, 0, "Boots and Rope of Pieter"),
    "Artefact 2": (6, 6, [5, 2], 0, 0, "Count of Ventimiglia’s Misericordia"),
    "Artefact 3": (6, 6, [6, 3], 0, 0, "Att’la’s Plate Mail"),
    "Artefact 5": (6, 6, [6, 5], 0, 0, "Executioner’s Hood"),
    "Artefact 6": (6, 6, [6, 6], 0, 0, "All-Seeing Eye of Numas"),
}


@pytest.mark.parametrize("place", PLACES)
def test_each_place_gives_its_gold_shards_and_items(company, place):
    size, face, dice, gold, shards, items, *picks = PLACES[place]
    gang = explore(company, [face] * size, *dice, picks=dict(*picks)).gang
    found = ", ".join(f"{n} {name}" if n > 1 else name for name, n in Counter(kit(gang)).items())
    assert (gang.money - company.money, found) == (gold, items)
    assert gang.counters["wyrdstone"] == shards_for(size * face) + shards


def test_the_well_lays_up_a_hero_who_fails_and_the_pit_kills_on_a_1(company):
    otto = explore(company, [1, 1], 4, picks={"well": "Otto"}).gang.fighter("otto")
    assert (otto.state, otto.misses) == ("recovery", 1)
    assert (
        explore(company, [1] * 6, 1, picks={"the Pit": "Pim"}).gang.fighter("pim").state == "dead"
    )


def test_each_warband_has_its_own_use_for_a_straggler(company, litter):
    assert explore(litter, [4, 4], 2, 3).gang.money == 305
    assert explore(band("cult-of-the-possessed"), [4, 4]).gang.fighter("boss").xp == 21
    assert explore(band("undead"), [4, 4]).gang.roster[-1].role == "Zombie"
    told = explore(company, [4, 4]).gang
    gang = settle(told, litter, "exploration", dice=[1, 2, 3, 6]).gang
    assert (gang.counters["wyrdstone"], gang.memos) == (2 + 2, ())


def test_each_warband_has_its_own_use_for_prisoners(company, litter):
    assert explore(litter, [3] * 3, 1, 2, 3).gang.money == 306
    assert (
        explore(band("cult-of-the-possessed"), [3] * 3, 1, picks={"Who gains": "Boss"})
        .gang.fighter("boss")
        .xp
        == 21
    )
    assert len(explore(band("undead"), [3] * 3, 2).gang.roster) == 3
    gang = explore(company, [3] * 3, 1, 1, picks={"freed": "Spears"}).gang
    assert (gang.fighter("spears").count, gang.money) == (4, 195 + 2 - 10)


def test_the_pious_stay_sober_bless_a_weapon_and_seal_the_graves():
    hunters = band("witch-hunters")
    assert explore(hunters, [1] * 3, 1, 1, 1, 2).gang.money == 445
    assert kit(explore(hunters, [2] * 4, 1, 1, 1).gang) == ["Blessing"]
    gang = explore(hunters, [5] * 4, 3, picks={"Who gains": "Boss"}).gang
    assert (gang.money, gang.fighter("boss").xp) == (440, 23)


def test_what_matters_later_comes_up_before_the_next_battle(company, litter):
    begun = run("pre-battle", explore(company, [6] * 4).gang, litter, dice=[3, 4])
    assert "Up to three" in shown_details(begun.battle)["For Free Company"]
    assert begun.gang.memos == ()


def test_books_open_skill_lists(company):
    otto = explore(company, [2] * 5, 1, 1, 1, picks={"notebook": "Otto"}).gang.fighter("otto")
    assert "academic" in otto.primary
    otto = explore(company, [5] * 6, picks={"manual": "Study it", "studies": "Otto"}).gang.fighter(
        "otto"
    )
    assert otto.maxima == {"WS": 7}


def test_jewels_that_are_kept_sell_later_for_what_was_rolled(company):
    gang = explore(company, [3] * 5, 6, 3, picks={"The jewels": "Keep them", "wears": "Pim"}).gang
    assert (gang.money, kit(gang, "pim")) == (195, ["Dagger", "Jewels"])
    sale = Sell(item=gang.fighter("pim").items[-1].id)
    assert operations.apply(gang, rules("mordheim"), sale).money == 195 + 3 * 15


def test_the_catacombs_give_one_reroll_for_good_and_a_hunter_another(company):
    gang = explore(explore(company, [6] * 5).gang, [6] * 5).gang
    assert explore(gang, [1, 2]).question("Reroll").most == 1
    gang = having(taught(gang, "kurt", "wyrdstone-hunter"), wyrdstone=0)
    played = explore(gang, [1, 2], 6, 5, picks={"Reroll": ["The 1", "The 2"]})
    assert played.gang.counters["wyrdstone"] == 2


def test_an_augur_picks_one_of_two_dice():
    gang = warband("sisters-of-sigmar", ("M", "sigmarite-matriarch", 1), ("A", "augur", 1))
    assert run("exploration", gang, dice=[1, 2, 5]).gang.counters["wyrdstone"] == 2


def test_an_artefact_is_found_once(company):
    gang = explore(company, [6] * 6, 5, 1).gang
    assert kit(explore(gang, [6] * 6, 5, 1, 4).gang)[1] == "Bow of Seeking"


def test_a_hero_who_is_laid_up_does_not_explore(company, litter):
    gang = change(company, "pim", state="recovery", misses=1)
    played = settle(gang, litter, "exploration", dice=[1, 2])
    assert played.question("Dice, for").prompt == "Dice, for Kurt and Otto"


def test_grave_robbers_are_reminded_until_they_meet_the_pious(company, litter):
    gang = explore(company, [5] * 4, 1, picks={"Rob the": "Rob them"}).gang
    gang = run("pre-battle", gang, litter, dice=[3, 4]).gang
    begun = run("pre-battle", gang, band("witch-hunters"), dice=[3, 4])
    assert "hate you all" in shown_details(begun.battle)["For Free Company"]
    assert begun.gang.memos == ()
