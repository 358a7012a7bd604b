"""Radial basis function networks in NumPy, written to be read."""

from importlib import import_module
from typing import TYPE_CHECKING

from rbf_core.errors import InputError

if TYPE_CHECKING:
    from rbf_core.estimators import RBFClassifier, RBFRegressor
    from rbf_core.study.model import load_model
    from rbf_core.tables import read_table

__all__ = ["InputError", "RBFClassifier", "RBFRegressor", "load_model", "read_table"]

# scikit-learn and pandas take a second to import, so each loads on first use.
_HOMES = {
    "RBFClassifier": "estimators",
    "RBFRegressor": "estimators",
    "load_model": "study.model",
    "read_table": "tables",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'rbf_core' has no attribute {name!r}")
    return getattr(import_module(f"rbf_core.{_HOMES[name]}"), name)
