"""The time that a change is stamped with."""

from datetime import datetime


def now() -> str:
    """Return the local time to the second, as in 2026-03-14T21:30:00."""
    return datetime.now().isoformat(timespec="seconds")


def today() -> str:
    """Return the local date, as in 2026-03-14."""
    return now()[:10]
