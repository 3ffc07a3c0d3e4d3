"""One pack's TOML, as it is written."""

import json
import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from app.bundled import RESOURCES
from app.models.base import Refusal
from app.rules.mistakes import Mistake, Place
from app.rules.packs import merging
from app.rules.packs.merging import Raw
from app.rules.text import nearest
from app.storage import disk, documents, problems
from app.storage.overlay import Overlay

MAX_MEGABYTES = 2
BUILT_IN = RESOURCES / "packs"

_SYNTAX = {
    "Invalid value": "a value is missing or cannot be read. Text needs straight quotes around it",
    "Invalid statement": "a line must be a [heading], a key = value, or a # comment",
    "Cannot overwrite a value": "this key is given twice",
    "Cannot declare": "this heading is given twice",
    "Duplicate inline table key": "this key is given twice",
    "Unclosed array": "a comma or a closing ] is missing",
    "Unclosed inline table": "a comma or a closing } is missing",
    "Illegal character": "a closing quote is missing",
    "Unterminated string": "a closing quote is missing",
    "Expected newline": "something follows the value. Text and dice need quotes around them",
    "Invalid initial character": "a key is missing. What is inside { } must be on one line",
}


class PackFaults(Refusal):
    """A pack's mistakes, a sentence each."""

    def __init__(self, sentences: list[str], placed: dict[str, Mistake] | None = None) -> None:
        self.placed = placed or {}
        """The mistake behind a sentence, where it has a place in the merged pack."""
        self.sentences = list(dict.fromkeys(sentences))
        more = len(self.sentences) - 1
        rest = f" There {'is' if more == 1 else 'are'} {more:,} more to put right." if more else ""
        super().__init__(self.sentences[0] + rest)


class PackSource:
    """A file, or a folder of them. Each is parsed when it is first needed."""

    def __init__(self, path: Path, text: str | None = None, overlay: Overlay | None = None) -> None:
        """With a text, it stands for a file that is not there yet."""
        self.path = path
        self._overlay = overlay or Overlay()
        self._texts = {} if text is None else {path: text}
        self._parsed: dict[Path, Raw] = {}

    @property
    def built_in(self) -> bool:
        return self.path.parent == BUILT_IN

    @cached_property
    def files(self) -> list[Path]:
        """`pack.toml` first, then by path."""
        try:
            if self.path in self._texts or not self._overlay.is_folder(self.path):
                return [self.path]
            inside = (path.relative_to(self.path) for path in self._overlay.within(self.path))
            shown = [it for it in inside if it.suffix.lower() == ".toml"]
        except OSError as error:
            raise Refusal(f"“{self.path}” cannot be opened: {disk.cause(error)}.") from error
        shown.sort(key=lambda it: (it.parts != ("pack.toml",), it.parts))
        return [self.path / each for each in shown]

    @cached_property
    def id(self) -> str:
        return self._heading("id")

    @cached_property
    def name(self) -> str:
        return self._heading("name")

    @property
    def title(self) -> str:
        """Its name or, if that cannot be read, its file's."""
        try:
            return self.name
        except Refusal:
            return self.path.name

    @cached_property
    def raw(self) -> Raw:
        joined: Raw = {}
        faults: list[str] = []
        for position, file in enumerate(self.files):
            try:
                data = self.parse(file)
            except Refusal as refusal:
                faults.append(str(refusal))
                continue
            for at in merging.clashes(joined, data):
                other = self.file_with(at, joined, self.files[:position])[1].name
                mistake = Mistake(at, f"“{other}” gives this another value.")
                faults.append(problems.sentence(file, mistake, data, "."))
            joined = merging.join(joined, data)
        if faults:
            raise PackFaults(faults)
        return joined

    @property
    def extends(self) -> list[str]:
        given = self.raw.get("extends", [])
        ids = [given] if isinstance(given, str) else given
        if not isinstance(ids, list) or not all(isinstance(each, str) for each in ids):
            cause = "it must be a pack's id in quotes, or a list of them."
            raise Refusal(self.sentence(Mistake(("extends",), cause)))
        return ids

    @cached_property
    def has_gang_lists(self) -> bool:
        """A house rule that only changes a list does not give it a name."""
        for file in self.files:
            if "lists" in self.text(file):
                lists = self.parse(file).get("lists")
                if isinstance(lists, dict) and any(
                    problems.child(it, "name") for it in lists.values()
                ):
                    return True
        return False

    def text(self, file: Path) -> str:
        if file not in self._texts:
            content = self._overlay.read(file, MAX_MEGABYTES)
            try:
                self._texts[file] = content.decode(json.detect_encoding(content))
            except UnicodeDecodeError as error:
                raise Refusal(f"“{file}”: {documents.not_text(content, error)}.") from error
        # Rules are pasted from forums, which indent with no-break spaces. TOML has no lone CR.
        return re.sub("\r(?!\n)", "\n", self._texts[file].replace("\N{NO-BREAK SPACE}", " "))

    def is_stale(self) -> bool:
        """Whether its files have changed since they were read."""
        fresh = PackSource(self.path, overlay=self._overlay)
        try:
            return [fresh.text(it) for it in fresh.files] != [self.text(it) for it in self.files]
        except Refusal:
            return True

    def parse(self, file: Path) -> Raw:
        if file not in self._parsed:
            self._parsed[file] = _parse(file, self.text(file))
        return self._parsed[file]

    def sentence(self, mistake: Mistake) -> str:
        return blame([self], mistake, self.raw)

    def file_with(self, at: Place, merged: Raw, files: list[Path]) -> tuple[int, Path]:
        """The file that has the most of a place, and how much of it that is."""
        depths = [(len(list(_follow(at, merged, self._parsed.get(it)))), it) for it in files]
        return max(depths, key=lambda each: each[0])

    def _heading(self, key: str) -> str:
        if not self.files:
            raise Refusal(f"“{self.path}” is not a pack: it has no .toml file in it.")
        for file in self.files:
            if (value := self.parse(file).get(key)) is not None:
                if isinstance(value, str) and value.strip():
                    return value
                raise Refusal(f"“{file}”, {key}: it must be some text in quotes.")
        close = nearest(key, self.parse(self.files[0]))
        hint = f" Is “{close}” meant to be that?" if close else ""
        raise Refusal(
            f'“{self.files[0]}”: a pack needs {key} = "..." above its first heading.{hint}'
        )


