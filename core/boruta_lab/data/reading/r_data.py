"""R's .rds and .RData files. A workspace's tables are offered as a workbook's sheets are."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.data.limits import check_shape
from boruta_lab.data.names import find_name
from boruta_lab.data.reading.sources import Content
from boruta_lab.data.reading.statistical import with_labels
from boruta_lab.data.reading.stored import Stored
from boruta_lab.errors import InputError
from boruta_lab.quiet import silenced

_SEQUENCES = (b"compact_intseq", b"compact_realseq")


def read_r_data(content: Content, wanted: str | None) -> Stored:
    found = _objects(bytes(content))
    objects = found if isinstance(found, dict) else {"": found}
    tables = {str(name): t for name, each in objects.items() if (t := _as_table(each)) is not None}
    if not tables:
        raise InputError("The R file holds no data frame or matrix: save one with saveRDS().")
    name = (
        find_name(wanted, tables, "table") if wanted else max(tables, key=lambda n: tables[n].size)
    )
    table = tables[name]
    check_shape(*table.shape)
    if table.index.dtype.kind in "iu" or table.index.astype(str).str.isdigit().all():
        table = table.reset_index(drop=True)
    return Stored(table, sheet=name or None, sheets=tuple(tables) if name else ())


def _objects(content: bytes) -> Any:
    from rdata import conversion, parser

    def bounded(expand: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """R stores 1:n in a few bytes, however large n is."""

        def checked(state: Any) -> Any:
            check_shape(int(state.value[0]), 1)
            return expand(state)

        return checked

    compact = {**parser.DEFAULT_ALTREP_MAP}
    compact |= {name: bounded(compact[name]) for name in _SEQUENCES}
    classes = {
        **conversion.DEFAULT_CLASS_MAP,
        "Date": lambda days, _: pd.to_datetime(_floats(days), unit="D").array,
        "POSIXct": lambda seconds, _: pd.to_datetime(_floats(seconds), unit="s").array,
        "haven_labelled": _labelled,
    }
    try:
        with silenced(UserWarning):  # of each class that it has no special treatment for
            parsed = parser.parse_data(content, altrep_constructor_dict=compact)
            _drop_all_but_tables(parsed.object)
            return conversion.convert(parsed, classes, default_encoding="utf-8")
    except (InputError, MemoryError):
        raise
    except Exception:  # it has no error of its own
        raise InputError(
            "The R file is damaged, or holds more than tables: save it as CSV."
        ) from None


def _drop_all_but_tables(entry: Any) -> None:
    """A workspace is a chain of named objects. Its functions and models need not convert."""
    while entry.info.type.name == "LIST":
        item, rest = entry.value
        if not _attribute_names(item) & {b"row.names", b"dim"}:
            item.info.type, item.value, item.attributes = type(item.info.type).NILVALUE, None, None
            item.info.object = False
        entry = rest


def _attribute_names(item: Any) -> set[bytes]:
    names, entry = set(), item.attributes
    while entry is not None and entry.info.type.name == "LIST":
        names.add((entry.tag.referenced_object or entry.tag).value.value)
        entry = entry.value[1]
    return names


def _floats(values: Any) -> np.ndarray:
    return np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)


def _labelled(values: Any, attributes: Mapping[str, Any]) -> Any:
    labels: Any = attributes.get("labels")
    if not hasattr(labels, "to_series") or np.asarray(values).dtype.kind not in "iuf":
        return values
    names = {float(value): str(name) for name, value in labels.to_series().items()}
    return with_labels(pd.DataFrame({"x": _floats(values)}), {"x": names}).table["x"].array


def _as_table(found: Any) -> pd.DataFrame | None:
    if isinstance(found, pd.DataFrame):
        return found
    if getattr(found, "ndim", 0) != 2:
        return None
    table = found.to_pandas() if hasattr(found, "to_pandas") else pd.DataFrame(found)
    is_unnamed = table.columns.dtype.kind in "iu"
    return pd.DataFrame(table.rename(columns=lambda at: f"V{at + 1}") if is_unnamed else table)
