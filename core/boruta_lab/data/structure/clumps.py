"""Subjects whose rows were shuffled, and that no column marks: tight clumps of rows.

Real features lie in clumps for many reasons. What tells subjects is the target, which a row shares
with its own clump and not with the next, where a real effect would change smoothly.
"""

from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.data.structure.levels import LEAST_GROUPS, Levels
from boruta_lab.data.structure.merging import group_prior, merge_rows, nearest, squared_distances
from boruta_lab.data.structure.scores import Scores, decorrelated, pair_likeness, target_likeness

_LEAST_COLUMNS = 4
_LEAST_VALUES = 10
_PROBES = 100
_FARTHEST = 60  # the neighbour, by rank, that stands for another subject
_FLOOR = 0.1
# Likenesses of the target: the nearest row's lead over far rows, and the most that far rows have.
_CLEAR_LEAD, _MOST_WHEN_FAR = 0.55, 0.3
_FAINT, _TIGHT = 0.06, 0.3  # likenesses of the features
_STANDARD_ERRORS = 4


class _Probed(NamedTuple):
    near: float  # the target's likeness to the nearest row
    far: float
    crossed: float  # the likeness in half of the columns to the row that is nearest in the others


def find_clumps(problem: Problem, scores: Scores) -> Ints | None:
    """A label per row of the problem. `scores` are those of a sample."""
    values, all_differ = _measurements(scores)
    if values.shape[1] < _LEAST_COLUMNS:
        return None
    probed = _probe(values, scores.target)
    least = max(_FAINT, 4 / (min(_PROBES, len(values)) * values.shape[1]) ** 0.5)
    clear = probed.near - probed.far >= _CLEAR_LEAD and probed.crossed >= least
    faint = all_differ and probed.crossed >= _TIGHT and 2 * probed.far < min(probed.near, 0.3)
    if probed.far > _MOST_WHEN_FAR or not (clear or faint):
        return None
    if len(values) < problem.n_rows:
        scores = Scores.of(problem, np.arange(problem.n_rows))
        values = _measurements(scores)[0]
    labels, points = _cluster(values)
    if clear:
        labels = _join_parts(labels, points, scores.target, probed.far)
    levels = Levels.of(labels)
    if not max(LEAST_GROUPS, 3 * len(problem.classes)) < len(levels) < len(labels):
        return None
    within = 1 - levels.variances(scores.target)[0].sum()
    with_next = _next_clumps(levels, points, scores.target)[1]
    stands_apart = within > _STANDARD_ERRORS * levels.error and 2 * with_next < within
    return labels if clear or stands_apart else None


def _measurements(scores: Scores) -> tuple[Floats, bool]:
    """Flags and small counts fall into clumps by themselves. Also: do most values differ?"""
    ordered = np.sort(scores.features[:: max(1, len(scores.features) // 200)], axis=0)
    distinct = (ordered[1:] != ordered[:-1]).sum(axis=0) + 1
    third = max(1, len(ordered) // 3)
    varied = (distinct >= _LEAST_VALUES) & (ordered[third:] != ordered[:-third]).all(axis=0)
    return scores.features[:, varied], bool((2 * distinct > len(ordered)).mean() > 0.6)


def _probe(values: Floats, target: Floats) -> _Probed:
    points = decorrelated(values, values, _FLOOR)
    points /= np.sqrt(np.einsum("ij,ij->j", points, points) / len(points))
    probes = np.linspace(0, len(points) - 1, min(_PROBES, len(points)), dtype=int)
    halves = points[:, ::2].copy(), points[:, 1::2].copy()
    distances = [squared_distances(half[probes], half) for half in halves]
    crossed = 0.0
    for each, other in zip(distances, halves[::-1], strict=True):
        each[np.arange(len(probes)), probes] = np.inf
        crossed += float(pair_likeness(other[probes], other[each.argmin(axis=1)]).mean()) / 2
    if crossed < _FAINT:
        return _Probed(0, 0, crossed)
    both, last = distances[0] + distances[1], min(_FARTHEST, len(points) // 10)
    near = target_likeness(target[probes], target[both.argmin(axis=1)])
    if crossed < _TIGHT and near < _CLEAR_LEAD - _FLOOR:  # far rows could not save it
        return _Probed(near, near, crossed)
    outer = np.argpartition(both, [last - last // 4, last], axis=1)[:, last - last // 4 : last + 1]
    far = target_likeness(target[probes.repeat(outer.shape[1])], target[outer.ravel()])
    return _Probed(near, far, crossed)


def _cluster(values: Floats) -> tuple[Ints, Floats]:
    """Twice: the first clumps show along which axes a subject's rows vary."""
    points = decorrelated(values, values, _FLOOR)
    for _ in range(2):
        labels = merge_rows(points, nearest, group_prior)
        levels = Levels.of(labels)
        inside = values - levels.means(values)[labels]
        inside *= (len(labels) / max(1, len(labels) - len(levels))) ** 0.5
        points = decorrelated(values, inside, _FLOOR / 2)
    return labels, points


def _next_clumps(levels: Levels, points: Floats, target: Floats) -> tuple[Ints, float]:
    """Each clump's nearest, and how alike the two are in the target."""
    partner = nearest(levels.means(points), np.ones(len(levels)))[0]
    means = levels.means(target)
    return partner, float(levels.sizes @ (means * means[partner]).sum(axis=1) / len(points))


def _join_parts(labels: Ints, points: Floats, target: Floats, far: float) -> Ints:
    """A subject that drifts falls into several clumps in a line, which share their target."""
    while len(levels := Levels.of(labels)) > 2 * LEAST_GROUPS:
        partner, likeness = _next_clumps(levels, points, target)
        means, own = levels.means(target), np.arange(len(levels))
        joins = (partner[partner] == own) & (((means - means[partner]) ** 2).sum(axis=1) < 0.5)
        if likeness < far + _MOST_WHEN_FAR or not joins.any():
            break
        labels = np.unique(np.where(joins, np.minimum(own, partner), own), return_inverse=True)[1][
            labels
        ]
    return labels
