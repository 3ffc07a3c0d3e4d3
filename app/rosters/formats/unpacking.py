"""Zip files, XML and JSON, opened with care."""

import io
import json
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from app.models.base import Refusal
from app.rosters.formats.nodes import Node, too_deep
from app.rosters.tables.reading import MOST_BYTES, MOST_MEGABYTES

_MOST_MEMBERS = 2000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)
_TEXTS = ("description", "customNotes")


def unzipped(data: bytes, source: str) -> dict[str, bytes]:
    """Return each file of a zip, by name. Refuse one that unpacks to too much."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if size > MOST_BYTES or len(members) > _MOST_MEMBERS:
                raise Refusal(
                    f"{source} unpacks to over {MOST_MEGABYTES} MB or {_MOST_MEMBERS:,} files, "
                    "too much for a roster."
                )
            return {member.filename: _member(archive, member) for member in members}
    except (*_DAMAGE, OverflowError, RuntimeError) as error:
        raise Refusal(
            f"{source} cannot be unpacked: it is damaged, cut short or locked with a password."
        ) from error


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Unpack one member. It may lie about its size, and only two methods stop when told to."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(member.filename)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def element(content: str | bytes, source: str) -> Element:
    """Parse XML. Refuse it if it is damaged, or declares entities."""
    try:
        return ElementTree.fromstring(content)
    except DefusedXmlException as error:
        raise Refusal(
            f"{source} declares XML entities. No roster needs them, and they can be used to "
            "do harm, so it is not opened."
        ) from error
    except ParseError as error:
        raise _damaged(source, "XML", error.position[0]) from error
    except (ValueError, LookupError) as error:
        raise _damaged(source, "XML", 1) from error


def local(name: str) -> str:
    """Return a tag or an attribute without its namespace."""
    return name.rpartition("}")[2]


def from_xml(text: str, source: str) -> Node:
    """Return XML in the shape that New Recruit gives the same tree in JSON."""
    top = element(text, source)
    try:
        return Node({local(top.tag): _tree(top)}, source)
    except RecursionError as error:
        raise too_deep(source) from error


def _tree(parent: Element) -> dict[str, object]:
    tree: dict[str, object] = {**parent.attrib, "$text": parent.text}
    for child in parent:
        key = local(child.tag)
        if key in _TEXTS:
            tree[key] = child.text
        else:
            tree[key] = list(map(_tree, child))
    return tree


def from_json(text: str, source: str) -> Node:
    """Return JSON as a tree, with its numbers left as text."""
    try:
        return Node(json.loads(text, strict=False, parse_int=str, parse_float=str), source)
    except json.JSONDecodeError as error:
        raise _damaged(source, "JSON", error.lineno) from error
    except RecursionError as error:
        raise too_deep(source) from error


def _damaged(source: str, form: str, line: int) -> Refusal:
    return Refusal(
        f"Line {line} of {source} is not valid {form}: the file is damaged or cut short. "
        "Export it again."
    )
