"""Any column as a feature: a NumPy number or a category."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from boruta_lab.arrays import Floats, Mask
from boruta_lab.data.names import folded, quoted
from boruta_lab.data.spellings import NO, YES
from boruta_lab.errors import InputError

FLAG, DATE = "flag", "date"
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}
SPARSE = pd.SparseDtype(np.float64, 0.0)  # stays so, and is read a few columns at a time
_TEXT = pd.StringDtype(na_value=np.nan)
_DAY = pd.Timedelta(days=1)
_HOUR = pd.Timedelta(hours=1)


def has_kind(table: pd.DataFrame, kinds: str) -> Mask:
    """Which columns have a plain NumPy type of one of these kinds, such as "iuf"."""
    dtypes = table.dtypes.to_numpy()
    return np.array([isinstance(d, np.dtype) and d.kind in kinds for d in dtypes], dtype=bool)


def replace_columns(
    table: pd.DataFrame, changed: dict[Any, pd.Series] | pd.DataFrame
) -> pd.DataFrame:
    """A copy with these columns swapped in. Assigning them one by one is quadratic when wide."""
    fresh = pd.DataFrame(changed, index=table.index, copy=False)
    if fresh.columns.empty:
        return table
    return pd.concat([table.drop(columns=fresh.columns), fresh], axis=1)[table.columns]


def as_features(table: pd.DataFrame) -> pd.DataFrame:
    plain = has_kind(table, "iuf") | np.array([kind == SPARSE for kind in table.dtypes], bool)
    return replace_columns(table, {name: as_feature(table[name]) for name in table.columns[~plain]})


def spellings(table: pd.DataFrame, features: pd.DataFrame) -> dict[str, str]:
    """The features whose numbers stand for yes and no, or for dates."""
    made = has_kind(features, "f") & ~has_kind(table, "iufm")
    found = {}
    for name in table.columns[made]:
        if table[name].dtype.kind == "M":
            found[name] = DATE
        elif table[name].dtype.kind not in "iuf" and features[name].dropna().isin((0, 1)).all():
            found[name] = FLAG
    return found


def as_feature(column: pd.Series) -> pd.Series:
    numbers = as_numbers(column)
    if numbers is not None:
        return pd.Series(numbers, index=column.index)
    category = _as_categorical(column)
    labels = [folded(str(label)) for label in category.categories.array[:3].tolist()]
    if len(labels) == 2 and not YES.isdisjoint(labels) and not NO.isdisjoint(labels):
        # Yes/no, true/false and 1/0 are one column spelled three ways, so they must score alike.
        by_code = np.array([label in YES for label in labels] + [np.nan])
        return pd.Series(by_code[category.codes], index=column.index)
    return pd.Series(category, column.index, copy=False)


def as_numbers(column: pd.Series) -> Floats | None:
    """Dates count days from 1970 and times count hours. None where the column is text."""
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    kind = column.dtype.kind
    if kind == "M" and isinstance(column.dtype, np.dtype):
        return np.asarray((column.to_numpy() - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
    held = infer_dtype(column, skipna=True) if column.dtype == object else ""
    if kind == "c" or held == "complex":
        raise InputError(f"Complex data not supported: make {quoted(column.name)} real numbers.")
    if kind == "M" or held in ("datetime", "datetime64", "date"):
        column = (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC").as_unit("s")) / _DAY
    elif kind == "m" or held == "timedelta":
        column = pd.to_timedelta(column) / _HOUR
    elif kind not in "iufb" and held not in _NUMBERS:
        return None
    return column.to_numpy(dtype=np.float64, na_value=np.nan)


def as_category(column: pd.Series) -> pd.Series:
    return pd.Series(_as_categorical(column), column.index, name=column.name, copy=False)


def _as_categorical(column: pd.Series) -> pd.Categorical:
    if isinstance(column.array, pd.Categorical):
        return column.array
    text = column.array if column.dtype == _TEXT else column.astype(_TEXT).array
    codes, levels = text.factorize()  # a third of the time of astype("category"), when short
    labels = levels.tolist()
    order = sorted(range(len(labels)), key=labels.__getitem__)
    places = np.append(np.argsort(order), -1)
    kind = pd.CategoricalDtype(pd.Index(levels.take(order)))
    return pd.Categorical.from_codes(places[codes], dtype=kind, validate=False)
