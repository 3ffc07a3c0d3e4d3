"""What was once offered to scripts stays. The record only ever grows."""

from pathlib import Path

from tests.offered import offered

RECORD = Path(__file__).parent / "samples" / "offered.txt"


def test_no_command_flag_or_json_key_is_taken_away():
    now = offered()
    lines = [line.split("\t") for line in RECORD.read_text("utf-8").splitlines()]
    assert [
        (owner, word) for owner, *words in lines for word in words if word not in now[owner]
    ] == []
