from random import Random

import pytest

from app.models.base import Refusal
from app.models.fighter import Mark
from app.models.gang import Legacy
from app.rules.campaign import ending, enduring
from app.rules.engine import shops
from app.rules.fighter import equipment, totals
from app.rules.gang import counters, founding, hiring, legality
from tests.battle_details import shown_details
from tests.builders import change, named, names, slag_kings
from tests.club import Club, crew

ALL = ("dominator", "slaughterer", "creditor", "warmonger", "powerbroker")
EYE = Mark(id="eye", kind="injury", name="Eye Injury", changes={"BS": -1})


@pytest.fixture
def old(pack):
    """Mungo costs 155, Bront 85, Tusk 110 and Nail 55. Slab is dead."""
    gang = change(slag_kings(pack), "bront", xp=20, marks=(EYE,), state="recovery")
    gang = counters.gain(change(gang, "slab", state="dead"), "reputation", 8)
    return gang.but(legacy=Legacy(campaign="Sump Road", triumphs=ALL))


def heir(old, pack, leader="bront", **more):
    return enduring.found(old, pack, "Heirs", leader, budget=1000, random=Random(1), **more)


def test_the_new_leader_keeps_all_it_had_and_is_paid_for_at_its_old_cost(old, pack):
    gang = heir(old, pack)
    [bront] = gang.fighters
    assert (bront.role, bront.subtypes[0], "Ganger" in bront.subtypes) == (
        "Forge Tyrant",
        "Leader",
        False,
    )
    assert (bront.xp, names(bront.injuries), bront.state) == (20, ["Eye Injury"], "active")
    assert (names(bront.items), bront.profile) == (
        ["Shotgun", "Fighting knife"],
        old.fighter("bront").profile,
    )
    assert (gang.money, totals.rating(gang)) == (915, 85)


def test_credits_stash_territories_and_reputation_start_afresh(old, pack):
    old = equipment.move(old, old.fighter("nail").items[0].id, "")
    gang = founding.finish_founding(heir(old, pack), pack)
    assert (gang.stash, names(gang.territories), gang.counters["reputation"]) == (
        (),
        ["Settlement"],
        1,
    )
    assert not equipment.ids(gang) & equipment.ids(old)


def test_neither_the_old_leader_nor_the_dead_can_be_rehired(old, pack):
    assert names(enduring.veterans(old, pack)) == ["Mungo", "Bront", "Tusk", "Nail"]
    for gone in ("krag", "slab"):
        with pytest.raises(Refusal, match="cannot be rehired"):
            heir(old, pack, rehired=[gone])
        with pytest.raises(Refusal, match="who may lead"):
            heir(old, pack, gone)


def test_an_heir_can_hire_any_role_but_the_leader(old, pack):
    roles = shops.roles_at(None, heir(old, pack), pack)
    assert "forge-tyrant" not in roles and "bruiser" in roles


def test_a_vehicle_a_hanger_on_or_a_brute_cannot_lead(old, pack):
    old = change(change(old, "tusk", type="Vehicle"), "nail", subtypes=("Hanger-on",))
    assert names(enduring.may_lead(change(old, "bront", subtypes=("Brute",)), pack)) == ["Mungo"]


def test_rehiring_comes_out_of_the_new_budget_and_is_refunded_like_any_hire(old, pack):
    gang = heir(old, pack, rehired=["mungo", "tusk"])
    assert gang.money == 1000 - 85 - 155 - 110
    assert hiring.delete_fighter(gang, named(gang, "Tusk")).money == 1000 - 85 - 155
    with pytest.raises(Refusal, match="Rehiring Mungo costs 155"):
        enduring.found(old, pack, "Poor", "bront", budget=200, random=Random(), rehired=["mungo"])


def test_a_pet_comes_with_its_owner(old, pack):
    old = change(old, "nail", owner="tusk", subtypes=("Pet",))
    gang = heir(old, pack, rehired=["tusk"])
    assert (named(gang, "Nail").owner, gang.money) == (named(gang, "Tusk").id, 1000 - 85 - 110 - 55)


def test_only_an_enduring_gang_has_an_heir_and_only_a_triumph_that_it_won(old, pack):
    with pytest.raises(Refusal, match="not marked Enduring"):
        heir(old.but(legacy=None), pack)
    with pytest.raises(Refusal, match="did not win that Triumph"):
        heir(
            old.but(legacy=Legacy(campaign="X", triumphs=("dominator",))), pack, triumph="creditor"
        )


@pytest.mark.parametrize("xp", [{"bront": 4}, {"bront": 3, "mungo": 3, "tusk": 3, "nail": 1}])
def test_the_slaughterers_xp_is_nine_in_all_and_three_each(old, pack, xp):
    with pytest.raises(Refusal, match="9 XP to share, and 3 at most for each"):
        heir(old, pack, triumph="slaughterer", rehired=["mungo", "tusk", "nail"], xp=xp)


def figures(gang):
    reputation = gang.counters["reputation"] - sum(
        "Reputation" in it.text for it in gang.territories
    )
    return {
        "territories": len(gang.territories),
        "xp": named(gang, "Bront").xp,
        "credits": gang.money,
        "reputation": reputation,
        "hangers-on": [it.role for it in gang.roster if "Hanger-on" in it.subtypes],
        "memos": len(gang.memos),
    }


PLAIN = {"territories": 2, "xp": 20, "credits": 915, "reputation": 1, "hangers-on": [], "memos": 0}


@pytest.mark.parametrize(
    ("triumph", "choices", "during", "after"),
    [
        ("dominator", {}, {"territories": 3}, {}),
        ("slaughterer", {"xp": {"bront": 3}}, {"xp": 23}, {}),
        ("creditor", {}, {"credits": 1015}, {"credits": 1015}),
        ("warmonger", {}, {"reputation": 3, "memos": 1}, {}),
        ("powerbroker", {"recruit": "rogue-doc"}, {"hangers-on": ["Rogue Doc"]}, {}),
    ],
)
def test_a_bonus_is_applied_and_is_gone_after_one_campaign(
    shelf, old, pack, triumph, choices, during, after
):
    gang = heir(old, pack, triumph=triumph, **choices)
    club = Club(shelf, "necromunda-2026", gangs=[gang])
    club.edit(gang.id, lambda it: founding.finish_founding(it, pack))
    assert figures(club[gang.id]) == PLAIN | during
    assert not [it for it in legality.problems(club[gang.id], pack) if "Specialis" not in it.text]
    club.do(ending.wrap_up, {}, [gang.id])
    assert figures(club[gang.id]) == PLAIN | after
    assert (club[gang.id].heritage.triumph, enduring.bonuses(club[gang.id], pack)) == ("", {})
    dealt = club.campaign.dealings
    club.do(ending.reopen)
    assert figures(club[gang.id]) == PLAIN | during | {"memos": 0}
    assert (club[gang.id].legacy, club.campaign.dealings) == (None, dealt)
    club.do(ending.wrap_up, {}, [gang.id])
    assert figures(club[gang.id]) == PLAIN | after


def test_the_warmonger_is_reminded_in_its_first_battle_alone(shelf, old, pack):
    gang = heir(old, pack, triumph="warmonger")
    club = Club(shelf, "necromunda-2026", gangs=[gang, crew(pack, "escher", "Briar")])
    first, second = (club[club.fight(gang.id, "briar", "")] for _ in range(2))
    assert "attacker or defender" in shown_details(first)["For Heirs"]
    assert "For Heirs" not in shown_details(second)
