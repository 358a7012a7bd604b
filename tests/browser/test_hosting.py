import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from benchmarks import harness

SHIPPED = ("app.py", "pages", "rbf_core", "rbf_ui", "sample_data", ".streamlit")


def read_only_checkout(folder):
    for name in SHIPPED:
        if (source := harness.ROOT / name).is_dir():
            shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, folder / name)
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
        expect(inside.locator("[data-scene]")).to_contain_text("The 2-9-3 network")
        inside.get_by_role("link", name="Playground").click()
        expect(inside.locator("[data-panel=map] .point")).to_have_count(300)
        user.open(app.url)
        user.page.goto("about:blank")
        site.shutdown()
        assert "Traceback" not in app.log()
    assert set(checkout.rglob("*")) == files
