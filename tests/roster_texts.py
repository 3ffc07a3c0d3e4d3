"""Importing a roster that a test has written as rows."""

from app.rosters.tables.matching import import_roster
from app.rosters.tables.sheet import PASTED
from app.rosters.tables.stated import StatedRoster


def import_rows(rows, pack, list_id, name, *, source=PASTED, budget=None):
    return import_roster(StatedRoster(source, rows), pack, list_id, name, budget=budget)
