import pytest

from app.rosters.formats.files import roster_from_bytes
from app.rosters.tables import guessing, matching
from app.storage.packs.repository import PackRepository


@pytest.fixture(scope="session")
def imported():
    """Imports a file's content to the list that fits it best."""
    shelf = PackRepository()

    def from_content(data):
        roster = roster_from_bytes(data, "file.dat")
        best = guessing.best_lists(roster, guessing.packs_for(roster, shelf))
        if not best:
            return matching.import_as_it_is(roster, roster.own, roster.name)
        return matching.import_roster(roster, best[0].pack, best[0].list_id, roster.name)

    return from_content
