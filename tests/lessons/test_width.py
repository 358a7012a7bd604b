"""The width lab: its links, its sentences, its repeats and its map."""

import re

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from rbf_core.data import datasets, drawing
from rbf_core.sweeps import dealt_again, run_sweep
from rbf_ui.charts.sweep_words import HEADINGS
from rbf_ui.controls import sketch
from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.width import LAB, landscape
from rbf_ui.lessons.width.plan import plan_of
from rbf_ui.player.mount import Event
from rbf_ui.player.packing import pack
from rbf_ui.player.scene import Heat, Labels
from tests.app.support import control, open_page
from tests.lessons.course import figures


def opened(query):
    settings, notices = LAB.form.parse(dict(part.split("=") for part in query.split("&")))
    assert not notices
    scene = scene_of(LAB, settings, LAB.draw(settings))
    return settings, scene, scene.sentence[LAB.frame(settings)]


@pytest.mark.parametrize(
    ("query", "heading", "remark"),
    [
        ("data=blobs3&solver=sgd&sigma=2.5", "Good", "0% on the test points"),
        ("data=spiral&solver=sgd&sigma=0.12", "Good", "1% on the test points"),
        ("k=150&sigma=0.05", "Memorizing", "0% on the training points"),
        ("data=motorcycle&sigma=0.1", "Good", "almost cancel"),
        ("sigma=0.01", "Gaps", "barely fires"),
        ("sigma=3", "Not the best", "nearly identical. The fit rests on weights"),
        ("sigma=3&solver=ridge", "Blurred", "nearly identical"),
        ("sigma=3&solver=sgd", "Blurred", "nearly identical"),
        ("data=sine&sigma=0.15", "Good", "σ = 4 validates a little better, but needs huge weights"),
        ("data=items28&k=50&sigma=0.01", "Memorizing", "K is capped at 28"),
        ("widths=neighbors", "Good", "This width rule sets σ itself"),
        ("solver=kernel&sweep=k&sigma=0.05", "Good", "Every point is a center"),
    ],
)
def test_the_sentence_describes_the_fit(query, heading, remark):
    settings, _, said = opened(query)
    assert said.startswith(f"{heading}:") and remark in said
    assert ("nearly identical" in said) == (settings.sigma >= 2.5)


@pytest.mark.parametrize(
    "query", ["data=items28", "data=sine", "solver=ridge", "k=150", "sweep=k&data=motorcycle"]
)
def test_the_star_the_thumbnails_and_the_sentences_agree(query):
    settings, scene, _ = opened(query)
    titles = [scene.panels[name].title for name in ("first", "second", "third")]
    starred = []
    for title in titles:
        heading, star, label = re.fullmatch(r"(.*)\n(★ )?([^,]*).*", title).groups()
        assert scene.sentence[scene.timeline.labels.index(label)].startswith(f"{heading}:")
        starred += [float(label.split()[-1])] * bool(star)
    (star,) = (it for it in scene.panels["errors"].figure["data"] if it["mode"] == "markers")
    assert starred == list(star["x"]) == [LAB.measure(settings).picked]
    assert len(set(titles)) == 3


def test_the_numbers_are_those_of_scikit_learn_on_the_same_centers():
    data, shown = datasets.load("motorcycle"), figures("width", data="motorcycle", solver="ridge")
    centers = plan_of(LAB.form.resolve({"data": "motorcycle"})).run().networks[0].units.centers
    G, G_test = (rbf_kernel(X, centers, gamma=0.5 / 0.08**2) for X in (data.X, data.X_test))
    model = Ridge(0.01).fit(G, data.y)
    assert shown.test_rmse == pytest.approx(
        np.mean((model.predict(G_test) - data.y_test) ** 2) ** 0.5
    )
    assert shown.largest_weight == pytest.approx(np.abs(model.coef_).max())
    assert shown.test_error is None


def test_both_slogans_are_half_true():
    assert figures("width", sigma=0.01).train_error > 0.3
    assert figures("width", sigma=0.01, k=150).train_error == 0
    plain, ridge = (figures("width", sigma=3, solver=solver) for solver in ("lstsq", "ridge"))
    assert plain.test_error < ridge.test_error - 0.05
    assert plain.largest_weight > 1e6 and plain.condition > 1e9 and ridge.largest_weight < 100