def blame(layers: list[PackSource], mistake: Mistake, merged: Raw) -> str:
    """The mistake as a sentence, with the file that had the last word on its place."""
    files = [each.file_with(mistake.place, merged, each.files) for each in reversed(layers)]
    return problems.sentence(max(files, key=lambda each: each[0])[1], mistake, merged, ".")


def _follow(at: Place, merged: Any, data: Any) -> Iterator[str | int]:
    """As much of a place in the merged pack as is also in one file."""
    for position, key in enumerate(at):
        merged = problems.child(merged, key)
        step = problems.child(merged, "id") if at[position - 1 : position] == ("steps",) else None
        if step and isinstance(data, list):
            data = next((it for it in data if problems.child(it, "id") == step), None)
        else:
            data = problems.child(data, key)
        if data is None:
            return
        yield key
        # Any list but the steps is replaced whole, so nothing in it comes from an earlier pack.
        if isinstance(data, list) and key != "steps":
            return


def _parse(file: Path, text: str) -> Raw:

    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if text.lstrip().startswith("```"):
            cause = "the ``` lines around it are a forum's, and not part of the pack"
            raise Refusal(f"“{file}”: {cause}. Take them out.") from error
        raise Refusal(_syntax(file, str(error))) from error
    except RecursionError as error:
        raise Refusal(f"“{file}”: {problems.TOO_DEEP}.") from error
    except ValueError as error:
        raise Refusal(f"“{file}”: a number in it is far too long.") from error
    if mistake := problems.unfit(data):
        raise Refusal(problems.sentence(file, mistake, None))
    return data


def _syntax(file: Path, message: str) -> str:
    cause, _, place = message.removesuffix(")").rpartition(" (at ")
    plain = (text for start, text in _SYNTAX.items() if cause.startswith(start))
    place = place.replace("end of document", "at the end")
    return f"“{file}”, {place}: {next(plain, cause[:1].lower() + cause[1:])}."
