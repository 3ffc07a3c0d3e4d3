"""The limit on Clan Moulder's experiments."""

from app.storage.packs.repository import PackRepository
from tests.playing import play
from tests.warbands import having, kit, moulder


def test_the_number_of_experiments_is_the_packs_to_set(tmp_path):
    (tmp_path / "twice.toml").write_text(
        'id = "twice"\nname = "Twice"\nextends = "clan-moulder"\n[actions.experiment]\n'
        'do = [{ call = "experiment", with = '
        '{ on = "twistkin", table = "experiment-result", attempts = 2 } }]'
    )
    gang, picks = having(moulder(), wyrdstone=3), {"On whom": "Gnaw", "gain?": "Spines"}
    after = play(
        PackRepository(tmp_path).load("twice"), "experiment", gang, dice=[2, 2], picks=picks
    ).gang
    assert (after.counters["wyrdstone"], kit(after, "gnaw").count("Spines")) == (1, 2)
