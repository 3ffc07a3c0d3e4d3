"""Importing a roster from a workbook."""

import pytest

from tests.builders import names
from tests.rosters.formats.test_files import FILES, REFUSED


@pytest.mark.parametrize("form", ["xlsx", "ods"])
def test_a_workbook_is_opened_previewed_and_imported(window, pick_file, tmp_path, form):
    pick_file(tmp_path / f"Slag Kings.{form}").write_bytes(FILES[form])
    window.menu("File", "Open…")
    assert "The sheet “Cover” is left out." in window.text
    assert window.files("gangs") == []
    window.click("Import")
    assert names(window.saved("Slag Kings").roster) == ["Krag", "Иван"]


@pytest.mark.parametrize(
    ("case", "name"),
    [
        ("large", "a.json"),
        ("bomb", "a.rosz"),
        ("entities", "a.ros"),
        ("workbook entities", "a.xlsx"),
    ],
)
def test_a_huge_file_or_xml_entities_are_refused_on_screen(window, pick_file, tmp_path, case, name):
    content, words = REFUSED[case]
    pick_file(tmp_path / name).write_bytes(content())
    window.menu("File", "Open…")
    assert words.removeprefix("over ") in window.text
    assert window.files("gangs") == []
