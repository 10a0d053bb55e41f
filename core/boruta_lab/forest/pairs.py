"""Look one level ahead: find pairs of columns that predict the target only together.

A greedy tree has no reason to make the first split of such a pair. So each round screens every
pair, shadows and columns alike, and some of its trees open with the pairs that stand out.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
from numba import types

from boruta_lab.arrays import Array, Codes, Ints
from boruta_lab.forest.layout import BINS, LEAF, Table, codes_of
from boruta_lab.forest.vectors import operation
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.sampling.random_stream import unsigned

Opening = tuple[int, int, int]  # the root's column and cut, and the column for both its children

_FALSE_ALARMS = 0.01  # per round, over all pairs
_SHARE_OF_WORK = 0.1  # of the round's trees' work
_MOST_WORK = 2e9  # about a second, since the screen runs on one thread
_LEAST_WORDS, _MOST_WORDS = 4, 256  # of 64 rows each
_WORK_PER_PAIR = 6  # in the unit of tree_work, where one word costs about one
_LEAST_SIDE = 0.1  # a rarer side leaves the pair's four cells too empty to judge
_OVER_ALONE = 4.0  # in z²: together, a pair must be twice as clear as its columns alone
_MOST_PAIRS = 64


def find_pairs(table: Table, round_work: float, seed: int, stop_flag: Array) -> list[Opening]:
    """Both orders of each pair that stands out, the strongest first."""
    n_columns, n_rows = len(table.homes), len(table.target)
    n_pairs = n_columns * (n_columns - 1) // 2
    affordable = int(min(_SHARE_OF_WORK * round_work, _MOST_WORK) / n_pairs) - _WORK_PER_PAIR
    if affordable < min(_LEAST_WORDS, n_rows / 64):
        return []
    rng = np.random.default_rng(seed)
    wanted = 64 * min(affordable, _MOST_WORDS)
    rows = np.arange(n_rows) if wanted >= n_rows else _some_rows(n_rows, wanted, rng)
    target = table.target[rows]
    if table.n_classes > 2:
        target = rng.permutation(table.n_classes)[target.astype(int)]
    middle = np.partition(target, len(target) // 2)[len(target) // 2]
    high = min(target >= middle, target > middle, key=lambda on: abs(2 * on.sum() - len(on)))
    least_z = -NormalDist().inv_cdf(_FALSE_ALARMS / 2 / n_pairs)
    sides = rows[high].astype(np.uint32), rows[~high].astype(np.uint32)
    cuts, found = _screen(table, *sides, least_z, stop_flag)
    openings = []
    for _, *pair in sorted(found[found[:, 0] > 0].tolist(), reverse=True):
        first, second = map(int, pair if rng.random() < 0.5 else pair[::-1])
        openings += [(first, cuts[first], second), (second, cuts[second], first)]
    return openings


def _some_rows(n_rows: int, count: int, rng: np.random.Generator) -> Ints:
    """One from each of `count` even stretches: in rising order, and fair to every class."""
    edges = np.arange(count + 1) * n_rows // count
    return np.asarray(edges[:-1] + (rng.random(count) * np.diff(edges)).astype(int))


def deal_openings(pairs: Sequence[Opening], n_trees: int) -> Array:
    """One row per tree. A pair opens at most an eighth of the trees, and all pairs a quarter."""
    openings = np.full((n_trees, 3), LEAF, np.int32)
    if pairs:
        count = min(n_trees // 4, len(pairs) * math.ceil(n_trees / 16))
        openings[:count] = np.resize(pairs, (count, 3))
    return openings


@operation(types.int64, types.uint64)
def _count_ones(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@step
def _middle_cut(codes: Codes, sides: tuple[Ints, Ints], counts: Ints) -> int:
    """The cut nearest to the median."""
    counts[:] = 0
    total, stride = 0, max(1, (len(sides[0]) + len(sides[1])) // 256)
    for rows in sides:
        for row in rows[::stride]:
            counts[codes[row]] += 1
            total += 1
    cut, below = 0, counts[0]
    while 2 * below + counts[cut + 1] < total:
        cut += 1
        below += counts[cut]
    return cut


@step
def _mark(codes: Codes, rows: Ints, cut: int, bits: Array) -> Any:
    """Set a bit for each row above the cut, and count them."""
    count = 0
    for word in range(len(bits)):
        packed = unsigned(0)
        for row in rows[64 * word : 64 * word + 64]:
            packed = packed + packed + unsigned(codes[row] > cut)
        bits[word] = packed
        count += _count_ones(packed)
    return count


@step
def _overlaps(bits: Array, column: int, counts: Ints) -> None:
    """For each earlier column, the rows that it shares with this one."""
    for other in range(column):
        counts[other] = 0
    for word in range(len(bits)):
        own, others = bits[word, column], bits[word]
        for other in range(column):
            counts[other] += _count_ones(own & others[other])


@kernel
def _screen(
    table: Table, high_rows: Ints, low_rows: Ints, least_z: float, stop_flag: Array
) -> tuple[Ints, Array]:
    """Each column's cut, and (z², column, column) for the strongest pairs above `least_z`.

    With a, b and y as centred flags, z is the sum of a · b · y over its spread by chance.
    Loops over the partner b come innermost, where they vectorise.
    """
    n_columns, n_rows = len(table.homes), len(high_rows) + len(low_rows)
    high_bits = np.empty(((len(high_rows) + 63) // 64, n_columns), np.uint64)
    low_bits = np.empty(((len(low_rows) + 63) // 64, n_columns), np.uint64)
    high_share = len(high_rows) / n_rows
    noise = high_share * (1 - high_share)
    cuts, counts = np.empty(n_columns, np.int64), np.empty(BINS, np.int64)
    both_high, both_low = np.empty(n_columns, np.int32), np.empty(n_columns, np.int32)
    shares, effects = np.empty(n_columns), np.empty(n_columns)
    alone, strengths = np.empty(n_columns), np.empty(n_columns)
    found, weakest = np.zeros((_MOST_PAIRS, 3)), 0
    for a in range(n_columns if noise > 0 else 0):
        if stop_flag[0]:
            break
        codes = codes_of(table, a)
        cuts[a] = _middle_cut(codes, (high_rows, low_rows), counts)
        n_high = _mark(codes, high_rows, cuts[a], high_bits[:, a])
        count = n_high + _mark(codes, low_rows, cuts[a], low_bits[:, a])
        pa, effect_a = shares[a], effects[a] = count / n_rows, n_high - high_share * count
        if min(pa, 1 - pa) < _LEAST_SIDE:
            alone[a] = np.inf
            continue
        alone_a = alone[a] = effect_a**2 / (noise * count * (1 - pa))
        _overlaps(high_bits, a, both_high)
        _overlaps(low_bits, a, both_low)
        least, passed = max(least_z**2, found[weakest, 0]), 0
        for b in range(a):
            both, pb = np.float64(np.int32(both_high[b] + both_low[b])), shares[b]
            product = both_high[b] - high_share * both - pb * effect_a - pa * effects[b]
            squares = both * (1 - 2 * pa) * (1 - 2 * pb)
            variance = noise * (squares + n_rows * pa * pb * (pa + pb - 3 * pa * pb))
            # Greedy trees already find a column that says much alone.
            to_beat = max(least, _OVER_ALONE * (alone_a + alone[b]))
            passes = (product**2 > to_beat * variance) & (variance > 0)
            strengths[b] = product**2 / variance if passes else 0
            passed += passes
        for b in range(a if passed else 0):
            if strengths[b] > found[weakest, 0]:
                found[weakest, 0], found[weakest, 1], found[weakest, 2] = strengths[b], a, b
                weakest = int(np.argmin(found[:, 0]))
    return cuts, found
