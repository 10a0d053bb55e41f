"""Numbers to one-byte codes, once per run. Trees only need the order of values."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Codes, Ints, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.forest.layout import BINS, MISSING
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.random_stream import unsigned

_CELLS_PER_TASK = 250_000
_TAIL_BINS = 4  # at each end: the extreme value if it repeats, and a quarter of a bin


class Binned(NamedTuple):
    codes: Codes  # columns × rows; unused for the columns that have `levels`
    n_bins: Array
    has_missing: Mask
    levels: Array  # categories × rows: those of three or more levels, which each round codes anew
    category_of: Ints  # per column: its place in `levels`, or -1


def bin_columns(
    problem: Problem, rows: Ints, cancel_token: CancelToken, n_jobs: int | None
) -> Binned:
    """`rows` is the order in which the problem's rows are to lie."""
    codes = np.empty((problem.n_columns, problem.n_rows), np.uint8)
    n_bins = np.empty(problem.n_columns, np.int32)
    has_missing = np.zeros(problem.n_columns, bool)

    def bin_run(run: slice) -> None:
        cancel_token.raise_if_cancelled()
        values = np.require(problem.features.iloc[:, run].to_numpy().T, np.float64, ["C", "W"])
        _bin(values, np.sort(values), rows, codes[run], n_bins[run], has_missing[run])

    for _ in parallel_map(bin_run, _runs_of_numbers(problem), n_jobs):
        pass
    levels: list[Ints] = []
    category_of = np.full(problem.n_columns, -1)
    for column in np.flatnonzero(problem.is_category).tolist():
        # Numbered as they appear, missing included, so that renaming a level changes nothing.
        level, seen = pd.factorize(problem.features.iloc[:, column].array.codes)
        n_bins[column] = min(1 + len(seen), BINS)
        if len(seen) <= 2:
            codes[column] = 1 + level[rows]
        else:
            category_of[column] = len(levels)
            levels.append(level[rows].astype(np.uint32))
    stacked = np.array(levels, np.uint32).reshape(-1, problem.n_rows)
    return Binned(codes, n_bins, has_missing, stacked, category_of)


def _runs_of_numbers(problem: Problem) -> list[slice]:
    # At least eight columns, or a row-major table is read a part of a cache line at a time.
    width = max(8, _CELLS_PER_TASK // problem.n_rows)
    breaks = [-1, *np.flatnonzero(problem.is_category).tolist(), problem.n_columns]
    return [
        slice(start, min(start + width, end))
        for before, end in pairwise(breaks)
        for start in range(before + 1, end, width)
    ]


@kernel
def _bin(
    values: Array, ordered: Array, rows: Ints, codes: Codes, n_bins: Array, has_missing: Mask
) -> None:
    tops = np.empty(BINS)
    ends = np.empty(values.shape[1], np.int64)
    for column in range(len(values)):
        present = values.shape[1]
        while present and np.isnan(ordered[column, present - 1]):
            present -= 1
        count = _choose_tops(ordered[column][:present], BINS - 1, ends, tops)
        n_bins[column], has_missing[column] = 1 + count, present < values.shape[1]
        for place, row in enumerate(rows):
            value, below = values[column, row], 0
            for jump in (16, 8, 4, 2, 1):
                below += jump * (tops[unsigned(below + jump - 1)] < value)
            codes[column, unsigned(place)] = MISSING if np.isnan(value) else 1 + below


@step
def _choose_tops(ordered: Array, most: int, ends: Array, tops: Array) -> int:
    """Fill `tops` with each bin's largest value, and count the bins.

    Frequent values get a bin each, and the other rows share the remaining bins equally.
    """
    n_rows, n_distinct = len(ordered), 0
    for row in range(n_rows):
        ends[unsigned(n_distinct)] = row + 1
        n_distinct += row + 1 == n_rows or ordered[row] != ordered[unsigned(row + 1)]
    frequent = 2 * n_rows / (most - _TAIL_BINS)
    other_rows, other_bins, start = n_rows, most - _TAIL_BINS, 0
    for end in ends[:n_distinct]:
        if end - start >= frequent:  # it also ends the bin before it
            other_rows, other_bins = other_rows - (end - start), other_bins - 2
        start = end
    size = other_rows / max(1, other_bins)
    count = start = 0
    filled = 0.0
    for place in range(n_distinct):
        end, following = ends[place], ends[min(place + 1, n_distinct - 1)]
        filled += end - start if end - start < frequent else 0
        closes = (
            n_distinct <= most
            or filled >= size
            or max(end - start, following - end) >= frequent
            or (place == 0 and end > 1)
            or (place == n_distinct - 2 and following - end > 1)
            or start < size / 4 <= end
            or n_rows - following < size / 4 <= n_rows - end
        )
        if place == n_distinct - 1 or (closes and count < most - 1):
            tops[count] = ordered[end - 1]
            count += 1
            filled = filled % size if size else 0.0
        start = end
    for unused in range(count, len(tops)):
        tops[unused] = np.inf
    return count
