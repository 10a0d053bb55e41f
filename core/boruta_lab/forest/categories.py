"""Give a category's levels an order, with the target's help. Shadows get the same help."""

import numpy as np

from boruta_lab.arrays import Array, Codes, Floats, Ints
from boruta_lab.runtime.numba_internals import kernel

FEW_LEVELS = 8
_PRIOR_ROWS = 2.0  # pulls the mean of a rarely seen level towards the overall mean
_SPREADS_COVERED = 2.5


def level_scores(target: Array, weights: Array, n_classes: int, rng: np.random.Generator) -> Floats:
    """One centred number per row. Many classes get random scores, fresh in each round."""
    scores = target if n_classes <= 2 else rng.permutation(n_classes)[target.astype(int)]
    return np.asarray(scores - np.average(scores, weights=weights), np.float32)


@kernel
def code_levels(
    levels: Ints, scores: Floats, weights: Floats, visit: Ints, n_bins: int, codes: Codes
) -> None:
    """Few levels are ranked by their mean score.

    Ranking many would memorise the target and crowd every other column out of the trees. There,
    a row gets the mean of the rows of its level that come before it in the random order `visit`.
    """
    n_levels = int(levels.max()) + 1
    sums, counts = np.zeros(n_levels), np.full(n_levels, _PRIOR_ROWS)
    if n_levels <= FEW_LEVELS:
        for row in range(len(levels)):
            sums[levels[row]] += weights[row] * scores[row]
            counts[levels[row]] += weights[row]
        code_of = np.ones(n_levels, np.uint8)
        for level in range(n_levels):
            for other in range(level):
                above = sums[level] / counts[level] >= sums[other] / counts[other]
                code_of[level if above else other] += 1
        for row in range(len(levels)):
            codes[row] = code_of[levels[row]]
        return
    earlier_mean, squares = np.empty(len(levels), np.float32), 1e-30
    for row in visit:
        level = levels[row]
        earlier_mean[row] = sums[level] / counts[level]
        squares += earlier_mean[row] ** 2
        sums[level] += weights[row] * scores[row]
        counts[level] += weights[row]
    bins_per_unit = n_bins / (2 * _SPREADS_COVERED * np.sqrt(squares / len(levels)))
    for row in range(len(levels)):
        codes[row] = min(
            max(int(earlier_mean[row] * bins_per_unit + (n_bins + 1) / 2), 1), n_bins - 1
        )
