import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.harness import ROOT

SHIPPED = ["app.py", "run.py", "pages", "rbf_core", "rbf_ui"]
OWN = {"rbf_core", "rbf_ui", "benchmarks", "tests", "run", "_typeshed"}  # the last is mypy's


def requirements(*files):
    lines = (line for file in files for line in (ROOT / file).read_text("utf-8").splitlines())
    return [Requirement(line.split("#")[0]) for line in lines if re.match(r"\w", line)]


def imported(place):
    for path in [place] if place.is_file() else place.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.split(".")[0]


@pytest.mark.parametrize(
    ("places", "files"),
    [
        (SHIPPED, ["requirements.txt"]),
        (["benchmarks", "docs", "tests"], ["requirements.txt", "requirements-dev.txt"]),
    ],
)
def test_every_imported_package_is_declared(places, files):
    declared = {canonicalize_name(requirement.name) for requirement in requirements(*files)}
    modules = {name for place in places for name in imported(ROOT / place)}
    homes = packages_distributions()
    assert "numpy" in modules
    assert not {
        name
        for name in modules - OWN - sys.stdlib_module_names
        if declared.isdisjoint(map(canonicalize_name, homes.get(name, [])))
    }


@pytest.mark.parametrize(
    ("system", "machine", "allowed"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_only_intel_macs_are_held_to_an_older_numba(system, machine, allowed):
    computer = {"sys_platform": system, "platform_machine": machine}
    bounds = [
        it.specifier
        for it in requirements("requirements.txt")
        if it.name == "numba" and (it.marker is None or it.marker.evaluate(computer))
    ]
    assert all("0.62.1" in bound for bound in bounds)
    assert all("0.63" in bound for bound in bounds) == allowed


def test_each_bundled_file_has_a_license_that_the_package_states():
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["license"]
    credits = (ROOT / "sample_data/README.md").read_text("utf-8")
    terms = dict(re.findall(r"(?m)^\| `(.+?)` \|.*\| (.+?) \|$", credits))
    data = {path.name for path in (ROOT / "sample_data").glob("*.*")} - {"README.md"}
    assert set(terms) == data
    for term in terms.values():
        text = re.search(r"\(licenses/(.+)\.txt\)", term)
        assert (text[1] if text else term.title().replace(" ", "-")).lower() in stated.lower()
