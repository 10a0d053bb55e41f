"""Look one level ahead: find pairs of columns that predict the target only together.

A greedy tree has no reason to make the first split of such a pair. So each round screens every
pair, shadows and columns alike, and some of its trees open with the pairs that stand out.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numba import types

from boruta_lab.arrays import Array, Codes, Floats, Ints
from boruta_lab.forest.layout import BINS, LEAF, Table, codes_of
from boruta_lab.forest.slices import spread_rows
from boruta_lab.forest.vectors import operation
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.random_stream import unsigned

Opening = tuple[int, int, int]  # the root's column and cut, and the column for both its children

_FALSE_ALARMS = 0.01  # per round, over all pairs
_SHARE_OF_WORK = 0.1  # of the round's trees' work
_MOST_WORK, _TASK_WORK = 2e9, 1e8  # the first is about a second
_LEAST_WORDS, _MOST_WORDS = 4, 2048  # of 64 rows each
_WORK_PER_PAIR = 6  # in the unit of tree_work, where one word costs about one
_LEAST_SIDE = 0.1  # a rarer side leaves the pair's four cells too empty to judge
_OVER_ALONE = 4.0  # in z²: together, a pair must be twice as clear as its columns alone
_MOST_PAIRS = 64


class _Flags(NamedTuple):
    """Each column as a flag, set above its cut, on the rows with a high target and a low one."""

    cuts: Ints
    high_bits: Array  # words × columns
    low_bits: Array
    shares: Floats
    effects: Floats  # its rows with a high target, beyond their share
    alone: Floats  # that as z²; infinite for a column that is not to be paired
    n_rows: int
    high_share: float


def find_pairs(
    table: Table, round_work: float, seed: int, stop_flag: Array, n_jobs: int | None = 1
) -> list[Opening]:
    """Both orders of each pair that stands out, the strongest first."""
    n_columns, n_rows = len(table.homes), len(table.target)
    n_pairs = n_columns * (n_columns - 1) // 2
    affordable = int(min(_SHARE_OF_WORK * round_work, _MOST_WORK) / n_pairs) - _WORK_PER_PAIR
    if affordable < min(_LEAST_WORDS, n_rows / 64):
        return []
    rng = np.random.default_rng(seed)
    wanted = 64 * min(affordable, _MOST_WORDS)
    rows = np.arange(n_rows) if wanted >= n_rows else spread_rows(n_rows, wanted, rng)
    target = table.target[rows]
    if table.n_classes > 2:
        target = rng.permutation(table.n_classes)[target.astype(int)]
    middle = np.partition(target, len(target) // 2)[len(target) // 2]
    high = min(target >= middle, target > middle, key=lambda on: abs(2 * on.sum() - len(on)))
    least_z = -NormalDist().inv_cdf(_FALSE_ALARMS / 2 / n_pairs)
    if high.all() or not high.any():
        return []
    flags = _flags_of(table, rows[high].astype(np.uint32), rows[~high].astype(np.uint32))
    n_tasks = math.ceil(n_pairs * (len(rows) / 64 + _WORK_PER_PAIR) / _TASK_WORK)
    tasks = parallel_map(
        lambda task: _screen(flags, task, n_tasks, least_z, stop_flag), range(n_tasks), n_jobs
    )
    found, cuts = np.concatenate(list(tasks)), flags.cuts
    openings = []
    for _, *pair in sorted(found[found[:, 0] > 0].tolist(), reverse=True)[:_MOST_PAIRS]:
        first, second = map(int, pair if rng.random() < 0.5 else pair[::-1])
        openings += [(first, cuts[first], second), (second, cuts[second], first)]
    return openings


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


def _flags_of(table: Table, high_rows: Ints, low_rows: Ints) -> _Flags:
    n_columns, n_rows = len(table.homes), len(high_rows) + len(low_rows)
    sides = high_rows, low_rows
    high_bits, low_bits = (np.empty((-(-len(s) // 64), n_columns), np.uint64) for s in sides)
    cuts, n_high, n_low = counts = np.empty((3, n_columns), np.int64)
    _mark_columns(table, sides, high_bits, low_bits, counts, np.empty(BINS, np.int64))
    high_share, shares = len(high_rows) / n_rows, (n_high + n_low) / n_rows
    effects = n_high - high_share * n_rows * shares
    chance = high_share * (1 - high_share) * n_rows * shares * (1 - shares)
    is_even = np.minimum(shares, 1 - shares) >= _LEAST_SIDE
    alone = np.divide(effects**2, chance, out=np.full(n_columns, np.inf), where=is_even)
    return _Flags(cuts, high_bits, low_bits, shares, effects, alone, n_rows, high_share)


@kernel
def _mark_columns(
    table: Table,
    sides: tuple[Ints, Ints],
    high_bits: Array,
    low_bits: Array,
    counts: Ints,
    spare: Ints,
) -> None:
    """`counts` gets each column's cut, and its set bits on each side."""
    for column in range(len(table.homes)):
        codes = codes_of(table, column)
        cut = counts[0, column] = _middle_cut(codes, sides, spare)
        counts[1, column] = _mark(codes, sides[0], cut, high_bits[:, column])
        counts[2, column] = _mark(codes, sides[1], cut, low_bits[:, column])


@kernel
def _screen(flags: _Flags, task: int, n_tasks: int, least_z: float, stop_flag: Array) -> Array:
    """(z², column, column) for this task's strongest pairs above `least_z`.

    With a, b and y as centred flags, z is the sum of a · b · y over its spread by chance.
    Loops over the partner b come innermost, where they vectorise.
    """
    _, high_bits, low_bits, shares, effects, alone, n_rows, high_share = flags
    n_columns, noise = len(shares), high_share * (1 - high_share)
    both_high, both_low = np.empty(n_columns, np.int32), np.empty(n_columns, np.int32)
    strengths = np.empty(n_columns)
    found, weakest = np.zeros((_MOST_PAIRS, 3)), 0
    for a in range(task, n_columns, n_tasks):
        pa, effect_a, alone_a = shares[a], effects[a], alone[a]
        if stop_flag[0] or alone_a == np.inf:
            continue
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
                for place in range(_MOST_PAIRS):
                    weakest = place if found[place, 0] < found[weakest, 0] else weakest
    return found
