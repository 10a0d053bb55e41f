"""What a table is sorted by. Sorting makes neighbours alike, and leaves them independent."""

from dataclasses import replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.covariates import covariate_basis
from boruta_lab.data.problem import Problem
from boruta_lab.data.structure.scores import (
    MOST_COLUMNS,
    Scores,
    centred_ranks,
    curve_basis,
    level_basis,
    residuals,
    standardised,
)

_ONE_WAY = 0.9  # of a key's steps
_MOST_KEYS = 12
_MOST_LEVELS = 100
_SPREAD_ROWS = 300


def beyond_sorting(problem: Problem, rows: Ints, scores: Scores) -> tuple[Scores, bool]:
    """The scores less what the sort keys, strata and covariates explain. Is the target a key?"""
    first = np.arange(min(problem.n_columns, MOST_COLUMNS))  # with the rare flags that scores lack
    places = np.unique(np.concatenate([first, scores.columns, _monotone(problem, rows)]))
    values = np.column_stack([problem.target[rows], problem.as_numbers(rows, places)])
    keys = _sort_keys(values, np.append(bool(problem.classes), problem.is_category[places]))
    bases = [_basis(values[:, key]) for key in keys if key]
    bases += [] if problem.strata is None else [_basis(problem.strata[rows].astype(float))]
    if problem.covariates is not None:
        bases.append(covariate_basis(problem.covariates.take(rows)).astype(np.float32))
    target = scores.target
    if by_target := 0 in keys:
        bases.append(scores.target_basis)
    elif bases:
        target = residuals(target, np.hstack(bases))
        target /= np.sqrt((target**2).sum() / len(rows)) or 1
    else:
        return scores, False
    features, kept = standardised(residuals(scores.features, np.hstack(bases)))
    beyond = replace(scores, features=features, columns=scores.columns[kept], target=target)
    return beyond, by_target


def _monotone(problem: Problem, rows: Ints) -> Ints:
    """A wide table may be sorted by a column that the scores leave out."""
    values = problem.as_numbers(rows[np.linspace(0, len(rows) - 1, _SPREAD_ROWS, dtype=int)])
    return np.flatnonzero(_go_one_way(values, np.ones(len(values) - 1, bool)))[:_MOST_KEYS]


def _sort_keys(values: Floats, is_label: Mask) -> list[int]:
    """The first key, then any that orders its ties, and so on, as in a factorial design."""
    keys: list[int] = []
    tied = np.ones(len(values) - 1, bool)
    changes = (values[1:] > values[:-1]) | (values[1:] < values[:-1])
    while len(keys) < _MOST_KEYS and 3 * tied.sum() > len(tied):
        are_keys = _go_one_way(values, tied)
        blocks, counts = np.append(0, (~tied).cumsum()), changes[tied].sum(axis=0)
        for at in np.flatnonzero(is_label & ~are_keys & (counts > 0)):
            levels, distinct = pd.factorize(values[:, at])
            in_stretches = counts[at] + blocks[-1] < len(pd.unique(blocks * len(values) + levels))
            are_keys[at] = in_stretches and len(distinct) <= _MOST_LEVELS
        if not are_keys.any():
            break
        keys.append(int(np.where(are_keys, counts, len(values)).argmin()))
        tied &= ~changes[:, keys[-1]]
    return keys


def _go_one_way(values: Floats, steps: Mask) -> Mask:
    up = (values[1:] > values[:-1])[steps].sum(axis=0)
    down = (values[1:] < values[:-1])[steps].sum(axis=0)
    return np.asarray((up + down > 0) & (np.maximum(up, down) >= _ONE_WAY * (up + down)))


def _basis(key: Floats) -> Floats:
    ranks = centred_ranks(key[:, None])[:, 0]
    few = len(np.unique(ranks)) <= min(_MOST_LEVELS, len(ranks) // 5)
    return level_basis(ranks) if few else curve_basis(ranks)
