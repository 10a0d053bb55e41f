"""What in a file's reading may lie behind an error about its table."""

from collections.abc import Iterator

import pandas as pd

from boruta_lab.data.features import has_kind
from boruta_lab.data.limits import MIN_ROWS
from boruta_lab.data.names import folded
from boruta_lab.data.reading.cleaning import Reading
from boruta_lab.data.reading.formats import NO_STORED_VALUE

_TURNED = "The table looks turned: if each column is a sample, say so (--transpose, or Reading)."


def likely_causes(reading: Reading, wanted: str) -> Iterator[str]:
    """`wanted` is the column that could not be found or used."""
    table = reading.table
    if wanted in table.columns and not table[wanted].count():
        yield from (note for note in reading.notes if note.startswith(NO_STORED_VALUE))
    if not reading.used.transpose and _looks_turned(table, wanted):
        yield _TURNED


def _looks_turned(table: pd.DataFrame, wanted: str) -> bool:
    """Its rows have names: one is the wanted column's, or the rows look like measures."""
    is_indexed = table.index.dtype.kind == "O"
    names = pd.Series(table.index if is_indexed else table.iloc[:, 0])
    if names.dtype.kind != "O" or names.nunique() < 0.9 * len(names):
        return False
    if wanted not in table.columns:
        return folded(wanted) in {folded(str(name)) for name in names}
    n_rows, n_columns = table.shape
    is_numbers = has_kind(table, "iuf")[1:].all() and n_rows > 5 * n_columns
    # One row of labels makes text of every column.
    is_text = not has_kind(table, "iuf").any() and n_columns > MIN_ROWS
    return bool(n_rows < MIN_ROWS < n_columns or is_numbers or is_text)
