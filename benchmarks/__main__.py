"""Measures the start and every target, and prints a table:  uv run python -m benchmarks"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
STARTS = 31
ACTS = {"edit": "An edit", "tracker": "A tracker click", "wizard": "A wizard answer"}

Row = tuple[str, str, str, bool]
"""What is measured, the figure, the target, and whether it is met."""


class Bench:
    """Each measure is a process of its own, so that none warms or weighs on another."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = dict(os.environ)
        # An installed app has its byte code ready.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.environment["PYTHONPYCACHEPREFIX"] = str(folder / "byte-code")
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
            self.environment["QT_QPA_PLATFORM"] = "offscreen"

    def run(self, module: str, *words: str, library: str) -> Any:
        command = [sys.executable, "-m", f"benchmarks.{module}", *words]
        environment = self.environment | {"READYMARK_HOME": str(self.folder / library)}
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))

    def measure(self, name: str, library: str) -> Any:
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        shutil.copytree(self.folder / library, self.folder / "copy")
        return self.run("measures", name, library="copy")

    def start(self, what: str) -> list[float]:
        began = time.time()
        return [1000 * (at - began) for at in self.run("starting", what, library="club")]


def starting(bench: Bench) -> Iterator[Row]:
    """Time the start until every command works. It has no target."""
    runs = [(bench.start("empty")[0], *bench.start("app")) for _ in range(1 + STARTS)][1:]
    empty, ready = map(median, zip(*runs, strict=True))
    figure = f"{ready:.0f} ms; an empty window, {empty:.0f} ms"
    yield "Start, with 100 gangs", figure, "none", True


def clicking(bench: Bench) -> Iterator[Row]:
    for library, times, size in (("club", 1, ""), ("tenfold", 10, ", tenfold")):
        on_disk = []
        for name, title in ACTS.items():
            painted, saved = zip(*bench.measure(name, library), strict=True)
            usual, slow = median(painted), quantiles(painted, n=20)[-1]
            on_disk += saved
            yield (
                f"{title}{size}: median, 95%",
                f"{usual:.1f} ms, {slow:.1f} ms",
                f"{16 * times} ms, {50 * times} ms",
                usual <= 16 * times and slow <= 50 * times,
            )
        worst, most = max(on_disk), 1000 * times
        yield f"On disk{size}: the slowest", f"{worst:.0f} ms", f"{most:,} ms", worst <= most


def printing(bench: Bench) -> Iterator[Row]:
    first, *later = bench.measure("cards", "club")
    figure = f"{first:.0f} ms, then {median(later):.0f} ms"
    yield "20 cards to PDF", figure, "300 ms", first <= 300


def remembering(bench: Bench) -> Iterator[Row]:
    megabytes = bench.measure("evening", "club")
    yield "Memory, at its peak in an evening", f"{megabytes:.0f} MB", "200 MB", megabytes <= 200


def main() -> int:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for library in ("club", "tenfold"):
            bench.run("libraries", library, library=library)
        for rows in (starting, clicking, printing, remembering):
            for *cells, met in rows(bench):
                print(f"| {' | '.join(cells)} | {'yes' if met else 'NO'} |", flush=True)
                missed |= not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
