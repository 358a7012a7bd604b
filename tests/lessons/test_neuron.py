"""The first lesson: its numbers against plain arithmetic, its handles, and its steps' claims."""

import math
import re

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.neuron import LAB, conventions
from rbf_ui.player.mount import Event
from rbf_ui.player.packing import pack
from tests.app.support import checked, control, link, open_page, scene, sentence
from tests.lessons.course import Trial, figures


def dragged(settings, name, to, index=0):
    reacted = LAB.react(settings, Event(name, index, np.array([to], dtype=float)))
    return LAB.form.changed(settings, LAB.form.differences(settings, reacted))


def handle(settings, name):
    return next(it for it in LAB.draw(settings).panels["bump"]().handles if it.name == name)


def said(**changes):
    return LAB.draw(LAB.form.resolve({"view": "sum", **changes})).sentence


@pytest.mark.parametrize("center", [0, 0.3, 0.5, 0.51, 0.7, 1])
def test_the_width_handle_stays_on_the_curve_on_the_axis_and_on_its_side(center):
    settings, sides = LAB.form.resolve({"center": center}), set()
    for to in np.linspace(-0.03, 1.03, 23):
        settings = dragged(settings, "width", (to, 0.6))
        x, y = handle(settings, "width").at
        assert y == pytest.approx(math.exp(-((x - center) ** 2) / (2 * settings.width**2)))
        assert 0 <= x <= 1
        sides.add(x > center)
    assert len(sides) == 1


def test_the_right_arrow_moves_the_width_handle_right():
    settings = LAB.form.resolve({"center": 0.7, "width": 0.24})
    for _ in range(5):
        before = handle(settings, "width").at[0]
        settings = dragged(settings, "width", (before + 0.0212, 0.6))
        assert handle(settings, "width").at[0] == pytest.approx(before + 0.02)


def test_dragging_one_solved_bump_keeps_the_others_weights_however_large():
    bumps = ((0.4, 1), (0.42, 1), (0.44, 1))
    settings = LAB.form.resolve({"view": "sum", "solved": True, "sigma": 0.3, "bumps": bumps})
    before = LAB.measure(settings)
    after = LAB.measure(dragged(settings, "bumps", (0.9, 0.5), index=2))
    assert abs(before.second_weight) > 100
    assert after.second_weight == pytest.approx(before.second_weight, abs=0.001)


def test_sigma_stops_narrowing_where_k_is_capped():
    app = open_page("/neuron?view=sum&k=30")
    at_the_cap = link(app)["sigma"]
    checked(control(app, "Units K").set_value(94).run())
    assert link(app)["sigma"] == at_the_cap
    assert "capped at 30" in sentence(app)


def test_solve_by_hand_and_one_unit_per_point():
    app = open_page("/neuron?view=sum")
    by_hand = app.session_state["shown"].figures.train_rmse
    checked(control(app, "Solve").click().run())
    assert app.session_state["shown"].figures.train_rmse < by_hand
    checked(control(app, "K = N").click().run())
    assert "passes through every training point, noise and all" in sentence(app)
    checked(control(app, "By hand").click().run())
    assert app.session_state["shown"].figures.train_rmse == by_hand


def test_sentences_at_one_unit_per_input():
    assert "noise and all" not in said(k=30, noise=0)
    assert "passes through" not in said(k=30, sigma=0.5)
    assert "several outputs" in said(data="motorcycle", k=94)
    settings = LAB.form.resolve({"view": "sum", "data": "motorcycle", "k": 94, "sigma": 0.005})
    data = LAB.dataset(settings)
    means = np.array([data.y[data.X[:, 0] == x].mean() for x in data.X[:, 0]])
    best = np.sqrt(np.mean((means - data.y) ** 2))
    assert LAB.measure(settings).train_rmse == pytest.approx(best, rel=1e-3)


def test_more_bumps_follow_a_clean_curve_ever_more_closely():
    errors = [figures("neuron", view="sum", k=k, noise=0).test_rmse for k in (4, 10, 20)]
    assert errors == sorted(errors, reverse=True)


def test_the_other_conventions_are_folded_away_and_right():
    assert "table" not in scene(open_page("/neuron?view=one"))["panels"]
    sigma, r = 0.2, 0.3
    formulas = [
        lambda s: math.exp(-(r**2) / (2 * s**2)),
        lambda s: math.exp(-(r**2) / s**2),
        lambda s: math.exp(-(r**2) / (2 * s) ** 2),
        lambda gamma: rbf_kernel([[0]], [[r]], gamma=gamma)[0, 0],
        lambda s: 0.5 ** (r**2 / s**2),
    ]
    for row, formula in zip(conventions.table(sigma, r).rows, formulas, strict=True):
        assert formula(float(row[1].split(" = ")[1])) == pytest.approx(
            formulas[0](sigma), abs=0.003
        )
        assert float(row[3]) == pytest.approx(formula(sigma), abs=0.0005)


