"""The curve lab's work for one picture, and for one graded answer."""

from functools import partial

from benchmarks.report import heading, milliseconds, row
from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.curves import LAB
from rbf_ui.lessons.curves.settings import Settings
from rbf_ui.player.packing import pack

CASES: dict[str, dict[str, object]] = {
    "σ": {},
    "K, 63 points": {"sweep": "k", "points": 63},
    "Ridge, a center on every point": {"sweep": "alpha", "centers": "all"},
    "Points": {"sweep": "points"},
    "σ, k-means on random x": {"centers": "kmeans", "sampling": "random"},
    "σ, greedy": {"centers": "greedy"},
    "K, greedy": {"centers": "greedy", "sweep": "k"},
    "σ, SGD": {"solver": "sgd"},
    "σ, kernel smoothing": {"solver": "kernel"},
    "σ, motorcycle data": {"data": "motorcycle"},
}


def _scene(settings: Settings) -> bytes:
    return pack(scene_of(LAB, settings, LAB.draw(settings)))


def main() -> None:
    """From the settings to the packed scene. The aims are 200 ms, and 500 ms with repeats."""
    heading("The curve lab", "Sweep", "Once, ms", "50 repeats, ms", "Their scene, KB", "Graded, ms")
    for name, changes in CASES.items():
        once, repeated = (LAB.form.resolve(changes | {"repeats": on}) for on in (False, True))
        times = (milliseconds(partial(_scene, settings)) for settings in (once, repeated))
        row(name, *times, len(_scene(repeated)) // 1000, milliseconds(partial(LAB.measure, once)))


if __name__ == "__main__":
    main()
