"""Installs into a clean environment, which takes a minute: run this file by name, as CI does."""

import os
import shutil
import subprocess
import sys
import zipfile
from email import message_from_bytes

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from rbf_ui.course.contents import STOPS

WITHOUT_A_PICTURE = {"assignment", "lab_book"}
USE_LIBRARY = """
from rbf_core import RBFClassifier
print(RBFClassifier().fit([[0], [1]], ["a", "b"]).predict([[0.9]])[0])
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """The programs of an environment that holds `requirements.txt` and nothing else.

    It has Community Cloud's default Python, if that is on the PATH.
    """
    folder = tmp_path_factory.mktemp("clean")
    run(shutil.which("python3.14") or sys.executable, "-m", "venv", folder)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "-q", "--no-compile", "-r", harness.ROOT / "requirements.txt")
    return programs


def assert_whole_app(command, folder, pages=("", "training", "bank", "your_data")):
    with harness.chromium() as browser, harness.serve(command, cwd=folder) as server:
        page = harness.new_page(browser)
        for slug in pages:
            page.goto(f"{server.url}/{slug}")
            expect(page).to_have_title(STOPS[slug].title, timeout=60_000)
            expect(page.get_by_role("heading", level=1)).to_be_attached(timeout=60_000)
            if slug not in WITHOUT_A_PICTURE:
                page.wait_for_selector(f"{harness.PLAYER}[data-scene]", timeout=60_000)
        harness.visit(page, server.url)
        accent = "(it) => getComputedStyle(it).getPropertyValue('--accent')"
        assert page.locator(harness.PLAYER).evaluate(accent) == "#6b4fd8"
        assert "Traceback" not in server.log()


def test_a_plain_clone_needs_only_the_requirements(scripts, tmp_path):
    run("git", "clone", "-q", harness.ROOT, tmp_path)
    assert_whole_app([scripts / "streamlit", "run", "app.py"], tmp_path, STOPS)


def test_the_readme_command_starts_the_app():
    assert "python run.py\n" in (harness.ROOT / "README.md").read_text(encoding="utf-8")
    assert_whole_app([sys.executable, "run.py"], harness.ROOT, [""])


def assert_whole_wheel(path):
    with zipfile.ZipFile(path) as wheel:
        names = set(wheel.namelist())
        (info,) = {name.split("/")[0] for name in names} - {"rbf_core", "rbf_ui"}
        metadata = message_from_bytes(wheel.read(f"{info}/METADATA"))
    homes = {"rbf_ui": "", "rbf_core": "", "sample_data": "rbf_core/"}
    homes |= dict.fromkeys(["app.py", "pages", "assignments", ".streamlit"], "rbf_ui/site/")
    tracked = run("git", "ls-files", *homes, cwd=harness.ROOT).splitlines()
    assert {homes[name.split("/")[0]] + name for name in tracked} <= names
    for text in (harness.ROOT / "sample_data/licenses").iterdir():
        assert text.stem in metadata["License-Expression"]
        assert f"{info}/licenses/sample_data/licenses/{text.name}" in names


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_starts_from_any_folder(scripts, source, tmp_path):
    package = f"git+{harness.ROOT.as_uri()}"
    if source == "wheel":
        run(scripts / "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, harness.ROOT)
        package = next(tmp_path.glob("*.whl"))
        assert_whole_wheel(package)
    run(scripts / "pip", "install", "-q", package)
    assert run(scripts / "python", "-c", USE_LIBRARY, cwd=tmp_path) == "b\n"
    assert "start" in run(scripts / "rbf-playground", "--help", cwd=tmp_path)
    assert_whole_app([scripts / "rbf-playground"], tmp_path)
    run(scripts / "pip", "uninstall", "-q", "-y", "rbf-playground")
