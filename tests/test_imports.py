"""Imports point one way, and the libraries stay where they belong."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCES = sorted(path for top in ("rbf_core", "rbf_ui") for path in (ROOT / top).rglob("*.py"))
# A part may import the parts before it.
LAYERS = [
    *("rbf_core", "rbf_core.data", "rbf_core.sweeps", "rbf_core.planning", "rbf_core.study"),
    *("rbf_core.applications", "rbf_ui.text", "rbf_ui.server", "rbf_ui.player", "rbf_ui.charts"),
    *("rbf_ui.controls", "rbf_ui.course", "rbf_ui.lessons", "rbf_ui.homework", "rbf_ui.cli"),
]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(module):
    return max(at for at, layer in enumerate(LAYERS) if f"{module}.".startswith(f"{layer}."))


def test_imports_point_one_way():
    wrong = [
        f"{module} imports {name}"
        for path in SOURCES
        if (module := module_of(path)) not in ("rbf_core", "rbf_ui")  # these name the public parts
        for name in imports_of(path)
        if name.startswith("rbf_") and layer_of(name) > layer_of(module)
    ]
    assert wrong == []


def test_no_lesson_imports_another():
    for path in (ROOT / "rbf_ui" / "lessons").glob("*/*.py"):
        others = {name.split(".")[2] for name in imports_of(path) if "rbf_ui.lessons." in name}
        assert others <= {path.parent.name}, path


@pytest.mark.parametrize(
    ("folder", "barred"),
    [("rbf_core", {"streamlit", "plotly"}), ("rbf_ui/charts", {"streamlit"})],
)
def test_the_mathematics_and_the_charts_know_no_page(folder, barred):
    used = {
        name.split(".")[0] for path in (ROOT / folder).rglob("*.py") for name in imports_of(path)
    }
    assert "numpy" in used
    assert not used & barred


def test_few_values_escape_the_type_checker():
    texts = (path.read_text(encoding="utf-8") for path in SOURCES)
    assert sum(len(re.findall(r"\bAny\b", text)) for text in texts) < 100
