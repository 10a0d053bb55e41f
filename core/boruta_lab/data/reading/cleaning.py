"""From parsed cells to a Reading: the data without margins, typed, with a note on each guess."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Ints
from boruta_lab.data.names import counted, listed, quoted, tidy_names
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading import margins
from boruta_lab.data.reading.column_types import type_columns
from boruta_lab.data.reading.delimited import Parsed
from boruta_lab.data.reading.encodings import ENCODINGS
from boruta_lab.data.reading.formats import STORED
from boruta_lab.data.reading.missing_codes import Codes, mask_sure_codes
from boruta_lab.data.reading.separators import SEPARATORS
from boruta_lab.data.reading.totals import subtotal_rows, total_columns
from boruta_lab.errors import InputError


@dataclass(frozen=True, eq=False)
class Reading:
    table: pd.DataFrame
    used: ReadOptions = field(default_factory=ReadOptions)  # the options, with the guesses put in
    notes: tuple[str, ...] = ()  # what was skipped or changed, in sentences
    format: str | None = None
    sheets: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()  # the columns that came from a target file
    file_rows: Ints | slice = field(default_factory=lambda: slice(None))  # positions when parsed
    file_columns: tuple[int, ...] = ()
    index_columns: tuple[str, ...] = ()  # those that the file stores as its index
    guessed_codes: tuple[str, ...] = ()  # read as missing, though nobody declared them
    special_codes: Mapping[str, list[float]] = field(default_factory=dict)  # missing in a target
    target_reading: "Reading | None" = None

    @property
    def summary(self) -> str:
        rows, columns = self.table.shape
        shape = f"{counted(rows, 'row')} × {counted(columns, 'column')}"
        used = self.used
        if self.format == "text":
            encoding = ENCODINGS.get(used.encoding or "", used.encoding)
            separator = SEPARATORS.get(used.separator or "", quoted(used.separator))
            comma = ", decimal comma" if used.decimal == "," else ""
            return f"{shape}, read as {encoding} text, separated by {separator}{comma}."
        if self.format == "excel":
            return f"{shape}, read from the sheet {quoted(used.sheet)}."
        return f"{shape}, read from {STORED[self.format]}." if self.format else f"{shape}."


def clean(parsed: Parsed, options: ReadOptions, stored: bool) -> Reading:
    """With `stored`, the format has its own types and index, and no margins."""
    notes = [*_header_notes(parsed.used), *parsed.notes]
    guess_totals = options.skip_footer != 0 and not stored
    # What was said about the file's last rows has been done: once turned, these are samples.
    told = (None if guess_totals else 0) if options.transpose else parsed.used.skip_footer
    table, footer = _data_rows(parsed, told, notes)
    table, names = _data_columns(table, parsed.names, options.transpose and guess_totals, notes)
    unique = tidy_names(names)
    pairs = zip(names, unique, strict=True)
    if renamed := [new for old, new in pairs if old != new and 0 < len(old.strip()) < len(new)]:
        notes.append(f"Numbered {counted(len(renamed), 'repeated name')}: {listed(renamed)}.")
    used = parsed.used if options.transpose else replace(parsed.used, skip_footer=footer)
    columns = list(map(int, table.columns))
    table, used, type_notes = type_columns(table.set_axis(unique, axis=1), options, used, stored)
    if guess_totals and (totals := subtotal_rows(table)).any():
        notes.append(margins.subtotal_note(table.index[totals]))
        table = margins.drop_rows(table, totals)
    rows = _positions(table.index, parsed.table.index)
    if stored:
        table, index_note = table.reset_index(drop=True), None
        table = table if parsed.row_names is None else table.set_axis(parsed.row_names[rows])
    else:
        first_name = "-" if used.header_rows == 0 else names[0]
        table, index_note = margins.take_row_names(table, first_name)
    codes = Codes({}, {}, [])
    if options.guess_missing:
        table, codes = mask_sure_codes(table)
    return Reading(
        table,
        used,
        (*notes, *filter(None, [index_note]), *type_notes, *codes.notes),
        file_rows=rows,
        file_columns=tuple(columns[bool(index_note) :]),
        index_columns=parsed.index_columns,
        guessed_codes=tuple(codes.read_as_missing),
        special_codes=codes.kept_apart,
    )


def _data_columns(
    table: pd.DataFrame, names: list[str], has_totals: bool, notes: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    if empty := margins.unnamed_and_empty(table, names):
        notes.append(f"Left out {counted(len(empty), 'empty column')} with no name.")
    if totals := total_columns(table) if has_totals else []:
        notes.append(f"Left out {quoted(names[totals[0]])}, which sums up the other rows.")
    if gone := {*empty, *totals}:
        table = table.drop(columns=list(gone))
    if table.empty:
        raise InputError("The file has no rows of data: check that the export finished.")
    return table, [name for at, name in enumerate(names) if at not in gone]


def _positions(kept: pd.Index, every: pd.Index) -> Ints | slice:
    return slice(len(every)) if len(kept) == len(every) else every.get_indexer(kept)


def _header_notes(used: ReadOptions) -> list[str]:
    notes = []
    if used.skip_rows:
        notes.append(f"Skipped {counted(used.skip_rows, 'row')} above the table.")
    if used.transpose:
        notes.append("Turned the table round: each column of the file is a sample.")
    elif used.header_rows == 0:
        notes.append("The file has no header, so the columns are called column_1, column_2, ...")
    elif used.header_rows and used.header_rows > 1:
        notes.append(f"The first {used.header_rows} rows are names or units, not data.")
    return notes


def _data_rows(parsed: Parsed, footer: int | None, notes: list[str]) -> tuple[pd.DataFrame, int]:
    """The table without empty rows, repeated headers and footer, and the footer's length."""
    table = parsed.table
    dropped = margins.empty_rows(table)
    if dropped.any():
        notes.append(f"Left out {counted(int(dropped.sum()), 'empty row')}.")
    if (again := margins.repeated_headers(table, parsed.names)).any():
        notes.append(f"Left out the header where it is repeated, on line {table.index[again][0]}.")
        dropped |= again
    if footer is None and (totals := margins.labelled_subtotals(table)).any():
        notes.append(margins.subtotal_note(table.index[totals]))
        dropped |= totals
    rows = np.flatnonzero(~dropped)
    if footer is None:
        full = rows[rows < len(table) - parsed.remarks]
        above = table if len(full) == len(table) else table.iloc[full]
        footer = len(rows) - len(full) + margins.count_footer(above)
    if footer and len(rows):
        notes.append(margins.footer_note(table.iloc[rows[-footer:]]))
        dropped[rows[-footer:]] = True
    return margins.drop_rows(table, dropped), footer
