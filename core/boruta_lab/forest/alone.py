"""Test each column by itself against the target: a rank test on its bins, or χ² on its levels."""

import math
from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.forest.binning import Binned
from boruta_lab.forest.layout import BINS, MISSING
from boruta_lab.runtime.numba_internals import kernel, step

VALUES, GAPS = 0, 1  # the two tests of a column: what it holds, and where it is missing
_PRIOR_ROWS = 3.0  # a rarely seen level costs a degree of freedom and says little
_GAPS_SHARE = 0.15  # of a column's chance of a false alarm


class Contrasts(NamedTuple):
    """The target, in a Table's row order, as uncorrelated columns of sum 0 and length 1."""

    values: Floats  # rows × contrasts, float32
    skews: Floats  # per contrast: the sum of its cubes


class Levels(NamedTuple):
    """Every column's bins or levels, end to end."""

    starts: Ints  # per column, then the end
    counts: Floats
    scores: Floats  # of a number's bins: mean 0 and variance 1 over the rows, and 0 for missing


@kernel
def count_levels(binned: Binned, starts: Ints) -> Floats:
    counts = np.zeros(starts[-1])
    for column, category in enumerate(binned.category_of):
        own = counts[starts[column] : starts[column + 1]]
        if category < 0:
            for code in binned.codes[column]:
                own[code] += 1
        else:
            for level in binned.levels[category]:
                own[level] += 1
    return counts


@kernel
def chi_squares(
    binned: Binned, levels: Levels, contrasts: Contrasts, columns: Ints, donors: Ints
) -> Floats:
    """Columns × two tests × (statistic, degrees of freedom), for the columns read at `donors`."""
    n_rows, width = contrasts.values.shape
    # To move the target once is cheaper than to shuffle every column.
    moved = np.zeros_like(contrasts.values)
    for row in range(n_rows):
        for contrast in range(width):
            moved[donors[row], contrast] += contrasts.values[row, contrast]
    most_levels = BINS
    for column in columns:
        most_levels = max(most_levels, levels.starts[column + 1] - levels.starts[column])
    sums, tests = np.empty((most_levels, width)), np.zeros((len(columns), 2, 2))
    for place, column in enumerate(columns):
        start, end = levels.starts[column], levels.starts[column + 1]
        counts, own = levels.counts[start:end], sums[: end - start]
        if binned.category_of[column] >= 0:
            _add_up(binned.levels[binned.category_of[column]], moved, own)
            _test_levels(own, counts, n_rows, contrasts.skews, tests[place, VALUES])
        else:
            _add_up(binned.codes[column], moved, own)
            _test_trend(own, counts, levels.scores[start:end], contrasts, tests[place, VALUES])
            share = counts[MISSING] / n_rows
            if 0 < share < 1:
                tests[place, GAPS, 0] = _flag_deviance(own[MISSING], share, contrasts.skews)
                tests[place, GAPS, 1] = width
    return tests


@step
def _add_up(codes: Array, values: Floats, sums: Floats) -> None:
    for level in range(len(sums)):
        for contrast in range(sums.shape[1]):
            sums[level, contrast] = 0
    if values.shape[1] == 1:
        for row in range(len(codes)):
            sums[codes[row], 0] += values[row, 0]
    else:
        for row in range(len(codes)):
            for contrast in range(values.shape[1]):
                sums[codes[row], contrast] += values[row, contrast]


@step
def _deviance(z: float, skew: float) -> float:
    """z², less what a long tail makes common: a rare flag in a rare class is nearly Poisson."""
    lean = z * skew
    if lean < 1e-3:
        return z * z
    return 2 * ((1 + lean) * math.log1p(lean) - lean) / (skew * skew)


@step
def _flag_deviance(sums: Floats, share: float, skews: Floats) -> float:
    spread, total = math.sqrt(share * (1 - share)), 0.0
    for contrast in range(len(sums)):
        total += _deviance(sums[contrast] / spread, skews[contrast] * (1 - 2 * share) / spread)
    return total


@step
def _test_trend(
    sums: Floats, counts: Floats, scores: Floats, contrasts: Contrasts, test: Floats
) -> None:
    skew = squares = 0.0
    for level in range(len(counts)):
        squares += counts[level] * scores[level] ** 2
        skew += counts[level] * scores[level] ** 3 / len(contrasts.values)
    for contrast in range(sums.shape[1] if squares > 0 else 0):
        z = 0.0
        for level in range(len(counts)):
            z += scores[level] * sums[level, contrast]
        test[0] += _deviance(z, skew * contrasts.skews[contrast])
        test[1] += 1


@step
def _test_levels(sums: Floats, counts: Floats, n_rows: int, skews: Floats, test: Floats) -> None:
    """A weighted sum over the levels, scaled to the χ² with its mean and variance."""
    total = mean = squares = overlap = 0.0
    for level in range(len(counts)):
        share, weight = counts[level] / n_rows, counts[level] / (counts[level] + _PRIOR_ROWS)
        total += weight * (1 - share) * _flag_deviance(sums[level], share, skews)
        mean += weight * (1 - share)
        squares += weight * weight * (1 - 2 * share)
        overlap += weight * share
    scale = (squares + overlap * overlap) / mean
    test[0], test[1] = total / scale, len(skews) * mean / scale


@kernel
def surprises(tests: Floats, scales: Floats) -> Floats:
    """Per column: -log10 of the chance that luck does as well in either test."""
    result = np.empty(len(tests), np.float32)
    for place, test in enumerate(tests):
        log_chance = _log_tail(test[VALUES, 0] / scales[place, VALUES], test[VALUES, 1])
        if test[GAPS, 1]:
            of_gaps = _log_tail(test[GAPS, 0] / scales[place, GAPS], test[GAPS, 1])
            log_chance = min(
                log_chance - math.log(1 - _GAPS_SHARE), of_gaps - math.log(_GAPS_SHARE)
            )
        result[place] = max(0.0, -log_chance / math.log(10))
    return result


@step
def _log_tail(chi_square: float, freedom: float) -> float:
    """The saddlepoint approximation, which holds where the chance itself would underflow."""
    if chi_square < 1e-9:
        return 0.0
    z = math.sqrt(2 / freedom) / 3
    excess = chi_square / freedom - 1
    if abs(excess) > 1e-3:
        root = math.copysign(math.sqrt(freedom * (excess - math.log1p(excess))), excess)
        z = root + math.log(excess * math.sqrt(freedom / 2) / root) / root
    if z > 30:
        return -z * z / 2 - math.log(z * math.sqrt(2 * math.pi))
    return math.log(math.erfc(z / math.sqrt(2)) / 2)
