"""The curve lab: its figures against other computations, its sentences, and its steps' claims."""

import re
from contextlib import nullcontext
from dataclasses import astuple, replace

import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator

from rbf_core.data.datasets import Dataset
from rbf_ui.charts.curves import fit_plot
from rbf_ui.course.keeping.exports import plotted
from rbf_ui.course.scenes import scene_of
from rbf_ui.course.steps import judge, values_of
from rbf_ui.lessons.curves import LAB, strokes
from rbf_ui.lessons.curves.plan import plan_for
from rbf_ui.lessons.curves.results import sweep_of
from rbf_ui.player.mount import Event
from rbf_ui.player.packing import pack
from rbf_ui.server import jobs
from tests.app.support import checked, control, link, open_page, scene, sentence, unpack, words
from tests.lessons.course import Trial, figures

DRAWING = (((1, 1), (2, 0.5), (2, -0.5)), ((4, -1), (6, 2), (9, 0)))


def random_settings(seed):
    rng = np.random.default_rng(seed)

    def pick(*choices):
        return choices[rng.integers(len(choices))]

    given = {
        key: pick(*(it for it in field.options if it != "yours"))
        for key, field in LAB.form.fields.items()
        if hasattr(field, "options")
    }
    given |= {key: pick(True, False) for key in ("bias", "tests")}
    return LAB.form.resolve(
        given
        | {
            "drawing": pick(DRAWING, DRAWING[:1], (((3, 1), (3, 2)),)),
            "points": pick(2, 3, 12, 20),
            "k": pick(1, 2, 6, 500),
            "sigma": pick(1e-12, 0.3, 1.234, 1e15),
            "noise": pick(0, 0.2, 1),
            "alpha": pick(0, 0.01, 1e6),
            "goal": pick(0, 0, 0.1),
            "rate": pick(0.02, 100),
            "x": pick(0.5, 1e15),
            "repeats": seed % 4 == 0,
            "seed": seed,
        }
    )


def said(**changes):
    settings = LAB.form.resolve(changes)
    return LAB.draw(settings).sentence[LAB.frame(settings)]


@pytest.mark.parametrize("seed", range(60))
def test_any_settings_give_a_sound_picture_that_grading_agrees_with(seed):
    settings = random_settings(seed)
    picture = LAB.draw(settings)
    shown = unpack(pack(scene_of(LAB, settings, picture)))
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(words(shown)))
    on_page = astuple(LAB.figures_at(settings, picture.figures))
    assert astuple(LAB.measure(settings)) == pytest.approx(on_page)
    assert LAB.form.parse(LAB.form.link(settings)) == (settings, [])


@pytest.mark.parametrize("seed", range(60, 100))
def test_the_program_prints_the_figures(seed, capsys):
    settings = random_settings(seed)
    exec(LAB.program(settings), {})
    printed = dict(line.split(" = ") for line in capsys.readouterr().out.splitlines())
    expected = vars(LAB.measure(settings))
    assert ("train_rmse" in printed) == (expected["train_rmse"] is not None)
    for name, text in printed.items():
        assert float(text) == pytest.approx(expected[name], rel=1e-5, abs=1e-9), name


@pytest.mark.parametrize("basis", ["gaussian", "inverse_multiquadric"])
def test_interpolation_agrees_with_scipy(basis):
    settings = LAB.form.resolve(
        {"data": "runge", "points": 15, "centers": "all", "bias": False, "basis": basis}
    )
    data, found = LAB.dataset(settings), LAB.measure(settings)
    epsilon = 1 / settings.sigma / (np.sqrt(2) if basis == "gaussian" else 1)
    oracle = RBFInterpolator(data.X, data.y, kernel=basis, epsilon=epsilon, degree=-1)
    misses = np.abs(oracle(data.X_test) - data.y_test)
    expected = np.sqrt(np.mean(misses**2)), misses.mean(), misses.max(), oracle([[settings.x]])[0]
    assert (found.test_rmse, found.test_mae, found.test_max, found.value) == pytest.approx(expected)


