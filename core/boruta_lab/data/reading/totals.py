"""Subtotals among the rows, and totals among the columns of a turned table, told by their sums."""

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.features import has_kind

_LOOKED_AT = 30  # number columns
_LONGEST_BLOCK = 5000
_LEAST_ROWS = 6
_TOLERANCE = 1e-3  # published figures are rounded one by one
_COVERED = 0.8  # of the rows
_MOST_TOTALS = 0.4  # of the rows
_TRIES = 3
_PATIENCE = 8  # blocks
_MOST_LEVELS_BACK = 300


def subtotal_rows(table: pd.DataFrame) -> Mask:
    """Rows that add up the block above them, or the block below, all through the table."""
    marked = np.zeros(len(table), bool)
    numbers = table.iloc[:, np.flatnonzero(has_kind(table, "iuf"))[:_LOOKED_AT]]
    if len(table) < _LEAST_ROWS or numbers.columns.empty:
        return marked
    for step in (1, -1):
        rows = numbers.iloc[::step]
        for columns in _adding_up(_values(rows.iloc[:_LONGEST_BLOCK])):
            if totals := _chain(_values(rows.iloc[:, columns]), lone=step < 0):
                marked[::step][totals] = True
                return marked
    return marked


def _values(numbers: pd.DataFrame) -> Floats:
    values = numbers.to_numpy(np.float64)
    return np.where(np.abs(values) < 1e100, values, 0)


def _agree(values: Floats, sums: Floats) -> Mask:
    return np.asarray(np.abs(values - sums) <= _TOLERANCE * np.abs(values))


def _adding_up(values: Floats) -> list[Ints]:
    """For the rows that best add up all before them, the columns in which they do."""
    matches = _agree(values[1:], values.cumsum(axis=0)[:-1]) & (values[1:] != 0)
    counts = matches.sum(axis=1)
    best = [at for at in np.argsort(-counts, kind="stable")[:_TRIES] if counts[at]]
    return [np.flatnonzero(matches[at]) for at in best]


def _chain(values: Floats, lone: bool) -> list[int]:
    """Totals block after block, with those of higher levels. Empty if chance could give them.

    With `lone`, one total of the whole table will do: below the data it is a footer instead.
    """
    totals: list[int] = []
    lowest: list[int] = []  # the totals of the lowest level
    proofs: set[float] = set()  # distinct, since a design repeats its doses block after block
    start = longest = lead = 0  # the lead of the blocks with a new proof over those without
    while lead > -_PATIENCE and (end := _block_end(values, start)) is not None:
        new = _telling_sums(values[start:end], values[end]) - proofs
        proofs |= new
        lead += 1 if new else -1
        totals.append(end)
        lowest.append(end)
        longest, start = max(longest, end - start), end + 1
        sums = values[lowest[-_MOST_LEVELS_BACK:]]
        while start < len(values) and _adds_totals(values[start], sums):
            totals.append(start)
            start += 1
    covered = start >= _COVERED * len(values)
    covered |= len(lowest) > 1 and len(values) - start <= 1.5 * longest
    enough = len(proofs) >= 3 if len(lowest) > 1 else lone and len(proofs) >= 2
    return totals if covered and enough and lead > 0 and len(totals) <= _MOST_TOTALS * start else []


def _telling_sums(parts: Floats, total: Floats) -> set[float]:
    """A value that repeats, 1 + 1 = 2, and gains that cancel losses all happen by themselves."""
    largest = np.abs(parts).max(axis=0)
    varied = ((parts != 0) & (np.abs(parts) < largest)).any(axis=0)
    telling = varied & (np.abs(total) > largest) & ((np.abs(total) >= 10) | (total % 1 != 0))
    return set(total[telling & _agree(total, parts.sum(axis=0))].tolist())


def _block_end(values: Floats, start: int) -> int | None:
    for length in (64, _LONGEST_BLOCK):
        block = values[start : start + length]
        ends = _agree(block[1:], block.cumsum(axis=0)[:-1]) & block[1:].any(axis=1, keepdims=True)
        # A cell that was withheld spoils one sum, not the row.
        found = np.flatnonzero(ends.sum(axis=1) >= values.shape[1] - values.shape[1] // 3)
        if len(found):
            return start + 1 + int(found[0])
    return None


def _adds_totals(row: Floats, totals: Floats) -> bool:
    return bool(row.any() and _agree(row, totals[::-1].cumsum(axis=0)[1:]).all(axis=1).any())


def total_columns(table: pd.DataFrame) -> list[int]:
    """The label of a number column that is the sum or the mean of all the others."""
    numbers = table.loc[:, has_kind(table, "iuf")]
    if numbers.shape[1] < _LEAST_ROWS:
        return []
    values = _values(numbers.iloc[:_LOOKED_AT])
    others = values.sum(axis=1, keepdims=True) - values
    adds_up = _agree(values, others).all(axis=0)
    adds_up |= _agree(values, others / (values.shape[1] - 1)).all(axis=0)
    totals = np.flatnonzero(adds_up & values.any(axis=0)).tolist()
    return [int(numbers.columns[at]) for at in totals] if adds_up.sum() == 1 else []
