"""Test each column by itself against the target: a rank test on its bins, or χ² on its levels."""

import math
from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.forest.binning import Binned
from boruta_lab.forest.lanes import load, store
from boruta_lab.forest.layout import BINS, LANES, MISSING
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.sampling.random_stream import signed, unsigned

# The tests of a column: what it holds, where it is missing, any curve over a number's bins, and
# whether its effect depends on a strong column.
VALUES, GAPS, CURVE, CROSSED = range(N_TESTS := 4)
_PRIOR_ROWS = 3.0  # a rarely seen level costs a degree of freedom and says little
_ROWS_PER_SUM = 16_384
_SIDE_SHARE = 0.15  # of a column's chance of a false alarm, for each test but the first


class Contrasts(NamedTuple):
    """The target, in a Table's row order, as uncorrelated columns of sum 0 and length 1."""

    values: Floats  # rows × contrasts, float32; more than one are padded to whole vectors
    skews: Floats  # per contrast of the target itself: the sum of its cubes
    crossed_skews: Floats  # the same for those after them: the target times a strong column
    curves: bool  # whether to make that test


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
    given: tuple[Binned, Levels, Contrasts],
    columns: Ints,
    donors: Ints,
    shuffles: tuple[int, int],
    tests: Floats,
) -> None:
    """Fill in `tests`, columns × tests × (statistic, degrees of freedom), for a range of shuffles.

    Column s is read at `donors[s % len(donors)]`, as shadows are.
    """
    binned, levels, contrasts = given
    n_rows, width = contrasts.values.shape
    most_levels = BINS
    for column in columns:
        most_levels = max(most_levels, levels.starts[column + 1] - levels.starts[column])
    sums, partial = np.empty((most_levels, width)), np.zeros(most_levels * width, np.float32)
    for shuffle in range(*shuffles):
        # To move the target once is cheaper than to shuffle every column.
        values, moved = contrasts.values.reshape(-1), np.zeros(n_rows * width, np.float32)
        for row in range(n_rows):
            _add_row(values, row, moved, donors[shuffle, row], width)
        for place in range(shuffle, len(columns), len(donors)):
            column, test = columns[place], tests[place]
            start, end = levels.starts[column], levels.starts[column + 1]
            counts, own = levels.counts[start:end], sums[: end - start]
            if binned.category_of[column] >= 0:
                _add_up(binned.levels[binned.category_of[column]], moved, partial, own)
                _test_category(own, counts, contrasts, test)
            else:
                _add_up(binned.codes[column], moved, partial, own)
                _test_number(own, counts, levels.scores[start:end], contrasts, test)
                if contrasts.curves and binned.n_bins[column] > 3:
                    _test_levels(own, counts, n_rows, 0, contrasts.skews, test[CURVE])


@step
def _test_category(sums: Floats, counts: Floats, contrasts: Contrasts, test: Floats) -> None:
    n_rows, skews = len(contrasts.values), contrasts.skews
    _test_levels(sums, counts, n_rows, 0, skews, test[VALUES])
    _test_levels(sums, counts, n_rows, len(skews), contrasts.crossed_skews, test[CROSSED])


@step
def _test_number(
    sums: Floats, counts: Floats, scores: Floats, contrasts: Contrasts, test: Floats
) -> None:
    n_rows, skews = len(contrasts.values), contrasts.skews
    _test_trend(sums, counts, n_rows, scores, 0, skews, test[VALUES])
    _test_trend(sums, counts, n_rows, scores, len(skews), contrasts.crossed_skews, test[CROSSED])
    share = counts[MISSING] / n_rows
    if 0 < share < 1:
        test[GAPS, 0], test[GAPS, 1] = _flag_deviance(sums[MISSING], share, skews), len(skews)


@step
def _add_row(values: Floats, row: int, sums: Floats, level: int, width: int) -> None:
    if width == 1:
        sums[unsigned(level)] += values[unsigned(row)]
        return
    for lane in range(0, width, LANES):
        at = signed(level) * width + lane
        store(sums, at, load(sums, at) + load(values, row * width + lane))


@step
def _add_up(codes: Array, values: Floats, partial: Floats, sums: Floats) -> None:
    """By way of `partial`, which is all zero between calls, and too coarse for long sums."""
    n_levels, width = sums.shape
    for start in range(0, len(codes), _ROWS_PER_SUM):
        rows = range(start, min(start + _ROWS_PER_SUM, len(codes)))
        # Each constant gives a loop of its own, with no test inside.
        if width == 1:
            for row in rows:
                _add_row(values, row, partial, codes[unsigned(row)], 1)
        elif width == LANES:
            for row in rows:
                _add_row(values, row, partial, codes[unsigned(row)], LANES)
        else:
            for row in rows:
                _add_row(values, row, partial, codes[unsigned(row)], width)
        for level in range(n_levels):
            for contrast in range(width):
                so_far = sums[level, contrast] if start else 0.0
                sums[level, contrast] = so_far + partial[level * width + contrast]
                partial[level * width + contrast] = 0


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
    for contrast in range(len(skews)):
        total += _deviance(sums[contrast] / spread, skews[contrast] * (1 - 2 * share) / spread)
    return total


@step
def _test_trend(
    sums: Floats,
    counts: Floats,
    n_rows: int,
    scores: Floats,
    first: int,
    skews: Floats,
    test: Floats,
) -> None:
    """On the contrasts from `first` on."""
    skew = squares = 0.0
    for level in range(len(counts)):
        squares += counts[level] * scores[level] ** 2
        skew += counts[level] * scores[level] ** 3 / n_rows
    for contrast in range(len(skews) if squares > 0 else 0):
        z = 0.0
        for level in range(len(counts)):
            z += scores[level] * sums[level, first + contrast]
        test[0] += _deviance(z, skew * skews[contrast])
        test[1] += 1


@step
def _test_levels(
    sums: Floats, counts: Floats, n_rows: int, first: int, skews: Floats, test: Floats
) -> None:
    """A weighted sum over the levels, scaled to the χ² with its mean and variance."""
    total = mean = squares = overlap = 0.0
    for level in range(len(counts)):
        if counts[level] == 0:
            continue
        share, weight = counts[level] / n_rows, counts[level] / (counts[level] + _PRIOR_ROWS)
        total += weight * (1 - share) * _flag_deviance(sums[level][first:], share, skews)
        mean += weight * (1 - share)
        squares += weight * weight * (1 - 2 * share)
        overlap += weight * share
    scale = (squares + overlap * overlap) / mean
    test[0], test[1] = total / scale, len(skews) * mean / scale


@kernel
def surprises(tests: Floats, scales: Floats) -> Floats:
    """Per column: -log10 of the chance that luck does as well in any test."""
    result = np.empty(len(tests), np.float32)
    for place, test in enumerate(tests):
        log_chance, share = math.inf, 1.0
        for which in range(N_TESTS - 1, -1, -1):
            if test[which, 1] or which == VALUES:
                own = share if which == VALUES else _SIDE_SHARE
                tail = _log_tail(test[which, 0] / scales[place, which], test[which, 1])
                log_chance, share = min(log_chance, tail - math.log(own)), share - own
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
