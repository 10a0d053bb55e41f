"""CSV in which users' text cannot become a spreadsheet formula."""

import codecs
import gzip
import re
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.data.numbers import parse_number

_STARTS_FORMULA = re.compile(r"[\t\r]|\s*[-=+@]")


def csv_bytes(table: pd.DataFrame, separator: str = ",", header: bool = True) -> bytes:
    """UTF-8, with an apostrophe before any name or text cell that would start a formula."""
    table = table.reset_index(drop=True)
    is_text = np.array([kind.kind == "O" for kind in table.dtypes], dtype=bool)
    # All text goes into one block: pandas writes thousands of separate columns very slowly.
    cells = np.frompyfunc(as_text, 1, 1)(table.iloc[:, is_text].to_numpy(object))
    safe = pd.concat([table.iloc[:, ~is_text], pd.DataFrame(cells, dtype=object)], axis=1)
    safe = safe.iloc[:, np.argsort(np.argsort(is_text, kind="stable"))]
    safe.columns = pd.Index([as_text(name) for name in table.columns])
    # Only the characters of the line ending are quoted, and a bare CR also ends a row.
    text = safe.to_csv(index=False, header=header, sep=separator, lineterminator="\r\n")
    parts = text.split('"')
    parts[::2] = [unquoted.replace("\r\n", "\n") for unquoted in parts[::2]]
    return '"'.join(parts).encode()


def exact_csv_bytes(table: pd.DataFrame, separator: str = ",") -> bytes:
    """Every cell as it is. It is gzipped: pandas and R read that, and no spreadsheet opens it."""
    text = table.to_csv(index=False, sep=separator, lineterminator="\r\n")
    return gzip.compress(text.encode(), compresslevel=1, mtime=0)


def for_spreadsheets(text: bytes) -> bytes:
    """Excel reads UTF-8 as such only after a byte-order mark."""
    return text if text.isascii() else codecs.BOM_UTF8 + text


def as_text(cell: Any) -> Any:
    """A signed number and a dash for "missing" are no formulas, and stay as they are."""
    if not isinstance(cell, str) or not _STARTS_FORMULA.match(cell):
        return cell
    harmless = not cell.strip(" -+") or parse_number(cell.strip(" ")) is not None
    return cell if harmless else f"'{cell}"
