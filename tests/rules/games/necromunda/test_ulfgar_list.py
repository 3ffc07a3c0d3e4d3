"""The roles, skills and equipment of the Ulfgar list."""

import pytest

from app.models.base import Refusal
from app.rules.fighter import card_content
from app.rules.gang import legality
from tests import ulfgar
from tests.builders import buy, change, names
from tests.ulfgar import wolves


@pytest.mark.parametrize(
    ("fighter", "secondary"),
    [
        ("halvard", ("agility", "brawn")),
        ("sigrun", ("agility", "brawn", "leadership")),
        ("orm", ("agility", "cunning")),
        ("toke", ("agility", "brawn")),
        ("soot", ()),
    ],
)
def test_each_role_has_its_secondary_skills_and_a_provisional_profile(fighter, secondary):
    hired = wolves().fighter(fighter)
    assert (hired.secondary, hired.provisional) == (secondary, True)


def test_a_wolf_comes_with_sprint_and_its_rules_on_the_card():
    skills = card_content.skills(wolves(), wolves().fighter("soot"))
    assert names(skills) == ["Sprint", "Animal", "Expendable"]


@pytest.mark.parametrize(
    ("skill", "facts"),
    [
        ("ulfgar-evade", ("Seriously Injured", "-1 to hit", "Detect")),
        ("grenadier", ('+4" Long range', 'scatter by 1"')),
        ("ulfgar-rain-of-blows", ("Simple action", "Unwieldy")),
    ],
)
def test_a_skill_that_the_players_apply_is_spelt_out(skill, facts):
    assert [it for it in facts if it not in ulfgar.rules().skills[skill].text] == []


def test_the_ulfgar_list_has_its_nine_sections_at_provisional_prices():
    pack = ulfgar.rules()
    prices = pack.equipment["ulfgar"].prices
    assert {"fighting-harness", "axe", "stub-pistol"} <= set(prices)
    assert all(offer.provisional for offer in prices.values())
    assert len({pack.items[item].category for item in prices}) == 9


@pytest.mark.parametrize("item", ["telescopic-sight", "shotgun-inferno-ammo"])
def test_a_ganger_takes_only_the_attachments_and_ammunition_that_fit_its_weapons(item):
    pack = ulfgar.rules()
    armed = buy(wolves(), pack, "shotgun", "toke", shop="ulfgar")
    assert legality.problems(buy(armed, pack, item, "toke", shop="ulfgar"), pack) == []
    with pytest.raises(Refusal, match="Toke has no weapon that"):
        buy(change(wolves(), "toke", items=()), pack, item, "toke", shop="ulfgar")
