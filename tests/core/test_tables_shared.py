"""Public files, read as they were published."""

import json
from pathlib import Path

import pytest

from rbf_core.tables import parse_table

SHARED = Path(__file__).resolve().parents[3] / "shared"
EXPECTED = SHARED / "files" / "expected.json"
FILES = json.loads(EXPECTED.read_text("utf-8"))["files"] if EXPECTED.exists() else [{"file": "-"}]
TEXT_COLUMNS = {
    "iris.data": ["column 5"],
    "titanic.csv": ["Name", "Sex", "Ticket", "Cabin", "Embarked"],
    "Auto.data": ["name"],
    "SeoulBikeData.csv": ["Date", "Seasons", "Holiday", "Functioning Day"],
    "air_cp949.csv": ["Weekday"],
    "algerian_forest_fires.csv": ["Classes"],
}

pytestmark = pytest.mark.skipif(not EXPECTED.exists(), reason=f"{EXPECTED} is absent")


@pytest.mark.parametrize("expected", FILES, ids=lambda expected: expected["file"])
def test_shape_types_and_missing_cells(expected):
    name = expected["file"]
    frame = parse_table(SHARED / "files" / name).frame
    assert frame.shape == (expected["rows"], expected["columns"])
    assert list(frame.select_dtypes(exclude="number")) == TEXT_COLUMNS.get(name, [])
    unreadable = name == "algerian_forest_fires.csv"  # its cell "14.6 9"
    assert frame.isna().sum().sum() == expected["missing_cells"] + unreadable
    assert not isinstance(expected["target"], str) or expected["target"] in frame


def test_code_pages():
    assert "Temperature(°C)" in parse_table(SHARED / "files" / "SeoulBikeData.csv").frame
    assert parse_table(SHARED / "files" / "air_cp949.csv").frame["Weekday"][0] == "화요일"


def test_second_table_is_joined_and_its_lines_are_named():
    table = parse_table(SHARED / "files" / "algerian_forest_fires.csv")
    assert set(table.frame["Classes"]) == {"fire", "not fire"}
    for part in ("line 126: a title", "line 127: the header again", '"14.6 9" on line 171'):
        assert part in " ".join(table.warnings)
