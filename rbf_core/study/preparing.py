"""The three things that turn a table's columns into inputs for a network."""

import numpy as np

from rbf_core.arrays import Floats, Ints


def column_statistics(training_values: Floats) -> tuple[float, float, float]:
    """The median, which stands in for empty cells, then the mean and the standard deviation."""
    known = training_values[~np.isnan(training_values)]
    median = float(np.median(known)) if len(known) else 0.0
    filled = np.nan_to_num(training_values, nan=median)
    sd = float(filled.std()) if filled.max() > filled.min() else 0.0
    return median, float(filled.mean()), sd or 1.0  # a constant column is left unscaled


def standardize(values: Floats, median: float, mean: float, sd: float) -> Floats:
    """x' = (x − mean) / sd, so that no unit of measurement outweighs another."""
    return (np.nan_to_num(values, nan=median) - mean) / sd


def one_hot(word_numbers: Ints, words: int) -> Floats:
    """A 0/1 input for each word of a column. A word that training never saw is all zeros."""
    return (word_numbers[:, None] == np.arange(words)).astype(float)
