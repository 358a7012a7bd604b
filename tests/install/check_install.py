"""Installs into a clean environment, which takes a minute: run this file by name, as CI does."""

import os
import subprocess
import sys
import venv
import zipfile

import pytest

from benchmarks import harness
from rbf_ui.course.contents import STOPS

USE_LIBRARY = """
from rbf_core import RBFClassifier
print(RBFClassifier().fit([[0], [1]], ["a", "b"]).predict([[0.9]])[0])
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The programs of an environment that holds `requirements.txt` and nothing else."""
    folder = tmp_path_factory.mktemp("clean")
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "-q", "--no-compile", "-r", harness.ROOT / "requirements.txt")
    return programs


def assert_whole_app(command, folder, pages=("", "training", "bank", "your_data")):
    with harness.chromium() as browser, harness.serve(command, cwd=folder) as server:
        page = harness.new_page(browser)
        for slug in pages:
            harness.visit(page, f"{server.url}/{slug}")
            assert page.get_by_role("heading", level=1).inner_text() == STOPS[slug].title
        accent = "(it) => getComputedStyle(it).getPropertyValue('--accent')"
        assert page.locator(harness.PLAYER).evaluate(accent) == "#6b4fd8"
        assert "Traceback" not in server.log()


def test_a_plain_clone_needs_only_the_requirements(scripts, tmp_path):
    run("git", "clone", "-q", harness.ROOT, tmp_path)
    assert_whole_app([scripts / "streamlit", "run", "app.py"], tmp_path, STOPS)


def test_the_readme_command_starts_the_app():
    assert "python run.py\n" in (harness.ROOT / "README.md").read_text(encoding="utf-8")
    assert_whole_app([sys.executable, "run.py"], harness.ROOT, [""])


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_starts_from_any_folder(scripts, source, tmp_path):
    package = f"git+{harness.ROOT.as_uri()}"
    if source == "wheel":
        run(scripts / "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, harness.ROOT)
        package = next(tmp_path.glob("*.whl"))
        with zipfile.ZipFile(package) as wheel:
            tops = {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name}
        assert tops == {"rbf_core", "rbf_ui"}
    run(scripts / "pip", "install", "-q", package)
    assert run(scripts / "python", "-c", USE_LIBRARY, cwd=tmp_path) == "b\n"
    assert_whole_app([scripts / "rbf-playground"], tmp_path)
    run(scripts / "pip", "uninstall", "-q", "-y", "rbf-playground")
