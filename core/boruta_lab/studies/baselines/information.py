"""One column at a time: information value for two classes, and mutual information otherwise."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.selection.prepare import prepare
from boruta_lab.studies.baselines.trial import Pick, Picking, Trial, best

BANDS = 10
_MOST_LEVELS = 20  # rarer levels share a band, or an identifier would look perfect
_ROWS_FOR_EMPTY_CELL = 0.5
_COLUMNS_PER_REPORT = 100


@dataclass(frozen=True, eq=False)
class Information:
    title: str
    values: Floats
    cut_off: float | None
    of_noise: float  # about what a useless column with ten bands scores


def has_information_value(problem: Problem) -> bool:
    return len(problem.classes) == 2


def information_title(problem: Problem) -> str:
    return "Information value" if has_information_value(problem) else "Mutual information"


def pick_by_information(trial: Trial) -> Picking:
    problem = prepare(trial.problem, trial.settings(class_weight=None, balance_rare=False).forest)
    two_classes = has_information_value(problem)
    measure = information_value if two_classes else mutual_information
    outcome = problem.target if problem.classes else bands_of(pd.Series(problem.target))
    n_outcomes = len(problem.classes) or int(outcome.max()) + 1
    weights = None if problem.weights is None else problem.weights / problem.weights.mean()
    values = np.empty(problem.n_columns)
    for place, (_, column) in enumerate(problem.features.items()):
        trial.cancel_token.raise_if_cancelled()
        if place % _COLUMNS_PER_REPORT == 0:
            yield place / problem.n_columns
        band = bands_of(column)
        cells = np.bincount(band * n_outcomes + outcome, weights, (band.max() + 1) * n_outcomes)
        values[place] = measure(cells.reshape(-1, n_outcomes).astype(float))
    cut_off = trial.options.least_information_value if two_classes else None
    picked = best(values, trial.options.k) & (values > 0) if cut_off is None else values >= cut_off
    sizes = np.bincount(outcome).clip(min=1)
    of_noise = float((BANDS - 1) * (1 / sizes).sum()) if two_classes else 0.0
    return Pick(picked, detail=Information(information_title(problem), values, cut_off, of_noise))


def bands_of(column: "pd.Series[float]") -> Ints:
    """Labels from 0 up: deciles, or the values where they are few. Missing is a band of its own."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        level = pd.factorize(column.cat.codes)[0]
        commonness = np.argsort(np.argsort(-np.bincount(level), kind="stable"))
        return np.asarray(np.minimum(commonness, _MOST_LEVELS)[level])
    values = column.to_numpy(np.float64)
    present = np.sort(values[~np.isnan(values)])
    tops = np.unique(present)
    if len(tops) > BANDS:
        deciles = present[np.arange(1, BANDS + 1) * len(present) // BANDS - 1]
        tops, repeats = np.unique(deciles, return_counts=True)
        # A value that fills several deciles must not swallow the rarer ones below it.
        below = np.searchsorted(present, tops[repeats > 1]) - 1
        tops = np.union1d(tops, present[below[below >= 0]])
    return np.unique(np.searchsorted(tops, values), return_inverse=True)[1]


def information_value(counts: Floats) -> float:
    """Of bands × two classes: the sum of (share of one − share of the other) × ln(their ratio)."""
    counts = counts + _ROWS_FOR_EMPTY_CELL * (counts == 0).any(axis=1, keepdims=True)
    first, second = (counts / counts.sum(axis=0)).T
    return float(((first - second) * np.log(first / second)).sum())


def mutual_information(counts: Floats) -> float:
    """In nats, less what independent columns with as many bands show by chance."""
    joint = counts / counts.sum()
    by_band, by_outcome = joint.sum(axis=1), joint.sum(axis=0)
    seen = joint > 0
    nats = (joint[seen] * np.log(joint[seen] / np.outer(by_band, by_outcome)[seen])).sum()
    freedom = (np.count_nonzero(by_band) - 1) * (np.count_nonzero(by_outcome) - 1)
    return max(0.0, float(nats - freedom / (2 * counts.sum())))
