"""Some columns and the target on one scale, so that rows can be compared."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.problem import Problem

MOST_COLUMNS = 64
_MOST_CLASSES = 12
_KNOTS = 8
_CELLS_AT_ONCE = 100_000  # ranking takes 70 bytes for each
_LEAST_VARIANCE_LEFT = 0.02  # below it, a column only repeats what was taken out
_LEAST_UNUSUAL_ROWS = 0.05  # a rarer flag says too little about any two rows


@dataclass(frozen=True, eq=False)
class Scores:
    """Rows × columns of ranks, each with mean 0 and variance 1. Missing is 0."""

    features: Floats
    columns: Ints  # their positions in the problem
    target: Floats  # one column, or one per class; their variances add up to 1
    target_basis: Floats  # spans what the target can explain

    @classmethod
    def of(cls, problem: Problem, rows: Ints, most_columns: int = MOST_COLUMNS) -> Self:
        # At random, since every n-th column may be the same measure of another sensor.
        columns = np.sort(np.random.default_rng(0).permutation(problem.n_columns)[:most_columns])
        parts = np.array_split(
            columns, min(len(columns), 1 + len(rows) * len(columns) // _CELLS_AT_ONCE)
        )
        ranks = np.hstack([centred_ranks(problem.as_numbers(rows, part)) for part in parts])
        spread = np.sqrt(np.einsum("ij,ij->j", ranks, ranks) / len(ranks))
        varied = spread > np.sqrt(_LEAST_UNUSUAL_ROWS / 4)
        values = problem.target[rows]
        if problem.classes:
            basis = level_basis(values)
            commonest = basis[:, np.argsort(-basis.sum(axis=0), kind="stable")[:_MOST_CLASSES]]
            target = commonest - commonest.mean(axis=0)
        else:
            target = centred_ranks(values[:, None])
            basis = curve_basis(target[:, 0])
        target /= np.sqrt((target**2).sum() / len(rows)) or 1
        return cls(ranks[:, varied] / spread[varied], columns[varied], target, basis)


def centred_ranks(values: Floats) -> Floats:
    """From about -0.5 to 0.5 down each column. Ties share a rank, and missing is 0."""
    by_column = np.ascontiguousarray(values.T)
    order = by_column.argsort(axis=1) + len(values) * np.arange(len(by_column))[:, None]
    ordered = by_column.ravel()[order]
    is_new = np.ones(ordered.shape, bool)
    np.not_equal(ordered[:, 1:], ordered[:, :-1], out=is_new[:, 1:])
    edges = np.append(np.flatnonzero(is_new), is_new.size)
    middles = np.repeat((edges[:-1] + edges[1:]) / 2, np.diff(edges)).reshape(ordered.shape)
    middles -= len(values) * np.arange(len(by_column))[:, None]
    known = ~np.isnan(ordered)
    ranks = np.empty(ordered.size, np.float32)
    ranks[order] = (middles / np.maximum(known.sum(axis=1, keepdims=True), 1) - 0.5) * known
    return np.ascontiguousarray(ranks.reshape(ordered.shape).T)


def level_basis(labels: Ints | Floats) -> Floats:
    return np.asarray(labels[:, None] == np.unique(labels), np.float32)


def curve_basis(ranks: Floats) -> Floats:
    """Spans the broken lines through a few knots."""
    places = (ranks - ranks.min()) * ((_KNOTS - 1) / (np.ptp(ranks) or 1))
    return np.asarray(np.maximum(0, 1 - np.abs(places[:, None] - np.arange(_KNOTS))), np.float32)


def residuals(values: Floats, basis: Floats) -> Floats:
    """What the basis leaves unexplained."""
    gram = (basis.T @ basis).astype(float)
    gram[np.diag_indices_from(gram)] += 1e-3
    return values - basis @ np.linalg.solve(gram, basis.T @ values).astype(np.float32)


def standardised(values: Floats) -> tuple[Floats, Ints]:
    """The columns that still vary, with variance 1, and their positions."""
    variance = np.einsum("ij,ij->j", values, values) / len(values)
    kept = np.flatnonzero(variance > _LEAST_VARIANCE_LEFT)
    return values[:, kept] / np.sqrt(variance[kept]), kept


def decorrelated(values: Floats, like: Floats, floor: float) -> Floats:
    """`values` on axes along which the rows of `like` are uncorrelated, with variance near 1.

    `floor` is added to each variance, so that no axis is stretched without bound.
    """
    covariance = (like.T @ like).astype(float) / len(like)
    doubt = min(1.0, like.shape[1] / len(like))
    covariance = (1 - doubt) * covariance + np.diag(doubt * covariance.diagonal() + floor)
    variances, axes = np.linalg.eigh(covariance)
    return np.asarray(values @ ((axes / np.sqrt(variances)) @ axes.T).astype(np.float32))


def pair_likeness(one: Floats, other: Floats) -> Floats:
    """Per column of variance 1: 1 where the paired rows are equal, and 0 for random pairs."""
    steps = one - other
    return np.asarray(1 - np.einsum("ij,ij->j", steps, steps) / (2 * len(steps)))


def target_likeness(one: Floats, other: Floats) -> float:
    return float(1 - ((one - other) ** 2).sum() / (2 * len(one)))
