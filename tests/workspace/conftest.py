import pytest

from app.storage.library import Library
from app.workspace.workspace import Workspace
from tests.builders import slag_kings, wild_roses


@pytest.fixture
def workspace(home):
    workspace = Workspace(Library(home))
    yield workspace
    workspace.close()


@pytest.fixture
def kings(workspace, pack):
    """The id of the Slag Kings, who have 280 credits."""
    gang = slag_kings(pack)
    workspace.add_gang(gang, "Found the Slag Kings")
    return gang.id


@pytest.fixture
def roses(workspace, pack):
    """The id of the Wild Roses, who have 485 credits."""
    gang = wild_roses(pack)
    workspace.add_gang(gang, "Found the Wild Roses")
    return gang.id


@pytest.fixture
def on_disk(workspace, home):
    """Returns the library as the next start would find it."""

    def reopen():
        workspace.library.flush()
        return Library(home)

    return reopen


@pytest.fixture
def told(workspace):
    """The sentences that the player is told."""
    sentences = []
    workspace.told.subscribe(sentences.append)
    return sentences


@pytest.fixture
def went(workspace):
    """The ids of the documents that the player is taken to."""
    ids = []
    workspace.went.subscribe(ids.append)
    return ids
