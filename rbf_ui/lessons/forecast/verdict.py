"""The sentence that ranks the network against its two rivals."""

from rbf_ui.lessons.forecast.settings import Figures
from rbf_ui.text import number

TIE = 0.02  # errors this close, as a share of the larger one, count as the same


def _beats(error: float, other: float) -> bool:
    return error < (1 - TIE) * other


def _ranking(way: str, ours: float, linear: float, persistence: float) -> str:
    rank = "better than" if _beats(ours, linear) else "about the same as"
    if _beats(linear, ours):
        rank = "worse than"
    text = (
        f"{way}, the network's RMSE is {number(ours)}, {rank} the linear model's {number(linear)}"
    )
    if _beats(persistence, ours):
        return f"{text}. Even persistence beats the network, with {number(persistence)}."
    if _beats(ours, persistence):
        return f"{text}."
    return f"{text}. Persistence does about as well, with {number(persistence)}."


def sentence(it: Figures) -> str:
    """Persistence is named whenever the network fails to beat it."""
    parts = [
        _ranking("One step ahead", it.step_rmse, it.linear_rmse, it.persistence_rmse),
        _ranking("Running free", it.free_rmse, it.linear_free_rmse, it.persistence_free_rmse),
    ]
    if it.future_peak > 1.05 * it.past_peak:
        parts.append(
            f"The future peaks at {it.future_peak:g}, and the network has seen nothing above "
            f"{it.past_peak:g}."
        )
    return " ".join(parts)
