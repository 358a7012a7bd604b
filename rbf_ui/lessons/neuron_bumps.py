"""Weighted bumps that add up to a curve, by hand or solved."""

from functools import lru_cache

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.fast.least_squares import fit_least_squares
from rbf_core.metrics import rmse
from rbf_core.network import Network, Units
from rbf_ui import common
from rbf_ui.charts import curves
from rbf_ui.charts.basics import Axis, dots, line, line_key, plot
from rbf_ui.charts.learning import LOOKS
from rbf_ui.lab import Picture
from rbf_ui.player.scene import INK, Handle, Key, Plot, Scene, Table
from rbf_ui.settings import Settings
from rbf_ui.text import counted, number

HAND_BUMPS = 3


def fitting_sigma(k: int) -> float:
    """Bumps narrow as they multiply, so that each overlaps its neighbors about as much."""
    return float(f"{min(0.12, 0.9 / k):.2g}")


def _spread_out(data: Dataset, k: int, sigma: float) -> Network:
    """The least-squares fit with K centers on evenly ranked training inputs."""
    inputs = np.unique(data.X)
    centers = inputs[((np.arange(k) + 0.5) * len(inputs) / k).astype(int)]
    return fit_least_squares(Units(centers[:, None], sigma), data.X, data.y[:, None], 0, False)


def bump_network(settings: Settings, data: Dataset, k: int) -> Network:
    """The three bumps as they were dragged or solved, or K that are spread out and solved."""
    if k != HAND_BUMPS:
        return _spread_out(data, k, settings.sigma)
    bumps = np.array(settings.bumps)
    layer = Units(np.clip(bumps[:, :1], 0, 1), settings.sigma)
    if settings.solved:
        return fit_least_squares(layer, data.X, data.y[:, None], 0, False)
    return Network(layer, bumps[:, 1:], np.zeros(1))


def _errors(network: Network, data: Dataset) -> tuple[float, float]:
    train, test = network.scores(data.X)[:, 0], network.scores(data.X_test)[:, 0]
    return rmse(train, data.y), rmse(test, data.y_test)


@lru_cache(maxsize=16)
def _errors_by_k(data: Dataset) -> Floats:
    counts = range(1, data.distinct + 1)
    return np.array([_errors(_spread_out(data, k, fitting_sigma(k)), data) for k in counts])


def _error_plot(data: Dataset, k: int, now: tuple[float, float]) -> Plot:
    errors = _errors_by_k(data)
    counts, top = np.arange(1, len(errors) + 1), 1.3 * float(np.sqrt(np.mean(data.y**2)))
    traces = [line(part, counts, errors[:, at], *LOOKS[part]) for at, part in enumerate(LOOKS)]
    traces += [
        dots("now", [k], [now[at]], LOOKS[part][0], size=12) for at, part in enumerate(LOOKS)
    ]
    legend = [line_key(part, *look) for part, look in LOOKS.items()]
    return plot(
        "Error after Solve",
        "Training and test error against the number of bumps.",
        Axis("K, with σ narrowing as K grows", 0, len(errors) + 1),
        Axis("RMSE", -0.02 * top, top),
        traces,
        legend=[*legend, Key("●", INK, "this fit")],
    )


def bumps_added(settings: Settings) -> Picture:
    """The bumps and their sum, beside the error for each K."""
    data = common.dataset(settings)
    k, remark = common.capped(settings.k, data)
    network = bump_network(settings, data, k)
    train, test = _errors(network, data)
    handles = []
    if k == HAND_BUMPS:
        peaks = np.column_stack([network.units.centers, network.weights]).tolist()
        handles = [Handle("bump", j, at, f"Bump {j + 1}", str(j + 1)) for j, at in enumerate(peaks)]
    by_hand = k == HAND_BUMPS and not settings.solved
    title = "Drag the three peaks" if by_hand else f"{counted(k, 'bump')}, solved"
    fit = curves.fit_plot(title, data, [network], handles=handles)
    negative = int((network.weights < 0).sum())
    sentence = (
        f"The sum misses the training points by {number(train)} and unseen points by "
        f"{number(test)} (RMSE). Negative weights: {negative} of {k}."
    )
    if by_hand:
        sentence += " Get as close as you can, then press Solve."
    elif k == len(data.y) and train < 1e-6:
        sentence += " With K = N the curve passes through every training point, noise and all."
    elif k == data.distinct:
        sentence += " There is now a bump for every distinct input, so the curve chases the noise."
    panels: dict[str, Plot | Table] = {"fit": fit, "errors": _error_plot(data, k, (train, test))}
    scene = Scene(panels, ["fit errors"], sentence + remark, columns="2fr 1fr")
    best = float(_errors_by_k(data)[:, 1].min())
    return Picture.of(scene, train=train, test=test, best=best, most=data.distinct)
