"""Rows that are like the row before: runs of one subject, or a series."""

import math

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.data.structure.levels import LEAST_GROUPS, Levels, typical
from boruta_lab.data.structure.merging import merge_rows, next_in_line, run_prior
from boruta_lab.data.structure.scores import (
    Scores,
    decorrelated,
    pair_likeness,
    residuals,
    standardised,
    target_likeness,
)
from boruta_lab.data.structure.sorting import beyond_sorting

# Correlations of neighbouring rows. Ames has 0.3, and repeated measurements 0.5 to 0.9.
_ALIKE, _SOMEWHAT_ALIKE, _FAINT, _CONSTANT = 0.4, 0.2, 0.08, 0.85
_STEADY_TARGET = 0.78
_DRIFT_ODDS = math.log(100)
_CLUSTERS_PER_CLASS = 3
_LONGEST_EVEN_RUN = 500
_EVEN_RUN_ERRORS = 4.5
_LONGEST_MEMORY = 100_000  # rows


def neighbours_are_alike(problem: Problem, rows: Ints, scores: Scores) -> bool:
    """In the features and in the target. `rows` are stretches of the order to be tested."""
    # Sorting only adds likeness, so most tables are cleared before their keys are looked for.
    if not _are_alike(scores, by_target=False):
        return False
    beyond, by_target = beyond_sorting(problem, rows, scores)
    most_clusters = _CLUSTERS_PER_CLASS * max(2, len(problem.classes))
    return _are_alike(beyond, by_target) and not _are_clusters(beyond.features, most_clusters)


def _are_alike(scores: Scores, by_target: bool) -> bool:
    if not (in_target := _target_with_next(scores)):
        return False
    each = _with_next(scores.features)
    in_features, least = (typical(each) + float(np.median(each))) / 2, _ALIKE
    if in_target >= _STEADY_TARGET and not by_target:  # a sorted target is steady anyway
        if (each >= _CONSTANT).sum() >= 2:
            return True
        least = _SOMEWHAT_ALIKE
    return bool(in_features >= max(least, 3 * len(scores.target) ** -0.5))


def _target_with_next(scores: Scores) -> float:
    """0 where chance explains it, or no feature is left: a plain shuffle is then sound."""
    likeness = target_likeness(scores.target[1:], scores.target[:-1])
    return likeness if scores.features.size and likeness > len(scores.target) ** -0.5 else 0


def _with_next(values: Floats) -> Floats:
    return pair_likeness(values[1:], values[:-1])


def _are_clusters(values: Floats, most: int) -> bool:
    """A few unlike blocks of independent rows: sorted by a category that the table lacks."""
    blocks = merge_rows(values, next_in_line, lambda sizes: 0 if len(sizes) <= most else -math.inf)
    if blocks[-1] >= min(most, len(values) - 1):
        return False
    within, between = Levels.of(blocks).variances(values)
    left = (_with_next(values) - 1 + within).mean()
    return bool(left <= _FAINT * within.mean() and 2 * between.mean() > 1 - within.mean())


def even_run_length(problem: Problem, rows: Ints, places: Ints, scores: Scores) -> int | None:
    """Where every subject has the same number of rows, even a faint likeness shows it.

    `places` are those of the `rows` in the order to be tested.
    """
    if not _even_run_length(problem, places, scores):
        return None
    return _even_run_length(problem, places, beyond_sorting(problem, rows, scores)[0])


def _even_run_length(problem: Problem, places: Ints, scores: Scores) -> int | None:
    if not _target_with_next(scores):
        return None
    steps = np.diff(scores.features, axis=0)
    likeness = 1 - np.einsum("ij,ij->i", steps, steps) / (2 * steps.shape[1])
    if likeness.mean() < _FAINT:
        return None
    fewest = max(LEAST_GROUPS, _CLUSTERS_PER_CLASS * len(problem.classes) + 1)
    lengths = np.arange(2, min(_LONGEST_EVEN_RUN, problem.n_rows // fewest) + 1)
    best, most_errors = None, float(_EVEN_RUN_ERRORS)
    for length in lengths[problem.n_rows % lengths == 0].tolist():
        starts = places[1:] % length == 0
        if 1 < starts.sum() < len(starts) - 1:
            across, inside = likeness[starts], likeness[~starts]
            error = max(across.std(), likeness.std()) * (1 / len(across) + 1 / len(inside)) ** 0.5
            errors = (inside.mean() - max(0, across.mean())) / (error or 1)
            if errors > most_errors and 2 * across.mean() < inside.mean():
                best, most_errors = length, errors
    return best


def cut_into_runs(problem: Problem, rows: Ints) -> Ints | None:
    """A label for each of these rows, which are all of them in their order. None for a series."""
    scores = Scores.of(problem, rows)
    steps = np.count_nonzero(np.diff(problem.target[rows]))
    if steps < len(problem.classes):  # sorted by class, which then says nothing of the subjects
        values = standardised(residuals(scores.features, scores.target_basis))[0]
    else:
        values = np.hstack([scores.features, standardised(scores.target[:, :1])[0]])
    points = decorrelated(values, np.diff(values, axis=0) / np.float32(2**0.5), floor=0.02)
    starts = np.flatnonzero(np.diff(merge_rows(points, next_in_line, run_prior))) + 1
    starts = starts[_odds_of_drift(points, starts) < _DRIFT_ODDS]
    if not 3 <= len(starts) < len(rows) - 1:
        return None
    labels = np.searchsorted(starts, np.arange(len(rows)), "right")
    # Any series can be cut into runs. Only subjects start afresh at each cut.
    within, between = Levels.of(labels).variances(values)
    across = pair_likeness(values[starts], values[starts - 1]).mean()
    afresh = 2 * across < _with_next(values).mean() and between.mean() > 0.7 * (1 - within.mean())
    return labels if afresh else None


def _odds_of_drift(points: Floats, starts: Ints) -> Floats:
    """In logs: that each of these rows drifted from the one before, against a fresh start."""
    variances, axes = np.linalg.eigh(points.T @ points / len(points))
    scaled = points @ (axes[:, variances > 1e-3] / np.sqrt(variances[variances > 1e-3]))
    memory = np.clip(_with_next(scaled), 0, 0.99)
    before, after, new = scaled[starts - 1], scaled[starts], 1 - memory**2
    odds = after**2 - (after - memory * before) ** 2 / new - np.log(new)
    return np.asarray(odds.sum(axis=1) / 2)


def independent_stretches(problem: Problem, rows: Ints) -> int:
    """The length of a series over twice the lag at which its likeness has fallen to a third."""
    values = Scores.of(problem, rows[:_LONGEST_MEMORY], most_columns=16).features
    lag, first = 1, _with_next(values).mean() if values.size else 0
    while first > _FAINT and 4 * lag < len(values):
        if 3 * pair_likeness(values[lag:], values[:-lag]).mean() < first:
            break
        lag = math.ceil(1.3 * lag)
    return max(1, round(len(rows) / (2 * lag - 1)))
