"""The 28 items, and the record of a network that learns them."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import numpy as np

from rbf_core.arrays import Floats, Ints, spaced
from rbf_core.data import datasets
from rbf_core.fast.blocks import each
from rbf_core.network import History, Network, softmax, weighted_sum
from rbf_core.placing import place_units
from rbf_core.recipe import Recipe
from rbf_core.sgd import Weights, correction, epoch, learn_item
from rbf_core.training import train
from rbf_ui.charts.learning import Curves
from rbf_ui.lessons.training.settings import ITEMS, Settings

DATA = datasets.load("items28")
TARGETS = np.eye(len(DATA.classes))[DATA.y]


@dataclass(frozen=True)
class Update:
    """One item's lesson to a network, followed through the unit that answers it most."""

    item: int
    unit: int
    phi: float
    o: Floats
    g: Floats
    before: Network
    after: Network

    @classmethod
    def of(cls, network: Network, item: int, settings: Settings) -> "Update":
        phi, t = network.units(DATA.X[[item]])[0], TARGETS[item]
        o = softmax(weighted_sum(phi, network.weights, network.bias))
        g = correction(o, t, settings.lr, settings.loss == "published")
        w, b = learn_item(network.weights, network.bias, phi, t, settings.lr, settings.loss)
        after = replace(network, weights=w, bias=b)
        return cls(item, int(phi.argmax()), float(phi.max()), o, g, network, after)


def _first_epoch(settings: Settings) -> tuple[History, Ints]:
    """A snapshot after every item, and their order. The draws are those of the whole run."""
    rng, rule = settings.recipe.rng(), (settings.lr, settings.loss)
    units = place_units(DATA.X, settings.recipe, rng)
    G, classes = units(DATA.X), len(DATA.classes)
    trail: list[Weights] = [(rng.uniform(-0.01, 0.01, (len(units), classes)), np.zeros(classes))]
    order = deepcopy(rng).permutation(ITEMS)
    for i in order[:-1]:
        trail.append(learn_item(*trail[-1], G[i], TARGETS[i], *rule))
    trail.append(epoch(*trail[0], G, TARGETS, *rule, rng))
    weights, bias = (np.array(it) for it in zip(*trail, strict=True))
    return History(np.arange(ITEMS + 1), (units,), weights, bias, softmax=True), order


@dataclass(frozen=True)
class Run:
    """Snapshots, and for each of them an update that is worked out."""

    history: History
    updates: list[Update]

    @classmethod
    def of(cls, settings: Settings) -> "Run":
        if settings.slow:
            history, order = _first_epoch(settings)
            made = [Update.of(history[n], int(item), settings) for n, item in enumerate(order)]
            return cls(history, [made[0], *made])
        steps = np.union1d(spaced(settings.epochs, 11), spaced(settings.epochs, 25, 3))
        history = train(DATA.X, DATA.y, len(DATA.classes), settings.recipe, steps)
        frames = range(len(history))
        return cls(history, [Update.of(history[at], settings.item, settings) for at in frames])

    @cached_property
    def curves(self) -> Curves:
        return Curves.of(self.history, DATA)

    @cached_property
    def smooth(self) -> bool:
        """Whether the error falls so steadily that a blend of two snapshots is a fair picture."""
        return bool((np.diff(self.curves.mse["train"]) < 0.01).all())

    @property
    def sizes(self) -> Floats:
        """The largest |w| of each snapshot."""
        return np.abs(self.history.weights).max(axis=(1, 2))


@lru_cache(maxsize=64)
def left_out_accuracy(recipe: Recipe) -> float:
    """Train 28 times, each time without one item, and test on that item."""
    recipe = replace(recipe, n_centers=min(int(recipe.n_centers), ITEMS - 1))

    def is_right(item: int) -> bool:
        X, y = np.delete(DATA.X, item, axis=0), np.delete(DATA.y, item)
        network = train(X, y, len(DATA.classes), recipe, np.array([0, recipe.epochs]))[-1]
        return bool(network.classify(DATA.X[[item]])[0] == DATA.y[item])

    return float(np.mean(each(is_right, range(ITEMS), two_threads=True)))


@cache
def linear_weights() -> tuple[Floats, Floats]:
    """Logistic regression on standardized inputs, as weights and biases for the plain ones."""
    from sklearn.linear_model import LogisticRegression

    # Tenfold inputs weaken the penalty as C = 100 does, a parameter that newer releases deprecate.
    mean, scale = DATA.X.mean(axis=0), 10 / DATA.X.std(axis=0)
    model = LogisticRegression().fit((DATA.X - mean) * scale, DATA.y)
    weights = (model.coef_ * scale).T
    return weights, model.intercept_ - mean @ weights


def linear_scores(X: Floats) -> Floats:
    """The linear model's score for each class."""
    return weighted_sum(X, *linear_weights())
