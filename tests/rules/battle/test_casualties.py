"""A battle has one set of casualties, whichever side enters them."""

from app.rules.battle import casualties, lineup, ready_markers, rounds
from app.rules.engine import attackers
from tests import ulfgar
from tests.builders import change
from tests.playing import DATE, fight
from tests.rules.helpers import knowing, names, out, settle

OUT_COLD = [2, 1]


def gained(before, after):
    return {old.id: after.fighter(old.id).xp - old.xp for old in before.fighters}


def test_the_enemys_casualties_earn_xp_and_are_there_when_it_settles_up(pack, kings, roses):
    first = settle(pack, kings, roses, grid=out("ivy", by="tusk"))
    assert gained(kings, first.gang)["tusk"] == 1 + 2  # Took part, and took one out

    second = settle(pack, roses, first.gang, first.battle, dice=OUT_COLD)
    line = second.question("who fell").lines({})["ivy"]
    assert (line.end, line.by) == ("out", "tusk")
    assert second.other(first.gang) == first.gang


def test_naming_another_attacker_moves_the_xp(pack, kings, roses):
    first = settle(pack, kings, roses, grid=out("ivy", by="tusk"))
    second = settle(
        pack, roses, first.gang, first.battle, grid=out("ivy", by="nail"), dice=OUT_COLD
    )
    after = second.other(first.gang)
    assert [gained(kings, after)[who] for who in ("tusk", "nail")] == [1, 3]
    assert after.counters["takedowns"] == 1


def test_a_count_gives_way_to_the_attackers_that_the_casualties_name(pack, kings, roses):
    claims = {who: {"deeds": {"takedown": 1}} for who in ("krag", "bront")}
    first = settle(pack, kings, roses, grid=claims)
    told = out("ivy", by="krag") | out("vex", by="nail")
    second = settle(pack, roses, first.gang, first.battle, grid=told, dice=OUT_COLD * 2)
    after = second.other(first.gang)
    assert [gained(kings, after)[who] for who in ("krag", "bront", "nail")] == [
        3,
        1,
        4,
    ]  # Vex leads
    assert after.counters["takedowns"] == 2


def test_the_fate_of_a_side_that_has_settled_up_stands(pack, kings, roses):
    first = settle(pack, kings, roses, grid=out("nail"), dice=OUT_COLD)
    second = settle(pack, roses, first.gang, first.battle, grid={"nail": {"end": "", "by": "ivy"}})
    assert second.battle.member("nail").place == "out"
    assert gained(roses, second.gang)["ivy"] == 1 + 2


def test_a_spectator_is_not_offered_as_an_attacker(pack, kings, roses):
    battle = lineup.new_battle("battle", DATE, [kings, roses])
    battle = rounds.begin(battle.but(scenario=pack.scenarios["beatdown"]), pack.battle)
    for round_number, (king, rose) in enumerate([("krag", "vex"), ("tusk", "ivy")], start=1):
        battle = battle.but(round=round_number)
        battle = battle.with_side(battle.side(kings.id).but(readied={1: ("krag",)}))
        for model in (king, rose):
            battle = ready_markers.set_marker(battle, model, given=True)
    assert names(attackers.attackers_of(battle, battle.member("ivy"))) == ["Tusk"]
    assert set(names(attackers.attackers(battle, roses.id))) == {"Krag", "Tusk"}

    battle = battle.but(over=True, winner="", stake_agreed=True, tags=("one-off",))
    played = settle(pack, kings, roses, battle, grid=out("ivy", by="nail"))
    assert gained(kings, played.gang)["nail"] == 1


def after_battle(gang, enemy, **answers):
    return ulfgar.after_battle(gang, enemy, skip=["update-roster"], **answers)


def captivater():
    return knowing(ulfgar.wolves(), ulfgar.rules(), "sigrun", "captivater")


