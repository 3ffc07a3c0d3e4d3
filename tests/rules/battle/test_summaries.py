"""A summary tells all that happened, and nothing that did not."""

import pytest

from app.models.battle import Member, Side
from app.rules.battle import summaries
from app.rules.games.kings import bestiary
from app.storage.packs.repository import PackRepository
from tests import ulfgar
from tests.builders import change
from tests.playing import fight, play
from tests.rules.games.kings.safari import Safari
from tests.rules.helpers import out, settle


def summary(battle, gang, pack):
    return summaries.summary(battle, battle.side(gang.id), pack.battle).splitlines()


def test_one_who_escaped_is_said_to_have(n23, irons, cats):
    battle = fight(irons, cats)
    played = play(n23, "post-battle", irons, battle=battle, grid=out("dorn"), dice=[5, 5, 6])
    assert "Dorn: Captured, but escaped, +1 XP" in summary(played.battle, irons, n23)


def test_a_second_injury_does_not_call_one_in_recovery_fit(n23, irons):
    played = play(n23, "lasting-injury", irons, fighter="dorn", dice=[5, 4, 2, 4, 4, 3, 1])
    assert played.gang.fighter("dorn").state == "recovery"
    assert "fit again" not in played.log


def test_a_duel_is_in_both_summaries_with_its_xp_and_reputation():
    wolves, irons = ulfgar.captured(ulfgar.wolves(), ulfgar.irons(), "grom")
    irons = change(irons, "hask", xp=1)
    picks = {"rescue": "Yes", "accept": "Accepts", "Who wins": "Halvard"}
    duel = {"actions": {"halvard": "challenge"}, "picks": picks, "dice": [2, 1, 1]}
    played = ulfgar.after_battle(wolves, irons, **duel)
    news = {"Grom dies in the duel", "The duel earns Halvard 5 XP, and Ashmane Pack 2 Reputation"}
    assert news < set(summary(played.battle, wolves, ulfgar.rules()))

    settled = ulfgar.after_battle(played.other(irons), played.gang, battle=played.battle).battle
    assert news < set(summary(settled, irons, ulfgar.rules()))


def test_pillage_and_reaving_are_told():
    wolves, irons = ulfgar.wolves(), ulfgar.irons()
    pillage, reaving, out_cold, availability = [2, 1], [3, 4], [2, 1], [1, 1]
    played = ulfgar.after_battle(
        wolves,
        irons,
        winner=wolves,
        actions={"halvard": "reaving"},
        picks={"who is drawn": "Toke"},
        dice=[*pillage, *reaving, *out_cold, *availability],
    )
    told = summary(played.battle, wolves, ulfgar.rules())
    assert [line for line in told if line.startswith(("Pillage", "Reaving"))] == [
        "Pillage: Coin",
        "Reaving: A quick raid",
    ]


def test_the_figures_that_a_unit_lost_are_casualties():
    safari = Safari(PackRepository().load("wildlife")).left("Sikhs", 7)
    assert "Sikhs: lost 5 of 12" in summary(safari.battle, safari.force, safari.pack)


@pytest.mark.parametrize(
    ("dice", "picks", "told"),
    [
        ([5], {}, "Captured, Escapes, +1 XP, In Recovery"),
        ([2, 3], {"Pay the": "refuse"}, "Captured, Held for ransom, ransom of 30 credits refused"),
        ([2, 1], {"Pay the": "pay"}, "Captured, Held for ransom, ransom of 10 credits paid"),
    ],
)
def test_a_captives_line_tells_how_its_escape_went(pack, kings, roses, dice, picks, told):
    played = settle(pack, kings, roses, grid=out("nail"), dice=[6, 1, *dice], picks=picks)
    lines = summary(played.battle, kings, pack)
    assert any(line.startswith(f"Nail: {told}") for line in lines)


@pytest.mark.parametrize(
    ("heads", "wounds", "left", "told"),
    [(1, 4, 1, "1 of 4 wounds left"), (4, 2, 3, "2 of 4 killed"), (4, 2, 7, "7 of 8 wounds left")],
)
def test_animals_are_told_of_by_heads_killed_or_wounds_left(heads, wounds, left, told):
    safari = Safari(PackRepository().load("wildlife"))
    card = bestiary.line(safari.pack, "elephant", "beast", count=heads)
    beast = Member(id="beast", name="Beast", own_line=card, full_wounds=heads * wounds, wounds=left)
    wild = Side(id="wild", name="Wildlife", wild=True, members=(beast,))
    battle = safari.battle.but(sides=(*safari.battle.sides, wild))
    assert f"Beast of Wildlife: {told}" in summary(battle, safari.force, safari.pack)


def test_xp_that_moved_to_another_attacker_is_told_as_the_net_change(pack, kings, roses):
    first = settle(pack, kings, roses, grid=out("ivy", by="tusk"))
    second = settle(pack, roses, first.gang, first.battle, grid=out("ivy", by="nail"), dice=[2, 1])
    lines = summary(second.battle, kings, pack)
    of_xp = [
        line.split(",")[0] for line in lines if line.startswith(("Tusk", "Nail")) and "XP" in line
    ]
    assert sorted(of_xp) == ["Nail: +3 XP", "Tusk: +1 XP"]