@pytest.mark.parametrize("changes", [{}, {"centers": "greedy"}, {"sampling": "random"}])
def test_the_three_parts_add_up_to_the_test_error(changes):
    found = figures("curves", data="mackay", points=60, alpha=0.01, repeats=True, **changes)
    assert found.expected_mse == pytest.approx(found.mean_test_rmse**2, rel=0.1)


@pytest.mark.parametrize("data", ["sine", "motorcycle"])
def test_the_seed_changes_the_points(data):
    assert len({figures("curves", data=data, seed=seed).test_rmse for seed in range(3)}) == 3


@pytest.mark.parametrize("sweep", ["sigma", "k", "alpha", "points"])
def test_the_error_goal_takes_the_fewest_units_in_any_sweep(sweep):
    greedy = {"centers": "greedy", "sweep": sweep, "noise": 0.1}
    found = figures("curves", goal=0.02, **greedy)
    assert found.train_mse <= 0.02 < figures("curves", k=found.units - 1, **greedy).train_mse


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"widths": "neighbors"}, "This width rule sets σ itself"),
        ({"centers": "all", "sweep": "k"}, "Every point is a center"),
        ({"solver": "sgd", "sweep": "alpha"}, "Only least squares has a ridge"),
        ({"solver": "sgd", "alpha": 0.1}, "Only least squares uses the ridge"),
        ({"solver": "sgd", "rate": 50}, "Lower the learning rate"),
        ({"solver": "sgd", "rate": 50, "repeats": True}, "Lower the learning rate"),
        ({"solver": "kernel", "basis": "thin_plate"}, "uses the Gaussian"),
        ({"goal": 0.1}, "greedy centers only"),
        ({"goal": 0.1, "centers": "greedy", "widths": "heuristic"}, "it needs one σ"),
        ({"k": 31}, "K is capped at 30"),
        ({"data": "motorcycle", "points": 200}, "only 93 training points"),
        ({"data": "motorcycle", "points": 20}, "20 of the 93"),
        ({"data": "motorcycle", "repeats": True}, "true curve is unknown"),
        ({"data": "drawn", "drawing": DRAWING[:1], "repeats": True}, "at least 5"),
        ({"points": 400, "k": 300, "sampling": "random", "repeats": True}, "too long"),
    ],
)
def test_settings_that_cannot_work_say_why(changes, reason):
    assert reason in said(**changes)
    assert reason not in said()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("rate", "all_of_them"), [(0.5, False), (50, True)])
def test_diverged_stops_are_named_on_an_axis_of_the_usual_size(rate, all_of_them):
    picture = LAB.draw(LAB.form.resolve({"solver": "sgd", "rate": rate}))
    diverged = [it.startswith("Diverged") for it in picture.sentence]
    assert any(diverged) and all(diverged) == all_of_them
    layout = picture.panels["errors"]().figure["layout"]
    assert 0.5 < layout["yaxis"]["range"][1] < 2
    assert "diverged" in [note["text"] for note in layout["annotations"]]


def test_slow_repeats_take_a_turn_for_each_stop(monkeypatch):
    shares = []
    monkeypatch.setattr(jobs, "turn", lambda label, done=0: nullcontext(shares.append(done)))
    said(repeats=True)
    assert not shares
    settings = LAB.form.resolve({"repeats": True, "points": 200, "centers": "greedy"})
    stops = len(LAB.draw(settings).figures)
    assert shares == [index / stops for index in range(stops)]


def test_disabled_controls_show_what_holds_and_forget_nothing():
    app = open_page("/curves?solver=kernel&k=7")
    assert [control(app, it).value for it in ("Units K", "Centers", "Bias b")] == [30, "all", False]
    checked(control(app, "Weights by").set_value("lstsq").run())
    assert [control(app, it).value for it in ("Units K", "Centers", "Bias b")] == [7, "even", True]


def test_a_fit_that_a_lower_rate_would_mend_blames_the_rate():
    changes = {"solver": "sgd", "data": "square", "k": 3, "sigma": 1, "basis": "multiquadric"}
    changes |= {"sweep": "points", "rate": 0.05}
    assert re.match("Unsteady.*worse than guessing.*lower learning rate", said(**changes))
    assert figures("curves", **changes).train_rmse > 1.1
    assert figures("curves", **changes | {"rate": 0.005}).train_rmse < 1
    assert "learning rate" not in said(**changes | {"rate": 0.005})