@pytest.mark.parametrize("seed", range(24))
def test_any_settings_draw_and_the_program_prints_their_figures(seed, capsys):
    rng = np.random.default_rng(seed)
    k = int(rng.choice([1, 2, 3, 3, 8, 94]))
    settings = LAB.form.resolve(
        {
            "view": "sum" if seed % 4 else "one",
            "data": ("sine", "raised", "motorcycle")[seed % 3],
            **{key: rng.random() for key in ("center", "width", "weight", "x", "bias")},
            **{key: rng.random() < 0.5 for key in ("solved", "tests", "conventions")},
            "k": k,
            "sigma": rng.choice([0.005, 0.01 if k > 8 else 0.1]),
            "bumps": rng.random((rng.integers(5), 2)).tolist(),
            "seed": seed,
        }
    )
    picture = LAB.draw(settings)
    pack(scene_of(LAB, settings, picture))
    exec(LAB.program(settings), {})
    printed = dict(line.split(" = ") for line in capsys.readouterr().out.splitlines())
    assert len(printed) >= 2
    for name, text in printed.items():
        assert float(text) == pytest.approx(getattr(picture.figures[0], name), rel=1e-4, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "key", "up", "down"),
    [
        ("bump", "x", "Come back", "left"),
        ("width", "width", "larger", "smaller"),
        ("weight", "weight", "shallower", "deeper|negative weight"),
        ("network", "bias", "Raise", "Lower"),
    ],
)
def test_every_hint_points_toward_the_goal(name, key, up, down):
    field = LAB.form.fields[key]
    values = np.arange(field.low, field.high + 1e-9, field.step).round(2)
    verdicts = [Trial(f"neuron/{name}", **{key: value}).verdict() for value in values]
    met = [at for at, verdict in enumerate(verdicts) if verdict.met]
    assert len(met) >= 3 and met == list(range(met[0], met[-1] + 1))
    assert all(re.search(up, verdict.say) for verdict in verdicts[: met[0]])
    assert all(re.search(down, verdict.say) for verdict in verdicts[met[-1] + 1 :])


def test_the_first_steps_claims():
    assert Trial("neuron/bump", x=0.3).figures.phi == pytest.approx(
        Trial("neuron/bump").figures.phi
    )
    assert Trial("neuron/bump", x=0.5).figures.phi == 1
    for width in np.arange(2, 51) / 100:
        assert round(figures("neuron", center=0.5, x=0.5 + width, width=width).phi, 2) == 0.61
        if Trial("neuron/width", width=width).verdict().met:
            assert width == pytest.approx(0.25, abs=0.015)


@pytest.mark.parametrize("seed", range(20))
def test_the_sum_can_be_worked_out_from_the_digits_on_screen(seed):
    peaks = np.random.default_rng(seed).uniform((0, -1.65), (1, 1.65), (2, 2)).tolist()
    trial = Trial("neuron/sum", **({"bumps": peaks} if seed else {}))
    text = scene_of(LAB, trial.settings, trial.picture, trial.step).sentence.replace("−", "-")
    w1, phi1, w2, phi2 = map(float, re.findall(r"[₁₂] = (-?\d\.\d+)", text))
    assert trial.verdict(f"{w1 * phi1 + w2 * phi2:.2f}").met
    assert not trial.verdict(f"{w1 * phi1 + w2 * phi2 + 0.1:.2f}").met


def test_following_the_hints_fits_the_points_by_hand():
    trial = Trial("neuron/hand")
    for _ in range(30):
        if trial.verdict().met:
            break
        way, x = re.search(r"too (high|low) at x = (\d\.\d+)", trial.verdict().say).groups()
        peaks = np.array(trial.settings.bumps)
        nearest = np.abs(peaks[:, 0] - float(x)).argmin()
        peaks[nearest] += (float(x) - peaks[nearest, 0]) / 2, -0.25 if way == "high" else 0.25
        trial = Trial("neuron/hand", bumps=peaks.tolist())
    assert trial.verdict().met


def test_enough_units_solve_the_crash_and_more_never_undo_it():
    sigma = Trial("neuron/solve").settings.sigma
    met = [
        Trial("neuron/solve", k=k, sigma=sigma).verdict().met for k in LAB.form.fields["k"].rungs
    ]
    assert met == sorted(met) and 3 <= met.index(True) <= 8
