"""Arrow's two formats, Parquet and Feather."""

import mmap
from typing import Any

import pandas as pd
import pyarrow as pa

from boruta_lab.data.features import replace_columns
from boruta_lab.data.limits import check_shape, check_unpacked
from boruta_lab.data.names import tidy_names
from boruta_lab.data.reading.sources import Content
from boruta_lab.data.reading.stored import Stored
from boruta_lab.errors import InputError

_CELLS_AT_ONCE = 16_000_000


def read_parquet(content: Content) -> Stored:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(content), coerce_int96_timestamp_unit="us")
        about = file.metadata
        check_shape(about.num_rows, about.num_columns)
        groups = range(about.num_row_groups)
        check_unpacked(sum(about.row_group(i).total_byte_size for i in groups), len(content))
        names = file.schema_arrow.names
        table = _in_parts(file, names, content)
    except (pa.ArrowException, OSError):
        raise InputError("The Parquet file is damaged or cut short: save it again.") from None
    return _with_pandas_roles(table, file.schema_arrow)


def read_feather(content: Content) -> Stored:
    from pyarrow import dataset

    try:
        file = pa.ipc.open_file(pa.BufferReader(content))
        fragment = dataset.IpcFileFormat().make_fragment(pa.BufferReader(content))
        check_shape(fragment.count_rows(), len(file.schema))  # counted without unpacking a cell
        table = file.read_all().to_pandas(ignore_metadata=True, date_as_object=False)
    except (pa.ArrowException, OSError):
        raise InputError("The Feather file is damaged or cut short: save it again.") from None
    return _with_pandas_roles(table, file.schema)


def _with_pandas_roles(table: pd.DataFrame, schema: Any) -> Stored:
    """Unnamed levels of a stored index are the index. Named ones stay columns, and are listed."""
    table.columns = pd.Index(tidy_names(schema.names))
    tidy = dict(zip(schema.names, table.columns, strict=True))
    index, categories = ([tidy[n] for n in part if n in tidy] for part in _pandas_roles(schema))
    table = replace_columns(table, {name: table[name].astype("category") for name in categories})
    unnamed = [name for name in table.columns if name.startswith("__index_level_")]
    if 0 < len(unnamed) < table.shape[1]:
        table = table.set_index(unnamed).rename_axis([None] * len(unnamed))
    return Stored(table, tuple(name for name in index if name in table.columns))


def _pandas_roles(schema: Any) -> tuple[list[str], list[str]]:
    """The columns that pandas stored as the index, and as categories."""
    try:
        about = schema.pandas_metadata
        index = [name for name in about["index_columns"] if isinstance(name, str)]
        categories = [
            c["field_name"] for c in about["columns"] if c["pandas_type"] == "categorical"
        ]
    except (TypeError, KeyError, ValueError):  # another program wrote the file
        return [], []
    return index, categories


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
