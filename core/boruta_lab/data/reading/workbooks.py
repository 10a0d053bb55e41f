"""A sheet of a workbook as CSV text, so that one reader finds headers and types."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, NamedTuple

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from boruta_lab.data.limits import MAX_EXCEL_BYTES, MAX_EXCEL_CELLS, check_shape
from boruta_lab.data.names import counted, find_name, quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.formats import NO_STORED_VALUE, OLD_EXCEL
from boruta_lab.data.reading.open_document import Range, is_open_document, survey
from boruta_lab.data.reading.sources import Content
from boruta_lab.errors import InputError

PADDED = r"^(-?\d+[.,]\d{3})0$"  # see _as_text
_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
# A formula whose value is empty text has the type "str".
_NO_VALUE = re.compile(rb'<c (?![^>]*t="str")[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_ROWS_TO_JUDGE = 200
_HOUR = timedelta(hours=1)


class Sheet(NamedTuple):
    text: bytes  # line n is row n of the sheet
    name: str
    every_name: tuple[str, ...]
    notes: tuple[str, ...]


def read_sheet(content: Content, options: ReadOptions) -> Sheet:
    formulas, has_merged = _survey(content, options.sheet is None)
    with _opened(content) as (book, merged):
        names, ask = _worksheets(book), has_merged and merged is None  # asking reads it all again
        if options.sheet is None:
            sheet = _main_sheet(book, ask)
        else:
            sheet = _load(book, find_name(options.sheet, names, "sheet"), ask)
        rows = sheet.to_python(skip_empty_area=False)
    cure = "open the workbook in a spreadsheet, and save it"
    notes = [f"{NO_STORED_VALUE} in {counted(formulas, 'cell')}: {cure}."] * bool(formulas)
    if _fill_merged(rows, sheet.merged_cell_ranges if ask else (merged or {}).get(sheet.name, [])):
        notes.append("A merged cell counts for each row that it spans.")
    if any(isinstance(cell, timedelta) for row in rows[:_ROWS_TO_JUDGE] for cell in row):
        notes.append("Durations are read as hours.")
    return Sheet(_as_csv(rows, options.decimal or "."), sheet.name, names, tuple(notes))


def _survey(content: Content, reads_all: bool) -> tuple[int, bool]:
    """Refuses too many cells, which takes seconds where loading them would take minutes.

    Returns the number of formulas that have no stored value, and whether cells may be merged.
    """
    if content[:4] == OLD_EXCEL:
        return 0, True
    counts, formulas, has_merged = [], 0, False
    with suppress(zipfile.BadZipFile, zlib.error), zipfile.ZipFile(io.BytesIO(content)) as book:
        sheets = [part for part in book.infolist() if _SHEET_PART.fullmatch(part.filename)]
        for part in sheets * (sum(part.file_size for part in sheets) <= MAX_EXCEL_BYTES):
            counts.append(0)
            with book.open(part) as stream:
                while chunk := stream.read(1 << 22):
                    counts[-1] += chunk.count(b"</c>")
                    has_merged |= b"mergeCell" in chunk
                    formulas += len(_NO_VALUE.findall(chunk)) if b"</f>" in chunk else 0
    # With one sheet chosen, only the smallest is certain to be no larger.
    cells = (max if reads_all else min)(counts, default=0)
    if cells > MAX_EXCEL_CELLS:
        raise InputError(
            f"The workbook has a sheet of {cells:,} cells and the limit is {MAX_EXCEL_CELLS:,}: "
            "choose another sheet, or save it as CSV."
        )
    check_shape(cells, 1, MAX_EXCEL_CELLS)
    return formulas, has_merged or not counts


def sheet_names(content: Content) -> tuple[str, ...]:
    with _opened(content) as (book, _):
        return _worksheets(book)


@contextmanager
def _opened(content: Content) -> Iterator[tuple[CalamineWorkbook, dict[str, list[Range]] | None]]:
    """With each sheet's merged cells, where the library cannot tell them."""
    file = io.BytesIO(content)
    parts = [] if content[:4] == OLD_EXCEL else zipfile.ZipFile(file).infolist()
    if sum(part.file_size for part in parts) > MAX_EXCEL_BYTES:
        raise InputError(
            f"The workbook unpacks to more than {MAX_EXCEL_BYTES / 1e6:,.0f} MB, the limit "
            "for Excel: save the sheet as CSV."
        )
    merged = survey(content) if is_open_document(content) else None
    file.seek(0)
    try:
        with CalamineWorkbook.from_filelike(file) as book:
            yield book, merged
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic of the Rust parser is no Exception
        raise InputError(
            "The file is not a workbook that can be read, or it has a password: "
            "save it as .xlsx or CSV."
        ) from None


def _worksheets(book: CalamineWorkbook) -> tuple[str, ...]:
    return tuple(each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)


def _load(book: CalamineWorkbook, name: str, with_merged: bool = False) -> CalamineSheet:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=with_merged)
    except CalamineError as error:
        if "limit" not in str(error):
            raise
        raise InputError(
            f"The sheet {quoted(name)} spans more than the limit of {MAX_EXCEL_CELLS:,} cells: "
            "clear any stray cell far from the table, or save it as CSV."
        ) from None
    last_row, last_column = sheet.end or (0, 0)
    check_shape(last_row + 1, last_column + 1, MAX_EXCEL_CELLS)
    return sheet


def _main_sheet(book: CalamineWorkbook, with_merged: bool) -> CalamineSheet:
    """The first visible sheet that is not dwarfed by another, as a cover or a legend is."""
    shown = {each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible}
    first, *others = (name for name in _worksheets(book) if name in shown)
    sheet = _load(book, first, with_merged)
    sizes = {first: _size(sheet)}
    for name in others:
        try:
            sizes[name] = _size(_load(book, name))
        except InputError:  # too large, which matters only to whoever chooses it
            continue
    main = next(name for name, size in sizes.items() if 3 * size >= max(sizes.values()))
    return sheet if main == first else _load(book, main, with_merged)


def _size(sheet: CalamineSheet) -> int:
    return sum(len(row) - row.count("") for row in sheet.to_python(nrows=_ROWS_TO_JUDGE))


def _fill_merged(rows: list[list[Any]], merged: list[Range]) -> bool:
    """A merged cell is stored once. Text is not spread sideways: it is a title or a heading."""
    spans_rows = False
    for (top, left), (bottom, right) in merged:
        if top < len(rows) and left < len(rows[top]) and (value := rows[top][left]) != "":
            end = left + 1 if isinstance(value, str) else min(right + 1, len(rows[top]))
            for row in rows[top : bottom + 1]:
                row[left:end] = [value] * (end - left)
            spans_rows |= bottom > top
    return spans_rows


def _as_csv(rows: list[list[Any]], decimal: str) -> bytes:
    for row in rows:
        row[:] = [_as_text(value, decimal) for value in row]
    while rows and not any(rows[-1]):
        rows.pop()
    width = len(rows[0]) if rows else 0
    while width and not any(row[width - 1] for row in rows):
        width -= 1
    text = io.StringIO()
    csv.writer(text).writerows(row[:width] for row in rows)
    return text.getvalue().encode()


def _as_text(value: object, decimal: str) -> str:
    if isinstance(value, timedelta):
        value /= _HOUR
    if not isinstance(value, float):
        return " ".join(str(value).split())
    if value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    text = repr(value).replace(".", decimal)
    # A fourth decimal, so that 1.234 cannot be taken for a thousand and more.
    return text + "0" if text[-4:-3] == decimal else text
