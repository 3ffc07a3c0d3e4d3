"""What skills, items and lists add to the search for rare items and to exploration."""

import pytest

from app.rules.fighter import equipment
from app.rules.gang import hiring
from app.rules.gang.pack_judge import PackJudge
from app.storage.packs.repository import PackRepository
from tests.builders import change
from tests.playing import play
from tests.warbands import rules, settle, taught, warband

SCOUT = '[skills.scout]\nname = "Scout"\n'
OLD_SEARCH = """
[[sequences.post-battle.steps]]
id = "rare-items"
[[sequences.post-battle.steps.do]]
call = "seek-rare"
with = { dice = "2D6", haggle = "2D6", hagglers = "has-haggle", bonuses = { %s } }
"""
OLD_EXPLORATION = """
[[tables.exploration.rows]]
on = "1"
[[tables.exploration.rows.do]]
call = "explore"
with.keep = 6
with.shards = "shards"
with.places = {}
with.two_dice = "%s"
with.best_of_two = "has-blessed-sight"
with.hunters = "%s"
with.rerolls = ["catacombs", "master-map"]
"""


@pytest.fixture
def club(tmp_path):
    """Load a player's pack, which must have no mistake of any kind."""

    def load(toml):
        head = 'id = "club"\nname = "Club"\nextends = "mordheim"\n'
        (tmp_path / "club.toml").write_text(head + toml, encoding="utf-8")
        packs = PackRepository(tmp_path)
        assert packs.lesser_mistakes("club") == []
        return packs.load("club")

    return load


def with_scout(gang, pack):
    return gang.with_fighter(hiring.learn(gang.fighter("otto"), hiring.skill(pack, "scout")))


def given(gang, warrior, *items):
    copies = [hiring.item(rules(), item, f"given-{place}") for place, item in enumerate(items)]
    return equipment.give(gang, copies, warrior)


def exploration(pack, gang, dice):
    return play(pack, "exploration", gang, dice=dice)


@pytest.mark.parametrize(("hero", "chance"), [("Kurt", "42%"), ("Otto", "17%"), ("Pim", "8%")])
def test_a_bonus_to_the_search_is_only_its_bearers(company, litter, hero, chance):
    """Rare 11 takes an 8 for Kurt and a 10 for Otto, whose second jewels add nothing."""
    gang = given(given(taught(company, "kurt", "streetwise"), "kurt", "jewels"), "otto", "jewels")
    gang = equipment.give(gang, [hiring.item(rules(), "jewels", "second")], "otto")
    picks = {"looks for a rare": hero, "look for?": "Gromril armour"}
    played = settle(gang, litter, "rare-items", dice=[1, 1], picks=picks)
    offered = {choice.id: choice.text for choice in played.question("look for?").choices}
    assert offered["gromril-armour"].startswith(f"Rare 11 ({chance})")


def test_any_skill_can_add_dice_rerolls_and_pips_to_exploration(club, company):
    pack = club(
        SCOUT + 'adjusts = { exploration-dice = 1, exploration = 2 }\nrerolls = "exploration"'
    )
    played = exploration(pack, with_scout(company, pack), [1, 2, 3, 4])
    assert played.question("Reroll").most == 1
    assert played.gang.counters["wyrdstone"] == 3


def test_the_eye_and_the_hunter_help_only_while_their_hero_explores(company):
    gang = given(taught(company, "otto", "wyrdstone-hunter"), "otto", "eye-of-numas")
    played = exploration(rules(), gang, [1, 2, 3, 6])
    assert (played.question("Reroll").most, played.gang.counters["wyrdstone"]) == (1, 3)
    played = exploration(rules(), change(gang, "otto", state="recovery"), [1, 2])
    assert played.question("Dice, for").assumed == 2


@pytest.mark.parametrize(
    ("bonuses", "total"),
    [
        ("has-streetwise = 2, marienburg = 1, carries-jewels = 1", 3),
        ("has-streetwise = 2, marienburg = 1, leader = 4", 7),
        ("has-streetwise = 3", 3),
        ("", 0),
    ],
)
def test_an_old_search_gives_the_bonuses_that_it_lists_once(club, bonuses, total):
    gang = taught(warband("marienburg", ("K", "mercenary-captain", 1)), "k", "streetwise")
    judge = PackJudge(gang, club(OLD_SEARCH % bonuses))
    assert judge.adjustment("rarity-roll", gang.fighter("k")) == total


@pytest.mark.parametrize(
    ("two_dice", "hunters", "dice", "rerolls"),
    [
        ("carries-eye-of-numas", "has-wyrdstone-hunter", 4, 2),
        ("carries-eye-of-numas or has-scout", "has-wyrdstone-hunter or has-scout", 5, 3),
        ("hero", "large", 6, 1),
    ],
)
def test_an_old_exploration_gives_the_bonuses_that_it_lists_once(
    club, company, two_dice, hunters, dice, rerolls
):
    pack = club(SCOUT + OLD_EXPLORATION % (two_dice, hunters))
    gang = given(
        taught(with_scout(company, pack), "kurt", "wyrdstone-hunter"), "pim", "eye-of-numas"
    )
    played = exploration(pack, gang.but(standings=("catacombs",)), [1] * dice)
    assert (played.question("Dice, for").assumed, played.question("Reroll").most) == (dice, rerolls)
