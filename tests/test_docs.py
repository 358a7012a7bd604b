import re
from dataclasses import fields
from urllib.parse import parse_qsl, urlsplit

import pytest

from rbf_core.tables import Limits
from rbf_ui.course.contents import path
from tests.app.support import ROOT, link, open_page

DOCS = [ROOT / "README.md", ROOT / "sample_data" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {path: path.read_text(encoding="utf-8") for path in DOCS}
SAMPLES = [
    code for text in TEXTS.values() for code in re.findall(r"```python\n(.*?)```", text, re.S)
]
TEACHING = TEXTS[ROOT / "docs/teaching.md"]
PLAN = re.findall(r"\| (\d+)–(\d+) \| \[.*?\]\(http://localhost:8501(.*?)\)", TEACHING)


@pytest.mark.parametrize("code", SAMPLES, ids=range(len(SAMPLES)))
def test_a_code_sample_runs_and_holds(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "\nassert " in code
    exec(code, {})


@pytest.mark.parametrize("doc", DOCS, ids=lambda path: path.name)
def test_links_between_files_resolve(doc):
    for target in re.findall(r"\]\((?!http)(.*?)\)", TEXTS[doc]):
        name, _, anchor = target.partition("#")
        file = doc.parent / (name or doc.name)
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_plan_fills_ninety_minutes():
    assert ["0", *(end for _, end, _ in PLAN)] == [*(start for start, _, _ in PLAN), "90"]


@pytest.mark.parametrize("address", re.findall(r"\(http://localhost:8501(.*?)\)", TEACHING))
def test_a_link_for_teachers_opens_as_written(address):
    app = open_page(address)
    assert not app.warning
    assert dict(parse_qsl(urlsplit(address).query)).items() <= link(app).items()


def test_the_manual_counts_the_steps_rightly():
    for name in ("README.md", "docs/teaching.md"):
        assert f"{len(path()) - 2} steps" in TEXTS[ROOT / name]


def test_the_documented_limits_are_the_real_ones():
    for limit in fields(Limits):
        assert (
            f"| `RBF_MAX_{limit.name.upper()}` | {limit.default} |"
            in TEXTS[ROOT / "docs/hosting.md"]
        )
