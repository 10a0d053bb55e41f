"""A column's rows in a few labelled bands: its levels, its values or its quantiles."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.features import DATE, FLAG
from boruta_lab.data.problem import Problem
from boruta_lab.data.targets import label_of

MISSING, OTHERS = "missing", "other levels"
_SORTED_ROWS = 20_000


class Bands(NamedTuple):
    of_row: Ints  # a position in `labels`; no band is empty
    labels: tuple[str, ...]
    n_ordered: int  # the first so many are a number's, in rising order


def bands_of(problem: Problem, column: int, quantiles: int, most_levels: int) -> Bands:
    if problem.is_category[column]:
        return _by_level(problem.categories[column], most_levels)
    values = problem.features.iloc[:, column].to_numpy(np.float64)
    spelling = problem.spellings.get(problem.names[column])
    known = ~np.isnan(values)
    band, ends = _by_quantile(values[known], quantiles, most_levels)
    of_row = np.full(len(values), len(ends))
    of_row[known] = band
    dash = " to " if spelling == DATE or (ends < 0).any() else "–"
    labels = [dash.join(dict.fromkeys(_spelled(end, spelling) for end in two)) for two in ends]
    n_ordered = 0 if spelling == FLAG else len(ends)
    return Bands(of_row, (*labels, *[MISSING] * (not known.all())), n_ordered)


def _by_level(column: pd.Categorical, most: int) -> Bands:
    codes = column.codes.astype(np.int64)
    counts = np.bincount(codes + 1, minlength=len(column.categories) + 1)[1:]
    common = np.sort(np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))])
    place = np.append(np.full(len(counts), len(common)), len(common) + 1)  # missing is -1
    place[common] = np.arange(len(common))
    labels = [*(label_of(level) for level in column.categories[common]), OTHERS, MISSING]
    is_used = np.bincount(place[codes], minlength=len(labels)) > 0
    used = tuple(labels[at] for at in np.flatnonzero(is_used))
    return Bands((is_used.cumsum() - 1)[place[codes]], used, 0)


def _by_quantile(values: Floats, count: int, most_values: int) -> tuple[Ints, Floats]:
    """Each value's band, and each band's least and greatest value."""
    ordered = np.sort(values[:: 1 + len(values) // _SORTED_ROWS])
    if len(tops := np.unique(ordered)) > most_values:
        tops, repeats = np.unique(
            ordered[np.arange(1, count + 1) * len(ordered) // count - 1], return_counts=True
        )
        # A value that fills several bands must not swallow the rarer ones below it.
        below = ordered.searchsorted(tops[repeats > 1]) - 1
        tops = np.union1d(tops, ordered[below[below >= 0]])
    band = tops[:-1].searchsorted(values)
    least, greatest = np.full(len(tops), np.inf), np.full(len(tops), -np.inf)
    np.minimum.at(least, band, values)
    np.maximum.at(greatest, band, values)
    return band, np.column_stack([least, greatest])


def _spelled(value: float, spelling: str | None) -> str:
    if spelling == FLAG:
        return "yes" if value else "no"
    if spelling == DATE:
        return str(np.datetime64(int(np.floor(value)), "D"))
    return amount(value)


def amount(value: float) -> str:
    """About four digits, and years without a comma."""
    if 1000 <= abs(value) < 1e15:
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.0f}"
    return f"{value:z.4g}"
