"""A run of k-means as a program to take home."""

from rbf_ui.lessons.kmeans.run import starting_centers
from rbf_ui.lessons.kmeans.settings import Settings


def program(settings: Settings) -> str:
    """Run k-means from the start on screen, and derive the width."""
    k, seed = len(starting_centers(settings)), settings.seed
    placed = [list(place) for place in settings.start[:k]]
    by_hand = f"start[:{len(placed)}] = {placed}  # placed by hand\n" if placed else ""
    return f"""\
import numpy as np

from rbf_core.centers import kmeans, random_centers
from rbf_core.data import datasets
from rbf_core.units import farthest_pair, heuristic_sigma

X = datasets.load("{settings.data}", noise={settings.noise}, seed={seed}).X
start = random_centers(X, {k}, np.random.default_rng([{seed}, 3, {settings.restart}]))
{by_hand}
run = kmeans(X, start)
centers, inertia = run.centers[-1], run.inertia(X)
print("rounds =", len(run.centers))
print("start_inertia =", inertia[0])
print("inertia =", inertia[-1])
print("span =", farthest_pair(centers)[2])
print("sigma =", heuristic_sigma(centers, X))
"""
