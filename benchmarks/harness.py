"""A real server and a real browser, for the benchmarks and for the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil
from playwright.sync_api import Browser, Error, Page, sync_playwright

ROOT = Path(__file__).parent.parent
PLAYER = '[data-testid="rbf-player"]'
STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py")
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Server:
    """A running app on the loopback address."""

    url: str
    pid: int
    output: IO[bytes]

    def log(self) -> str:
        """What the server has printed so far."""
        return Path(self.output.name).read_text(encoding="utf-8", errors="replace")


def free_port() -> int:
    """A port that nothing listens on."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    command: Sequence[str] = STREAMLIT,
    prefix: str = "",
    port: int = 0,
    env: Mapping[str, str] | None = None,
    **process: Any,
) -> Iterator[Server]:
    """Start the app, wait until it answers, and stop it afterwards."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}{prefix}"
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("wb") as output:
        child = subprocess.Popen(
            [*command, *flags, f"--server.baseUrlPath={prefix}"],
            env={**os.environ, "RBF_CACHE_DIR": folder, "TMPDIR": folder, **(env or {})},
            stdout=output,
            stderr=subprocess.STDOUT,
            **{"cwd": ROOT, **process},
        )
        server = Server(url, child.pid, output)
        try:
            deadline = time.monotonic() + 60
            while not _healthy(url):
                if child.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.log()}")
                time.sleep(0.05)
            yield server
        finally:
            if child.poll() is None:  # a launcher's server is a child of its own
                for descendant in psutil.Process(child.pid).children(recursive=True):
                    descendant.kill()
            child.kill()
            child.wait()


@contextmanager
def serve_script(source: str, uvloop: bool = True) -> Iterator[Server]:
    """A page to compare the app with. Streamlit by itself installs no uvloop."""
    hide = "" if uvloop else "sys.modules['uvloop'] = None; "
    start = f"import runpy, sys; {hide}runpy.run_module('streamlit', run_name='__main__')"
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "bare.py").write_text(source, encoding="utf-8")
        with serve([sys.executable, "-c", start, "run", str(script)]) as server:
            yield server


def _healthy(url: str) -> bool:
    try:
        with _direct.open(f"{url}/_stcore/health", timeout=2):
            return True
    except OSError:
        return False


def chromium_path() -> str | None:
    """RBF_CHROMIUM, or a Chromium on the PATH. None means Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("RBF_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """A headless browser."""
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        yield browser
        browser.close()


def new_page(browser: Browser, **options: Any) -> Page:
    """A first-time visitor with a projector's screen."""
    options.setdefault("viewport", {"width": 1366, "height": 768})
    return browser.new_context(**options).new_page()


def visit(page: Page, url: str) -> None:
    """Open a page and wait for its picture."""
    page.goto(url)
    try:
        page.wait_for_selector(f"{PLAYER}[data-scene]", timeout=60_000)
    except Error as error:
        raise RuntimeError(
            f"No picture at {url}, which says:\n{page.inner_text('body')}"
        ) from error


def slide(page: Page, slider: Any, share: float) -> None:
    """Click one of Streamlit's sliders at a share of its length."""
    thumb, box = slider.locator("input[type=range]"), slider.bounding_box()
    knob = thumb.locator("xpath=../..").bounding_box()
    x, y = box["x"] + 10 + share * (box["width"] - 20), knob["y"] + knob["height"] / 2
    page.mouse.click(x, y, delay=60)  # a finger stays down for a moment
