"""Grow a batch of trees, level by level, and add up each column's gains."""

from typing import Any

import numpy as np

from boruta_lab.arrays import Array
from boruta_lab.forest.layout import (
    COLUMN,
    CUT,
    DEPTH,
    END,
    LANES,
    LEAF,
    LEFT,
    MISSING_RIGHT,
    NODE_FIELDS,
    PLANE,
    START,
    Growth,
    Scratch,
    Table,
    Trees,
    codes_of,
)
from boruta_lab.forest.node_rows import add_up, draw_rows, partition
from boruta_lab.forest.splits import SPARE_FLOATS, best_split, number_lanes
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.sampling.random_stream import random_below, unsigned

_DECKS = 4  # depths 0, 1, 2 and deeper
_DEALS = 4  # hands of candidates to try before a node is given up as constant


def grow_batch(
    table: Table, growth: Growth, openings: Array, seed: int, keep: bool, stop_flag: Array
) -> tuple[Array, Trees]:
    """One tree per row of `openings`: (column, cut, partner) fixes its root, or LEAF leaves it.

    Returns the gains per column and, with `keep`, the trees down to their leaves.
    """
    n_columns, n_rows = len(table.homes), len(table.target)
    kept = len(openings) if keep else 1
    most_nodes = min(2 * n_rows, 2 ** (min(growth.max_depth, 40) + 1))
    trees = Trees(
        np.empty((kept, most_nodes, NODE_FIELDS), np.int32),
        np.empty((kept, most_nodes, 1 + max(1, table.n_classes)), np.float32),
        np.empty((kept, -(-n_rows // 64)), np.uint64),
        np.zeros(kept, np.int32),
    )
    scratch = Scratch(
        rows=np.empty((2, n_rows + 1), np.uint32),
        run_ends=np.empty(table.n_classes, np.int64),
        shares=np.empty(max(2, table.n_classes), np.float32),
        sums=_aligned_zeros(PLANE, np.int64),
        planes=_aligned_zeros(max(2, table.n_classes) * PLANE, np.int32),
        spare=number_lanes(np.zeros(SPARE_FLOATS, np.float32)),
        decks=np.empty((_DECKS, n_columns), np.int32),
        dealt=np.zeros(_DECKS, np.int64),
        candidates=np.zeros(growth.n_candidates + LANES, np.uint32),
        stream=np.array([seed], np.uint64),
    )
    scratch.decks[:] = np.arange(n_columns)
    gains = np.zeros(n_columns)
    grow_trees(table, growth, scratch, trees, openings, keep, gains, stop_flag)
    return gains, trees


def grow_nothing() -> None:
    """Compiles the kernel, and needs no other to make its table."""
    codes, one = np.ones((1, 1), np.uint8), np.ones(1, np.int32)
    rows = one.astype(np.float32), one.astype(np.int64)
    table = Table(codes, codes, one, one, one.astype(bool), *rows, 2, True)
    grow_batch(table, Growth(1, 1, False), np.empty((0, 3), np.int32), 0, False, codes[0])


def _aligned_zeros(count: int, kind: type) -> Array:
    """Numbers that start on a cache line, so that no vector straddles two."""
    padded: Array = np.zeros(count + 16, kind)
    skip = -padded.__array_interface__["data"][0] % 64 // padded.itemsize
    return padded[skip : skip + count]


@kernel
def grow_trees(
    table: Table,
    growth: Growth,
    scratch: Scratch,
    trees: Trees,
    openings: Array,
    keep: bool,
    gains: Array,
    stop_flag: Array,
) -> None:
    for number in range(len(openings)):
        slot = number if keep else 0
        nodes, totals = trees.nodes[slot], trees.totals[slot]
        _new_node(nodes[0], 0, draw_rows(table, scratch, trees.bags[slot]), 0)
        n_nodes, position = 1, 0
        while position < n_nodes and not stop_flag[0]:
            node = nodes[position]
            gain = _choose_split(table, growth, scratch, node, totals[position], openings[number])
            position += 1
            if node[COLUMN] == LEAF:
                continue
            gains[node[COLUMN]] += gain
            if keep or node[DEPTH] + 1 < growth.max_depth:  # importances need no last level
                n_nodes += _add_children(table, scratch, node, nodes, n_nodes)
        trees.sizes[slot] = n_nodes


@step
def _choose_split(
    table: Table, growth: Growth, scratch: Scratch, node: Array, totals: Array, opening: Array
) -> Any:
    """Write the split, if there is one, into the node, and return its gain."""
    depth = node[DEPTH]
    rows = scratch.rows[depth % 2][node[START] : node[END]]
    runs = add_up(table, scratch, rows, totals)
    if runs == 1 or depth == growth.max_depth:
        return 0.0
    if depth == 0 and opening[0] != LEAF:
        node[COLUMN], node[CUT], node[MISSING_RIGHT] = opening[0], opening[1], 0
        return 0.0
    is_partners = depth == 1 and opening[0] != LEAF
    for _ in range(_DEALS):
        _deal(scratch, min(depth, _DECKS - 1), growth.n_candidates)
        if is_partners:
            for place in range(growth.n_candidates if growth.pair_weight > 1 else 1):
                scratch.candidates[place] = opening[2]
        gain, column, cut, missing_right = best_split(table, growth, scratch, rows, runs, totals[0])
        if gain > 0:
            node[COLUMN], node[CUT], node[MISSING_RIGHT] = column, cut, missing_right
            return gain * (growth.pair_weight if is_partners else 1.0)
    return 0.0


@step
def _add_children(table: Table, scratch: Scratch, node: Array, nodes: Array, first: Any) -> Any:
    start, end, side = node[START], node[END], node[DEPTH] % 2
    rows, moved = scratch.rows[side][start:end], scratch.rows[1 - side][start:end]
    middle = start + partition(
        codes_of(table, node[COLUMN]), node[CUT], node[MISSING_RIGHT], rows, moved
    )
    if not start < middle < end:  # an opening is fixed before the tree's rows are drawn
        node[COLUMN] = LEAF
        return 0
    node[LEFT] = first
    _new_node(nodes[first], start, middle, node[DEPTH] + 1)
    _new_node(nodes[first + 1], middle, end, node[DEPTH] + 1)
    return 2


@step
def _new_node(node: Array, start: Any, end: Any, depth: Any) -> None:
    node[COLUMN], node[START], node[END], node[DEPTH] = LEAF, start, end, depth


@step
def _deal(scratch: Scratch, which: int, count: int) -> None:
    """Candidates come off a shuffled deck, so that every column gets its turn equally often."""
    deck, top = scratch.decks[which], scratch.dealt[which]
    if top + count > len(deck):
        top = 0
    for i in range(count):
        here = unsigned(top + i)
        other = unsigned(top + i + random_below(scratch.stream, len(deck) - top - i))
        card = deck[other]
        deck[other], deck[here] = deck[here], card
        scratch.candidates[i] = card
    scratch.dealt[which] = top + count
