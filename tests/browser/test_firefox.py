"""A short visit in Firefox. Playwright can't drive a stock one, so this speaks WebDriver BiDi."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from benchmarks import harness

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Remote control turns off updates and telemetry. The rest of its own traffic has nowhere to go.
QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
PLAYER = f"document.querySelector('{harness.PLAYER}')"


def eventually(check):
    deadline = time.monotonic() + 90
    while not (result := check()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Firefox:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(90)))["type"] == "event":
            if answer["params"]["type"] == "javascript" and answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def value(self, code):
        code, target = (
            f"(async () => JSON.stringify(await ({code}) ?? null))()",
            {"context": self.tab},
        )
        answer = self.call("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def mouse(self, *actions):
        source = {"type": "pointer", "id": "mouse", "actions": actions}
        self.call("input.performActions", context=self.tab, actions=[source])


@contextmanager
def firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(it)});" for name, it in QUIET.items())
    (profile / "user.js").write_text("\n".join(lines))
    port = harness.free_port()
    flags = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    env = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([FIREFOX, *flags], env=env, **quiet) as process:
        try:
            eventually((profile / "WebDriverBiDiServer.json").exists)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


@pytest.mark.skipif(not FIREFOX and not os.environ.get("CI"), reason="needs Firefox on the PATH")
def test_a_lab_draws_and_answers_a_drag_in_firefox(server, tmp_path):
    with firefox(tmp_path) as user:
        user.call("browsingContext.navigate", context=user.tab, url=f"{server.url}/fields?k=12")
        first = eventually(lambda: user.value(f"{PLAYER}?.dataset.scene"))
        panel = f"{PLAYER}.querySelector('[data-panel=map]')"
        assert user.value(f"{panel}.querySelectorAll('.point').length") == 150
        pixels = f"{panel}.querySelector('canvas').getContext('2d').getImageData(0, 0, 300, 300)"
        assert user.value(f"{pixels}.data.some(Boolean)")

        box = user.value(f"{panel}.querySelector('.rbf-handle').getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        user.mouse(
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + 60, "y": y + 60},
        )
        eventually(lambda: user.value(f"{PLAYER}.dataset.drawn") != first)
        assert "inputs=0.26_0.72" in user.value("location.search")
        user.mouse({"type": "pointerUp", "button": 0})
        eventually(lambda: "inputs=0.26_0.72" not in user.value("location.search"))
        assert user.value(f"{PLAYER}.rbfPlayer.snapshot().then((png) => png.size)") > 50_000
        assert user.errors == []
