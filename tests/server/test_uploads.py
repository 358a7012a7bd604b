import asyncio
import json
import sys
import weakref

import psutil
import pytest

from benchmarks import harness
from benchmarks.viewer import Viewer
from rbf_core.errors import InputError
from rbf_core.tables.limits import MEGABYTE
from rbf_ui.server import uploads
from tests.server.support import spawn, until


def table(megabytes):
    """Quick to learn from. It takes twice its size, because the remarks are kept as text too."""
    remark = "x" * int(megabytes * MEGABYTE / 100)
    rows = (f"{n % 7},{n % 5},{n}{remark},{'ab'[n % 7 > 3]}\n" for n in range(100))
    return ("u,v,remark,class\n" + "".join(rows)).encode()


@pytest.fixture
def one_megabyte(monkeypatch):
    monkeypatch.setattr(uploads, "_held", weakref.WeakSet())
    monkeypatch.setenv("RBF_MAX_HELD_MEGABYTES", "1")


def test_as_many_load_as_fit_and_the_refused_hold_nothing(one_megabyte):
    waiting, refusals = [uploads.receive(f"{n}.csv", table(0.22)) for n in range(4)], []
    for upload in waiting:
        try:
            upload.read()
        except InputError as error:
            refusals.append(error)
    loaded = [upload for upload in waiting if upload.table is not None]
    assert len(loaded) == MEGABYTE // loaded[0].size == 2
    assert all("at most 1 MB for all visitors" in str(error) for error in refusals)
    assert [upload.content for upload in waiting if upload not in loaded] == [b"", b""]
    assert len(uploads.receive("fifth.csv", table(0.03)).read().frame) == 100


def test_an_unreadable_file_is_kept_for_other_options_until_its_room_is_needed(one_megabyte):
    first = uploads.receive("first.csv", table(0.3))
    with pytest.raises(InputError):
        first.read(separator="too long")
    assert first.content
    uploads.receive("second.csv", bytes(900_000))
    with pytest.raises(InputError, match="Upload it again"):
        first.read()


def test_a_table_in_use_survives_a_bad_option_and_a_crowd(one_megabyte):
    first = uploads.receive("first.csv", table(0.3))
    first.read()
    with pytest.raises(InputError):
        first.read(separator="too long")
    with pytest.raises(InputError, match="at most 1 MB"):
        uploads.receive("second.csv", bytes(900_000))
    assert len(first.table.frame) == 100
    assert uploads.receive("new.csv", bytes(900_000), replacing=first).size == 900_000


def test_a_bundled_file_is_never_let_go(one_megabyte):
    example = uploads.Upload("example.csv", table(0.6))
    with pytest.raises(InputError, match="at most 1 MB"):
        example.read()
    uploads._release_session("")
    assert example.content == table(0.6)


class Watched:
    def __init__(self, server, report):
        self.server, self.report = server, report

    def __getitem__(self, name):
        return json.loads(self.report.read_text())[name]

    async def visitor(self, content=None):
        viewer = await Viewer.open(self.server.url, "your_data")
        if content:
            await viewer.upload("watched.csv", content)
        return viewer

    async def reaches(self, **counts):
        await asyncio.to_thread(until, lambda: counts == {name: self[name] for name in counts})


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Room for two of the 3 MB tables, and three seconds for a visitor to come back."""
    report = tmp_path_factory.mktemp("watched") / "report.json"
    command = [sys.executable, "-m", "tests.server.watched_server"]
    limits = {"RBF_MAX_MEGABYTES": "4", "RBF_MAX_HELD_MEGABYTES": "14", "REPORT": str(report)}
    with harness.serve([*command, "--server.disconnectedSessionTTL=3"], env=limits) as server:
        yield Watched(server, report)
        assert "Traceback" not in server.log(), server.log()


def loaded(viewer):
    assert viewer.errors == 0
    return not any("MB of memory" in text for text in viewer.texts)


def test_a_crowd_uploads_in_turns_and_all_is_gone_when_it_has_left(app):
    async def crowd():
        viewers, content = [await app.visitor() for _ in range(5)], table(3)
        await asyncio.gather(*(viewer.upload("watched.csv", content) for viewer in viewers))
        assert sum(map(loaded, viewers)) == 2
        await app.reaches(tables=2, files=2, unclaimed=0)
        assert 3 * MEGABYTE < app["most_on_the_way"] < 2 * 3.1 * MEGABYTE
        for viewer in viewers:
            await viewer.socket.close()
        await app.reaches(tables=0, files=0)

    spawn(asyncio.run, crowd()).result()


def test_a_lone_visitor_who_reloads_is_not_locked_out(app):
    async def reload():
        for _ in range(3):
            viewer = await app.visitor(table(3.9))
            assert loaded(viewer)
            await app.reaches(tables=1, files=1)
            await viewer.socket.close()

    spawn(asyncio.run, reload()).result()


@pytest.mark.skipif(sys.platform != "linux", reason="counts what the process writes")
def test_an_upload_never_reaches_the_disk_and_goes_if_no_page_takes_it(app):
    async def abandon():
        viewer, process = await app.visitor(), psutil.Process(app.server.pid)
        before = process.io_counters().write_chars
        await viewer.send_file("watched.csv", table(3))
        await asyncio.to_thread(until, lambda: app["unclaimed"] > 0)
        assert process.io_counters().write_chars - before < MEGABYTE / 2
        await app.reaches(unclaimed=0)
        await viewer.socket.close()

    spawn(asyncio.run, abandon()).result()
