"""Vary one setting, fit a real network at each of its values, and measure them all."""

from rbf_core.sweeps.method import Method, Swept
from rbf_core.sweeps.repeats import ErrorParts, Repeats, Truth, repeat_sweep
from rbf_core.sweeps.samples import Sampler, dealt_again, fresh_samples
from rbf_core.sweeps.sweep import Sweep, run_sweep

__all__ = [
    "ErrorParts",
    "Method",
    "Repeats",
    "Sampler",
    "Sweep",
    "Swept",
    "Truth",
    "dealt_again",
    "fresh_samples",
    "repeat_sweep",
    "run_sweep",
]
