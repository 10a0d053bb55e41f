"""Alike rows merged into groups from the bottom up, and how far that should go."""

import math
from collections.abc import Callable

import numpy as np

from boruta_lab.arrays import Floats, Ints

# From the groups' means and sizes to each one's cheapest partner and Ward's cost of the merger.
Partners = Callable[[Floats, Floats], tuple[Ints, Floats]]
# From the groups' sizes to the log chance of just this partition.
Prior = Callable[[Floats], float]

_STEP = 1.2
_FEWEST_GROUPS = 3
_BLOCK = 2000  # groups that are compared all with all


def merge_rows(points: Floats, partners: Partners, prior: Prior) -> Ints:
    """A label per row: of ever coarser partitions, the likeliest under a random-effects model."""
    labels = np.arange(len(points))
    means, sizes = points.copy(), np.ones(len(points))
    squares = np.einsum("ij,ij->j", points, points, dtype=float)
    best, best_fit, limit = labels, -math.inf, 0.0
    while len(sizes) > _FEWEST_GROUPS:
        partner, cost = partners(means, sizes)
        own = np.arange(len(sizes))
        leads = (partner[partner] == own) & (own < partner)
        if not leads.any():
            break
        # The rare merger that is left under a limit is not worth a pass of its own.
        if (leads & (cost <= limit)).sum() <= len(sizes) // 200:
            if 1.2 * len(sizes) < len(points):
                fit = _log_likelihood(means, sizes, squares) + prior(sizes)
                if fit > best_fit:
                    best, best_fit = labels, fit
            limit = max(_STEP * limit, float(np.quantile(cost[leads], 0.1)))
        kept, gone = own[leads & (cost <= limit)], partner[leads & (cost <= limit)]
        total = sizes[kept] + sizes[gone]
        means[kept] += (means[gone] - means[kept]) * (sizes[gone] / total)[:, None]
        sizes[kept] = total
        stays = np.ones(len(sizes), bool)
        stays[gone] = False
        renamed = np.cumsum(stays) - 1
        renamed[gone] = renamed[kept]
        means, sizes, labels = means[stays], sizes[stays], renamed[labels]
    return best


def _log_likelihood(means: Floats, sizes: Floats, squares: Floats) -> float:
    rows = sizes.sum()
    repeats = rows - len(sizes)
    within = np.maximum((squares - sizes @ means**2) / repeats, 0.01 * squares / rows)
    between = np.maximum(squares / rows - within, 0)
    of_means = within + sizes[:, None] * between
    surprise = np.log(of_means) + sizes[:, None] * means**2 / of_means
    return float(-(repeats * (np.log(within) + 1).sum() + surprise.sum()) / 2)


def next_in_line(means: Floats, sizes: Floats) -> tuple[Ints, Floats]:
    """Partners for runs: the group before or the group after."""
    steps = np.diff(means, axis=0)
    costs = np.einsum("ij,ij->i", steps, steps) / (1 / sizes[1:] + 1 / sizes[:-1])
    # Every second link is a little dearer, or a stretch of equal rows would merge one at a time.
    costs[::2] += 1e-6
    before, after = np.append(np.inf, costs), np.append(costs, np.inf)
    return np.arange(len(sizes)) + np.where(after < before, 1, -1), np.minimum(before, after)


def run_prior(sizes: Floats) -> float:
    """Any row may start a run."""
    rows, runs = sizes.sum(), len(sizes)
    return float(math.lgamma(runs + 1) + math.lgamma(rows - runs + 1) - math.lgamma(rows + 1))


def nearest(means: Floats, sizes: Floats) -> tuple[Ints, Floats]:
    """Partners from anywhere. Many groups are first split into blocks along random directions."""
    partner, cost = np.empty(len(sizes), np.intp), np.empty(len(sizes))
    rng = np.random.default_rng(len(sizes))
    blocks = [np.arange(len(sizes))]
    while blocks:
        block = blocks.pop()
        points = means[block]
        if len(block) > _BLOCK:
            along = points @ (points[rng.integers(len(block), size=2)].T @ [1, -1])
            blocks += np.array_split(block[along.argsort()], 2)
            continue
        shares = (1 / sizes[block]).astype(np.float32)
        costs = squared_distances(points, points)
        costs /= shares[:, None] + shares
        np.fill_diagonal(costs, np.inf)
        partner[block], cost[block] = block[costs.argmin(axis=1)], costs.min(axis=1)
    return partner, cost


def group_prior(sizes: Floats) -> float:
    """Each row belongs to any of the groups, which have no names."""
    return float(math.lgamma(len(sizes) + 1) - sizes.sum() * np.log(len(sizes)))


def squared_distances(some: Floats, others: Floats) -> Floats:
    distances = some @ (-2 * others.T)
    distances += np.einsum("ij,ij->i", some, some)[:, None]
    distances += np.einsum("ij,ij->i", others, others)
    return distances
