"""What Qt needs from a Linux system. Without it Qt aborts, and often blames the wrong thing."""

import ctypes
import os
import sys

from app.models.base import Refusal

DRAWING = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
}
X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
_WITHOUT_WINDOW = "“readymark --help” lists the commands that need none"


def check_printing() -> None:
    """Refuse to print if a library that Qt draws with is missing."""
    if sys.platform == "linux":
        _check_libraries(DRAWING)


def check_window() -> None:
    """Refuse to open the window if a library is missing, or there is no display."""
    if sys.platform != "linux":
        return
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    on_x11 = (os.environ.get("QT_QPA_PLATFORM") or usual).startswith("xcb")
    if not on_x11:
        _check_libraries(DRAWING)
        return
    display = os.environ.get("DISPLAY")
    if not display:
        raise Refusal(f"There is no display to open the window on; {_WITHOUT_WINDOW}.")
    _check_libraries(DRAWING | X11)
    if not _display_answers():
        raise Refusal(f"The display “{display}” cannot be reached; {_WITHOUT_WINDOW}.")


def _check_libraries(libraries: dict[str, str]) -> None:
    missing = [package for library, package in libraries.items() if not _loads(library)]
    if missing:
        raise Refusal(
            "Readymark needs system libraries that are missing; on Debian or Ubuntu, install "
            f"them with: sudo apt install {' '.join(missing)}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    # Left open, because a server resets when its last client leaves, and would turn Qt away.
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
