"""The nginx configuration of docs/hosting.md, with only its ports changed, and two instances."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.server.support import leave_after_an_outage, until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
MANUAL = (harness.ROOT / "docs/hosting.md").read_text(encoding="utf-8")
AROUND = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    log_format instance "$cookie_rbf_visitor $upstream_addr";
    access_log access.log instance;
    client_body_temp_path spool; proxy_temp_path spool;
    fastcgi_temp_path spool; uwsgi_temp_path spool; scgi_temp_path spool;
    include rbf.conf;
}
"""

pytestmark = pytest.mark.skipif(not (NGINX or os.environ.get("CI")), reason="needs nginx")


@contextmanager
def nginx(folder, instances):
    (text,) = re.findall(r"(?s)```nginx\n(.*?)```", MANUAL)
    address = f"127.0.0.1:{harness.free_port()}"
    ports = {"listen 80;": f"listen {address};"}
    ports |= {f"server 127.0.0.1:{8501 + n};": f"server {it};" for n, it in enumerate(instances)}
    for documented, used in ports.items():
        assert text.count(documented) == 1
        text = text.replace(documented, used)
    (folder / "rbf.conf").write_text(text, encoding="utf-8")
    (folder / "nginx.conf").write_text(AROUND, encoding="utf-8")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
        try:
            until(lambda: proxy.poll() is not None or (folder / "nginx.pid").exists())
            assert proxy.poll() is None, (folder / "error.log").read_text()
            yield f"http://{address}"
        finally:
            proxy.kill()


@dataclass
class Cluster:
    url: str
    instances: dict  # by address
    folder: object

    def instances_of(self, page):
        """The instances that have answered this visitor, in order."""
        (cookie,) = [it for it in page.context.cookies() if it["name"] == "rbf_visitor"]
        lines = (self.folder / "access.log").read_text().splitlines()
        mine = (line.split()[-1] for line in lines if line.startswith(cookie["value"]))
        return [it for it in dict.fromkeys(mine) if it in self.instances]

    def seat(self, visit, instance):
        """A new visitor whom nginx has sent to this instance."""
        visitor = visit("")
        for _ in range(40):
            visitor.page.context.clear_cookies()
            for _ in range(2):  # the second request carries the cookie
                assert visitor.page.request.get(f"{self.url}/_stcore/health").ok
            until(lambda: self.instances_of(visitor.page))
            if self.instances_of(visitor.page) == [instance]:
                return visitor
        pytest.fail(f"{instance} gets no visitors.")

    @contextmanager
    def losing_the_instance_of(self, visitor):
        """Ends it, and waits until another has drawn the visitor's page."""
        (instance,) = self.instances_of(visitor.page)
        with visitor.page.expect_websocket(timeout=60_000):
            psutil.Process(self.instances[instance].pid).kill()
        app = visitor.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
        yield
        assert len(self.instances_of(visitor.page)) == 2


@pytest.fixture
def cluster(tmp_path):
    secret = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same for both"}
    with ExitStack() as stack:
        servers = [stack.enter_context(harness.serve(env=secret)) for _ in range(2)]
        instances = {server.url.removeprefix("http://"): server for server in servers}
        yield Cluster(stack.enter_context(nginx(tmp_path, instances)), instances, tmp_path)
        assert all("Traceback" not in server.log() for server in servers)


def test_both_instances_serve_and_a_visitor_outlives_theirs(visit, cluster):
    uploader, student = (cluster.seat(visit, instance) for instance in cluster.instances)

    with uploader.page.expect_response(re.compile(r"/static/js/index.*\.js")) as script:
        uploader.open(f"{cluster.url}/your_data")
    assert script.value.headers["content-encoding"] == "gzip"
    rows = (f"{n % 7},{n % 5},{n}{'x' * 20_000},{'ab'[n % 7 > 3]}\n" for n in range(100))
    content = f"u,v,remark,flavor\n{''.join(rows)}".encode()  # past nginx's own 1 MB
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    uploader.page.locator("input[type=file]").first.set_input_files(file)
    expect(uploader.sentence).to_contain_text("flavor")
    assert len(cluster.instances_of(uploader.page)) == 1
    assert "temporary file" not in (cluster.folder / "error.log").read_text()

    student.open(f"{cluster.url}/fields?card=cover&sigma=0.15")
    student.page.wait_for_function("Object.keys(localStorage).some((it) => it.includes('/done/'))")
    student.open(f"{cluster.url}/fields?k=7&seed=3")
    expect(student.page.get_by_text("The code that runs")).to_be_attached()
    link, sentence = student.link, student.sentence.inner_text()
    with cluster.losing_the_instance_of(student):
        assert (student.link, student.sentence.inner_text()) == (link, sentence)
        with student.new_scene():
            harness.slide(student.page, student.page.get_by_test_id("stSlider").last, 0.9)
        assert (student.link["k"], student.link["seed"]) == ("7", "3")
        student.page.get_by_text("Lessons", exact=True).click()
        expect(student.page.get_by_role("link", name="2 Fields")).to_contain_text("1 of 5")

    leave_after_an_outage(uploader, student)
