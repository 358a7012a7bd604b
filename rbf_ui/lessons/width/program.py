"""The width lab's sweep as a program of its own."""

import textwrap
from dataclasses import asdict

from rbf_core.sweeps import Method
from rbf_ui.lessons.width import repeating
from rbf_ui.lessons.width.plan import plan_of, scrubber
from rbf_ui.lessons.width.settings import Settings


def _wrapped(statement: str) -> str:
    return textwrap.fill(statement, 96, subsequent_indent="    ")


def program(settings: Settings) -> str | None:
    if settings.data == "yours":
        return None
    plan, held = plan_of(settings), scrubber(settings)
    if len(set(plan.data.y)) < 2:
        return None
    name, seed = settings.data, settings.seed
    if name == "drawn":
        points = _wrapped(f"drawn = {settings.points}")
        source = f"{points}\nsampler = dealt_again(drawing.as_dataset(drawn), seed={seed})"
    elif plan.fresh:
        load = f'datasets.load("{name}", {settings.noise}, seed)'
        source = f"sampler = fresh_samples(lambda seed: {load}, seed={seed})"
    else:
        source = f'sampler = dealt_again(datasets.load("{name}", seed={seed}), seed={seed})'
    usual = asdict(Method()) | {"k": None, "sigma": None}
    choices = [f"{key}={it!r}" for key, it in asdict(plan.method).items() if it != usual[key]]
    kind = "error" if plan.data.classes else "rmse"
    repeats = settings.repeat and not repeating.obstacle(plan)
    arguments = f'sampler, method, "{plan.swept}", stops'
    printed = {
        "picked": "stops[sweep.pick]",
        f"train_{kind}": "sweep.train[here]",
        f"validation_{kind}": "sweep.validation[here]",
        **({f"test_{kind}": "sweep.test[here]"} if len(plan.data.y_test) else {}),
        "covered": "sweep.covered[here]",
        "largest_weight": "sweep.largest_weight[here]",
        **({f"mean_test_{kind}": "repeats.test[here].mean()"} if repeats else {}),
    }
    imported = ["fresh_samples" if plan.fresh else "dealt_again", *["repeat_sweep"] * repeats]
    stop = plan.stops[held.stops.index(getattr(settings, held.key))]
    lines = [
        f"from rbf_core.data import {'drawing' if name == 'drawn' else 'datasets'}",
        f"from rbf_core.sweeps import Method, {', '.join(imported)}, run_sweep",
        "",
        source,
        _wrapped(f"method = Method({', '.join(choices)})"),
        _wrapped(f"stops = {list(plan.stops)}"),
        "",
        f"sweep = run_sweep({arguments})  # a network for each stop",
        *[f"repeats = repeat_sweep({arguments})  # and 50 more for each"] * repeats,
        f"here = stops.index({stop})",
        *(f'print("{figure} =", {value})' for figure, value in printed.items()),
    ]
    return "\n".join(lines) + "\n"