@pytest.mark.parametrize("seed", range(30))
def test_any_settings_give_a_picture_and_a_program_that_agrees(seed):
    rng = np.random.default_rng(seed)
    given = {"k": int(rng.choice([1, 7, 15, 40])), "n": int(rng.choice([6, 33, 400]))}
    for key in ("data", "solver", "centers", "widths", "sweep"):
        options = [it for it in LAB.form.fields[key].options if it != "yours"]
        given[key] = options[rng.integers(len(options))]
    if seed < 6:  # as few points as can be trained on, and some that coincide
        places = rng.integers(0, 3, (2 + 2 * seed, 2)) * 400
        given |= {
            "data": "drawn",
            "points": tuple((*at, i % 2) for i, at in enumerate(places.tolist())),
        }
    elif given["data"] == "drawn":
        given["data"] = "sine"
    small = given["data"] in ("drawn", "sine", "items28")
    settings = LAB.form.resolve(given | {"repeat": small, "map": small and seed % 2 == 0})
    picture = LAB.draw(settings)
    scene = scene_of(LAB, settings, picture)
    assert pack(scene) and len(scene.sentence) == len(LAB.scrubber(settings).stops)
    assert not any(re.search(r"\b(nan|inf|None)\b", said) for said in scene.sentence)
    printed, shown = {}, LAB.figures_at(settings, picture.figures)
    exec(LAB.program(settings), {"print": lambda name, value: printed.update({name[:-2]: value})})
    assert printed == {name: pytest.approx(getattr(shown, name)) for name in printed}
    assert len(printed) >= 5


def test_repeats_are_the_lab_at_fifty_other_seeds_of_the_data():
    settings, scene, said = opened("data=sine&solver=ridge&repeat=1")
    plan, errors = plan_of(settings), []
    for repeat in range(1, 51):
        data = plan.sampler(None, repeat)
        alone = run_sweep(dealt_again(data, 0), plan.method, "sigma", [settings.sigma])
        errors.append(alone.test[0])
    assert len(set(errors)) == 50
    mean, low, high = map(float, re.findall(r"0\.\d+", said)[:3])
    assert "50 fresh samples" in said and mean == pytest.approx(np.mean(errors), abs=5e-4)
    assert sum(low - 5e-4 <= error <= high + 5e-4 for error in errors) in range(40, 44)
    assert "beat one good σ" in scene.panels["rules"].title


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("data=moons", "no better"),
        ("data=spiral&solver=sgd&k=8", "Not clearly"),
        ("data=moons&solver=ridge&centers=random", "worse"),
    ],
)
def test_the_answer_on_per_unit_widths_follows_its_table(query, answer):
    table = opened(f"{query}&repeat=1")[1].panels["rules"]
    (_, one, *_), (_, own, wins, losses), _ = table.rows
    one, own = (float(cell.rstrip("%")) for cell in (one, own))
    assert answer in table.title
    assert (own < one) == (answer == "Not clearly")
    assert (own > 1.1 * one and int(losses) > 2 * int(wins)) == (answer == "worse")


def test_measured_points_are_not_called_fresh():
    assert "50 new splits of the same points" in opened("data=items28&repeat=1")[2]


def test_repeats_that_cannot_be_run_say_why():
    rng = np.random.default_rng(0)
    points = tuple(map(tuple, rng.integers(0, [1000, 1000, 2], (400, 3)).tolist()))
    for count, reason in ((3, "need at least 5"), (400, "would take too long")):
        link = drawing.encode(((0, 0, 0), (9, 9, 1), *points)[:count])
        said = opened(f"data=drawn&points={link}&solver=sgd&k=150&repeat=1")[2]
        assert reason in said and said.split(":")[0] in HEADINGS.values()


def test_every_cell_of_the_map_shows_what_a_click_on_it_loads():
    settings, scene, _ = opened("solver=ridge&map=1")
    grid = scene.panels["grid"]
    (labels,) = (layer for layer in grid.over if isinstance(layer, Labels))
    assert len(labels.texts) == len(landscape.SIGMAS) * len(landscape.COUNTS)
    assert any(key.ramp for key in grid.legend)
    for cell in (0, 17, 53, 107):
        place = np.array([[labels.x[cell] + 0.3, labels.y[cell] - 0.3]])
        loaded = LAB.react(settings, Event("click", 0, place))
        assert f"{100 * LAB.measure(loaded).validation_error:.0f}" == labels.texts[cell]


def test_the_page_offers_only_what_counts_and_asks_for_what_is_missing():
    app = open_page("/width?solver=kernel")
    assert control(app, "Sweep").options == ["Width σ", "Points N"]
    assert not app.select_slider
    assert (
        "second class" in LAB.draw(LAB.form.parse({"data": "drawn", "points": "1EyZY"})[0]).sentence
    )


@pytest.mark.parametrize("swept", ["sigma", "n"])
def test_a_number_over_two_columns_of_a_table_is_drawn_as_a_map(monkeypatch, swept):
    monkeypatch.setattr(sketch, "dataset", lambda settings: datasets.load("franke", 0.02))
    _, scene, said = opened(f"data=yours&sweep={swept}&n=150&sigma=0.15&k=30&tests=1")
    assert said.startswith("Good") and pack(scene)
    assert all(isinstance(scene.panels[name].under[0], Heat) for name in ("fit", "first"))


@pytest.mark.parametrize(
    ("key", "values"), [("sigma", (0.01, 3)), ("k", (2, 30)), ("alpha", (0, 1)), ("n", (6, 25))]
)
def test_one_scene_serves_every_stop_of_the_scrubber(key, values):
    query = f"data=sine&solver=ridge&map=1&repeat=1&sweep={key}&{key}="
    first, second = (pack(opened(f"{query}{value}")[1]) for value in values)
    assert first == second
