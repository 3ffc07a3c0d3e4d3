"""A summary tells all that happened, and nothing that did not."""

from app.rules.battle import summaries
from app.storage.packs.repository import PackRepository
from tests import ulfgar
from tests.builders import change
from tests.playing import fight, play
from tests.rules.games.kings.safari import Safari
from tests.rules.helpers import out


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
