"""The bank data and the models on it, each trained once for all visitors."""

from rbf_core.applications import bank, bank_data
from rbf_core.applications.bank import NetworkResult, Result, Rival
from rbf_core.applications.bank_inputs import Clients
from rbf_ui.lessons.bank.settings import Settings
from rbf_ui.server import jobs
from rbf_ui.server.caching import SharedCache

_quick = SharedCache(64)


def clients(settings: Settings) -> Clients:
    """The table that the settings name."""
    table = bank_data.full() if settings.rows == "full" else None
    return bank_data.sample() if table is None else table


def data_name(settings: Settings) -> str:
    """Which data is on show."""
    rows = len(bank.answers(clients(settings)))
    return f"all {rows:,} rows" if settings.rows == "full" else f"UCI's sample of {rows:,} rows"


def split(settings: Settings) -> bank.Split:
    """The clients as inputs, for training and for testing."""
    return bank.prepare(clients(settings), settings.columns)


def network_result(settings: Settings, done: float = 0.0) -> NetworkResult:
    """The network that the settings describe. `done` is where a progress bar would stand."""
    model = settings.k, settings.width, settings.bias, settings.seed
    key = "bank", settings.rows, settings.columns, model

    def work() -> NetworkResult:
        return bank.fit_network(split(settings), *model)

    if settings.rows == "sample" and settings.width != "trained":  # too quick to queue for
        return _quick.get(key, work)
    return jobs.once_for_all(key, "Training the network", work, done)


def rival_result(settings: Settings, name: Rival, label: str, done: float) -> Result:
    """Another kind of model on the same columns."""
    key = "bank", settings.rows, settings.columns, name
    return jobs.once_for_all(
        key, f"Training {label}", lambda: bank.fit_rival(split(settings), name), done
    )
