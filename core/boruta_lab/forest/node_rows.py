"""The rows of a node: drawn at the root, added up, and parted between two children.

They always lie class after class, in rising or falling order.
"""

from typing import Any

import numpy as np

from boruta_lab.arrays import Array
from boruta_lab.forest.layout import WEIGHT_BITS, Scratch, Table
from boruta_lab.runtime.numba_internals import step
from boruta_lab.sampling.random_stream import random_bits, signed, unsigned

_FEW_ROWS = 1000


@step
def draw_rows(table: Table, scratch: Scratch, bag: Array) -> Any:
    """Toss a coin for each row, and count those drawn.

    Half the rows vary from tree to tree as much as a bootstrap does, and need no weights.
    A small table gives five eighths, as many distinct rows as a bootstrap: there, each counts.
    """
    rows, n_rows = scratch.rows[0], len(table.target)
    count = 0
    while count == 0:
        for word in range(len(bag)):
            bits = random_bits(scratch.stream)
            if n_rows < _FEW_ROWS:
                bits |= random_bits(scratch.stream) & random_bits(scratch.stream)
            bag[word] = bits
            for row in range(64 * word, min(64 * word + 64, n_rows)):
                rows[unsigned(count)] = row
                count += signed(bits & unsigned(1))
                bits >>= unsigned(1)
    return count


@step
def add_up(table: Table, scratch: Scratch, rows: Array, totals: Array) -> Any:
    """Fill in a node's totals, and count its runs of one class. Any pure node counts as one.

    A numeric target that varies counts as two, for its two planes.
    """
    if table.n_classes == 0:
        total = _load_of(table.loads, rows)
        totals[0], totals[1] = total & WEIGHT_BITS, total >> 32
        scratch.shares[1] = totals[1] / totals[0]
        for row in rows:
            if table.target[row] != table.target[rows[0]]:
                return 2
        return 1
    for place in range(len(totals)):
        totals[place] = 0
    runs = start = 0
    while start < len(rows):
        end = start + _run_length(table.target, rows[start:])
        if table.even_weights:
            weight = (end - start) * table.loads[rows[start]]
        else:
            weight = _load_of(table.loads, rows[start:end])
        totals[0] += weight
        totals[1 + int(table.target[rows[start]])] = scratch.shares[runs] = weight
        scratch.run_ends[runs], start = end, end
        runs += 1
    for run in range(runs):
        scratch.shares[run] /= totals[0]
    return runs


@step
def goes_left(code: Any, cut: Any, missing_right: Any) -> Any:
    # Missing is code 0, so subtracting 1 wraps it round to the far right.
    return np.uint8(code - missing_right) <= np.uint8(cut - missing_right)


@step
def partition(codes: Array, cut: int, missing_right: int, rows: Array, moved: Array) -> Any:
    """Copy rows to `moved`, left ones first, and count those. No branch depends on a row."""
    low, high = 0, len(rows) - 1
    for row in rows:
        left = signed(goes_left(codes[row], cut, missing_right))
        moved[unsigned(low)] = moved[unsigned(high)] = row  # the wrong one is overwritten later
        low, high = low + left, high - 1 + left
    return low


@step
def _load_of(loads: Array, rows: Array) -> Any:
    total = 0
    for row in rows:
        total += loads[row]
    return total


@step
def _run_length(target: Array, rows: Array) -> Any:
    label = target[rows[0]]
    if target[rows[len(rows) - 1]] == label:
        return len(rows)
    last, span = 0, len(rows)
    while span > 1:
        half = span // 2
        last += half * (target[rows[unsigned(last + half)]] == label)
        span -= half
    return last + 1
