"""A person at the app, in a real browser."""

import io
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness


class Visitor:
    def __init__(self, page):
        self.page, self.player = page, page.get_by_test_id("rbf-player")
        self.sentence = page.get_by_test_id("rbf-sentence")
        self.complaints, self.requests, self.sent = [], [], []
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("console", self._hear)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: socket.on("framesent", self._count))

    def _count(self, frame):
        self.sent.append(frame)

    def _hear(self, message):
        # Streamlit itself probes two addresses under a deep link before it finds its server.
        if "/_stcore/" in message.location["url"]:
            return
        if message.type == "error" or "deprecat" in message.text.lower():
            self.complaints.append(f"{message.text} {message.location['url']}")

    def open(self, url):
        harness.visit(self.page, url)

    def settle(self):
        """Wait until the whole page is there and the server is at rest."""
        self.page.wait_for_timeout(100)
        expect(self.page.get_by_role("button", name="Export", exact=True)).to_be_attached()
        app = self.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning")

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def frame(self):
        return float(self.player.get_attribute("data-frame"))

    @property
    def scene(self):
        return self.player.get_attribute("data-scene")

    @contextmanager
    def new_scene(self):
        before = self.scene
        yield
        expect(self.player).not_to_have_attribute("data-scene", before)

    def assert_accessible(self):
        found = Axe().run(self.page).response["violations"]
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], it["nodes"][0]["html"]) for it in serious] == []

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, label, option):
        with self.new_scene():
            self.page.get_by_role("combobox", name=label).click()
            self.page.get_by_role("option", name=option).click()

    def slide(self, label, share):
        named = self.page.get_by_role("group", name=label, exact=True)
        with self.new_scene():
            harness.slide(self.page, self.page.get_by_test_id("stSlider").filter(has=named), share)

    def scrub(self, frame):
        self.player.locator("input[type=range]").fill(str(frame))

    def panel(self, name):
        return self.player.locator(f"[data-panel={name}]")

    def pixel(self, x, y, panel="map"):
        """Where a data point is on the screen, by Plotly's own axes."""
        return (
            self.panel(panel)
            .locator(".rbf-graph")
            .evaluate(
                """(graph, [x, y]) => {
              const [{ xaxis, yaxis }, box] = [graph._fullLayout, graph.getBoundingClientRect()];
              return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
            }""",
                [x, y],
            )
        )

    def drag(self, start, end, panel="map"):
        with self.new_scene():
            self.page.mouse.move(*self.pixel(*start, panel))
            self.page.mouse.down()
            self.page.mouse.move(*self.pixel(*end, panel), steps=8)
            self.page.mouse.up()

    def color_at(self, x, y):
        left, top = self.pixel(x, y)
        shot = self.page.screenshot(clip={"x": left - 6, "y": top - 6, "width": 12, "height": 12})
        return np.median(np.array(Image.open(io.BytesIO(shot)))[..., :3], axis=(0, 1))

    def upload(self, content, name="table.csv", label="CSV, TSV"):
        box = self.page.get_by_test_id("stFileUploader").filter(has_text=label)
        box.locator("input").set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": content}
        )

    def download(self, name):
        with self.page.expect_download() as waiting:
            self.page.get_by_role("button", name=name).click()
        return waiting.value.path().read_bytes()
