"""The target as a test of one column needs it: ranked or as classes, weighted and whitened."""

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.runtime.threads import one_blas_thread

_STRETCH = 0.85  # of the ends: between plain ranks and normal scores
_LEAST_SIDE = 0.05
_MOST_MEMORY = 0.99


def rank_scores(counts: Floats) -> Floats:
    """For levels in rising order along the last axis: scores whose rows have sum 0 and length 1."""
    total = np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    ranks = (counts.cumsum(axis=-1) - counts / 2) / total - 0.5
    scores = np.arctanh(2 * _STRETCH * ranks)
    scores = scores - (scores * counts).sum(axis=-1, keepdims=True) / total
    length = np.sqrt((counts * scores**2).sum(axis=-1, keepdims=True))
    return np.asarray(scores / np.where(length > 1e-9, length, np.inf))


@one_blas_thread()
def target_contrasts(problem: Problem) -> Floats:
    """Rows × uncorrelated columns of sum 0 and length 1: one, or one fewer than the classes."""
    weights = np.ones(problem.n_rows) if problem.weights is None else problem.weights
    weights = weights / weights.max()
    strata = np.zeros(problem.n_rows, int) if problem.strata is None else problem.strata
    values = _scores(problem)
    if problem.groups is not None:
        weights = weights * _worth_in_group(values, problem.groups)
    values = (values - _means_by(strata, values, weights)) * weights[:, None]
    if problem.order is not None and problem.groups is None:
        values = _changes(values, np.lexsort((problem.order, strata)))
        values -= _means_by(strata, values, np.ones(problem.n_rows))
    axes, steps = np.linalg.qr(values)
    return np.asarray(axes[:, np.abs(steps.diagonal()) > 1e-9 * np.abs(steps).max(initial=1e-3)])


@one_blas_thread()
def crossed(contrasts: Floats, sides: list[Mask]) -> Floats:
    """Per side, as a further contrast: the target within it, set against the target outside."""
    sides = [
        side for side in sides if contrasts.size and _LEAST_SIDE < side.mean() < 1 - _LEAST_SIDE
    ]
    values = np.empty((len(sides), len(contrasts)), np.float32)
    for product, side in zip(values, sides, strict=True):
        target, share = contrasts[:, np.abs(side @ contrasts).argmax()], side.mean()
        inside = side @ target / side.sum()
        outside = -inside * share / (1 - share)
        product[:] = np.where(side, (target - inside) * (1 - share), (outside - target) * share)
    sizes, axes = np.linalg.eigh(values @ values.T)
    is_new = sizes > 1e-3 * sizes.max(initial=1e-6)  # near-copies give one contrast
    return np.asarray(((axes[:, is_new] / np.sqrt(sizes[is_new])).T @ values).T)


def _scores(problem: Problem) -> Floats:
    _, level, counts = np.unique(problem.target, return_inverse=True, return_counts=True)
    if problem.classes:  # the rarest first, so that each contrast stays close to one class
        return np.asarray(level[:, None] == np.argsort(counts, kind="stable")[:-1], float)
    if problem.outcome is not None:  # log-rank scores are ranks of a kind already
        return np.asarray(problem.target[:, None], float)
    return rank_scores(counts.astype(float))[level, None]


def _means_by(labels: Ints, values: Floats, weights: Floats) -> Floats:
    """Per row: the means of the rows with its label."""
    totals = np.maximum(np.bincount(labels, weights), 1e-300)
    means = [np.bincount(labels, weights * column) / totals for column in values.T]
    return np.reshape(means, (-1, len(totals))).T[labels]


def _worth_in_group(values: Floats, groups: Ints) -> Floats:
    """Per row: 1 over its group's design effect. Rows that all share a target count as one."""
    sizes = np.bincount(groups)[groups]
    centred = values - values.mean(axis=0)
    within = centred - _means_by(groups, centred, np.ones(len(groups)))
    freedom = max(1.0, float((1 - 1 / sizes).sum()))
    likeness = 1 - (within**2).sum() / freedom / ((centred**2).sum() / len(groups) or 1)
    return np.asarray(1 / (1 + (sizes - 1) * np.clip(likeness, 0, 1)))


def _changes(values: Floats, in_time: Ints) -> Floats:
    """What is new in each row, so that a column is tested on its changes and not its drift."""
    series = values[in_time]
    memory = np.clip((series[1:] * series[:-1]).sum() / ((series**2).sum() or 1), 0, _MOST_MEMORY)
    news = series[1:] - memory * series[:-1]
    changes = np.zeros_like(values)
    changes[in_time[1:]] += news
    changes[in_time[:-1]] -= memory * news
    return changes
