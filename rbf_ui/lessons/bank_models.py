"""The bank data and the models on it, each trained once for all visitors."""

import pandas as pd

from rbf_core.applications import bank, bank_data
from rbf_core.applications.bank import Columns, Result
from rbf_core.errors import InputError
from rbf_ui.server import jobs
from rbf_ui.settings import Settings


def full_data() -> tuple[pd.DataFrame | None, str]:
    """The full table if this server has it, or why a file that should hold it was not used."""
    try:
        return bank_data.full(), ""
    except InputError as error:
        return None, str(error)


def clients(settings: Settings) -> pd.DataFrame:
    """The table that the settings name."""
    frame = full_data()[0] if settings.rows == "full" else None
    return bank_data.sample() if frame is None else frame


def data_name(settings: Settings) -> str:
    """Which data is on show."""
    rows = len(clients(settings))
    return f"all {rows:,} rows" if settings.rows == "full" else f"UCI's sample of {rows:,} rows"


def _columns(settings: Settings) -> Columns:
    return Columns(settings.onehot, settings.duration, settings.scaled)


def network_result(settings: Settings, done: float = 0.0) -> Result:
    """The network that the settings describe, trained once for all visitors."""
    model = settings.k, settings.width, settings.bias, settings.seed

    def work() -> Result:
        return bank.fit_network(bank.prepare(clients(settings), _columns(settings)), *model)

    key = "bank", settings.rows, _columns(settings), model
    return jobs.once_for_all(key, "Training the network", work, done)


def rival_result(settings: Settings, name: str, label: str, done: float) -> Result:
    """The "mlp" or "linear" model on the same columns, trained once for all visitors."""

    def work() -> Result:
        return bank.fit_rival(bank.prepare(clients(settings), _columns(settings)), name)

    return jobs.once_for_all(
        ("bank", settings.rows, _columns(settings), name), f"Training {label}", work, done
    )
