"""The Playground's settings and results."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlencode

from rbf_core.bases import Basis
from rbf_core.recipe import Solver
from rbf_core.sgd import Loss
from rbf_ui.controls import common, sketch
from rbf_ui.controls.fields import Choice, Field, Ladder, Places, Points, Switch, decades
from rbf_ui.controls.form import Form
from rbf_ui.course.lab import Figure
from rbf_ui.text import percent

SOLVERS = common.SOLVERS | {"kernel": "Kernel smoothing"}
CENTERS = {"kmeans": "k-means", "random": "Random", "greedy": "Greedy"}
DATA = common.data_field(common.PLANE_SETS, {"franke": "Franke's surface"}, common.OWN_SETS)
PRESETS = {  # K, σ, learning rate, epochs, noise
    "moons": (15, 0.12, 0.02, 300, 0.2),
    "circles": (16, 0.12, 0.02, 300, 0.16),
    "xor": (12, 0.15, 0.02, 300, 0.14),
    "spiral": (40, 0.06, 0.1, 300, 0.14),
    **{f"blobs{count}": (2 * count + 2, 0.15, 0.03, 200, 0.2) for count in range(2, 6)},
    "items28": (15, 0.1, 0.005, 1000, 0.2),
    "penguins": (10, 0.15, 0.05, 200, 0.2),
    "iris": (9, 0.12, 0.05, 300, 0.2),
    "ripley": (8, 0.15, 0.03, 200, 0.2),
    "franke": (25, 0.15, 0.05, 300, 0.02),
}
_DATA = ("data",)
_OF_THE_VIEW = ("pin", "tool", "tests", "point")  # these make no difference to a run


class _Pin(Field[str]):
    """An earlier run's settings, as a query string of their own."""

    def parse(self, text: str) -> str:
        link = {k: v for k, v in parse_qsl(text, strict_parsing=True) if k not in _OF_THE_VIEW}
        if FORM.parse(link)[1] or not link.keys() <= FORM.fields.keys():
            raise ValueError(text)
        return urlencode(link)


@dataclass(frozen=True)
class Settings(sketch.Sketched):
    data: Annotated[str, DATA] = "moons"
    solver: Annotated[Solver, Choice("Solver", SOLVERS)] = "sgd"
    centers: Annotated[Literal["kmeans", "random", "greedy"], Choice("Centers", CENTERS)] = "kmeans"
    k: Annotated[int, common.k_field(60, _DATA)] = 15
    sigma: Annotated[float, common.sigma_field(_DATA)] = 0.12
    lr: Annotated[float, common.rate_field(_DATA)] = 0.02
    epochs: Annotated[int, common.epochs_field(2000, _DATA)] = 300
    heuristic: Annotated[bool, common.HEURISTIC] = False
    neighbors: Annotated[bool, Switch("Each σ from its neighbors")] = False
    goal: Annotated[
        float,
        Ladder.of("Error goal", (0.0, *decades(1e-4, 0.5)), "Greedy selection stops at this MSE."),
    ] = 0.0
    loss: Annotated[Loss, common.LOSS] = "published"
    batch: Annotated[int, common.BATCH] = 1
    alpha: Annotated[float, common.ALPHA] = 0.0
    basis: Annotated[Basis, common.BASIS] = "gaussian"
    normalized: Annotated[bool, Switch("Normalized network")] = False
    tests: Annotated[bool, common.TESTS] = False
    point: Annotated[Places, Points("The point that is worked out")] = ()
    pin: Annotated[str, _Pin("Pinned run")] = ""


@dataclass(frozen=True)
class Figures:
    units: Annotated[int, Figure("Units")]
    train_mse: Annotated[float, Figure("Training MSE")]
    test_mse: Annotated[float | None, Figure("Test MSE")] = None
    train_accuracy: Annotated[float | None, Figure("Training accuracy", percent)] = None
    test_accuracy: Annotated[float | None, Figure("Test accuracy", percent)] = None
    train_rmse: Annotated[float | None, Figure("Training RMSE")] = None
    test_rmse: Annotated[float | None, Figure("Test RMSE")] = None


def _presets(settings: Settings) -> Settings:
    """Settings that learn the chosen data well."""
    k, sigma, lr, epochs, noise = PRESETS.get(settings.data, PRESETS["moons"])
    return replace(sketch.presets(settings), k=k, sigma=sigma, lr=lr, epochs=epochs, noise=noise)


FORM = Form(Settings, _presets)


def pin_of(settings: Settings) -> str:
    """The value of `pin` that keeps the run on show, with its data."""
    return urlencode({k: text for k, text in FORM.link(settings).items() if k not in _OF_THE_VIEW})


def pinned(settings: Settings) -> Settings:
    """The pinned run's settings. A pin that names no data is trained on the data on show."""
    link = dict(parse_qsl(settings.pin))
    start = Settings(settings.data, settings.noise, settings.seed, settings.points)
    return FORM.parse(link, Settings() if "data" in link else start)[0]
