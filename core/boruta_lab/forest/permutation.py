"""Out-of-bag permutation importance: how much worse a tree predicts with a column shuffled."""

from typing import Any, NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Floats
from boruta_lab.forest.layout import (
    COLUMN,
    CUT,
    LEAF,
    LEFT,
    MISSING_RIGHT,
    WEIGHT_BITS,
    Table,
    Trees,
    codes_of,
)
from boruta_lab.forest.node_rows import partition
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.sampling.random_stream import random_below, signed, unsigned

_ROUNDING = 1e-9  # of a loss; a Z-score would blow up a smaller rise as much as a real one


class _Routing(NamedTuple):
    """Rows on their way down a tree. Afterwards, each node's rows lie between its `spans`."""

    rows: Array
    moved: Array
    spans: Array  # nodes × (start, end)
    losses: Array  # per node: of all its rows
    queue: Array


def added_losses(table: Table, trees: Trees, seed: int) -> Floats:
    """Per column, over the trees: the sum of the rise in squared error, and of its square."""
    n_rows, n_nodes = len(table.target), trees.nodes.shape[1]
    plain, trial = (
        _Routing(
            rows=np.empty(n_rows + 1, np.uint32),
            moved=np.empty(n_rows, np.uint32),
            spans=np.empty((n_nodes, 2), np.int64),
            losses=np.empty(n_nodes),
            queue=np.empty(n_nodes + 1, np.int64),
        )
        for _ in range(2)
    )
    return _added_losses(table, trees, plain, trial, np.array([seed], np.uint64))


@kernel
def _added_losses(
    table: Table, trees: Trees, plain: _Routing, trial: _Routing, stream: Array
) -> Floats:
    sums, rise = np.zeros((2, len(table.homes))), np.zeros(len(table.homes))
    shuffled = np.empty(len(table.target), np.uint8)
    parents = np.zeros(trees.nodes.shape[1], np.int64)
    for tree in range(len(trees.sizes)):
        nodes, totals = trees.nodes[tree], trees.totals[tree]
        n_unseen, weight = _unseen_rows(table, trees.bags[tree], plain.rows)
        reached = _route(table, nodes, totals, plain, 0, n_unseen, LEAF, shuffled)
        for fork in plain.queue[:reached]:
            column = nodes[fork, COLUMN]
            if column == LEAF:
                continue
            parents[nodes[fork, LEFT]] = parents[nodes[fork, LEFT] + 1] = fork
            # A column can change a row's leaf only from its first use on the row's path.
            if _used_above(nodes, parents, fork):
                continue
            codes = codes_of(table, column)
            rows = plain.rows[plain.spans[fork, 0] : plain.spans[fork, 1]]
            for place, row in enumerate(rows):
                trial.rows[unsigned(place)] = row
                shuffled[row] = codes[plain.rows[unsigned(random_below(stream, n_unseen))]]
            _route(table, nodes, totals, trial, fork, len(rows), column, shuffled)
            change = trial.losses[fork] - plain.losses[fork]
            rise[column] += change if abs(change) > _ROUNDING * plain.losses[fork] else 0
        for column in nodes[: trees.sizes[tree], COLUMN]:
            if column != LEAF and rise[column] != 0:
                sums[0, column] += rise[column] / weight
                sums[1, column] += (rise[column] / weight) ** 2
                rise[column] = 0
    return sums


def z_scores(sums: Floats, n_trees: int) -> Floats:
    """The mean rise over its standard error, as the R package reports it."""
    mean = sums[0] / n_trees
    error = np.sqrt(np.maximum(sums[1] / n_trees - mean**2, 0) / n_trees)
    return np.asarray(np.divide(mean, error, out=np.zeros_like(mean), where=error > 0))


@step
def _unseen_rows(table: Table, bag: Array, rows: Array) -> Any:
    """List the rows that a tree did not draw, and return their count and weight."""
    count = weight = 0
    for row in range(len(table.target)):
        unseen = 1 - signed(bag[unsigned(row // 64)] >> unsigned(row % 64) & unsigned(1))
        rows[unsigned(count)] = row
        count += unseen
        weight += unseen * (table.loads[unsigned(row)] & WEIGHT_BITS)
    return count, weight


@step
def _used_above(nodes: Array, parents: Array, fork: Any) -> bool:
    node = fork
    while node:
        node = parents[node]
        if nodes[node, COLUMN] == nodes[fork, COLUMN]:
            return True
    return False


@step
def _route(
    table: Table,
    nodes: Array,
    totals: Array,
    way: _Routing,
    top: Any,
    n_rows: Any,
    column: Any,
    shuffled: Array,
) -> Any:
    """Send rows from `top` to the leaves, reading `shuffled` for `column`.

    Returns how many nodes they reach. Those are in the queue, parents first.
    """
    spans, losses, queue = way.spans, way.losses, way.queue
    queue[0], spans[top, 0], spans[top, 1] = top, 0, n_rows
    position, reached = 0, 1
    while position < reached:
        at = queue[position]
        node, start, end = nodes[at], spans[at, 0], spans[at, 1]
        rows = way.rows[start:end]
        position += 1
        if node[COLUMN] == LEAF:
            losses[at] = _loss(table, totals[at], rows)
            continue
        codes = shuffled if node[COLUMN] == column else codes_of(table, node[COLUMN])
        middle = start + partition(codes, node[CUT], node[MISSING_RIGHT], rows, way.moved)
        for place in range(len(rows)):
            rows[unsigned(place)] = way.moved[unsigned(place)]
        for side, span in enumerate(((start, middle), (middle, end))):
            child = node[LEFT] + side
            spans[child, 0], spans[child, 1], losses[child] = span[0], span[1], 0
            queue[reached] = child
            reached += span[0] < span[1]
    for at in queue[:reached][::-1]:
        if nodes[at, COLUMN] != LEAF:
            losses[at] = losses[nodes[at, LEFT]] + losses[nodes[at, LEFT] + 1]
    return reached


@step
def _loss(table: Table, totals: Array, rows: Array) -> Any:
    """Squared error, for classes too: shallow trees seldom change their vote for a rare class."""
    loss, per_weight = 0.0, 1 / np.float64(totals[0])
    if table.n_classes == 0:
        for row in rows:
            error = totals[1] * per_weight - table.target[row]
            loss += (table.loads[row] & WEIGHT_BITS) * error**2
        return loss
    squares = 1.0
    for total in totals[1:]:
        squares += (total * per_weight) ** 2
    for row in rows:
        chance = totals[unsigned(1 + int(table.target[row]))] * per_weight
        loss += table.loads[row] * (squares - 2 * chance)
    return loss
