"""Beginning a gang's history, or a run: the same in the window and on the command line."""

from app.models.base import new_id
from app.models.gang import Gang
from app.models.pack.pack import Pack
from app.models.run import Run
from app.rules.gang import history
from app.rules.packs import updating
from app.workspace.clock import now, today


def opened(gang: Gang, pack: Pack, label: str) -> Gang:
    """Return a new gang with its first history entry. An imported roster keeps its own figures."""
    return history.opening(updating.decline(gang, pack), label, now())


def new_run(name: str, gang: str, fighter: str = "", battle: str = "") -> Run:
    """Return a run of that sequence, action or table, with no answers yet."""
    return Run(id=new_id(), date=today(), name=name, gangs=(gang,), fighter=fighter, battle=battle)
