"""A program on rbf_core alone that prints the lab's figures."""

from dataclasses import asdict

from rbf_core.sweeps import Method
from rbf_ui.lessons.curves import strokes
from rbf_ui.lessons.curves.plan import method_of, plan_for, scrubber
from rbf_ui.lessons.curves.results import COMPARED_AT, measure
from rbf_ui.lessons.curves.settings import Settings

_CURVE = """
def sample(points, repeat):
    return curves.sample({data!r}, points, noise={noise!r}, even={even}, seed={seed}, repeat=repeat)

"""
_DRAWN = """drawn = np.array({points})
sample = dealt_again(all_training(drawn[:, :1], drawn[:, 1], ()), seed={seed})"""
_FIT = """sweep = run_sweep(sample, method, "points", [method.points])  # a sweep of one stop
data, network = sweep.samples[0], sweep.networks[0]
print("units =", len(network.units))"""
_ERRORS = """print("value =", network.scores(np.array([[{x!r}]]))[0, 0])
for part, X, y in [{parts}]:
    misses = np.abs(network.scores(X)[:, 0] - y)
    print(f"{{part}}_rmse =", np.sqrt(np.mean(misses**2)))
    print(f"{{part}}_mae =", misses.mean())
    print(f"{{part}}_max =", misses.max())"""
_PARTS = """
curve = curves.CURVES[{data!r}]
truth = Truth(curve.formula, {noise!r}, curve.even({count}))
repeats = repeat_sweep(sample, method, "points", [method.points], truth)
print("squared_bias =", repeats.parts.squared_bias[0])
print("variance =", repeats.parts.variance[0])"""
_SPLITS = '\nrepeats = repeat_sweep(sample, method, "points", [method.points])'
_MEAN = 'print("mean_test_rmse =", repeats.test.mean())'


def _sampler(settings: Settings) -> str:
    if settings.data == "drawn":
        return _DRAWN.format(points=list(strokes.visible(settings.drawing)), seed=settings.seed)
    if settings.data == "motorcycle":
        return f"sample = dealt_again(curves.motorcycle({settings.seed}), seed={settings.seed})"
    return _CURVE.format(**vars(settings), even=settings.sampling == "even")


def _method(settings: Settings) -> str:
    chosen, usual = asdict(method_of(settings)), vars(Method())
    if settings.solver != "sgd":
        del chosen["rate"], chosen["epochs"]
    given = (
        f"{key}={it!r}" for key, it in chosen.items() if it != usual[key] or key in ("k", "sigma")
    )
    return f"method = Method({', '.join(given)})"


def _imports(body: str) -> str:
    names = ("Method", "Truth", "dealt_again", "repeat_sweep", "run_sweep")
    data = "from rbf_core.data import curves"
    if "all_training" in body:
        data = "from rbf_core.data.datasets import all_training"
    used = ", ".join(name for name in names if f"{name}(" in body)
    return f"import numpy as np\n\n{data}\nfrom rbf_core.sweeps import {used}\n"


def program(settings: Settings) -> str | None:
    """None for an uploaded table, and while there is nothing to fit."""
    if settings.data == "yours" or scrubber(settings) is None:
        return None
    figures, plan = measure(settings), plan_for(settings)
    assert figures
    lines = [_sampler(settings), _method(settings), _FIT]
    parts = ['("train", data.X, data.y)']
    parts += ['("test", data.X_test, data.y_test)'] * (figures.test_rmse is not None)
    if figures.value is None:
        lines.append(
            "# SGD diverges in epoch sweep.diverged_at[0], so there are no errors to print."
        )
    else:
        lines.append(_ERRORS.format(x=settings.x, parts=", ".join(parts)))
    if figures.mean_test_rmse is not None:
        known = plan.source.curve is not None
        lines += [_PARTS.format(**vars(settings), count=COMPARED_AT) if known else _SPLITS, _MEAN]
    body = "\n".join(lines)
    return f"{_imports(body)}\n{body}\n"
