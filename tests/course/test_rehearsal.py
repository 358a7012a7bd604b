import asyncio
import sys

from benchmarks import harness
from benchmarks.viewer import Viewer
from rbf_ui.course import rehearsal, scenes
from rbf_ui.course.contents import path, step_ids
from rbf_ui.lessons import lab_of
from rbf_ui.server import turns
from rbf_ui.server.caching import SharedCache
from tests.app.support import open_page, sentence
from tests.server.support import spawn, until


def test_after_a_rehearsal_no_step_is_computed_for_its_first_visitor(monkeypatch):
    route = [("", ""), ("neuron", step_ids("neuron")[2]), ("kmeans", step_ids("kmeans")[0])]
    drawn, pack = [], scenes.pack
    monkeypatch.setattr(rehearsal, "path", lambda: route)
    monkeypatch.setattr(turns, "wait_for_quiet", lambda seconds: None)
    monkeypatch.setattr(scenes, "_openings", SharedCache(96))
    monkeypatch.setattr(scenes, "pack", lambda scene: drawn.append(scene) or pack(scene))
    rehearsal.rehearse(lab_of)
    assert len(drawn) == 2
    for slug, name in route[1:]:
        assert sentence(open_page(f"{slug}?card={name}"))
    assert len(drawn) == 2
    open_page(f"neuron?card={step_ids('neuron')[3]}")
    assert len(drawn) == 3


def test_all_the_steps_fit_in_their_cache():
    assert len(path()) < scenes._openings._size


def test_a_server_rehearses_by_itself_after_its_first_visitor():
    watched = (
        "from rbf_ui.course import rehearsal, scenes; import runpy; rehearsal.QUIET = 0; "
        "scenes.packed = lambda *asked, packed=scenes.packed, **more: "
        "print(asked[2] and asked[2].id, flush=True) or packed(*asked, **more); "
        "runpy.run_module('streamlit', run_name='__main__')"
    )

    async def look(url):
        await (await Viewer.open(url, "")).socket.close()

    with harness.serve([sys.executable, "-c", watched, "run", "app.py"]) as server:
        spawn(asyncio.run, look(server.url)).result(60)
        until(lambda: f"\n{step_ids('fields')[-1]}\n" in server.log(), 60)
        assert "Traceback" not in server.log()
