import pytest

from app.storage.packs.repository import PackRepository


@pytest.fixture
def shelf(tmp_path):
    """Write a player's pack, and give a repository that has it as "club"."""

    def write(toml, extends="necromunda-2026", name="club"):
        folder = tmp_path / "club-packs"
        folder.mkdir(exist_ok=True)
        head = f'id = "{name}"\nname = "{name.title()}"\nextends = "{extends}"\n'
        (folder / f"{name}.toml").write_text(head + toml, encoding="utf-8")
        return PackRepository(folder)

    return write


@pytest.fixture
def club(shelf):
    """Load a player's pack, which must have no mistake of any kind."""

    def load(toml, extends="necromunda-2026"):
        packs = shelf(toml, extends)
        assert packs.lesser_mistakes("club") == []
        return packs.load("club")

    return load
