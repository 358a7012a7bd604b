"""How well the network and the other models did, as a table and as a sentence."""

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.study.exploring import amount
from rbf_core.study.trial import Study, Verdict
from rbf_ui.lessons.your_data.results import RIVALS, Comparison
from rbf_ui.player.scene import Table
from rbf_ui.text import counted, percent, seconds, shortened


def judged_row(study: Study) -> str:
    return "training row" if study.test_rows is study.train_rows else "held-out row"


def errors(study: Study, predicted: Floats | Ints) -> Floats:
    """The RMSE of each target."""
    return np.atleast_1d(np.sqrt(((predicted - study.y_test) ** 2).mean(axis=0)))


def _share(r_squared: float) -> str:
    """R² reads 1.000 only for a perfect fit, and has no sign when it rounds to 0."""
    if r_squared < -999:
        return "below −999"
    rounded = round(r_squared, 3) + 0.0
    return "> 0.999" if rounded == 1 > r_squared + 1e-12 else f"{rounded:.3f}".replace("-", "−")


def score_texts(study: Study, predicted: Floats | Ints) -> list[str]:
    """Accuracy and its mean by class, RMSE and R², or the mean and worst R² of several targets."""
    actual = study.y_test
    if study.model.classes:
        hits = predicted == actual
        by_class = [hits[actual == label].mean() for label in np.unique(actual)]
        return [percent(hits.mean(), 1), percent(float(np.mean(by_class)), 1)]
    misses, varied = errors(study, predicted), np.atleast_1d(np.ptp(actual, axis=0) > 0)
    shares = 1 - (misses[varied] / np.atleast_1d(actual.std(axis=0))[varied]) ** 2
    mean, worst = (_share(shares.mean()), _share(shares.min())) if varied.any() else ("none",) * 2
    return [mean, worst] if actual.ndim > 1 else [amount(misses[0], 3), mean]


def plain_guess(study: Study) -> Floats | Ints:
    """The commonest class or the mean, for every judged row."""
    y = study.y_train
    guess = np.bincount(y.astype(int)).argmax() if study.model.classes else y.mean(axis=0)
    return np.broadcast_to(guess, study.y_test.shape)


def score_table(study: Study, comparison: Comparison | None) -> Table:
    """The network, the plain guess, and the other models once they are trained."""
    everything, classify = len(study.y_train), bool(study.model.classes)

    def row(label: str, verdict: Verdict | None, timed: bool = True) -> list[str]:
        if verdict is None:
            return [label, "…", "…", "", ""]
        size = f"{verdict.rows:,}{'' if verdict.rows == everything else ' (a sample)'}"
        took = seconds(verdict.seconds) if timed else ""
        return [label, *score_texts(study, verdict.predicted), size, took]

    plain = f"Always the {'commonest class' if classify else 'mean'}"
    rows = [
        row("RBF network", Verdict(study.predicted, study.trained_on, study.seconds)),
        row(plain, Verdict(plain_guess(study), everything, 0), timed=False),
        *(
            row(it[0], comparison.rivals[name] if comparison else None)
            for name, it in RIVALS.items()
        ),
    ]
    numbers = ["Mean R²", "Worst R²"] if study.y_test.ndim > 1 else ["RMSE", "R²"]
    metrics = ["Accuracy", "Mean by class"] if classify else numbers
    title = f"Scores on {counted(len(study.y_test), judged_row(study))}"
    return Table(title, ["Model", *metrics, "Trained on", "Seconds"], rows)


def _listed(texts: list[str]) -> str:
    shown = texts if len(texts) <= 3 else [*texts[:3], f"{len(texts) - 3} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def sentence(study: Study) -> str:
    model, rows, guess = study.model, f"the {judged_row(study)}s", plain_guess(study)
    if model.classes:
        ours, plain = (score_texts(study, it)[0] for it in (study.predicted, guess))
        result = f"is right on {ours} of {rows}, where always guessing the commonest class gets"
    else:
        ours, plain = (
            _listed([amount(miss, 3) for miss in errors(study, it)])
            for it in (study.predicted, guess)
        )
        result = f"misses by {ours} (RMSE) on {rows}, where always guessing the mean misses by"
    targets = _listed([f"“{shortened(name, 40)}”" for name in model.targets])
    units = counted(len(model.network.units), "unit")
    return " ".join(
        [f"Predicting {targets} with {units}, the network {result} {plain}.", *study.cautions]
    )
