"""A table from a format that has types of its own. Text stays text, whatever it looks like."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from boruta_lab.data.features import has_kind, replace_columns
from boruta_lab.data.names import tidy_names


class Stored(NamedTuple):
    table: pd.DataFrame  # its index holds any row names
    index_columns: tuple[str, ...] = ()  # the columns that the file stores as its index
    notes: tuple[str, ...] = ()
    sheet: str | None = None  # of a file with several tables
    sheets: tuple[str, ...] = ()


def with_plain_types(table: pd.DataFrame) -> pd.DataFrame:
    """With tidy names, and the types that a text file would have been given."""
    table = table.set_axis(tidy_names([str(name) for name in table.columns]), axis=1)
    changed = {}
    for name in table.columns[~has_kind(table, "iufbMm")]:
        column = table[name]
        if isinstance(column.dtype, pd.DatetimeTZDtype):
            changed[name] = column.dt.tz_convert(None)
        elif column.dtype == np.dtype(object):
            changed[name] = _from_objects(column)
        elif column.dtype.kind in "iuf":  # with gaps of its own kind
            changed[name] = column.astype(float)
        elif isinstance(column.dtype, pd.StringDtype) and column.dtype.name != "str":
            changed[name] = column.astype("str")
    return replace_columns(table, changed)


def _from_objects(column: pd.Series) -> pd.Series:
    held = infer_dtype(column, skipna=True)
    if held in ("boolean", "decimal", "integer", "floating", "mixed-integer-float"):
        return column.astype("boolean" if held == "boolean" else "float64")
    text = column.map(str, na_action="ignore").astype("str")  # lists, bytes and times of day
    return pd.to_timedelta(text) if held == "time" else text
