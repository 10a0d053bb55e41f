"""Gradient boosting on binned columns, for held-out scores. Trees grow leaf by leaf.

No tree is kept: the held-out rows go down each one while it grows.
"""

import math
from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints, Mask
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.sampling.random_stream import unsigned

SLOPE, CURVE, COUNT = range(3)  # of a bin: the loss's first and second derivative, and its rows
GAIN, COLUMN, CUT, GAP_LAST = range(4)  # of a leaf's best split
_RIDGE = 1.0
_LEVEL_RIDGE = 2.0  # holds a rarely seen level near the middle of the order


class Cells(NamedTuple):
    codes: Array  # rows × columns, uint16, training rows first; 0 is missing
    starts: Ints  # of each column's bins in a histogram, then the end
    is_category: Mask


class Task(NamedTuple):
    target: Floats  # per row: 0 or 1, or a number
    weights: Floats  # per row, about 1
    n_training: int
    is_class: bool


class Plan(NamedTuple):
    steps: int
    rate: float
    leaves: int
    least_leaf: int
    patience: int  # above 0, the held-out rows choose the step to end at


class _Tree(NamedTuple):
    rows: Array  # 2 × rows: the training rows and the held-out ones, leaf after leaf
    spans: Ints  # leaves × 2 × (start, end) in those
    sums: Floats  # leaves × bins × 3
    splits: Floats  # leaves × 4
    slopes: Floats  # rows × 2
    order: Ints  # one column's bins, in the order in which they are cut
    keys: Floats
    goes_left: Mask


def boost(cells: Cells, task: Task, plan: Plan, stop_flag: Array) -> tuple[Floats, Floats, int]:
    """The held-out rows' guesses (log odds for a class), each column's gain, and the steps."""
    n_rows, most_bins = len(task.target), int(np.diff(cells.starts).max())
    rows = np.tile(np.arange(n_rows, dtype=np.uint32), (2, 1))
    tree = _Tree(
        rows,
        np.zeros((plan.leaves, 2, 2), np.int64),
        np.empty((plan.leaves, cells.starts[-1], 3)),
        np.zeros((plan.leaves, 4)),
        np.empty((task.n_training, 2)),
        np.empty(most_bins, np.int64),
        np.empty(most_bins),
        np.empty(most_bins, bool),
    )
    training = slice(task.n_training)
    mean = np.average(task.target[training], weights=task.weights[training])
    start = math.log((mean + 1e-9) / (1 - mean + 1e-9)) if task.is_class else mean
    guesses, gains = np.full(n_rows, start), np.zeros(len(cells.is_category))
    best = guesses[task.n_training :].copy()
    return best, gains, _boost(cells, task, plan, tree, guesses, best, gains, stop_flag)


@kernel
def _boost(
    cells: Cells,
    task: Task,
    plan: Plan,
    tree: _Tree,
    guesses: Floats,
    best: Floats,
    gains: Floats,
    stop_flag: Array,
) -> int:
    least_loss, best_step = np.inf, 0
    for number in range(1, plan.steps + 1):
        if stop_flag[0] or number > best_step + max(1, plan.patience):
            break
        for row in range(task.n_training):
            guess = 1 / (1 + math.exp(-guesses[row])) if task.is_class else guesses[row]
            tree.slopes[row, SLOPE] = task.weights[row] * (guess - task.target[row])
            tree.slopes[row, CURVE] = task.weights[row] * (
                guess * (1 - guess) if task.is_class else 1
            )
        for leaf in range(_grow(cells, task, plan, tree, gains)):
            slope, curve, _ = _totals(tree.sums[leaf][: cells.starts[1]])
            for side in range(2):
                for row in tree.rows[side][tree.spans[leaf, side, 0] : tree.spans[leaf, side, 1]]:
                    guesses[row] -= plan.rate * slope / (curve + _RIDGE)
        loss = _held_out_loss(task, guesses) if plan.patience else -number
        if loss < least_loss:
            least_loss, best_step = loss, number
            for place in range(len(best)):
                best[place] = guesses[task.n_training + place]
    return best_step


@step
def _held_out_loss(task: Task, guesses: Floats) -> float:
    loss = 0.0
    for row in range(task.n_training, len(guesses)):
        guess = 1 / (1 + math.exp(-guesses[row])) if task.is_class else guesses[row]
        loss += task.weights[row] * (guess - task.target[row]) ** 2
    return loss


