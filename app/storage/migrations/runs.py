"""The steps that change a paused wizard."""

import re
from typing import Any

_ROLL_KEY = re.compile(r".*/[-+x()0-9d]*d[0-9][-+x()0-9d]*(#[0-9]+)?")


def note_rolls(run: dict[str, Any]) -> None:
    """Note which answers are dice, since the question of one may now go by another key."""
    run["older_rolls"] = [key for key in run.get("answers", {}) if _ROLL_KEY.fullmatch(key)]
