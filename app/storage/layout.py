"""Where things go in the library's folder."""

import re
from collections.abc import Set
from pathlib import Path

from app.rules.text import numbered
from app.storage import disk
from app.storage.documents import Document, file_name

GANGS, BATTLES, RUNS, DELETED = "gangs", "battles", "runs", "deleted"
CAMPAIGNS, DELETED_CAMPAIGNS = "campaigns", "deleted campaigns"
PACKS = "packs"
BINS = {GANGS: DELETED, CAMPAIGNS: DELETED_CAMPAIGNS}
"""Where what is deleted from a section waits to be brought back."""
KINDS = {GANGS: "gang", BATTLES: "battle", CAMPAIGNS: "campaign", RUNS: "run"}
KINDS |= {place: KINDS[section] for section, place in BINS.items()}
SECTIONS = {"gang": GANGS, "battle": BATTLES, "campaign": CAMPAIGNS, "run": RUNS}


def safe_id(document_id: str) -> str:
    """An id comes from a file that anyone can edit, so it is never trusted as a path."""
    if re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", document_id) and file_name(document_id)[0] != "_":
        return document_id
    return disk.digest(document_id.encode(errors="surrogatepass"))[:16]


def new_path(section: Path, document: Document, taken: Set[Path]) -> Path:
    """A name that is free even on a disk that ignores case."""
    stem = file_name(document.name)
    used = {path.name.casefold() for path in taken if path.parent == section}
    names = (f"{each}-{safe_id(document.id)}.json" for each in numbered(stem, "{} ({})"))
    return section / next(each for each in names if each.casefold() not in used)


def is_named_for(path: Path, document_id: str) -> bool:
    return path.stem.endswith(f"-{safe_id(document_id)}")
