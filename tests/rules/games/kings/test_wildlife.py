"""The animals' cards, their spoils, and adding to them with a pack."""

from collections import Counter
from pathlib import Path

import pytest

from app.bundled import RESOURCES
from app.models.base import Refusal
from app.rules.battle import rounds, stat_checks
from app.rules.games.kings import bestiary
from app.storage.packs.repository import PackRepository
from tests.playing import fight, play
from tests.rules.games.kings.safari import STEADY, Safari

MANUAL = Path(RESOURCES).parent / "docs" / "kings.md"


@pytest.mark.parametrize(
    ("kind", "move", "wounds", "fight", "lead", "attacks"),
    [
        ("Elephant", '3D6"', 4, "5+", "-", "Tramples troops straight in its path"),
        ("Rhinoceros", '2D6"', 5, "5+", "-", 'Charges a unit that it sees within 6"'),
        ("Water buffalo", '2D6"', 4, "5+", "-", 'Charges troops that it sees within 6"'),
        ("Apes", '8"', 2, "4+", "5+", 'Attack the nearest troops that they see within 8"'),
        ("Large game", '3D6"', 1, "5+", "7+", "Never attacks"),
        ("Small game", '2D6"', 1, "6+", "7+", "Never attacks"),
    ],
)
def test_each_animal_has_a_card(safari, kind, move, wounds, fight, lead, attacks):
    member = safari.add(kind)[kind]
    card = stat_checks.card_of(
        stat_checks.stand_in_gang(safari.pack.game, member), safari.pack.battle, member
    )
    stats = {stat.name: stat.text for stat in card.stats}
    assert (stats["Move"], stats["Fight"], stats["Lead"]) == (move, fight, lead)
    assert card.wounds == member.wounds == wounds
    assert attacks in [term.name for line in card.lines for term in line.terms]


def test_a_card_holds_the_rules_for_running_its_animal(wildlife):
    notes = {line.name: line.notes for line in bestiary.lines(wildlife)}
    assert notes["Elephant"] == (
        "Catches 2D6 figures of each unit; each dies on 1-3. An attack die for each wound left. "
        "Startled by fire within 12\", at -1. Spoils: 2 × Elephant's Tusk."
    )
    assert "hits on 4+, and half the figures strike back" in notes["Water buffalo"]


def test_animals_can_be_added_before_a_battle_that_has_nobody_else(safari):
    picks = {"Opponent": ["Only the animals"], "Which animals": ["Elephant", "Apes"], "Apes": 3}
    battle = play(safari.pack, "pre-battle", safari.force, picks=picks).battle
    assert [(side.name, side.wild) for side in battle.sides] == [
        ("Expedition", False),
        ("Animals", True),
    ]
    assert [(it.name, it.wounds) for it in battle.sides[1].members] == [
        ("Elephant", 4),
        ("Apes", 6),
    ]


def spoils(safari, winner=None, **how):
    safari.battle = rounds.end(safari.battle, safari.force.id if winner is None else winner)
    return Counter(item.name for item in safari.tried("post-battle", **how).gang.stash)


@pytest.mark.parametrize(
    ("kind", "won"),
    [
        ("Elephant", {"Elephant's Tusk": 2}),
        ("Water buffalo", {"Bush Meat": 2}),
        ("Large game", {"Bush Meat": 2}),
        ("Small game", {"Bush Meat": 1}),
        ("Rhinoceros", {}),
        ("Hippopotamus", {}),
        ("Apes", {}),
    ],
)
def test_each_kill_gives_its_spoils(safari, kind, won):
    assert spoils(safari.add(kind).left(kind, 0)) == won


def test_only_the_dead_give_spoils_even_if_the_rest_of_the_herd_got_away(safari):
    safari.add("large-game", 6).hunt("Large game", "Modern rifle", 2)
    safari.turn([6, 6, 6], {"now?": "Off the table"}).add("elephant").left("Elephant", 1)
    assert spoils(safari) == {"Bush Meat": 4}


@pytest.mark.parametrize("winner", ["", "guest"])
def test_a_draw_or_a_defeat_gives_no_spoils(safari, winner):
    assert spoils(safari.add("elephant").left("Elephant", 0), winner) == {}


def test_tusks_need_a_unit_left_on_the_table_but_meat_does_not(safari):
    safari.add("elephant").add("water-buffalo")
    for member in safari.battle.members:
        safari.battle = safari.battle.with_member(member.but(place="out"))
    assert spoils(safari) == {"Bush Meat": 2}


def test_the_tracker_says_who_is_left_if_the_result_step_is_skipped(safari):
    safari.add("elephant").left("Elephant", 0)
    assert spoils(safari, skip=["result"]) == {"Elephant's Tusk": 2}


def test_kills_can_be_entered_for_a_battle_that_was_not_tracked(safari):
    safari.battle = fight(safari.force)
    picks = {"Animals killed": ["Elephant"], "how many": 2}
    assert spoils(safari, picks=picks) == {"Elephant's Tusk": 4}


def house_rules(tmp_path, text):
    (tmp_path / "savannah.toml").write_text(text, encoding="utf-8")
    return PackRepository(tmp_path).load("savannah")


@pytest.fixture
def savannah(tmp_path):
    """The example in the manual."""
    example = MANUAL.read_text(encoding="utf-8").split("```toml\n")[1].split("```")[0]
    return Safari(house_rules(tmp_path, example))


def test_a_pack_can_add_a_lion(savannah):
    savannah.add("Lion").turn([6, 6, 6, 2, 3, 4, 1, 1, 1, 1, *STEADY], {'within 10"': "Gun"})
    assert savannah["Gun"].wounds == 2
    assert spoils(savannah.hunt("Lion", "Modern rifle", 1, [6])) == {"Lion Skin": 1}


def test_a_herd_profile_is_used_in_company_and_keeps_what_it_does_not_change(savannah):
    savannah.add("water-buffalo").add("water-buffalo", 2)
    picks = {"Who fired": "Sikhs", "in range": ["Water buffalo", "Water buffalo 2"]}
    choices = savannah.play("startle", picks=picks, dice=[5, 5]).last.question("in range").choices
    assert [each.text for each in choices] == ['Within 6"', 'Within 12"', 'Within 12"']
    assert savannah.will("Water buffalo") == savannah.will("Water buffalo 2") == "Charges Sikhs"
    assert savannah["Water buffalo 3"].own_line.profile["Move"] == '3D6"'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('wildlife.animals.apes.spoils = [{ item = "tusks" }]', "no item “tusks”"),
        ('wildlife.stampedes.stampede.of = "gnu"', "no animal “gnu”"),
        ('wildlife.animals.apes.herd.move = "far"', "cannot read the dice"),
        ("wildlife.weapons.rocket.hits = 0", "wildlife.weapons.rocket.hits"),
        ('wildlife.cover."Soft cover" = 0', "Soft cover"),
        ('tables.rampage.rows = [{ on = "0-6", means = "sulks" }]', "must mean"),
    ],
)
def test_a_mistake_in_the_wildlife_is_named(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        house_rules(tmp_path, f'id = "savannah"\nname = "Savannah"\nextends = "wildlife"\n{text}')
