"""The fit on screen as a program to take home."""

from rbf_ui.lessons.least_squares.fit import Fit
from rbf_ui.lessons.least_squares.settings import Settings


def _points(settings: Settings) -> str:
    if settings.on_xor:
        return "X = np.array([[0, 0], [1, 1], [0, 1], [1, 0]])\ny = np.array([0, 0, 1, 1])"
    return (
        f'data = datasets.load("{settings.data}", noise={settings.noise}, seed={settings.seed})\n'
        "X, y = data.X, data.y"
    )


def _descent(settings: Settings, classes: int) -> str:
    return f"""
recipe = Recipe(
    centers=centers,
    sigma=sigma,
    solver="sgd",
    loss="squared",
    batch_size={settings.batch},
    learning_rate={settings.lr},
    epochs={settings.epochs},
    random_state={settings.seed},
)
history = train(X, y, {classes}, recipe, spaced({settings.epochs}, 65, 2))
print("sgd_mse =", class_mse(history[-1].scores(X), T))
"""


def program(settings: Settings) -> str | None:
    """Build G and T, and solve for W. The line and the hand-set weights solve nothing."""
    if settings.view in ("line", "hand"):
        return None
    fit, descends = Fit(settings), settings.view == "descent"
    by_hand, classes = fit.by_hand, len(fit.data.classes)
    found = f'choose_centers(X, {fit.k}, "kmeans", np.random.default_rng({settings.seed}))'
    imports = {
        "arrays import spaced": descends,
        "centers import choose_centers": by_hand is None,
        "data import datasets": not settings.on_xor,
        "least_squares import least_squares, with_bias": True,
        "metrics import accuracy, class_mse": True,
        "network import encode_classes": True,
        "recipe import Recipe": descends,
        "training import train": descends,
        f"units import activations{', heuristic_sigma' if settings.heuristic else ''}": True,
    }
    needed = "\n".join(f"from rbf_core.{line}" for line, wanted in imports.items() if wanted)
    return f"""\
import numpy as np

{needed}

{_points(settings)}
centers = {found if by_hand is None else f"np.array({by_hand.tolist()})"}
sigma = {"heuristic_sigma(centers, X)" if settings.heuristic else settings.sigma}

G = with_bias(activations(X, centers, sigma))
T = encode_classes(y, {classes}, for_softmax=False)
W = least_squares(G, T)
scores = (G @ W).round(10)  # so that rounding error decides no tie
print("width =", sigma)
print("accuracy =", accuracy(scores, T))
print("mse =", class_mse(scores, T))
{_descent(settings, classes) if descends else ""}"""
