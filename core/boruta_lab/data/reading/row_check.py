"""Proof that no row was shifted or swallowed. pandas pads a short row without a word."""

import csv
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from boruta_lab.data.reading.records import Dialect, Record, filled, lines_of, records_of
from boruta_lab.data.reading.sources import Content
from boruta_lab.errors import InputError

_BLOCK = 1 << 18  # stays in the cache while it is searched twice


class Tally(NamedTuple):
    lines: int
    separators: int


class Checked(NamedTuple):
    lines: list[int]  # where each record starts
    footer: int  # how many of the last records are remarks, not rows


def tally(text: Content, start: int, separator: str) -> Tally:
    """The lines and separators from `start` to the last line that is not blank."""
    tail = text[max(start, len(text) - 1000) :]
    end = len(text) - len(tail) + len(tail.rstrip(b"\r\n"))
    data = np.frombuffer(text, np.uint8)[start:end]
    line_end = ord("\n" if text.find(b"\n", start) >= 0 else "\r")
    lines = separators = 0
    for at in range(0, len(data), _BLOCK):
        block = data[at : at + _BLOCK]
        lines += int(np.count_nonzero(block == line_end))
        separators += int(np.count_nonzero(block == ord(separator)))
    return Tally(lines + bool(len(data)), separators)


def body_records(text: Content, dialect: Dialect, skip_lines: int) -> Iterator[Record]:
    return records_of(islice(lines_of(text), skip_lines, None), dialect, skip_lines + 1)


def check_rows(
    records: Iterator[Record], dialect: Dialect, width: int, skip_footer: int | None
) -> Checked:
    """Raise for the first ragged row or stray quote. Empty cells past `width` do no harm."""
    lines: list[int] = []
    odd: list[Record] = []  # ragged since the last good row: remarks, if no good row follows
    broken: list[tuple[int, bool]] = []
    good_until, set_apart = 0, False
    for record in records:
        lines.append(record.line)
        cells = record.cells
        if len(record.lines) > 1:
            check_quotes(record, dialect)
            broken.append((record.line, _lines_are_rows(record, dialect, width)))
        if not any(map(str.strip, cells)):
            set_apart = set_apart or not odd
        elif len(cells) < width or filled(cells[width:]):
            odd.append(record)
            if len(odd) > max(skip_footer or 0, 50):
                raise _ragged(odd[0], width)
        elif odd and not skip_footer:
            raise _ragged(odd[0], width)
        elif not odd:
            good_until, set_apart = len(lines), False
    if broken and all(are_rows for _, are_rows in broken):
        raise _stray_quote(broken[0][0])
    if odd and skip_footer is None:
        cut_short = [record for record in odd if filled(record.cells) > 1]
        if not good_until or (cut_short and not set_apart):
            raise _ragged((cut_short or odd)[0], width)
    elif odd and lines.index(odd[-1].line) + 1 - lines.index(odd[0].line) > (skip_footer or 0):
        raise _ragged(odd[0], width)
    return Checked(lines, len(lines) - good_until if odd else 0)


def check_quotes(record: Record, dialect: Dialect) -> None:
    """A cell may span lines only if its quote is closed at the end of a cell."""
    try:
        list(dialect.split(iter(record.lines), strict=True))
    except csv.Error:
        raise _stray_quote(record.line) from None


def _lines_are_rows(record: Record, dialect: Dialect, width: int) -> bool:
    plain = Dialect(dialect.separator, quotes=False)
    return all(len(cells) == width for cells in plain.split(iter(record.lines)))


def _stray_quote(line: int) -> InputError:
    return InputError(
        f"Line {line} opens a quotation mark that is not closed on that line: "
        "remove it, or switch quoting off (quotes)."
    )


def _ragged(record: Record, width: int) -> InputError:
    if len(record.lines) > 1:
        return _stray_quote(record.line)
    count = len(record.cells)
    cure = "put quotes round a cell that holds the separator" if count > width else "complete it"
    return InputError(
        f"Line {record.line} has {count:,} cell{'s' * (count != 1)} where the table has "
        f"{width:,} columns: {cure}, or remove the line."
    )
