"""The time that a change is stamped with."""

from datetime import datetime


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


def today() -> str:
    return now()[:10]
