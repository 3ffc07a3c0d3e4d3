"""Ends a saving process again and again, and prints what each next start finds, as JSON."""

import itertools
import json
import os
import signal
import sys
import time
from random import Random

from app.models.run import Run
from app.storage.library import Library
from app.storage.location import home


def pack_files():
    return [home() / "packs" / "club" / name for name in ("pack.toml", "items.toml")]


def save_for_ever(pipe):
    """Each change writes five files, makes a sixth and deletes a seventh. Or it writes one."""
    library = Library()
    kings, roses, battle = map(library.find, ("kings", "roses", "clash"))
    os.write(pipe, b"%d\n" % kings.budget)
    for number in itertools.count(kings.budget + 1):
        kings = kings.but(budget=number)
        run = Run(id=str(number), date="2026-03-01", name="post-battle", gangs=("kings",))
        changed = [kings, roses.but(budget=number), battle.but(round=number), run]
        pack = dict.fromkeys(pack_files(), b"%d" % number)
        were = dict.fromkeys(pack, b"%d" % (number - 1))
        library.commit("Finish", changed, [str(number - 1)], packs=pack, packs_were=were)
        library.flush()
        os.write(pipe, b"%d\n" % number)
        library.commit("Note", [kings.but(notes=str(number))])
        library.flush()


def crash(moment):
    """The moment is a share of the time that the first change took, so any disk will do."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            save_for_ever(writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        try:
            promised = [int(pipe.readline())]
            began = time.perf_counter()
            promised.append(int(pipe.readline()))
            time.sleep(moment * (time.perf_counter() - began))
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        promised += map(int, pipe)
    in_the_middle = any(home().glob("journal-*"))
    after = Library()
    return {
        "promised": promised[-1],
        "in_the_middle": in_the_middle,
        "kings": after.gang("kings").budget,
        "roses": after.gang("roses").budget,
        "battle": after.battle("clash").round,
        "pack": [int(path.read_bytes()) for path in pack_files() if path.exists()],
        "runs": [run.id for run in after.runs()],
        "troubles": after.troubles(),
    }


if __name__ == "__main__":
    # Ending a process loses nothing that it has written, so waiting for the disk proves no more.
    os.fsync = lambda _: None
    moments = Random(1)
    print(json.dumps([crash(moments.random()) for _ in range(int(sys.argv[1]))]))
