"""Which rows a round's model learns from, and on which its importances are measured."""

import math

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.sampling.samples import sample_rows

TRAINING_SHARE = 0.7
MOST_PERMUTED_ROWS = 500
_LEAST_EXPLAINED_ROWS = 16
_MOST_EXPLAINED_ROWS = 128


def hold_out(problem: Problem, seed: int) -> tuple[Ints, Ints]:
    """Training rows and the rest. Groups stay whole, and a series trains on one stretch."""
    training = sample_rows(problem, TRAINING_SHARE, seed)
    held = np.setdiff1d(np.arange(problem.n_rows), training, assume_unique=True)
    if len(held) < 2:
        raise InputError(
            "There are too few rows or groups to hold any out: "
            "choose the importance 'impurity', or use more rows."
        )
    return training, held


def explained_row_count(n_rows: int, in_rounds: bool = True) -> int:
    """SHAP costs far more per row than growing does. Rounds need few, as each takes fresh ones."""
    if not in_rounds:
        return _MOST_EXPLAINED_ROWS
    return min(_MOST_EXPLAINED_ROWS, max(_LEAST_EXPLAINED_ROWS, round(0.6 * math.sqrt(n_rows))))


def draw(problem: Problem, rows: Ints, count: int, seed: int) -> Ints:
    """About `count` of these rows, such that a plain mean over them respects the weights.

    Evenly spaced along the target, so that every class gets its share of a small sample.
    """
    if problem.weights is None and count >= len(rows):
        return rows
    rng = np.random.default_rng([seed, 1])
    rows = rng.permutation(rows)
    rows = rows[np.argsort(problem.target[rows], kind="stable")]
    weights = np.ones(len(rows)) if problem.weights is None else problem.weights[rows]
    ends = np.cumsum(weights)
    count = min(count, 2 * len(rows))
    marks = (np.arange(count) + rng.random()) * ends[-1] / count
    return np.asarray(rows.take(np.searchsorted(ends, marks), mode="clip"))
