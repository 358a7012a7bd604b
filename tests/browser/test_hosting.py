import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.server.support import leave_after_an_outage

SHIPPED = ("app.py", "pages", "rbf_core", "rbf_ui", "sample_data", "assignments", ".streamlit")


def copy_checkout(folder):
    for name in SHIPPED:
        if (source := harness.ROOT / name).is_dir():
            shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, folder / name)


def read_only_checkout(folder):
    copy_checkout(folder)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o555)


def test_a_read_only_checkout_under_a_prefix_inside_an_iframe(visit, tmp_path):
    (checkout := tmp_path / "checkout").mkdir()
    read_only_checkout(checkout)
    files, command = set(checkout.rglob("*")), harness.STREAMLIT
    if getattr(os, "geteuid", lambda: 1)() == 0:  # root writes anywhere unless it gives that up
        command = ("setpriv", "--bounding-set=-dac_override", *command)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    home = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    with (
        harness.serve(command, prefix="/course/rbf", env=home, cwd=checkout) as app,
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as site,
    ):
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        frame = (
            f'<iframe src="{app.url}/training?k=9&embed=true" width="1300" height="740"></iframe>'
        )
        (tmp_path / "index.html").write_text(
            f'<link rel="icon" href="data:,">{frame}', encoding="utf-8"
        )
        user = visit("")
        user.page.goto(f"http://127.0.0.1:{site.server_port}/")
        inside = user.page.frame_locator("iframe")
        expect(inside.locator("[data-scene]")).to_contain_text("conservative", timeout=60_000)
        inside.get_by_role("link", name="Playground").click()
        expect(inside.locator("[data-panel=map] .point").first).to_be_attached()
        user.open(app.url)
        user.page.goto("about:blank")
        site.shutdown()
        assert "Traceback" not in app.log()
    assert set(checkout.rglob("*")) == files


@pytest.mark.skipif(os.name == "nt", reason="there the host restarts the server")
def test_after_a_push_new_pages_never_meet_old_modules(visit, tmp_path):
    copy_checkout(tmp_path)
    with harness.serve(cwd=tmp_path) as app:
        seated = visit(f"{app.url}/fields?k=7")
        expect(seated.page.get_by_text("The code that runs")).to_be_attached()
        with (tmp_path / "rbf_ui/text.py").open("a", encoding="utf-8") as module:
            module.write('\nNEWS = "Pushed a moment ago"\n')
        with (tmp_path / "pages/kmeans.py").open("a", encoding="utf-8") as page:
            page.write("\nimport streamlit\nfrom rbf_ui.text import NEWS\nstreamlit.text(NEWS)\n")
        newcomer = visit(f"{app.url}/kmeans?k=4")
        expect(newcomer.page.get_by_text("Pushed a moment ago")).to_be_attached()
        expect(seated.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        with seated.new_scene():
            harness.slide(seated.page, seated.page.get_by_test_id("stSlider").last, 0.9)
        assert seated.link["k"] == "7"
        leave_after_an_outage(seated, newcomer)
        assert app.log().count("starts again") == 1
        assert "Traceback" not in app.log()
