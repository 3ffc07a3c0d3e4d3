"""An imported 2026 roster has the numbers of its gear."""

from pathlib import Path

import pytest


@pytest.fixture
def imported(cli):
    def shown(house, row):
        Path("roster.csv").write_text(f"Name,Role,Equipment\nAda,{row}\n")
        assert cli(f"import roster.csv --list necromunda-2026/{house} -o g.json").status == 0
        return cli("show g.json --json").fighter("Ada")

    return shown


def test_a_dirt_bike_moves_8(imported):
    assert imported("orlock", "Road Captain,Autogun; Dirt bike")["characteristics"]["M"] == '8"'


def test_the_mount_that_comes_with_a_role_counts(imported):
    neotek = imported("van-saar", "Neotek,Laspistol")
    assert neotek["characteristics"]["M"] == '7"'
    assert {"Mounted", "Agile", "Flying"} <= set(neotek["subtypes"])


def test_light_carapace_trades_initiative_for_a_save(imported):
    prime = imported("van-saar", "Prime,Lasgun; Light carapace armour")
    assert (prime["characteristics"]["Sv"], prime["characteristics"]["I"], prime["save"]) == (
        "4+",
        "2",
        "4+",
    )


def test_a_hotshot_pack_goes_on_the_las_weapon(imported):
    captain = imported("orlock", "Road Captain,Autogun; Lasgun; Hotshot las pack")
    strengths = {gun["name"]: gun["profiles"][0]["values"]["Str"] for gun in captain["weapons"]}
    assert strengths == {"Autogun": "3", "Lasgun": "4"}
