"""Builds the app for this system in dist/:  uv run --group build packaging/build.py"""

import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
MOST_MEGABYTES = 160

ICONS = {"win32": ("readymark.ico", 256), "darwin": ("readymark.icns", 1024)}


def draw_icon() -> Path:
    name, size = ICONS.get(sys.platform, ("readymark.png", 256))
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "readymark.svg")).render(painter)
    BUILD.mkdir(exist_ok=True)
    if not image.save(str(BUILD / name)):
        sys.exit(f"{BUILD / name} could not be written.")
    return BUILD / name


def megabytes(folder: Path) -> float:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sum(path.stat().st_size for path in files) / 1e6


def main() -> None:
    spec = ROOT / "packaging" / "readymark.spec"
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={BUILD}", f"--distpath={DIST}"]
    PyInstaller.__main__.run([*options, str(spec), "--", str(draw_icon())])
    app = DIST / ("Readymark.app" if sys.platform == "darwin" else "Readymark-app")
    size = megabytes(app)
    print(f"Built {app}: {size:.0f} MB")
    if size >= MOST_MEGABYTES:
        sys.exit(f"The app must stay under {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
