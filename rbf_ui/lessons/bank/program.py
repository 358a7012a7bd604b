"""For Export: the inputs behind the picture, and a program that prints its figures."""

from rbf_core.data import datasets
from rbf_core.data.datasets import Dataset
from rbf_ui.lessons.bank.settings import Settings

_MARKETING = """\
from rbf_core.applications import bank, bank_data
from rbf_core.applications.detection import precision, recall

{clients}
columns = bank.Columns(onehot={s.onehot}, duration={s.duration}, scaled={s.scaled})
data = bank.prepare(clients, columns)
result = bank.fit_network(data, k={s.k}, width="{s.width}", bias={s.bias}, seed={s.seed})
tally = result.tally(threshold={s.threshold})

print("baseline =", 1 - data.y_test.mean())
print("accuracy =", tally.accuracy)
print("recall =", recall(tally))
if precision(tally) is not None:
    print("precision =", precision(tally))
print("auc =", result.auc)
"""
_CLIENTS = {
    "sample": "clients = bank_data.sample()",
    "full": """\
clients = bank_data.full()
if clients is None:
    raise SystemExit("Download the full data on the Bank page, or set RBF_BANK_FULL.")""",
}
_RIVAL = 'print("mlp_auc =", bank.fit_rival(data, "mlp").auc)\n'
_DIMENSIONS = """\
from rbf_core.applications import dimensions

data = dimensions.noisy_xor(useless={s.useless})
for name, predicted in dimensions.contest(data).items():
    print(name + "_accuracy =", (predicted == data.y_test).mean())
"""
_FAR = """\
import numpy as np

from rbf_core.applications import dimensions
from rbf_core.data import datasets

network, mlp = dimensions.network_and_mlp(datasets.load("moons"))
probe = np.array([{s.probe[0]}])

print("strongest =", network.units(probe).max())
print("confidence =", network.outputs(probe).max())
print("mlp_confidence =", mlp.predict_proba(probe).max())
"""


def program(settings: Settings) -> str:
    texts = {
        "steps": _MARKETING,
        "rivals": _MARKETING + _RIVAL,
        "dimensions": _DIMENSIONS,
        "far": _FAR,
    }
    return texts[settings.view].format(s=settings, clients=_CLIENTS[settings.rows])


def dataset(settings: Settings) -> Dataset | None:
    """Only the last view has points in a plane. The others train on tables."""
    return datasets.load("moons") if settings.view == "far" else None
