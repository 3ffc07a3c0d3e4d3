"""What PyInstaller would bundle and Readymark never uses."""

import re
import subprocess
import sys
from pathlib import Path, PurePath

from app.printing.fonts import FONT_FILES

Entry = tuple[str, str, str]
"""Where a file goes, where it comes from, and its kind."""

MODULES = [
    *("PySide6.QtNetwork", "ssl", "_ssl", "_hashlib", "readline", "tkinter"),
    # Tools that pydantic and the fonts can work with, if they happen to be installed.
    *(
        "mypy",
        "pydantic.mypy",
        "hypothesis",
        "rich",
        "pygments",
        "PIL",
        "setuptools",
    ),
]

_UNUSED = re.compile(
    r"/translations/"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations)/"
    r"|/plugins/wayland-graphics-"
    r"|/plugins/.*q(eglfs|gtk3|linuxfb|minimal|pdf|tvirtualkeyboard|vkkhrdisplay|vnc)"
    r"|opengl32sw"
)
# These must match the desktop's own settings, so the system's copies are used.
_LEFT_TO_THE_SYSTEM = ("libcups.", "libfontconfig.", "libfreetype.")


def trimmed(
    binaries: list[Entry], datas: list[Entry], work: Path
) -> tuple[list[Entry], list[Entry]]:
    kept = [entry for entry in binaries if not _unused(entry)]
    if sys.platform == "linux":
        kept = [_stripped(entry, work) for entry in _linked(kept)]
    gone = {_name(entry) for entry in binaries} - {_name(entry) for entry in kept}
    return kept, [entry for entry in datas if not _unused(entry) and _name(entry) not in gone]


def _name(entry: Entry) -> str:
    return PurePath(entry[0]).name


def _unused(entry: Entry) -> bool:
    path = PurePath(entry[0])
    if path.suffix == ".ttf":
        return all(path.stem not in faces for faces in FONT_FILES.values())
    return bool(_UNUSED.search(path.as_posix()))


def _linked(binaries: list[Entry]) -> list[Entry]:
    """Python, its extensions, Qt's plugins, and only the libraries that those link to."""
    by_name = {_name(it): it for it in binaries if not _name(it).startswith(_LEFT_TO_THE_SYSTEM)}
    waiting = [
        it
        for it in binaries
        if it[2] == "EXTENSION" or "/plugins/" in it[0] or _name(it).startswith("libpython")
    ]
    needed: set[Entry] = set()
    while waiting:
        if (entry := waiting.pop()) not in needed:
            needed.add(entry)
            waiting += [by_name[name] for name in _links(entry[1]) if name in by_name]
    return [entry for entry in binaries if entry in needed]


def _links(library: str) -> list[str]:
    headers = subprocess.check_output(["objdump", "--private-headers", library], text=True)
    return re.findall(r"NEEDED +(\S+)", headers)


def _stripped(entry: Entry, work: Path) -> Entry:
    """A Python that was built from source carries 17 MB of debugging symbols."""
    if not _name(entry).startswith("libpython"):
        return entry
    subprocess.check_call(["strip", "--strip-debug", entry[1], "-o", work / _name(entry)])
    return entry[0], str(work / _name(entry)), entry[2]
