"""A Parquet file as a table. Its types are kept: text stays text, whatever it looks like."""

import mmap
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import infer_dtype

from boruta_lab.data.features import replace_columns
from boruta_lab.data.limits import check_shape, check_unpacked
from boruta_lab.data.names import tidy_names
from boruta_lab.data.reading.sources import Content
from boruta_lab.errors import InputError

_CELLS_AT_ONCE = 16_000_000


def read_parquet(content: Content) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Unnamed levels of a stored index are the index. Named ones stay columns, and are listed."""
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(content))
        about = file.metadata
        check_shape(about.num_rows, about.num_columns)
        groups = range(about.num_row_groups)
        check_unpacked(sum(about.row_group(i).total_byte_size for i in groups), len(content))
        names = file.schema_arrow.names
        table = _in_parts(file, names, content)
    except (pa.ArrowException, OSError):
        raise InputError("The Parquet file is damaged or cut short: save it again.") from None
    table.columns = pd.Index(tidy_names(names))
    tidy = dict(zip(names, table.columns, strict=True))
    index, categories = ([tidy[n] for n in part if n in tidy] for part in _pandas_roles(file))
    changed = {name: table[name].astype("category") for name in categories}
    for name, column in table.select_dtypes("datetimetz").items():
        changed[str(name)] = column.dt.tz_convert(None)
    for name in table.columns[table.dtypes == np.dtype(object)]:
        changed[name] = _from_objects(table[name])
    table = replace_columns(table, changed)
    unnamed = [name for name in table.columns if name.startswith("__index_level_")]
    if 0 < len(unnamed) < table.shape[1]:
        table = table.set_index(unnamed).rename_axis([None] * len(unnamed))
    return table, tuple(name for name in index if name in table.columns)


def _pandas_roles(file: Any) -> tuple[list[str], list[str]]:
    """The columns that pandas stored as the index, and as categories."""
    try:
        about = file.schema_arrow.pandas_metadata
        index = [name for name in about["index_columns"] if isinstance(name, str)]
        categories = [
            c["field_name"] for c in about["columns"] if c["pandas_type"] == "categorical"
        ]
    except (TypeError, KeyError, ValueError):  # another program wrote the file
        return [], []
    return index, categories


def _from_objects(column: pd.Series) -> pd.Series:
    held = infer_dtype(column, skipna=True)
    if held in ("boolean", "decimal"):
        return column.astype("boolean" if held == "boolean" else "float64")
    text = column.map(str, na_action="ignore").astype("str")  # lists, bytes and times of day
    return pd.to_timedelta(text) if held == "time" else text


def _in_parts(file: Any, names: list[str], content: Content) -> pd.DataFrame:
    """A few columns at a time: read whole, a table is in memory four times over."""
    width = max(1, _CELLS_AT_ONCE // max(1, file.metadata.num_rows))
    by_name = 0 < len(set(names)) == len(names) == file.metadata.num_columns
    parts = [names[at : at + width] for at in range(0, len(names), width)] if by_name else [None]
    tables: list[pd.DataFrame] = []
    for part in parts:
        tables.append(file.read(part).to_pandas(ignore_metadata=True, date_as_object=False))
        if isinstance(content, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            content.madvise(mmap.MADV_DONTNEED)
    pa.default_memory_pool().release_unused()
    return pd.concat(tables, axis=1)