def test_a_recorded_battle_can_say_that_captivater_took_a_captive():
    wolves, irons = captivater(), ulfgar.irons()
    played = after_battle(wolves, irons, grid={"dorn": {"end": "captured", "by": "sigrun"}})
    assert names(played.gang.captives) == ["Dorn"]
    assert ulfgar.states(played.other(irons)) == {"dorn": "captured"}
    assert gained(wolves, played.gang)["sigrun"] == 1 + 1 + 1  # Took part, took out, and 1 more


def test_the_captives_gang_can_say_so_too():
    wolves, irons = captivater(), ulfgar.irons()
    first = after_battle(wolves, irons)
    told = {"dorn": {"end": "captured", "by": "sigrun"}}
    second = after_battle(irons, first.gang, battle=first.battle, grid=told)
    after = second.other(first.gang)
    assert (names(after.captives), gained(wolves, after)["sigrun"]) == (["Dorn"], 3)


def test_captivater_can_carry_off_a_guests_model():
    wolves = captivater()
    played = ulfgar.run(
        "post-battle",
        wolves,
        skip=["update-roster"],
        battle=fight(wolves, winner="", phase=""),
        grid={"sigrun": {"deeds": {"captive": 1}}},
        picks={"captive’s name": "Rat", "The cost": 75},
    )
    assert [(captive.name, captive.value) for captive in played.gang.captives] == [("Rat", 75)]
    assert gained(wolves, played.gang)["sigrun"] == 3


def grid_of(gang, enemy):
    return after_battle(gang, enemy).question("who fell")


def test_only_a_captivater_takes_a_captive():
    grid = grid_of(captivater(), ulfgar.irons())
    assert names(grid.attackers_of("dorn", "captured")) == ["Sigrun"]
    assert "captured" not in grid.ends_of("toke")
    assert "captured" not in grid_of(ulfgar.wolves(), ulfgar.irons()).ends_of("dorn")


def test_a_wolf_is_never_captured():
    wolves = ulfgar.wolves()
    battle = fight(wolves, winner="", phase="")
    played = ulfgar.run("post-battle", wolves, skip=["update-roster"], battle=battle)
    grid = played.question("who fell")
    assert ["captured" in grid.ends_of(model) for model in ("toke", "soot")] == [True, False]


def test_a_recorded_battle_waits_to_be_told_who_took_part(pack, kings, roses):
    grid = settle(pack, kings, roses).question("who fell")
    answer = grid.with_fact({}, "side-job", False)
    assert not any(line.took_part for line in grid.lines(answer).values())
    assert not grid.fits(answer)

    answer = grid.with_everyone(answer, False)
    assert not grid.fits(answer)
    answer = grid.with_cell(answer, "tusk", took_part=True)
    played = settle(pack, kings, roses, answers={grid.key: answer})
    assert {who: xp for who, xp in gained(kings, played.gang).items() if xp} == {"tusk": 1}


def test_one_outside_the_crew_is_an_attacker_only_once_ticked(pack, kings, roses):
    kings = change(kings, "nail", state="captured")
    grid = settle(pack, kings, roses).question("who fell")
    assert "Nail" not in names(grid.attackers_of("ivy"))
    ticked = grid.with_cell({}, "nail", took_part=True)
    assert "Nail" in names(grid.attackers_of("ivy", "out", ticked))


def test_one_who_is_no_captivater_carries_off_no_guest():
    wolves = captivater()
    battle = fight(wolves, winner="", phase="")
    told = {"toke": {"deeds": {"captive": 1}}}
    played = ulfgar.run("post-battle", wolves, skip=["update-roster"], battle=battle, grid=told)
    assert played.gang.captives == ()


def test_not_even_a_captivater_carries_off_a_wolf():
    wolves = captivater()
    sigrun, soot, toke = (
        lineup.member(wolves, wolves.fighter(key)) for key in ("sigrun", "soot", "toke")
    )
    rules = ulfgar.rules().battle
    assert casualties.can_capture(rules, sigrun, toke)
    assert not casualties.can_capture(rules, sigrun, soot)
