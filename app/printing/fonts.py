"""The two typefaces, which ship with the app so that a card is the same on every machine."""

from functools import cache
from importlib import import_module

from PySide6.QtGui import QFontDatabase

SANS = "Fira Sans"
CONDENSED = "Fira Sans Condensed"

FONT_FILES = {
    "fontpkg_fira_sans": ("FiraSans-Regular", "FiraSans-SemiBold"),
    "fontpkg_fira_sans_condensed": ("FiraSansCondensed-Regular", "FiraSansCondensed-Bold"),
}


@cache
def load_fonts() -> None:
    """Give Qt the typefaces, once. It needs a QGuiApplication."""
    for package, faces in FONT_FILES.items():
        (folder,) = import_module(package).__path__
        for face in faces:
            QFontDatabase.addApplicationFont(f"{folder}/files/{face}.ttf")