@kernel
def _grow(cells: Cells, task: Task, plan: Plan, tree: _Tree, gains: Floats) -> int:
    """Returns the number of leaves."""
    spans, splits = tree.spans, tree.splits
    for row in range(len(task.target)):
        tree.rows[0, row] = tree.rows[1, row] = row
    spans[0, 0, 0], spans[0, 0, 1] = 0, task.n_training
    spans[0, 1, 0], spans[0, 1, 1] = task.n_training, len(task.target)
    _fill(cells, tree, 0)
    _choose_split(cells, plan, tree, 0)
    for new in range(1, plan.leaves):
        leaf = 0
        for other in range(new):
            leaf = other if splits[other, GAIN] > splits[leaf, GAIN] else leaf
        if splits[leaf, GAIN] <= 1e-9:
            return new
        gains[int(splits[leaf, COLUMN])] += splits[leaf, GAIN]
        _split(cells, tree, leaf, new)
        _fill(cells, tree, new)
        rest, taken = tree.sums[leaf], tree.sums[new]
        for place in range(len(rest)):
            for part in range(3):
                rest[place, part] -= taken[place, part]
        for child in (leaf, new):
            _choose_split(cells, plan, tree, child)
    return plan.leaves


@step
def _fill(cells: Cells, tree: _Tree, leaf: int) -> None:
    sums = tree.sums[leaf]
    for place in range(len(sums)):
        sums[place, SLOPE] = sums[place, CURVE] = sums[place, COUNT] = 0
    for row in tree.rows[0][tree.spans[leaf, 0, 0] : tree.spans[leaf, 0, 1]]:
        slope, curve, codes = tree.slopes[row, SLOPE], tree.slopes[row, CURVE], cells.codes[row]
        for column in range(len(codes)):
            cell = unsigned(cells.starts[column] + codes[column])
            sums[cell, SLOPE] += slope
            sums[cell, CURVE] += curve
            sums[cell, COUNT] += 1


@step
def _totals(sums: Floats) -> tuple[float, float, float]:
    slope = curve = count = 0.0
    for place in range(len(sums)):
        slope, curve = slope + sums[place, SLOPE], curve + sums[place, CURVE]
        count += sums[place, COUNT]
    return slope, curve, count


@kernel
def _arrange(sums: Floats, is_category: bool, gap_last: bool, order: Ints, keys: Floats) -> int:
    """Numbers keep their order, with missing at one end. Levels are sorted by their slope."""
    count = 0
    for place in range(int(gap_last), len(sums)):
        if not is_category or sums[place, COUNT] > 0:
            order[count] = place
            count += 1
    if is_category:
        for place in order[:count]:
            keys[place] = sums[place, SLOPE] / (sums[place, CURVE] + _LEVEL_RIDGE)
        for stride in (301, 57, 10, 4, 1):  # Shell's sort
            for end in range(stride, count):
                moved, at = order[end], end
                while at >= stride and keys[order[at - stride]] > keys[moved]:
                    order[at] = order[at - stride]
                    at -= stride
                order[at] = moved
    return count


@kernel
def _choose_split(cells: Cells, plan: Plan, tree: _Tree, leaf: int) -> None:
    split, order = tree.splits[leaf], tree.order
    slope, curve, count = _totals(tree.sums[leaf][: cells.starts[1]])
    unsplit = best = slope * slope / (curve + _RIDGE)
    for column in range(len(cells.is_category) if count >= 2 * plan.least_leaf else 0):
        sums = tree.sums[leaf][cells.starts[column] : cells.starts[column + 1]]
        is_category = cells.is_category[column]
        for gap_last in range(1 + (sums[0, COUNT] > 0 and not is_category)):
            left_slope = left_curve = left_count = 0.0
            for cut in range(_arrange(sums, is_category, gap_last > 0, order, tree.keys)):
                left_slope += sums[order[cut], SLOPE]
                left_curve += sums[order[cut], CURVE]
                left_count += sums[order[cut], COUNT]
                if plan.least_leaf <= left_count <= count - plan.least_leaf:
                    left, right = left_curve + _RIDGE, curve - left_curve + _RIDGE
                    both = left_slope**2 * right + (slope - left_slope) ** 2 * left
                    if both > best * left * right:
                        best = both / (left * right)
                        split[COLUMN], split[CUT], split[GAP_LAST] = column, cut, gap_last
    split[GAIN] = best - unsplit


@step
def _split(cells: Cells, tree: _Tree, leaf: int, new: int) -> None:
    """The smaller side becomes the new leaf, so that fewer rows are added up."""
    split, column = tree.splits[leaf], int(tree.splits[leaf, COLUMN])
    sums = tree.sums[leaf][cells.starts[column] : cells.starts[column + 1]]
    _arrange(sums, cells.is_category[column], split[GAP_LAST] > 0, tree.order, tree.keys)
    for place in range(len(sums)):
        tree.goes_left[place] = False
    n_left = 0.0
    for place in tree.order[: int(split[CUT]) + 1]:
        tree.goes_left[place] = True
        n_left += sums[place, COUNT]
    left_stays = 2 * n_left >= tree.spans[leaf, 0, 1] - tree.spans[leaf, 0, 0]
    for side in range(2):
        rows, (middle, end) = tree.rows[side], tree.spans[leaf, side]
        for at in range(middle, end):
            row = rows[at]
            rows[at], rows[middle] = rows[middle], row
            middle += tree.goes_left[cells.codes[row, column]] == left_stays
        tree.spans[leaf, side, 1] = tree.spans[new, side, 0] = middle
        tree.spans[new, side, 1] = end
