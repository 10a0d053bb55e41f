"""Keep only the rows in a window of dates or numbers."""

import numpy as np
import pandas as pd

from boruta_lab.arrays import Mask
from boruta_lab.data import dates
from boruta_lab.data.names import quoted
from boruta_lab.data.numbers import parse_number
from boruta_lab.data.options import ReadOptions
from boruta_lab.errors import InputError


def in_window(column: pd.Series, first: str, last: str, spelling: ReadOptions) -> Mask:
    """Both ends count, and a blank one is open. A last day or month is included whole.

    The ends are read as the file's own cells were.
    """
    if column.dtype.kind not in "iufM":
        raise InputError(f"{quoted(column.name)} holds no dates or numbers: filter on another.")
    is_date = column.dtype.kind == "M"
    day_first = _day_first([first, last], spelling.day_first) if is_date else False
    kept = column.notna()
    try:
        if first:
            kept &= column >= (
                _period(first, day_first).start_time if is_date else _number(first, spelling)
            )
        if last:
            kept &= column <= (
                _period(last, day_first).end_time if is_date else _number(last, spelling)
            )
    except ValueError:
        form = "dates such as 2024-01-31" if is_date else "numbers"
        raise InputError(
            f"The ends of the window on {quoted(column.name)} must be {form}."
        ) from None
    if not kept.any():
        raise InputError(f"No row of {quoted(column.name)} is in the window: widen it.")
    return kept.to_numpy(bool)


def _day_first(ends: list[str], in_the_file: bool | None) -> bool:
    open_ones = list(filter(dates.has_open_order, ends))
    order = dates.day_first_shown(open_ones) if in_the_file is None else in_the_file
    if order is None and open_ones:
        raise InputError(
            f"The window's {quoted(open_ones[0])} may have the day or the month first: "
            "write the year first, as in 2024-01-31."
        )
    return bool(order)


def _period(end: str, day_first: bool) -> pd.Period:
    if dates.has_open_order(end):
        moment = dates.parse_dates([end], day_first)[0]
        if np.isnat(moment):
            raise ValueError(end)
        return pd.Period(str(moment), "s" if ":" in end else "D")
    return pd.Period(end)


def _number(end: str, spelling: ReadOptions) -> float:
    """As Python writes it, or else as the file would."""
    try:
        return float(end)
    except ValueError:
        if (written := parse_number(end)) is None:
            raise
        return written.value(spelling.decimal or ".")