def test_bumps_stand_on_the_bias_where_zero_is_out_of_sight():
    drawing = (tuple((x, 2 + np.sin(x) / 4) for x in range(1, 10)),)
    sweep = sweep_of(plan_for(LAB.form.resolve({"data": "drawn", "drawing": drawing, "k": 3})))
    network = sweep.networks[10]
    plot = fit_plot("", sweep.samples[0], [network])
    x, y, units = plot.under[0].x, plot.under[0].y, network.units
    bumps = network.weights * np.exp(-((x - units.centers) ** 2) / (2 * units.sigma**2))
    np.testing.assert_allclose(y, network.bias + bumps)
    assert "b + bump" in str(plot.legend)


def test_a_typed_value_is_kept_whole_and_is_a_stop():
    app = open_page("/curves?k=10")
    stops = len(scene(app)["timeline"]["labels"])
    checked(control(app, "Width σ").set_value(0.123456789).run())
    assert link(app)["sigma"] == "0.123456789"
    assert len(scene(app)["timeline"]["labels"]) == stops
    assert LAB.scrubber(LAB.form.parse(link(app))[0]).stops.count(0.123456789) == 1


@pytest.mark.parametrize("more", ["", "&widths=neighbors&k=40", "&alpha=0.1&bias=0", "&goal=0.05"])
def test_the_table_of_units_is_the_fit_on_show(more):
    app = open_page(f"/curves?centers=greedy&x=1.5{more}")
    table, shown = app.dataframe[0].value, app.session_state["shown"].figures
    phi = np.exp(-((1.5 - table["Center c"]) ** 2) / (2 * table["Width σ"] ** 2))
    bias = next(it.value for it in app.caption if "bias" in it.value).split()[5]
    bias = float(bias.rstrip(",").replace("−", "-"))
    assert phi @ table["Weight w"] + bias == pytest.approx(shown.value, abs=1e-5)
    assert table["Training MSE after it"].iloc[-1] == pytest.approx(shown.train_mse, abs=1e-6)


def test_exported_residuals_are_in_the_datas_units():
    shown = open_page("/curves?data=motorcycle").session_state["shown"]
    residuals = [y for panel, _, _, y in plotted(shown) if panel == "zoomed"]
    assert np.sqrt(np.mean(np.square(residuals))) == pytest.approx(shown.figures.train_rmse)


def test_other_data_brings_a_width_in_its_own_units():
    app = open_page("/curves?k=10")
    checked(control(app, "Data").set_value("motorcycle").run())
    assert (link(app)["sigma"], link(app)["points"], link(app)["x"]) == ("4", "93", "20")


def test_a_drawing_lives_in_the_link_with_its_strokes():
    app = open_page("/curves?data=drawn&drawing=1_1_2_0*3_-1*4_2_5_1*")
    assert link(app)["points"] == "5"
    checked(control(app, "Clear").click().run())
    assert "at least two points" in sentence(app)
    app = open_page(f"/curves?data=drawn&drawing={link(app)['drawing']}")
    checked(control(app, "Undo").click().run())
    assert link(app)["points"] == "5"
    checked(control(app, "Undo").click().run())
    assert (link(app)["drawing"], link(app)["points"]) == ("1_1_2_0*3_-1*", "3")


def test_strokes_stay_on_the_paper_and_within_the_limit():
    def brushed(settings, points):
        reacted = LAB.react(settings, Event("brush", 0, np.array(points, dtype=float)))
        return LAB.form.changed(settings, LAB.form.differences(settings, reacted))

    cleared = LAB.form.resolve({"data": "drawn", "drawing": strokes.cleared(DRAWING)})
    one = brushed(cleared, [[-5, 7.123]])
    assert one.drawing == (((0, 3),),)
    assert LAB.measure(one) is None and LAB.program(one) is None
    full = brushed(brushed(one, np.linspace((0, 0), (10, 1), 150)), [[5, 0]])
    assert len(full.drawing) == 2 and len(LAB.dataset(full).y) == 100


