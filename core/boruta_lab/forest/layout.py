"""The arrays that the tree kernels work on."""

from typing import Any, NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Codes, Ints
from boruta_lab.runtime.numba_internals import view
from boruta_lab.sampling.random_stream import unsigned

BINS = 32
LANES = 8  # candidate columns that are counted and scanned at once
PLANE = BINS * LANES  # the cells of one histogram for each of them
MISSING = 0  # the code of a missing value, in every column
WEIGHT_BITS = 2**32 - 1  # the low half of a load

# The fields of a node. A row goes left if `goes_left(code, CUT, MISSING_RIGHT)`.
COLUMN, CUT, MISSING_RIGHT, LEFT, START, END, DEPTH = range(7)
NODE_FIELDS = 8
LEAF = -1  # in COLUMN. The right child always follows the left one.


class Table(NamedTuple):
    """One round's columns, then its shadows. Rows lie class after class."""

    kept: Codes  # columns × rows: the same in every round, so never copied
    fresh: Codes  # columns × rows: this round's shadows and coded categories
    homes: Array  # per column, int32: its place in `kept`, or -1 - its place in `fresh`
    n_bins: Array  # per column, int32
    has_missing: Array  # per column, bool
    target: Array  # float32: the class's position, or a number whose mean size is 1
    loads: Array  # per row, int64: see `pack_loads`
    n_classes: int  # 0 for a numeric target
    even_weights: bool  # whether all rows of a class weigh the same


class Growth(NamedTuple):
    max_depth: int
    n_candidates: int
    random_cuts: bool  # extra trees: one random cut per candidate
    pair_weight: float = 1.0  # above 1, an opening's partner has no rival and counts so much


class Trees(NamedTuple):
    """Grown trees. Node 0 is the root, and children come after their parent."""

    nodes: Array  # trees × nodes × NODE_FIELDS, int32
    totals: Array  # trees × nodes × float32: the weight, then each class's or the target's sum
    bags: Array  # trees × uint64: bit i is set if row i helped to grow the tree
    sizes: Array  # nodes in use per tree


class Scratch(NamedTuple):
    """A batch's working memory: nothing is allocated inside a tree."""

    rows: Array  # 2 × rows, uint32; the two halves serve alternate depths
    run_ends: Array  # where each class's run ends among the current node's rows
    shares: Array  # float32: each run's share of the node's weight; for a number, [1] is its mean
    sums: Array  # bins × lanes, int64: added-up loads; all zero between passes
    planes: Array  # runs × bins × lanes, int32: see `fill`
    spare: Array  # float32, for lanes on their way to and from memory
    decks: Array  # per depth class: every column, in dealing order
    dealt: Array  # per depth class: how far its deck is dealt
    candidates: Array
    stream: Array  # the random state


@view
def codes_of(table: Table, column: Any) -> Any:
    home = table.homes[unsigned(column)]
    return (table.kept if home >= 0 else table.fresh)[unsigned(max(home, ~home))]


def copy_codes(table: Table, rows: Ints | slice = slice(None)) -> Codes:
    """Columns × rows, in one array."""
    return np.concatenate([table.kept[:, rows], table.fresh[::-1, rows]])[table.homes]


def pack_loads(weights: Array, numbers: Array | None) -> Array:
    """One word per row, so that a row costs a histogram one integer add.

    The low half is the weight in fixed point. The high half is the weighted numeric target,
    whose weighted mean size must be at most 1. No sum of them overflows its half.
    """
    unit = 2.0 ** np.floor(np.log2(2**30 / weights.sum()))
    low = np.maximum(1, np.rint(weights * unit))
    high = np.zeros_like(low) if numbers is None else np.rint(weights * unit * numbers)
    return np.asarray(low.astype(np.int64) + (high.astype(np.int64) << 32))
