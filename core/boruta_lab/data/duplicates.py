"""Rows that are copies of each other, as a bad join or oversampling leaves them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Ints
from boruta_lab.data.limits import MIN_ROWS
from boruta_lab.data.problem import Problem

_MOST_BY_CHANCE = 0.2  # of the repeats found; a few flag columns repeat all by themselves
_CELLS_AT_ONCE = 2_000_000


def distinct_rows(problem: Problem) -> Ints:
    """The first of each set of equal rows, or every row where chance explains the repeats."""
    everyone = np.arange(problem.n_rows)
    repeats = _repeats(problem, None)
    if len(repeats) == 0 or problem.n_rows - len(repeats) < MIN_ROWS:
        return everyone
    if len(_repeats(problem, np.random.default_rng(0))) > _MOST_BY_CHANCE * len(repeats):
        return everyone
    return np.delete(everyone, repeats)


def copy_labels(problem: Problem) -> Ints:
    """Labels from 0 up, equal for copies of a row. Rows that are equal by chance are not copies."""
    if len(distinct_rows(problem)) == problem.n_rows:
        return np.arange(problem.n_rows)
    cells = pd.util.hash_pandas_object(problem.features, index=False).to_numpy()
    return pd.MultiIndex.from_arrays([cells, *problem.about_rows]).factorize()[0]


def _repeats(problem: Problem, shuffler: np.random.Generator | None) -> Ints:
    """Rows equal to an earlier one; with a shuffler, after shuffling every column."""
    rows, hashes = np.arange(problem.n_rows), np.zeros(problem.n_rows, np.uint64)
    salts = np.random.default_rng(0)
    for block in _blocks(problem):
        if shuffler is not None:
            block = shuffler.permuted(block, axis=0)
        cells = np.where(np.isnan(block[rows]), np.nan, block[rows] + 0.0)  # one NaN, one zero
        scrambled = pd.util.hash_array(cells.ravel()).reshape(cells.shape)
        hashes += scrambled @ (salts.integers(2**63, size=cells.shape[1], dtype=np.uint64) | 1)
        # A row that is already unique stays so: one measurement column usually ends the search.
        shared = pd.Index(hashes).duplicated(keep=False)
        rows, hashes = rows[shared], hashes[shared]
        if len(rows) == 0:
            break
    return rows[pd.Index(hashes).duplicated()]


def _blocks(problem: Problem) -> Iterator[Array]:
    """Everything that is known about the rows, a few columns at first and then ever more."""
    start, width = 0, 2
    while start < problem.n_columns:
        yield problem.as_numbers(slice(None), slice(start, start + width))
        start, width = start + width, min(4 * width, max(1, _CELLS_AT_ONCE // problem.n_rows))
    yield np.column_stack(problem.about_rows).astype(float)
