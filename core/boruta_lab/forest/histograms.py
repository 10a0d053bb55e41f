"""What lies at or below each bin of up to eight candidate columns, from one pass over the rows."""

from typing import Any

from boruta_lab.arrays import Array
from boruta_lab.forest.lanes import clear_words, ints, load_halves, store_ints
from boruta_lab.forest.layout import LANES, PLANE, Scratch, Table, codes_of
from boruta_lab.forest.tallies import MOST_TALLIED, add_tallies, no_tallies, store_tallies, tally
from boruta_lab.runtime.numba_internals import step
from boruta_lab.sampling.random_stream import unsigned


@step
def fill(table: Table, scratch: Scratch, group: Array, count: int, rows: Array, runs: int) -> None:
    """One plane per run of a class. A numeric target gets two: the weight and the target's sum.

    Lanes from `count` on may be filled too, with columns that mean nothing.
    """
    planes = scratch.planes
    # A tuple stays in registers, where an array of columns would be read again for every row.
    columns = (
        codes_of(table, group[0]), codes_of(table, group[1]),
        codes_of(table, group[2]), codes_of(table, group[3]),
        codes_of(table, group[4]), codes_of(table, group[5]),
        codes_of(table, group[6]), codes_of(table, group[7]),
    )  # fmt: skip
    if table.n_classes == 0:
        _add_loads(columns, count, rows, table.loads, scratch.sums)
        _add_up_bins(scratch.sums, planes, True)
        return
    start = 0
    for run, end in enumerate(scratch.run_ends[:runs]):
        own, plane = rows[start:end], planes[run * PLANE :]
        if table.even_weights:
            _count(columns, count, own, table.loads[own[0]], plane)
        else:
            _add_loads(columns, count, own, table.loads, scratch.sums)
            _add_up_bins(scratch.sums, plane, False)
        start = end


@step
def _add_loads(columns: Any, count: int, rows: Array, loads: Array, sums: Array) -> None:
    # Each constant gives a loop of its own, with no test inside.
    if count <= 4:
        _add_rows(columns, 4, rows, loads, sums)
    elif count <= 6:
        _add_rows(columns, 6, rows, loads, sums)
    else:
        _add_rows(columns, LANES, rows, loads, sums)


@step
def _add_rows(columns: Any, count: int, rows: Array, loads: Array, sums: Array) -> None:
    for row in rows:
        load = loads[row]
        for lane in range(LANES):
            if lane < count:
                sums[unsigned(columns[lane][row] * LANES + lane)] += load


@step
def _add_up_bins(sums: Array, planes: Array, both_halves: bool) -> None:
    """Also clears `sums`."""
    low = high = ints(0)
    for place in range(0, PLANE, LANES):
        low = low + load_halves(sums, place, 0)
        store_ints(planes, place, low)
        if both_halves:
            high = high + load_halves(sums, place, 32)
            store_ints(planes, PLANE + place, high)
        clear_words(sums, place)


@step
def _count(columns: Any, count: int, rows: Array, weight: Any, plane: Array) -> None:
    for start in range(0, len(rows), MOST_TALLIED):
        part = rows[start : start + MOST_TALLIED]
        if count <= 3:
            tallies = _tally_rows(columns, 3, part)
        elif count == 4:
            tallies = _tally_rows(columns, 4, part)
        elif count == 5:
            tallies = _tally_rows(columns, 5, part)
        elif count == 6:
            tallies = _tally_rows(columns, 6, part)
        else:
            tallies = _tally_rows(columns, LANES, part)
        if start:
            add_tallies(plane, tallies, weight)
        else:
            store_tallies(plane, tallies, weight)


@step
def _tally_rows(columns: Any, count: int, rows: Array) -> Any:
    a, b, c, d, e, f, g, h = columns
    tallies = no_tallies()
    for row in rows:
        codes = a[row], b[row], c[row], d[row], e[row], f[row], g[row], h[row]
        tallies = tally(tallies, codes, count)
    return tallies
