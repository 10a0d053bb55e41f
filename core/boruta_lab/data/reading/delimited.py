"""Delimited text as a table of numbers and raw text, indexed by line number."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.data.features import has_kind, replace_columns
from boruta_lab.data.limits import MAX_TURNED_CELLS, check_shape
from boruta_lab.data.numbers import guess_decimal, parse_number
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.formats import NOT_A_TABLE
from boruta_lab.data.reading.layout import Layout, find_layout
from boruta_lab.data.reading.margins import count_summary_labels, drop_rows
from boruta_lab.data.reading.records import (
    Dialect,
    Record,
    filled,
    lines_of,
    records_of,
    text_start,
)
from boruta_lab.data.reading.row_check import Tally, body_records, check_quotes, check_rows, tally
from boruta_lab.data.reading.separators import guess_separator
from boruta_lab.data.reading.sources import Content
from boruta_lab.data.spellings import BLANKS
from boruta_lab.errors import InputError
from boruta_lab.quiet import silenced

_HEAD_LINES = 300
_HEAD_LEAST_LINES = 12
_HEAD_BYTES = 1 << 20
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_NO_ROWS = "The file has no rows of data: check that the export finished, or skip fewer rows."


@dataclass(frozen=True)
class Parsed:
    table: pd.DataFrame  # columns are numbered
    names: list[str]
    used: ReadOptions
    remarks: int = 0  # rows at the bottom that are too short to be data
    as_text: Callable[..., pd.DataFrame] | None = None  # the cells of `usecols`, untouched
    notes: tuple[str, ...] = ()
    row_names: pd.Index | None = None  # where the format stores them
    index_columns: tuple[str, ...] = ()  # and where it stores them under a name


class DelimitedText:
    def __init__(self, text: Content, options: ReadOptions, path: Path | None = None) -> None:
        """Give `path` if that file holds just this text: pandas reads a file on all cores."""
        self.text, self.options, self.path = text, options, path
        lines = _head_lines(text, (options.skip_rows or 0) + (options.header_rows or 0))
        below = lines[options.skip_rows or 0 :] or lines
        self.dialect = Dialect(options.separator or guess_separator(below), options.quotes)
        check_shape(1, max(line.count(self.dialect.separator) for line in lines) + 1)
        self.head = self._head_records(len(lines))
        self.layout = self._find_layout()
        self.above = self.head[: self.layout.skip_rows + self.layout.header_rows]
        self.lines_above = sum(len(record.lines) for record in self.above)
        self.start = text_start(text) + sum(
            len(line.encode()) for record in self.above for line in record.lines
        )

    def _head_records(self, lines: int) -> list[Record]:
        head = []
        for record in records_of(lines_of(self.text), self.dialect):
            if len(record.lines) > 1:
                check_quotes(record, self.dialect)
            head.append(record)
            if record.line >= lines:
                break
        return head

    def _find_layout(self) -> Layout:
        rows, skip = [record.cells for record in self.head], self.options.skip_rows
        if not any(any(row) for row in rows[skip or 0 :]):
            raise InputError(_NO_ROWS)
        return find_layout(rows, skip, self.options.header_rows)

    @property
    def width(self) -> int:
        """Columns that every row must have: unnamed, empty ones at the end do not count."""
        body = [record.cells for record in self.head[len(self.above) :]]
        width = len(self.layout.names)
        while width > 1 and not self.layout.names[width - 1].strip():
            if any(len(cells) >= width and cells[width - 1].strip() for cells in body):
                break
            width -= 1
        return width

    def parse(self) -> Parsed:
        counted = tally(self.text, self.start, self.dialect.separator)
        if not counted.lines:
            raise InputError(_NO_ROWS)
        self._check_names()
        check_shape(counted.lines, len(self.layout.names))
        decimal = self.options.decimal or self._decimal_in_head()
        # With semicolons, 1.234 may be a thousand and more: left as text, it is judged later.
        mark = decimal or ("," if self.dialect.separator == ";" else ".")
        table, remarks = self._checked_table(counted, mark)
        used = replace(
            self.options,
            separator=self.dialect.separator,
            skip_rows=self.layout.skip_rows,
            header_rows=self.layout.header_rows,
            decimal=decimal,
        )
        width = table.shape[1]
        as_text = partial(self._call_pandas, width, dtype="str", na_filter=False)
        return Parsed(table, self.layout.names[:width], used, remarks, as_text)

    def _decimal_in_head(self) -> str | None:
        for rows in (10, _HEAD_LINES):  # the first few rows nearly always tell
            columns = [[parse_number(c) for c in cells[:rows]] for cells in self.layout.samples]
            if any(n and len(n.marks) == 1 for column in columns for n in column):
                break
        return guess_decimal(columns)

    def _check_names(self) -> None:
        if not self.layout.header_rows:
            return
        header = self.head[self.layout.skip_rows]
        below = [record.cells for record in self.head[len(self.above) :] if any(record.cells)]
        named = len(header.cells)
        if named < len(self.layout.names) and self.layout.names[0] == header.cells[0]:
            longer = sum(bool(filled(cells[named:])) for cells in below)
            if 2 * longer > len(below):
                raise InputError(
                    f"Line {header.line} names {named:,} columns but the rows below it have "
                    f"{len(self.layout.names):,} cells: complete the names, or put quotes round "
                    "cells that hold the separator."
                )

    def _checked_table(self, counted: Tally, decimal: str) -> tuple[pd.DataFrame, int]:
        width = len(self.layout.names)
        body = self.head[len(self.above) :]
        if self.dialect.separator != " " and all(len(r.cells) in (0, width) for r in body):
            try:
                table = self._read(decimal, width)
            except pd.errors.ParserError:
                pass  # the exact check below names the line
            else:
                if self._adds_up(table, counted):
                    table = drop_rows(table, np.arange(len(table)) >= counted.lines)
                    first = self.lines_above + 1
                    return table.set_axis(pd.RangeIndex(first, first + len(table))), 0
        width = self.width
        records = body_records(self.text, self.dialect, self.lines_above)
        checked = check_rows(records, self.dialect, width, self.options.skip_footer)
        try:
            table = self._read(decimal, width, list(range(width)))
            return table.set_axis(checked.lines), checked.footer
        except ValueError:
            raise InputError(
                f"Line {checked.lines[-1]} or one before it has a stray quotation mark or "
                "separator: remove it, or switch quoting off (quotes)."
            ) from None

    def _adds_up(self, table: pd.DataFrame, counted: Tally) -> bool:
        """Is each line one row, with all its separators? A count is far quicker than a scan."""
        if len(table) < counted.lines:
            return False
        spare = counted.separators - counted.lines * (table.shape[1] - 1)
        if spare > 0:
            separator = re.escape(self.dialect.separator)
            for at in table.columns[~has_kind(table, "iufb")]:
                spare -= int(table[at].str.count(separator).sum())
        rest_is_blank = len(table) == counted.lines or not table[counted.lines :].count().any()
        return spare == 0 and rest_is_blank

    def _read(self, decimal: str, width: int, columns: list[int] | None = None) -> pd.DataFrame:
        gaps = self.layout.gaps
        codes = dict.fromkeys((at for at in self.layout.text_columns if at < width), "str")
        # Skipping spaces slows the parser by a third, so a tidy file is spared it.
        pad = f"{self.dialect.separator} "
        padded = columns is not None or any(pad in record.lines[0] for record in self.head)
        table = self._call_pandas(
            width,
            padded,
            usecols=columns,
            decimal=decimal,
            na_values=["", *gaps],
            dtype=codes or None,
        )
        # pandas types a file piece by piece, and took NA for missing among words too.
        lost_words = any(gap.lower() not in BLANKS for gap in gaps)
        again = [
            at
            for at in table.columns[~has_kind(table, "iufb")]
            if table[at].dtype == object or (lost_words and table[at].hasnans)
        ]
        if again:
            text = self._call_pandas(width, padded, usecols=again, dtype="str", na_values=[""])
            table = replace_columns(table, dict(text.items()))
        return table

    def _call_pandas(self, width: int, padded: bool = True, **settings: Any) -> pd.DataFrame:
        plain_top = self.lines_above == len(self.above) and b"\n" in self.text[: self.start + 1]
        source: Path | io.BytesIO
        if self.path and plain_top and len(self.text) > _HEAD_BYTES:
            source, skip = self.path, self.lines_above
        else:
            source, skip = io.BytesIO(self.text), 0
            source.seek(self.start)
        separator = self.dialect.separator
        with silenced(pd.errors.DtypeWarning):
            table: pd.DataFrame = pd.read_csv(
                source,
                sep=r"\s+" if separator == " " else separator,
                quoting=csv.QUOTE_MINIMAL if self.dialect.quotes else csv.QUOTE_NONE,
                header=None,
                names=range(width),
                index_col=False,
                skiprows=skip,
                skipinitialspace=padded,
                skip_blank_lines=False,
                keep_default_na=False,
                compression=None,
                **settings,
            )
        return table

    def turned(self) -> tuple[bytes, list[str]]:
        """The same cells as CSV with rows and columns swapped, and the old names as `sample_id`.

        The footer is cut off first. Its rows' labels are returned.
        """
        width, skip = self.width, self.layout.skip_rows
        check_shape(tally(self.text, self.start, ",").lines, width, MAX_TURNED_CELLS)
        has_names = self.layout.header_rows > 0
        lines_above = sum(len(record.lines) for record in self.head[: skip + has_names])
        records = list(body_records(self.text, self.dialect, lines_above))
        told = self.options.skip_footer
        remarks = check_rows(iter(records), self.dialect, width, told).footer
        kept = records if told else records[: len(records) - remarks]
        rows = [record.cells[:width] for record in kept if any(record.cells)]
        footer = count_summary_labels([row[0] for row in rows]) if told is None else told
        labels = [row[0] for row in rows[max(0, len(rows) - footer) :]]
        del rows[len(rows) - len(labels) :]
        if has_names:
            names = self.head[skip].cells[:width]
            rows.insert(0, ["sample_id", *names[len(names) == width :]])
        text = io.StringIO()
        csv.writer(text).writerows(zip(*rows, strict=False))
        return text.getvalue().encode(), labels


def _head_lines(text: Content, known_above: int) -> list[str]:
    start = text[:4096].decode(errors="ignore").lstrip("\ufeff")
    if len(text) < 4096 and not start.strip():
        raise InputError("The file is empty: check that the export finished, and save it again.")
    if len(_CONTROL.findall(start)) > 0.05 * len(start):
        raise InputError(NOT_A_TABLE)
    lines: list[str] = []
    size = 0
    for line in islice(lines_of(text), known_above + _HEAD_LINES):
        lines.append(line)
        size += len(line)
        # Short lines are titles, which say nothing about a wide table below them.
        if size > _HEAD_BYTES and size >= (known_above + _HEAD_LEAST_LINES) * len(line):
            break
    return lines