def test_uploaded_columns_keep_their_units_and_a_long_table_is_sampled():
    app = open_page("/curves?data=yours")
    assert "Your data" in app.error[0].value
    year = np.random.default_rng(0).uniform(1900, 2020, (3000, 1))
    price = 5e4 * (3 + np.sin(year[:, 0] / 20))
    axes = "<b>year</b>", "price"
    sent = Dataset(year[:2000], price[:2000], year[2000:], price[2000:], (), axes)
    app.session_state["sent_curve"] = sent
    app.query_params.clear()
    app.query_params.update(data="yours", x="2000")
    checked(app.run())
    assert "500 of the 2,000 training points" in sentence(app)
    assert "500 of 1,000" in sentence(app)
    shown = app.session_state["shown"]
    assert shown.figures.value == pytest.approx(5e4 * (3 + np.sin(100)), rel=0.02)
    assert "<b>" not in scene(app)["panels"]["fit"]["figure"]["layout"]["xaxis"]["title"]["text"]
    assert LAB.program(shown.settings) is None
    assert open_page("/curves?data=yours&x=2000").error, "another visitor sees nothing of it"


def along(name):
    """A step's stop, figures and verdict at each place of its scrubber."""
    trial = Trial(f"curves/{name}")
    scrubber = LAB.scrubber(trial.settings)
    for stop, found in zip(scrubber.stops, trial.picture.figures, strict=True):
        values = values_of(replace(trial.settings, **{scrubber.key: stop}), found)
        yield stop, found, judge(LAB, trial.step, values)


@pytest.mark.parametrize(
    "name", ["interpolation", "fewer", "ridge", "fifty", "greedy", "smoothing"]
)
def test_every_hint_points_toward_the_goal(name):
    verdicts = [verdict for _, _, verdict in along(name)]
    met = [at for at, verdict in enumerate(verdicts) if verdict.met]
    assert met == list(range(met[0], met[-1] + 1))
    for verdict in verdicts[: met[0]]:
        assert re.search("Add|right|Raise|Widen", verdict.say), verdict
    for verdict in verdicts[met[-1] + 1 :]:
        assert re.search("Remove|Lower|Narrow|Go back", verdict.say), verdict


def test_only_as_many_units_as_points_interpolate():
    assert [k for k, _, verdict in along("interpolation") if verdict.met] == [12]


def test_noise_leaves_the_training_error_at_zero():
    trials = [Trial("curves/noise", noise=step / 20) for step in range(0, 21, 4)]
    assert max(trial.figures.train_rmse for trial in trials) < 1e-6
    assert np.all(np.diff([trial.figures.test_rmse for trial in trials]) > 0)


@pytest.mark.parametrize("name", ["fewer", "ridge"])
def test_a_cure_trades_training_error_for_test_error_and_tames_the_weights(name):
    trial = Trial(f"curves/{name}")
    start, data = trial.figures, LAB.dataset(trial.settings)
    truth_misses = np.sin(2 * data.X_test[:, 0]) - data.y_test
    assert np.sqrt(np.mean(truth_misses**2)) == pytest.approx(trial.settings.noise, rel=0.15)
    for _, found, verdict in along(name):
        if verdict.met:
            assert found.train_rmse > start.train_rmse + 0.1
            assert found.test_rmse < start.test_rmse - 0.1
            assert found.largest_weight < start.largest_weight / 100


def test_the_hints_on_bias_and_variance_name_what_has_grown():
    stops = list(along("fifty"))
    best = min((found for _, found, _ in stops), key=lambda found: found.expected_mse)
    for _, found, verdict in stops:
        more_bias = found.squared_bias - best.squared_bias
        more_variance = found.variance - best.variance
        if verdict.met:
            assert found.squared_bias + found.variance < found.noise_variance / 2
        else:
            assert ("that is variance" in verdict.say) == (more_variance > more_bias), verdict


def test_the_tallest_bar_is_the_center_that_greedy_selection_takes():
    bars = Trial("curves/greedy").picture.panels["candidates"]().over[0]
    for frame in range(20):
        assert bars.height.frames[frame].argmax() == bars.color.frames[frame].argmax()
    assert [k for k, _, verdict in along("greedy") if verdict.met] == [5]
